//! A tree of AABBs that come and go, in borrowed memory. Adding or removing one touches only the
//! nodes above it.
//!
//! The shape of the tree depends on the order of the changes, so nothing may depend on the order in
//! which a search finds its leaves.

use core::num::NonZeroU16;

use crate::math::{Aabb, Point, Vec3};

/// AABBs are stored in cells of `1 << SHIFT` units, half a metre, so that the world fits 16 bits.
const SHIFT: u32 = 15;

/// One more than a node's index. Item `i` has leaf `2 i`, and the odd indices are branches.
type Link = Option<NonZeroU16>;

#[derive(Clone, Copy)]
struct Node {
    min: Vec3<i16>,
    max: Vec3<i16>,
    /// For a branch that is not in use, the next such.
    parent: Link,
    children: [Link; 2],
    /// It only settles ties, so that many equal AABBs don't make a chain.
    height: u8,
}

impl Node {
    const EMPTY: Self = Self {
        min: Vec3::new(0, 0, 0),
        max: Vec3::new(0, 0, 0),
        parent: None,
        children: [None; 2],
        height: 0,
    };

    fn around(aabb: &Aabb) -> Self {
        let cell = |at: i32| (at >> SHIFT).clamp(i16::MIN.into(), i16::MAX.into()) as i16;
        Self { min: aabb.min.map(cell), max: aabb.max.map(cell), ..Self::EMPTY }
    }

    fn aabb(&self) -> Aabb {
        let start = |cell: i16| i32::from(cell) << SHIFT;
        Aabb { min: self.min.map(start), max: self.max.map(start) + Point::splat((1 << SHIFT) - 1) }
    }

    fn overlaps(&self, other: &Self) -> bool {
        let is_below = |a: Vec3<i16>, b: Vec3<i16>| a.x <= b.x && a.z <= b.z && a.y <= b.y;
        is_below(self.min, other.max) & is_below(other.min, self.max)
    }

    fn union(&self, other: &Self) -> Self {
        Self {
            min: self.min.zip(other.min, i16::min),
            max: self.max.zip(other.max, i16::max),
            ..*self
        }
    }

    /// The sum of its sides, which stands for the chance that a search meets it.
    fn half_perimeter(&self) -> i32 {
        let sides = self.max.map(i32::from) - self.min.map(i32::from);
        sides.x + sides.y + sides.z
    }
}

/// The room that one item needs: its leaf, and a branch.
#[derive(Clone, Copy)]
pub struct NodePair([Node; 2]);

impl NodePair {
    /// All zeros, to fill memory with.
    pub const EMPTY: Self = Self([Node::EMPTY; 2]);
}

/// One tree. Several may share their nodes, as long as no item is in two.
#[derive(Clone, Copy, Default)]
pub struct AabbTree {
    root: Link,
}

impl AabbTree {
    pub fn is_empty(self) -> bool {
        self.root.is_none()
    }
}

/// The nodes of some trees.
pub struct TreeNodes<'n> {
    pairs: &'n mut [NodePair],
    /// How many branches have ever been used, and the first of those that are free again.
    branches: u16,
    free: Link,
}

impl<'n> TreeNodes<'n> {
    pub fn new(pairs: &'n mut [NodePair]) -> Self {
        Self { pairs, branches: 0, free: None }
    }

    /// Frees every node. The trees must be emptied too.
    pub fn clear(&mut self) {
        (self.branches, self.free) = (0, None);
    }

    /// Visits the items whose AABBs may overlap another.
    pub fn each_overlapping(&self, tree: AabbTree, aabb: &Aabb, each: &mut dyn FnMut(u32)) {
        let wanted = Node::around(aabb);
        self.search(tree, |item, node| {
            let overlaps = node.overlaps(&wanted);
            if overlaps && let Some(item) = item {
                each(item);
            }
            overlaps
        });
    }

    /// Visits the items along a cast. `enter` gives the distance at which the cast enters an AABB, if it
    /// does, and `each` gives the distance past which no more are wanted.
    pub fn each_along<D: Copy>(
        &self,
        tree: AabbTree,
        mut limit: D,
        enter: impl Fn(&Aabb, D) -> Option<D>,
        mut each: impl FnMut(u32) -> D,
    ) {
        self.search(tree, |item, node| {
            let is_entered = enter(&node.aabb(), limit).is_some();
            limit = item.filter(|_| is_entered).map_or(limit, &mut each);
            is_entered
        });
    }

    /// Walks a tree by its links, with no stack. `visit` is given each node, with its item if it is a
    /// leaf, and says whether to go on below it.
    fn search(&self, tree: AabbTree, mut visit: impl FnMut(Option<u32>, &Node) -> bool) {
        let mut next = tree.root;
        while let Some(mut link) = next {
            let mut node = self.node(next);
            let [first, _] = node.children;
            if visit(first.is_none().then_some(u32::from(link.get() / 2)), node) && first.is_some()
            {
                next = first;
                continue;
            }
            next = loop {
                let Some(parent) = node.parent else { return };
                node = self.node(Some(parent));
                match node.children {
                    [first, second] if first == Some(link) => break second,
                    _ => link = parent,
                }
            };
        }
    }

