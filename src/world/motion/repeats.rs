//! Moves that need no search. A walker that keeps to one wish has its region built some way ahead, and
//! makes the same move again for as long as that stays in the region and against the same faces: along
//! the ground, along a wall, or down through the air. One that has stopped stays stopped.

use super::region::{MAX_PLANES, SETTLED};
use super::{MARGIN, Mobile};
use crate::math::{Bounds, METRE, Number, Point, Real, Scalar, WORLD_LIMIT, millimetres};
use crate::world::definition::MAX_REACH;
use crate::world::mover::{Met, Mover, mark};

/// The most repeats that are looked ahead for.
const MOST_AHEAD: u32 = 7;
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
    pub(in crate::world) fn forget_leeway(&mut self) {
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
        if met.has(mark::GROUNDED) {
            *wish = met.stride();
            velocity.y = velocity.y.max(0);
            if met.has(mark::HIT) {
                // What the wall leaves of its velocity.
                let left =
                    |part| S::from_raw(part).over(dt.greater(Real::from_raw(1 << 18))).to_raw();
                (velocity.x, velocity.z) = (left(wish.x), left(wish.z));
            }
        } else if wish.y < i32::from(met.stride.y) {
            return false;
        }
        met.marks -= mark::REPEAT;
        self.centre = self.centre + *wish;
        true
    }
}

impl<S: Scalar> Mobile<'_, '_, '_, '_, S> {
    /// Makes room in a box of moves for the repeats that may follow, and gives how many that is.
    #[inline(always)]
    pub(super) fn look_ahead(&mut self, wish: &Point, moves: &mut Bounds) -> u32 {
        let met = &self.contents.mover(self.slot).met;
        if !(met.has(mark::STEADY) && met.wished(wish)) {
            return 0;
        }
        // On the ground it looks no farther than its radius, so that it skips no hole that would matter.
        let (mut stride, mut most) =
            (met.stride(), (self.mover.size.x + self.mover.size.z).min(METRE / 2));
        if !met.has(mark::GROUNDED) {
            (stride.y, most) = (wish.y - QUICKENING, METRE);
        }
        let ahead = (most as u32 / (stride.largest() as u32 | 1)).min(MOST_AHEAD);
        let last_start = times(&stride, ahead);
        self.region.last_start = last_start.metres();
        *moves = moves.union(Bounds::around(last_start + stride, Point::splat(MARGIN)));
        ahead
    }

    /// Notes the move that a walker has just made in one piece, and how often it may repeat it.
    #[cfg_attr(jostle_small, inline(never))]
    pub(super) fn plan_repeats(&mut self, wish: &Point) {
        let (stored, region) = (self.contents.mover(self.slot), &self.region);
        let mut made = self.mover.centre - stored.centre;
        let troubles = mark::CEILING | mark::LIMITED | mark::CRUSHED;
        if self.mover.met.has(troubles) || self.mover.climb != 0 || self.contents.is_prop(self.slot)
        {
            return;
        }
        let (drift, mut repeats) = (made - stored.met.stride(), region.ahead);
        let mut is_steady = stored.met.wished(wish)
            && (stored.met.marks ^ self.mover.met.marks) & mark::GROUNDED == 0
            && drift.flat().is_within(SAME_STRIDE);
        if self.is_grounded() {
            for (index, plane) in region.planes.iter().enumerate() {
                let (pace, mut lasts) = (made.height::<S>(plane.normal), u32::MAX);
                let (mut left, mut most) = (plane.gap + pace, S::FARTHEST);
                if left < S::from_raw(SETTLED) {
                    // It stays against what it touches. Only a straight edge lets it keep its stride.
                    (most, lasts) = (S::from_raw(SETTLED), region.lasts[index % MAX_PLANES].into());
                    if !plane.origin.is_face {
                        (is_steady, lasts) =
                            (is_steady && drift.is_within(SAME_STRIDE), ALONG_AN_EDGE);
                    }
                }
                let mut count = 0;
                while count < repeats.min(lasts)
                    && (left + pace).within(-S::from_raw(SETTLED), most) == left + pace
                {
                    (left, count) = (left + pace, count + 1);
                }
                repeats = count;
            }
        } else {
            is_steady &= region.planes.is_empty();
            made.y = wish.y - QUICKENING;
        }
        if !(made.is_within(LONGEST) && wish.is_within(LONGEST)) {
            return;
        }
        let met = &mut self.mover.met;
        (met.stride, met.wish) = (made.map(|part| part as i16), [wish.x as i16, wish.z as i16]);
        if !is_steady {
            return;
        }
        met.marks |= mark::STEADY;
        if made.is_within(0) {
            repeats = u8::MAX.into();
        }
        // Seen from where the mover now is, the box still holds all the repeats.
        let reach = self.reach();
        if region.moves.has(times(&made, repeats + 1))
            && self.mover.centre.is_within(WORLD_LIMIT - 2 * MAX_REACH)
            && !self.contents.props.is_some_and(|props| props.is_any_within(self.contents, &reach))
        {
            self.mover.met.marks += repeats as u16 * mark::REPEAT;
        }
    }
}

#[inline]
fn times(offset: &Point, count: u32) -> Point {
    offset.map(|part| part * count as i32)
}
