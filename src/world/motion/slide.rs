//! The moves of movers that don't walk: they slide, stop or bounce.

use super::fit::{Limit, fit};
use super::region::{Plane, SETTLED};
use super::{Mobile, limits};
use crate::math::{Fraction, Point, Scalar};
use crate::world::Motion;
use crate::world::mover::mark;

impl<S: Scalar> Mobile<'_, '_, S> {
    /// Goes to the allowed place that is nearest to the end of a piece.
    #[inline(never)]
    pub(super) fn slide(&mut self, piece: Point) {
        self.remaining = self.remaining - piece;
        let offset = self.fit(piece.metres());
        self.leave_ground();
        let mut binding = 0_u32;
        for index in 0..self.region.planes.len() {
            if let Some(plane) =
                self.region.planes.get(index).copied().filter(|plane| plane.limit().binds(offset))
            {
                self.meet(&plane);
                binding |= 1 << index;
            }
        }
        self.stop_against(binding);
        self.commit(offset);
    }

    /// Takes from the velocity what goes into these planes.
    #[inline(never)]
    fn stop_against(&mut self, planes: u32) {
        let touched =
            self.region.planes.iter().enumerate().filter(|(index, _)| planes >> index & 1 == 1);
        let limits =
            limits(touched.map(|(_, plane)| Limit { normal: plane.normal, room: S::ZERO }));
        if !limits.is_empty() {
            let left = fit(&limits, core::mem::take(&mut self.mover.velocity).metres());
            self.mover.accelerate(left.to_point());
        }
    }

    /// Goes straight on to the first plane in the way. A plane that is not yet touched may stand
    /// for an edge that the mover will miss, so it is only gone up to, and looked at again.
    #[inline(never)]
    pub(super) fn shoot(&mut self, piece: Point, motion: Motion) {
        let wish = piece.metres::<S>();
        let (mut share, mut first) = (S::Unit::ONE, None::<Plane<S>>);
        for plane in self.region.planes.iter().filter(|plane| plane.limit().forbids(wish)) {
            let reached = plane.limit().room.fraction_of(-wish.along(plane.normal));
            if reached < share {
                (share, first) = (reached, Some(*plane));
            }
        }
        let Some(plane) = first.filter(|plane| plane.gap <= S::from_raw(SETTLED)) else {
            let offset = wish.times(share);
            self.remaining =
                self.remaining - if first.is_some() { offset.to_point() } else { piece };
            if self.ground.owner == crate::Handle::NULL {
                self.leave_ground();
            }
            self.commit(offset);
            return;
        };
        // What gravity adds in two steps is no reason to leave the ground again.
        let closing = -self.mover.velocity.height::<S>(plane.normal);
        let is_resting = closing <= S::from_raw(self.mover.gravity.abs() / 16);
        if motion == Motion::Bounce && is_resting {
            return self.slide(piece);
        }
        self.meet(&plane);
        if !is_resting || !self.is_walkable(&plane) {
            self.hit = plane.origin;
            self.mover.met.marks |= mark::HIT;
        }
        if motion == Motion::Stop {
            (self.remaining, self.mover.velocity) = (Point::ZERO, Point::ZERO);
            return;
        }
        let bounce = self.mover.bounce::<S>();
        let rebound = |vector: Point| {
            let into = (-vector.height::<S>(plane.normal)).greater(S::ZERO);
            plane.normal.offset(into + into.times(bounce))
        };
        self.remaining = self.remaining + rebound(self.remaining);
        self.mover.accelerate(rebound(self.mover.velocity));
    }
}
