//! Questions about the planes of a region. A set of them has a bit for each.

use super::fit::{Limits, SLACK, fit};
use super::plane::Plane;
use super::region::{Region, SETTLED};
use crate::math::{Arithmetic, Dir, Fraction, LEAST_DIVISOR, Number, Real, Vec3};

impl<S: Arithmetic> Region<'_, S> {
    /// The planes in lanes, if they are.
    #[cfg(jostle_simd)]
    pub(super) fn few(&self) -> Option<&super::few::Few<S>> {
        if !S::IS_FLOAT {
            return None;
        }
        self.few.as_ref().or_else(|| {
            core::hint::cold_path();
            None
        })
    }

    /// The first plane of a set.
    pub(super) fn first(&self, set: u32) -> Option<&Plane<S>> {
        self.planes.get(set.trailing_zeros() as usize)
    }

    /// The same, and it is taken from the set.
    pub(super) fn take(&self, set: &mut u32) -> Option<&Plane<S>> {
        let first = self.planes.get(set.trailing_zeros() as usize);
        *set &= set.wrapping_sub(1);
        first
    }

    /// The planes that something holds for.
    pub(super) fn those(&self, holds: impl Fn(&Plane<S>) -> bool) -> u32 {
        let (mut set, mut bit) = (0, 1);
        for plane in self.planes.iter() {
            (set, bit) = (if holds(plane) { set | bit } else { set }, bit << 1);
        }
        set
    }

    /// The planes whose normals have at least this Y.
    pub(super) fn leaning(&self, least: S::Unit) -> u32 {
        #[cfg(jostle_simd)]
        if let Some(few) = self.few() {
            return few.leaning(least);
        }
        self.those(|plane| plane.normal.y >= least)
    }

    /// The planes that face at all upward.
    pub(super) fn below(&self) -> u32 {
        self.leaning(S::Unit::from_raw(1))
    }

    /// The planes that leave less than that many stored units of room after a move.
    fn leaving(&self, offset: &Vec3<S>, room: i32) -> u32 {
        #[cfg(jostle_simd)]
        if let Some(few) = self.few() {
            return few.leaving(offset, S::from_raw(room));
        }
        self.those(|plane| plane.after(offset) < S::from_raw(room))
    }

    /// The planes that a move goes past.
    pub(super) fn forbidding(&self, offset: &Vec3<S>) -> u32 {
        self.leaving(offset, -SLACK)
    }

    /// The planes that a move ends against.
    pub(super) fn binding(&self, offset: &Vec3<S>) -> u32 {
        self.leaving(offset, 4 * SLACK + 1)
    }

    /// How far a move can go on, up to `most`, before one of a set stops it; and which does, if any.
    /// The distance is negative if the move is past that plane already.
    pub(super) fn run_on(&self, from: &Vec3<S>, way: &Dir<S>, set: u32, mut most: S) -> (S, u32) {
        #[cfg(jostle_simd)]
        if let Some(few) = self.few() {
            let (mut left, mut stopper) = (few.stopping(from, way, most) & set, 0);
            while let (bit, Some(plane)) = (left & left.wrapping_neg(), self.take(&mut left)) {
                let (room, closing) = (plane.after(from), -way.dot(plane.normal));
                if stopper == 0 || room < most.times(closing) {
                    (most, stopper) = (room.over(closing), bit);
                }
            }
            return (most, stopper);
        }
        let (mut stopper, mut bit) = (0, 1);
        for plane in self.planes.iter() {
            if set & bit != 0 {
                let (room, closing) = (plane.after(from), -way.dot(plane.normal));
                if closing > S::Unit::from_raw(LEAST_DIVISOR) && room < most.times(closing) {
                    (most, stopper) = (room.over(closing), bit);
                }
            }
            bit <<= 1;
        }
        (most, stopper)
    }

    /// The same, straight down.
    pub(super) fn drop_on(&self, from: &Vec3<S>, set: u32, most: S) -> (S, u32) {
        self.run_on(from, &Vec3::DOWN, set, most)
    }

    /// How far the mover's skin is into the plane that it is deepest in.
    pub(super) fn depth(&self) -> S {
        self.planes.iter().fold(S::ZERO, |depth, plane| depth.max(-plane.gap))
    }

    /// Whether the mover is farther into its skin than rounding would leave it.
    pub(super) fn is_in_skin(&self) -> bool {
        #[cfg(jostle_simd)]
        if let Some(few) = self.few() {
            return few.nearer(-S::from_raw(SETTLED)) != 0;
        }
        self.depth() > S::from_raw(SETTLED)
    }

    /// The move nearest to `wish` that takes the mover no farther into its skin.
    pub(super) fn fit(&self, wish: &Vec3<S>) -> Vec3<S> {
        let mut limits = Limits::new();
        for plane in self.planes.iter() {
            limits.add(&plane.normal, plane.room());
        }
        fit(&limits, *wish)
    }

    /// The share of the wish that leaves half the skin, or as much as there is now, before a plane.
    /// Moves are fitted to the whole skin; were they also judged by it, rounding would freeze a
    /// mover that touches.
    pub(super) fn share_allowed(&self, plane: &Plane<S>) -> S::Unit {
        let (room, closing) = (plane.gap + self.skin.half(), -self.wish.dot(plane.normal));
        // With no room left, even the part of a unit that fixed point rounds away would add up.
        let is_free = if room > S::ZERO || S::IS_FLOAT {
            closing <= room.positive()
        } else {
            self.wish.wide_dot(bytemuck::must_cast(plane.normal)) >= S::Wide::ZERO
        };
        if is_free { S::Unit::ONE } else { (room - S::from_raw(2)).fraction_of(closing.abs()) }
    }
}
