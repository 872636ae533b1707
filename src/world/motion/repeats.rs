//! Moves that need no search. A walker that keeps to one wish has its region built some way ahead, and
//! makes the same move again for as long as that stays in the region and against the same faces: along
//! the ground, along a wall, or down through the air. One that has stopped stays stopped.

use super::region::SETTLED;
use super::sight::BRIDGE;
use super::walk::GENTLE;
use super::{MARGIN, Mobile};
use crate::math::{Bounds, METRE, Number, Point, Real, Scalar, WORLD_LIMIT, millimetres};
use crate::world::definition::MAX_REACH;
use crate::world::mover::{Met, Mover, mark};

/// The repeats that are looked ahead for at first, and once all of those were made.
const NEAR: u32 = BRIDGE - 1;
const FAR: u32 = 2 * BRIDGE - 1;
/// The most repeats along an edge, whose end is not looked for.
const ALONG_AN_EDGE: u32 = 2;
/// Strides that differ by no more than this many stored units are the same but for rounding.
const SAME_STRIDE: i32 = 12;
/// How much longer than the last a fall may be, and be a repeat.
const QUICKENING: i32 = millimetres(20);
/// The longest move that is stored.
const LONGEST: i32 = i16::MAX as i32 - QUICKENING;

impl Met {
    #[inline]
    fn stride(&self) -> Point {
        self.stride.map(i32::from)
    }

    /// Whether the stride came of the same wish, which is not to rise.
    #[inline]
    fn wished(&self, wish: &Point) -> bool {
        wish.x == i32::from(self.wish[0]) && wish.z == i32::from(self.wish[1]) && wish.y <= 0
    }
}

impl Mover {
    /// Makes it search again, since it or the level has changed.
    #[inline]
    pub(in crate::world) fn forget_repeats(&mut self) {
        self.met.marks %= mark::REPEAT;
    }

    /// Makes its last move again, if that is known to be free and to be what it wishes, and puts that
    /// in place of the wish.
    #[inline(always)]
    pub(in crate::world) fn repeat<S: Scalar>(&mut self, wish: &mut Point, dt: S::Unit) -> bool {
        let (met, velocity) = (&mut self.met, &mut self.velocity);
        if met.marks < mark::REPEAT || !met.wished(wish) {
            return false;
        }
        let fall = wish.y;
        if met.has(mark::GROUNDED) {
            *wish = met.stride();
            velocity.y = velocity.y.max(0);
            if met.has(mark::HIT) {
                // What the wall leaves of its velocity.
                let left =
                    |part| S::from_raw(part).over(dt.greater(Real::from_raw(1 << 18))).to_raw();
                (velocity.x, velocity.z) = (left(wish.x), left(wish.z));
            }
        } else if fall < i32::from(met.stride.y) {
            return false;
        } else {
            // Only the stride is known to be free, whatever became of the wish.
            *wish = Point { y: fall, ..met.stride() };
        }
        met.marks -= mark::REPEAT;
        self.centre += *wish;
        true
    }
}

impl<S: Scalar> Mobile<'_, '_, '_, '_, S> {
    /// Makes room in a box of moves for the repeats that may follow, and gives how many that is.
    #[inline(always)]
    pub(super) fn look_ahead(&mut self, wish: &Point, moves: &mut Bounds) -> u32 {
        let (met, stride) = (&self.stored.met, &mut self.region.sight.stride);
        *stride = met.stride();
        if !(met.has(mark::STEADY) && met.wished(wish)) {
            return 0;
        }
        let mut most = (self.stored.size.x + self.stored.size.z).min(METRE / 2);
        if !met.has(mark::GROUNDED) {
            (stride.y, most) = (wish.y - QUICKENING, METRE / 2);
        }
        let fit = most as u32 / (stride.largest() as u32 | 1);
        let ahead = if met.has(mark::FAR) && fit >= BRIDGE { FAR } else { fit.min(NEAR) };
        moves.take_all(&Bounds::cube(&stride.repeated(ahead + 1), moves.max.y / 4 + MARGIN));
        ahead
    }

    /// Notes the move that a walker has just made in one piece, and how often it may repeat it.
    #[cfg_attr(jostle_small, inline(never))]
    pub(super) fn plan_repeats(&mut self, wish: &Point) {
        let (region, made) = (&self.region, &(self.mover.centre - self.stored.centre));
        let (drift, mut repeats) = (*made - region.sight.stride, region.sight.ahead);
        let (mut marks, was_same) = (mark::STEADY, self.stored.met.wished(wish));
        // A stride that is not the one that was looked ahead for may leave its faces anywhere.
        if !drift.flat().is_within(SAME_STRIDE)
            || self.stored.met.has(mark::GROUNDED) != self.is_grounded()
        {
            repeats = 0;
        }
        let mut stride = *made;
        if !self.is_grounded() {
            stride.y = wish.y - QUICKENING;
        } else if drift.y.abs() > SAME_STRIDE {
            // It has come onto ground that leans another way.
            stride.y = self.mover.met.ground.rise_over(made.x as i16, made.z as i16);
        }
        for plane in region.planes.iter() {
            let pace = stride.height::<S>(plane.normal);
            let mut left = plane.gap + made.height::<S>(plane.normal);
            let (is_touched, origin) = (left < S::from_raw(SETTLED), plane.origin);
            let (mut least, mut most) = (-S::from_raw(SETTLED), S::FARTHEST);
            if is_touched {
                (repeats, most) = (repeats.min(origin.lasts()), S::from_raw(SETTLED));
                if !origin.is_face() {
                    // Only along a straight edge does a stride stay the same.
                    let is_along = drift.is_within(SAME_STRIDE);
                    repeats = repeats.min(if is_along { ALONG_AN_EDGE } else { 0 });
                    // An edge between gentle slopes is soon past.
                    if !is_along && plane.normal.y < S::Unit::from_raw(GENTLE) {
                        marks = 0;
                    }
                }
            }
            if !self.is_grounded() {
                // A fall may be shorter than its stride, which only takes it nearer to a ceiling.
                least = S::from_raw(SETTLED);
                if is_touched || plane.normal.y < S::Unit::ZERO {
                    (marks, repeats) = (0, 0);
                }
            }
            for count in 0..repeats {
                // It stays against what it touches, and out of everything.
                left = left + pace;
                if left < least || left > most {
                    repeats = count;
                    break;
                }
            }
        }
        while repeats > 0 && !region.moves.has(*made + stride.repeated(repeats)) {
            repeats -= 1;
        }
        if repeats >= region.sight.ahead.max(1) {
            marks |= mark::FAR;
        }
        if was_same
            && self.stored.met.marks & self.mover.met.marks & mark::GROUNDED != 0
            && made.is_within(0)
        {
            (stride, repeats) = (*made, u8::MAX.into());
        }
        let is_free = repeats > 0
            && self.mover.centre.is_within(WORLD_LIMIT - 2 * MAX_REACH)
            // Seen from where the mover now is, the box still holds all the repeats.
            && !self.contents.props.is_some_and(|props| props.is_any_within(self.contents, &self.reach()));
        let Mover { met, climb, .. } = self.mover;
        if !met.has(mark::CEILING | mark::LIMITED | mark::CRUSHED)
            && *climb == 0
            && !self.contents.is_prop(self.slot)
            && stride.is_within(LONGEST)
            && wish.is_within(LONGEST)
        {
            (met.stride, met.wish) =
                (stride.map(|part| part as i16), [wish.x as i16, wish.z as i16]);
            met.marks |= marks | if is_free { repeats as u16 * mark::REPEAT } else { 0 };
        }
    }
}
