//! The moves of movers that don't walk: they slide, stop or bounce.

use super::Mobile;
use super::region::SETTLED;
use crate::Handle;
use crate::math::{Point, Scalar, Vec3};
use crate::world::Motion;
use crate::world::mover::push;

impl<S: Scalar> Mobile<'_, '_, '_, '_, S> {
    /// Goes to the allowed place that is nearest to the end of a piece.
    pub(super) fn slide(&mut self, wish: &Vec3<S>) {
        let offset = self.region.fit(wish);
        let mut binding = self.region.binding(&offset);
        self.leave_ground();
        self.stop_against(binding, false);
        while binding != 0 {
            self.meet(binding);
            binding &= binding - 1;
        }
        self.commit(&offset);
    }

    /// Goes straight on to the first plane in the way. A plane that is not yet touched may stand
    /// for an edge that the mover will miss, so it is only gone up to, and looked at again. A mover that
    /// bounces is left to slide once it has come to rest, and then this says false.
    pub(super) fn shoot(&mut self, wish: &Vec3<S>, piece: &Point, motion: Motion) -> bool {
        let (region, &(ref way, length)) = (&self.region, &wish.normalize());
        let (distance, first) = region.run_on(&Vec3::ZERO, way, region.forbidding(wish), length);
        let Some(plane) = region.first(first).filter(|plane| plane.gap <= S::from_raw(SETTLED))
        else {
            let offset = wish.times(distance.fraction_of(length));
            self.remaining += *piece - offset.to_point();
            if self.mover.met.ground_owner == Handle::NULL {
                self.leave_ground();
            }
            self.commit(&offset);
            return true;
        };
        // What gravity adds in two steps is no reason to leave the ground again.
        let (normal, mover) = (&plane.normal, &mut *self.mover);
        let closing = -mover.velocity.height::<S>(*normal);
        let is_resting = closing.to_raw() <= mover.gravity.abs() >> 4;
        if motion == Motion::Stop {
            (self.remaining, mover.velocity) = (Point::ZERO, Point::ZERO);
        } else if is_resting {
            return false;
        } else {
            let rebound = mover.rebound(closing);
            push(&mut mover.velocity, normal, rebound);
            self.remaining += *piece;
            let rebound = mover.rebound(-self.remaining.height::<S>(*normal));
            push(&mut self.remaining, normal, rebound);
        }
        self.meet(first);
        if !is_resting {
            self.strike(first);
        }
        true
    }
}
