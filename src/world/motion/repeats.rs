//! Moves that need no search. A walker that keeps to one wish has its region built some way ahead, and
//! makes the same move again for as long as that stays in the region and against the same faces: along
//! the ground, along a wall, or down through the air. One that has stopped stays stopped.

use super::Mobile;
use super::region::{Region, SETTLED};
use super::sight::BRIDGE;
use super::walk::GENTLE;
use crate::math::{Aabb, METRE, MinMax, Number, Point, Real, Scalar, WORLD_LIMIT, millimetres};
use crate::world::Flags;
use crate::world::definition::MAX_REACH;
use crate::world::mover::{Met, Mover, mark};
use crate::world::props::Props;

/// A search that is shown no more triangles than this is cheap enough to look farther next time.
const LIGHT: u32 = 10;
/// For each repeat that is looked ahead for, the ground may bend away by the stride over this.
const BEND: i32 = 16;
/// The most repeats along an edge, whose end is not looked for.
const ALONG_AN_EDGE: u32 = 2;
/// Strides that differ by no more than this are the same.
const SAME_STRIDE: i32 = millimetres(1);
/// A pushed walker keeps its course until it is to veer by more than its wish over this.
const VEER: i32 = 4;
/// How much longer than the last a fall may be, and be a repeat.
const QUICKENING: i32 = millimetres(20);
/// A velocity is worked out from no shorter a time than this, in Q2.30 seconds.
const SHORTEST_STEP: i32 = 1 << 18;
/// The longest move that is stored.
const LONGEST: i32 = i16::MAX as i32 - QUICKENING;

impl Met {
    fn stride(&self) -> Point {
        self.stride.map(i32::from)
    }

    /// Whether the stride came of the same wish, which is not to rise.
    fn wished(&self, wish: &Point) -> bool {
        wish.x == i32::from(self.wish[0]) && wish.z == i32::from(self.wish[1]) && wish.y <= 0
    }
}

impl Mover {
    /// Makes it search again, since it or the level has changed.
    pub(in crate::world) fn forget_repeats(&mut self) {
        self.met.marks %= mark::REPEAT;
    }

    /// Takes a wish that has been pushed. If that is near its last, it keeps to the last, which it may
    /// repeat, and a later push makes up the difference. A player doesn't, since a camera would show it.
    pub(in crate::world) fn keep_course(&mut self, wish: &mut Point) {
        let last = Point::new(self.met.wish[0].into(), 0, self.met.wish[1].into());
        let change = Point::new(wish.x - last.x, 0, wish.z - last.z);
        if !self.has(Flags::IS_PLAYER) && change.is_within(last.max_abs() >> VEER.ilog2()) {
            (wish.x, wish.z) = (last.x, last.z);
        } else {
            // So its search looks ahead, for the course that it will then keep.
            self.met.marks = self.met.marks & !mark::KEEN | (2 * mark::KEEN);
        }
    }

    /// Makes its last move again, if that is known to be free and to be what it wishes, and puts that
    /// in place of the wish.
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
                    |part| S::from_raw(part).over(dt.max(Real::from_raw(SHORTEST_STEP))).to_raw();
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
    /// Chooses how many repeats to look ahead for, and the stride that the box of moves is swept by for
    /// each. The box is made tall enough for the stride to change.
    pub(super) fn look_ahead(&mut self, wish: &Point, moves: &mut Aabb) -> u32 {
        let (met, stride) = (&self.stored.met, &mut self.region.sight.stride);
        let mut keenness = met.marks % mark::REPEAT / mark::KEEN;
        if !met.wished(wish) {
            // One that was steady has turned, or is pushed. Any other turns in every step.
            keenness = u16::from(keenness > 1);
        }
        *stride = met.ground.stride_over(&met.wall.slide(wish));
        let (mut most, mut down) =
            (self.stored.size.x + self.stored.size.z, moves.max.y >> BEND.ilog2());
        let up = down;
        if !met.has(mark::GROUNDED) {
            (most, down) = (METRE, QUICKENING - wish.y.min(0));
        }
        let fit = most.min(METRE / 2) as u32 / (stride.max_abs().max(down) as u32 | 1);
        let ahead = if fit >= BRIDGE { (2 << keenness) - 1 } else { fit };
        if keenness == 0 {
            return 0;
        }
        moves.min.y -= down * ahead as i32;
        moves.max.y += up * ahead as i32;
        ahead
    }

