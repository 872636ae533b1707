//! Pushing a mover out of what it was placed in, or of a platform that moved into it.

use super::fit::{Limit, fit};
use super::region::{Plane, SETTLED};
use super::{Mobile, limits};
use crate::handle::Kind;
use crate::math::{Bounds, METRE, Point, Scalar, Vec3};
use crate::world::mover::mark;

/// The most pushes in one step. Each sees the planes of a new place.
const PUSHES: usize = 3;

impl<S: Scalar> Mobile<'_, '_, S> {
    /// Whether the mover is farther into its skin than rounding would leave it.
    #[inline]
    pub(super) fn is_in_skin(&self) -> bool {
        self.region.planes.iter().any(|plane| plane.gap < -S::from_raw(SETTLED))
    }

    /// How far its skin is into the plane that it is deepest in.
    #[inline(never)]
    pub(in crate::world) fn depth(&self) -> S {
        self.region.planes.iter().fold(S::ZERO, |depth, plane| depth.greater(-plane.gap))
    }

    /// Takes the shortest way out of every plane at once, if there is one nearby.
    #[cold]
    #[inline(never)]
    pub(super) fn recover(&mut self) {
        for _ in 0..PUSHES {
            // A way out that is much longer than the depth runs along a shallow wedge.
            let depth = self.depth().to_raw();
            let reach =
                (depth.min(METRE) * 3).max(depth.min(4 * METRE)) + i32::from(self.mover.skin);
            self.gather(Bounds::around(Point::ZERO, Point::splat(reach)), Vec3::ZERO);
            if !self.is_in_skin() {
                return;
            }
            let mut way = self.way_out(reach, true);
            if way.is_none() {
                let presses =
                    |plane: &&Plane<S>| is_platform(plane) && plane.gap < -self.region.skin.half();
                let crusher = self
                    .region
                    .planes
                    .iter()
                    .filter(presses)
                    .reduce(|a, b| if b.gap < a.gap { b } else { a });
                if let Some(plane) = crusher {
                    self.mover.met.marks |= mark::CRUSHED;
                    self.mover.met.hit_owner = plane.origin.owner;
                    way = self.way_out(reach, false);
                }
            }
            let Some(offset) = way else { break };
            if self.commit(offset) == Point::ZERO || self.depth() < self.region.skin {
                return;
            }
        }
        self.gather(Bounds::default(), Vec3::ZERO);
        if self
            .region
            .planes
            .iter()
            .any(|plane| plane.gap < -self.region.skin && !is_platform(plane))
        {
            self.mover.met.marks |= mark::STUCK;
        }
    }

    /// The shortest move that takes the mover out of the level, and either out of platforms or
    /// no deeper into them. In a tight place it settles for less than its whole skin.
    #[inline(never)]
    fn way_out(&self, reach: i32, of_platforms: bool) -> Option<Vec3<S>> {
        let (skin, quarter) = (self.region.skin, self.region.skin.half().half());
        [S::ZERO, quarter, skin - quarter.half()]
            .into_iter()
            .find_map(|given_up| self.way_out_by(given_up, reach, of_platforms))
    }

    #[inline(never)]
    fn way_out_by(&self, given_up: S, reach: i32, of_platforms: bool) -> Option<Vec3<S>> {
        let skin = self.region.skin;
        let limit = |plane: &Plane<S>| {
            // Whatever else it gives up, it goes no deeper than half its skin into anything.
            let least = (plane.gap + skin.half()).greater(S::ZERO);
            let room = if of_platforms || !is_platform(plane) {
                (plane.gap + given_up).lesser(least)
            } else {
                plane.limit().room
            };
            Limit { normal: plane.normal, room }
        };
        let limits = limits(self.region.planes.iter().map(limit));
        let offset = fit(&limits, Vec3::ZERO);
        let is_out = limits.iter().all(|limit| limit.after(offset) > -S::from_raw(SETTLED / 2));
        (is_out && offset.largest() < S::from_raw(reach)).then_some(offset)
    }
}

fn is_platform<S: Scalar>(plane: &Plane<S>) -> bool {
    plane.origin.owner.slot(Kind::Mover).is_some()
}
