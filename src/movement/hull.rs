//! The hull around a prop, as it is and as it is about to be.

use crate::math::{Arithmetic, Dir, Point, Vec3};
use crate::model::Collider;
use crate::shape::OrientedBox;
use core::cell::Cell;

/// The box around a model, and where its centre is.
pub(super) type Outline<S> = (OrientedBox<S>, Point);

/// A direction, and the point of a shape that lies farthest in it.
type Extreme<S> = (Dir<S>, Vec3<S>);

/// A collider about its own origin, made ready for many questions about its reach.
pub struct Hull<'h, S: Arithmetic> {
    pub(super) collider: &'h Collider<'h, S>,
    pub(super) cuboid: Option<OrientedBox<S>>,
    pub(super) outline: Option<Outline<S>>,
    /// The last that was found. Each plane asks for one several times.
    last: Cell<Extreme<S>>,
}

impl<'h, S: Arithmetic> Hull<'h, S> {
    pub fn new(collider: &'h Collider<'h, S>) -> Self {
        Self {
            collider,
            cuboid: collider.oriented_box(),
            outline: collider.outline_box(),
            last: Cell::new((Vec3::ZERO, Vec3::ZERO)),
        }
    }

    pub(super) fn support(&self, direction: Dir<S>) -> Vec3<S> {
        if let Some(cuboid) = &self.cuboid {
            return cuboid.support(direction);
        }
        if self.last.get().0 != direction {
            self.last.set((direction, self.collider.support(direction)));
        }
        self.last.get().1
    }

    pub(super) fn reach(&self, direction: Dir<S>) -> S {
        match &self.cuboid {
            Some(cuboid) => cuboid.reach(direction),
            None => self.support(direction).dot(direction),
        }
    }
}

/// What a prop is about to become.
pub struct Goal<'g, S: Arithmetic> {
    pub hull: Hull<'g, S>,
    /// How far each piece goes toward its place in that. Only spheres go part of the way.
    pub share: S::Unit,
    /// No point of the prop goes farther than this.
    pub sweep: i32,
}