    /// Notes the move that a walker has just made in one piece, and how often it may repeat it.
    pub(super) fn plan_repeats(&mut self, wish: &Point) {
        let (region, before, now) = (&self.region, &self.stored.met, &self.mover.met);
        let (made, was_same) = (&(self.mover.centre - self.stored.centre), before.wished(wish));
        let (mut stride, drift) = (now.ground.stride_over(made), *made - region.sight.stride);
        let mut outlook = Outlook { repeats: region.sight.ahead, keenness: 2 };
        if !now.has(mark::GROUNDED) {
            stride.y = wish.y - QUICKENING;
        }
        // A look ahead through the air says nothing of the ground, nor the other way round.
        if (before.marks ^ now.marks) & mark::GROUNDED != 0 {
            outlook.repeats = 0;
        }
        outlook.heed_planes(region, made, &stride, now.has(mark::GROUNDED), &drift);
        let Outlook { mut repeats, mut keenness } = outlook;
        let turn = stride - region.sight.stride;
        while repeats > 0 && !region.moves.contains_point(*made + turn.repeated(repeats)) {
            repeats -= 1;
        }
        let is_light = region.shown <= LIGHT;
        if repeats >= region.sight.ahead.max(1) {
            keenness = 2 + u32::from(is_light && repeats > BRIDGE && now.has(mark::GROUNDED));
        } else if !is_light {
            keenness = keenness.min(1);
        }
        if !was_same {
            keenness = keenness.min(1);
        } else if before.marks & now.marks & mark::GROUNDED != 0 && made.is_within(0) {
            repeats = u8::MAX.into();
        }
        let is_by_a_prop = |props: &dyn Props<S>| {
            props.is_any_within(self.contents, &self.reach(&self.stored.centre))
        };
        if repeats > 0
            && (!self.mover.centre.is_within(WORLD_LIMIT - 2 * MAX_REACH)
                || self.contents.props.is_some_and(is_by_a_prop))
        {
            repeats = 0;
        }
        let Mover { met, climb, .. } = self.mover;
        if !met.has(mark::CEILING | mark::LIMITED | mark::CRUSHED)
            && *climb == 0
            && !self.contents.is_prop(self.slot)
            && stride.is_within(LONGEST)
            && wish.is_within(LONGEST)
        {
            (met.stride, met.wish) =
                (stride.map(|part| part as i16), [wish.x as i16, wish.z as i16]);
            met.marks |= keenness as u16 * mark::KEEN + repeats as u16 * mark::REPEAT;
        }
    }
}

/// What is left of the hope for repeats.
struct Outlook {
    repeats: u32,
    /// See [`mark::KEEN`].
    keenness: u32,
}

impl Outlook {
    /// Keeps the repeats of a stride that stay against the planes that a move ended on, and out of all
    /// the rest. `drift` is how the move differed from the stride that was looked ahead for.
    fn heed_planes<S: Scalar>(
        &mut self,
        region: &Region<'_, S>,
        made: &Point,
        stride: &Point,
        is_grounded: bool,
        drift: &Point,
    ) {
        for plane in region.planes.iter() {
            let pace = stride.height::<S>(plane.normal);
            let mut left = plane.gap + made.height::<S>(plane.normal);
            let (mut least, mut most) = (-S::from_raw(SETTLED), S::FARTHEST);
            if !is_grounded {
                // A fall may be shorter than its stride, which only takes it nearer to a ceiling.
                least = S::from_raw(SETTLED);
                if left < least || plane.normal.y < S::Unit::ZERO {
                    (self.repeats, self.keenness) = (0, 0);
                }
            } else if left < S::from_raw(SETTLED) {
                let mut lasts = plane.origin.lasts();
                if !plane.origin.is_face() {
                    // Only along a straight edge does a stride stay the same. One between gentle
                    // slopes is soon past.
                    let is_along = drift.is_within(SAME_STRIDE);
                    lasts = if is_along { ALONG_AN_EDGE } else { 0 };
                    let is_soon_past = is_along || plane.normal.y >= S::Unit::from_raw(GENTLE);
                    self.keenness = self.keenness.min(is_soon_past.into());
                }
                (self.repeats, most) = (self.repeats.min(lasts), S::from_raw(SETTLED));
            }
            for count in 0..self.repeats {
                left = left + pace;
                if left < least || left > most {
                    self.repeats = count;
                    break;
                }
            }
        }
    }
}