    /// Adds an item that is in no tree.
    pub fn insert(&mut self, tree: &mut AabbTree, item: usize, aabb: &Aabb) {
        let (leaf, node) = (link(2 * item), Node::around(aabb));
        self.update(leaf, |place| *place = node);
        if tree.root.is_none() {
            tree.root = leaf;
            return;
        }
        let mut sibling = tree.root;
        while let [first @ Some(_), second] = self.node(sibling).children {
            let cost = |child: Link| {
                let child = self.node(child);
                (2 * child.union(&node).half_perimeter() - child.half_perimeter(), child.height)
            };
            sibling = if cost(first) <= cost(second) { first } else { second };
        }
        let branch = self.new_branch();
        self.replace(tree, sibling, branch);
        self.join(branch, [sibling, leaf]);
        self.refit_above(branch);
    }

    /// Takes out an item that is in the tree.
    pub fn remove(&mut self, tree: &mut AabbTree, item: usize) {
        let leaf = link(2 * item);
        let branch @ Some(_) = self.node(leaf).parent else {
            tree.root = None;
            return;
        };
        let [first, second] = self.node(branch).children;
        let sibling = if first == leaf { second } else { first };
        self.replace(tree, branch, sibling);
        let next = core::mem::replace(&mut self.free, branch);
        self.update(branch, |node| node.parent = next);
        self.refit_above(sibling);
    }

    fn new_branch(&mut self) -> Link {
        if self.free.is_some() {
            let next = self.node(self.free).parent;
            return core::mem::replace(&mut self.free, next);
        }
        self.branches += 1;
        link(2 * usize::from(self.branches) - 1)
    }

    /// Hangs `new` where `old` hangs.
    fn replace(&mut self, tree: &mut AabbTree, old: Link, new: Link) {
        let parent = self.node(old).parent;
        self.update(new, |node| node.parent = parent);
        self.update(parent, |node| node.children[usize::from(node.children[1] == old)] = new);
        if parent.is_none() {
            tree.root = new;
        }
    }

    /// Gives a branch two children, and fits it around them.
    fn join(&mut self, branch: Link, children: [Link; 2]) {
        let [first, second] = children.map(|child| *self.node(child));
        let height = first.height.max(second.height).saturating_add(1);
        self.update(branch, |node| {
            *node = Node { parent: node.parent, children, height, ..first.union(&second) }
        });
        for child in children {
            self.update(child, |node| node.parent = branch);
        }
    }

    fn refit_above(&mut self, mut below: Link) {
        while let branch @ Some(_) = self.node(below).parent {
            self.rotate(branch);
            below = branch;
        }
    }

    /// Refits a branch, and first swaps a child with a grandchild if that makes the other child smaller.
    fn rotate(&mut self, branch: Link) {
        let [a, b] = self.node(branch).children;
        let (mut most, mut best) = (0, None);
        for [outer, inner] in [[a, b], [b, a]] {
            let [first @ Some(_), second] = self.node(inner).children else { continue };
            for [raised, left] in [[first, second], [second, first]] {
                let gain = self.node(inner).half_perimeter()
                    - self.node(outer).union(self.node(left)).half_perimeter();
                if gain > most {
                    (most, best) = (gain, Some([outer, inner, raised, left]));
                }
            }
        }
        let Some([outer, inner, raised, left]) = best else { return self.join(branch, [a, b]) };
        self.join(inner, [outer, left]);
        self.join(branch, [inner, raised]);
    }

    fn node(&self, link: Link) -> &Node {
        let index = link.map_or(usize::MAX, |link| usize::from(link.get() - 1));
        self.pairs.get(index / 2).map_or(&Node::EMPTY, |pair| &pair.0[index % 2])
    }

    fn update(&mut self, link: Link, change: impl FnOnce(&mut Node)) {
        let index = link.map_or(usize::MAX, |link| usize::from(link.get() - 1));
        if let Some(pair) = self.pairs.get_mut(index / 2) {
            change(&mut pair.0[index % 2]);
        }
    }
}

fn link(index: usize) -> Link {
    NonZeroU16::new(index as u16 + 1)
}

#[cfg(test)]
mod tests {
    extern crate std;
    use std::vec;

    use super::*;
    use crate::math::METRE;

    #[test]
    fn a_search_finds_what_a_scan_does_while_items_come_and_go() {
        let (mut random, mut pairs) = (fastrand::Rng::with_seed(1), vec![NodePair::EMPTY; 2000]);
        let (mut nodes, mut tree) = (TreeNodes::new(&mut pairs), AabbTree::default());
        let mut items = vec![None::<Aabb>; 2000];
        for round in 0..12_000 {
            // The first come in a row, which would make a list of a tree that was not balanced.
            let item = if round < 2000 { round } else { random.usize(..2000) };
            let centre = Point::new(item as i32 * METRE, 0, random.i32(..9 * METRE).max(0));
            let aabb = Aabb::cube(&centre, if round % 97 == 0 { 300 * METRE } else { METRE });
            match items[item].take() {
                Some(_) => nodes.remove(&mut tree, item),
                None => nodes.insert(&mut tree, item, items[item].insert(aabb)),
            }
            // Twice the height of a perfect tree.
            assert!(nodes.node(tree.root).height <= 22, "round {round}");
            if round % 40 == 0 {
                let mut found = vec![false; 2000];
                nodes.each_overlapping(tree, &aabb, &mut |item| found[item as usize] = true);
                for (item, is_found) in items.iter().zip(found) {
                    let is_within = |reach| {
                        item.is_some_and(|it| it.expanded(Point::splat(reach)).overlaps(&aabb))
                    };
                    assert!(
                        if is_found { is_within(METRE) } else { !is_within(0) },
                        "round {round}"
                    );
                }
            }
        }
    }
}
