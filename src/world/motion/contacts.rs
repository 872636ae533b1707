//! Noting the ground, wall and ceiling that a mover meets. Each function takes a set of the region's
//! planes, and heeds the first.

use super::Mobile;
use super::fit::{Limits, fit};
use crate::math::{Point, Scalar};
use crate::world::Handle;
use crate::world::mover::{Normal, mark};

impl<S: Scalar> Mobile<'_, '_, '_, '_, S> {
    pub(super) fn is_grounded(&self) -> bool {
        self.mover.met.has(mark::GROUNDED)
    }

    pub(super) fn leave_ground(&mut self) {
        let met = &mut self.mover.met;
        met.marks &= !mark::GROUNDED;
        (met.ground, met.ground_owner, met.ground_material) = (Normal::NONE, Handle::NULL, 0);
    }

    /// Notes the ground, and says whether there is any. On the edge of a step it counts as level.
    fn stand_on(&mut self, set: u32) -> bool {
        let (Some(plane), met) = (self.region.first(set), &mut self.mover.met) else {
            return false;
        };
        met.ground = Normal::UP;
        if plane.normal.y >= self.region.least_up {
            met.ground.set::<S>(&plane.normal);
        }
        met.marks |= mark::GROUNDED;
        (met.ground_owner, met.ground_material) =
            (plane.origin.owner, self.contents.material(&plane.origin));
        true
    }

    /// The same, and it stops falling.
    pub(super) fn land(&mut self, set: u32) -> bool {
        let has_landed = self.stand_on(set);
        if has_landed {
            self.mover.velocity.y = self.mover.velocity.y.max(0);
        }
        has_landed
    }

    /// Notes that it hit a plane, without saying which way that faces.
    pub(super) fn strike(&mut self, set: u32) {
        if let (Some(plane), met) = (self.region.first(set), &mut self.mover.met) {
            met.marks |= mark::HIT;
            met.hit_material = self.contents.material(&plane.origin);
            if !met.has(mark::CRUSHED) {
                met.hit_owner = plane.origin.owner;
            }
        }
    }

    /// Notes a plane that hindered the mover, as ground, ceiling or wall.
    pub(super) fn meet(&mut self, set: u32) {
        let (Some(plane), met) = (self.region.first(set), &mut self.mover.met) else { return };
        if plane.normal.y >= self.region.least_up {
            self.stand_on(set);
            return;
        }
        let mut normal = &mut met.wall;
        if -plane.normal.y >= self.region.least_up {
            met.marks |= mark::CEILING;
            normal = bytemuck::must_cast_mut(&mut met.stride);
        }
        normal.set::<S>(&plane.normal);
        self.strike(set);
    }

    /// Takes from the velocity what goes into any of these planes, or into the vertical walls that they
    /// are to a walker.
    pub(super) fn stop_against(&mut self, mut set: u32, as_walls: bool) {
        let mut limits = Limits::new();
        while let Some(plane) = self.region.take(&mut set) {
            limits.add(
                &if as_walls { plane.normal.normalize_flat().0 } else { plane.normal },
                S::ZERO,
            );
        }
        if !limits.is_empty() {
            let left = fit(&limits, self.mover.velocity.metres());
            self.mover.velocity = Point::ZERO;
            self.mover.accelerate(left.to_point());
        }
    }
}
