//! The searches of a skinned model's tree, which leave only a few triangles to be skinned.

use core::ops::Range;
use core::{mem, slice};

use super::placed::Placed;
use crate::asset::model::SkinTree;
use crate::math::{Aabb, Arithmetic, Point, U32};
use crate::shape::are_near;

/// The most subtrees that a ray keeps for later. It searches any others as it meets them.
const MAX_DEFERRED: usize = 16;

/// A search for the triangles near a ball. It takes the nodes in stored order, and so needs no stack.
pub(super) struct BallSearch {
    /// The node that it is at.
    node: u32,
    /// How many of that node's triangles it has given.
    given: u32,
}

impl BallSearch {
    pub const START: Self = Self { node: 0, given: 0 };

    /// The next triangle whose leaf meets a ball in the model's space.
    pub fn next<S: Arithmetic>(
        &mut self,
        placed: &Placed<'_, S>,
        tree: &SkinTree<'_>,
        centre: &Point,
        radius: i32,
    ) -> Option<u32> {
        let meets = |Aabb { min, max }| {
            are_near(centre, &centre.zip(min, i32::max).zip(max, i32::min), radius)
        };
        loop {
            let node = tree.nodes().get(self.node as usize)?;
            if self.given == 0 && !meets(placed.blend_boxes(tree.boxes(&node.boxes))) {
                // Always forward, so that a search of a damaged blob ends.
                self.node = node.skip.get().max(self.node + 1);
            } else if let Some(triangle) = tree.triangles(node).get(self.given as usize) {
                self.given += 1;
                return Some(triangle.get());
            } else {
                *self = Self { node: self.node + 1, given: 0 };
            }
        }
    }
}

/// A search for the triangles along a ray. It takes the nearest subtree first, so that a hit spares
/// it what lies behind.
pub(super) struct RaySearch<'t, S> {
    tree: SkinTree<'t>,
    /// What is left of the subtree that it is in.
    nodes: Range<u32>,
    /// What is left of the leaf that it is in.
    triangles: slice::Iter<'t, U32>,
    deferred: heapless::Vec<Subtree<S>, MAX_DEFERRED>,
}

/// A node whose box the ray meets.
struct Subtree<S> {
    /// The ray meets nothing in it before this.
    distance: S,
    /// The node and its descendants.
    nodes: Range<u32>,
}

impl<'t, S: Arithmetic> RaySearch<'t, S> {
    pub fn new(tree: SkinTree<'t>) -> Self {
        let nodes = 0..tree.nodes().len() as u32;
        Self { tree, nodes, triangles: [].iter(), deferred: heapless::Vec::new() }
    }

    /// The next triangle whose leaf the ray meets within `limit`. `enter` tests a box.
    pub fn next(
        &mut self,
        placed: &Placed<'_, S>,
        limit: S,
        enter: impl Fn(&Aabb) -> Option<S>,
    ) -> Option<u32> {
        loop {
            if let Some(triangle) = self.triangles.next() {
                return Some(triangle.get());
            }
            let Some(index) = self.nodes.next() else {
                self.nodes = self.take_nearest().filter(|next| next.distance <= limit)?.nodes;
                let root = self.tree.nodes().get(self.nodes.next()? as usize)?;
                self.triangles = self.tree.triangles(root).iter();
                continue;
            };
            let node = self.tree.nodes().get(index as usize)?;
            // Within what is left, so that no node of a damaged blob is searched twice.
            let end = node.skip.get().max(self.nodes.start).min(self.nodes.end);
            let subtree = enter(&placed.blend_boxes(self.tree.boxes(&node.boxes)))
                .map(|distance| Subtree { distance, nodes: index..end });
            if subtree.is_none_or(|subtree| self.deferred.push(subtree).is_ok()) {
                self.nodes.start = end;
            } else {
                self.triangles = self.tree.triangles(node).iter();
            }
        }
    }

    fn take_nearest(&mut self) -> Option<Subtree<S>> {
        let mut nearest = self.deferred.pop()?;
        let (mut least, mut index) = (nearest.distance, MAX_DEFERRED);
        for (at, other) in self.deferred.iter().enumerate() {
            if other.distance < least {
                (least, index) = (other.distance, at);
            }
        }
        if let Some(nearer) = self.deferred.get_mut(index) {
            mem::swap(nearer, &mut nearest);
        }
        Some(nearest)
    }
}
