//! Pushing a mover out of what it was placed in, or of a platform that moved into it.

use super::Mobile;
use super::fit::{Limits, fit};
use super::plane::Plane;
use super::region::SETTLED;
use crate::handle::Kind;
use crate::math::{Aabb, METRE, Point, Scalar, Vec3, metres};
use crate::world::mover::mark;

/// The most pushes in one step. Each sees the planes of a new place.
const PUSHES: usize = 3;

impl<S: Scalar> Mobile<'_, '_, '_, '_, S> {
    /// Takes the shortest way out of every plane at once, if there is one nearby.
    #[cold]
    pub(super) fn recover(&mut self) {
        let (skin, mut offset) = (self.region.skin, Vec3::ZERO);
        for _ in 0..PUSHES {
            // A way out that is much longer than the depth runs along a shallow wedge.
            let depth = self.region.depth().to_raw();
            let reach =
                (depth.min(METRE) * 3).max(depth.min(4 * METRE)) + i32::from(self.mover.skin);
            self.gather_around(reach);
            if !self.region.is_in_skin() {
                return;
            }
            if !self.find_way_out(reach, true, &mut offset) {
                let Some(crusher) = self.deepest(true, skin.half()) else { break };
                self.mover.met.hit_owner = crusher.origin.owner;
                self.mover.met.marks |= mark::CRUSHED;
                if !self.find_way_out(reach, false, &mut offset) {
                    break;
                }
            }
            if !self.commit(&offset) || self.region.depth() < skin {
                return;
            }
        }
        self.gather_around(0);
        if self.deepest(false, skin).is_some() {
            self.mover.met.marks |= mark::STUCK;
        }
    }

    /// The plane of a platform, or else of anything else, that its skin is deepest in, past `depth`.
    fn deepest(&self, of_platforms: bool, depth: S) -> Option<&Plane<S>> {
        let (mut least, mut deepest) = (-depth, None);
        for plane in self.region.planes.iter() {
            if plane.gap < least && is_platform(plane) == of_platforms {
                (least, deepest) = (plane.gap, Some(plane));
            }
        }
        deepest
    }

    fn gather_around(&mut self, reach: i32) {
        self.region.begin(&Aabb::cube(&Point::ZERO, reach), &Vec3::ZERO);
        self.gather();
    }

    /// Finds the shortest move that takes the mover out of the level, and either out of platforms or
    /// no deeper into them. In a tight place it settles for less than its whole skin.
    fn find_way_out(&self, reach: i32, of_platforms: bool, offset: &mut Vec3<S>) -> bool {
        let skin = i32::from(self.mover.skin);
        for &eighths in &[0_u8, 2, 7] {
            let (given_up, mut limits) =
                (metres::<S>(skin * i32::from(eighths) / 8), Limits::new());
            for plane in self.region.planes.iter() {
                // Whatever else it gives up, it goes no deeper than half its skin into anything.
                let least = (plane.gap + self.region.skin.half()).positive();
                let is_left = of_platforms || !is_platform(plane);
                let room = if is_left { (plane.gap + given_up).min(least) } else { plane.room() };
                limits.add(&plane.normal, room);
            }
            *offset = fit(&limits, Vec3::ZERO);
            if offset.max_abs().to_raw() < reach
                && limits.iter().all(|limit| limit.after(*offset) > -S::from_raw(SETTLED / 2))
            {
                return true;
            }
        }
        false
    }
}

fn is_platform<S: Scalar>(plane: &Plane<S>) -> bool {
    plane.origin.owner.slot(Kind::Mover).is_some()
}
