//! Touches between movers that pass through each other, swept along the paths that they took.
//!
//! A pair's bit changes only when its event was recorded, so touches and untouches pair up
//! whatever the size of the event list.

use super::events::{Events, Party};
use super::mover::MAX_MOVERS;
use super::pairs::{Meeting, Pairs, span};
use super::{EventKind, World};
use crate::math::{Fraction, Point, Real, Scalar, bits, millimetres};
use crate::shape::{Separation, TOUCHING, Upright, advance};

/// A path that strays less than this from a straight line is taken for one.
const STRAIGHT: i32 = millimetres(20);

/// A place where a mover's path bent.
#[derive(Clone, Copy)]
pub(super) struct Knee {
    at: Point,
    /// When it was there, in Q1.15 of the step.
    time: u16,
    slot: u8,
}

/// The bends of all the paths of a step, each path's in order. Any more are cut straight across.
pub(super) type Knees = heapless::Vec<Knee, 12, u8>;

/// One mover's path as it is made.
pub(super) struct Path {
    /// The start or the latest knee, and the end of the latest piece.
    anchor: Point,
    last: Knee,
    wish: Point,
}

impl Path {
    #[inline]
    pub(super) fn new(slot: usize, start: Point, wish: Point) -> Self {
        Self { anchor: start, last: Knee { at: start, time: 0, slot: slot as u8 }, wish }
    }

    pub(super) fn last(&self) -> Point {
        self.last.at
    }

    /// Adds a piece, and notes a knee if the path has bent.
    pub(super) fn extend<S: Scalar>(
        &mut self,
        to: Point,
        remaining: Point,
        knees: Option<&mut Knees>,
    ) {
        if let Some(knees) = knees {
            let (heading, _) =
                (self.last.at - self.anchor).metres::<S>().split().unwrap_or_default();
            let piece = (to - self.last.at).metres::<S>();
            let strays = (to - self.anchor)
                .metres::<S>()
                .across(heading)
                .largest()
                .greater(-piece.along(heading));
            if strays > S::from_raw(STRAIGHT) && knees.push(self.last).is_ok() {
                self.anchor = self.last.at;
            }
            let left = S::from_raw(span(remaining) as i32)
                .fraction_of(S::from_raw(span(self.wish) as i32));
            self.last.time = self.last.time.max(((S::Unit::ONE - left).to_raw() >> 15) as u16);
        }
        self.last.at = to;
    }
}

/// Records what a pair's overlap has done, and says whether it now stands as touching.
/// `passed` is whether they overlapped on the way, and `now` whether they still do.
#[inline(never)]
pub(super) fn report(
    events: &mut Events<'_>,
    [mover, other]: [Party; 2],
    was: bool,
    passed: bool,
    now: bool,
) -> bool {
    let began = was || ((passed || now) && events.push(EventKind::Touch, mover, other));
    began && (now || !events.push(EventKind::Untouch, mover, other))
}

impl<S: Scalar> World<'_, S> {
    #[inline]
    pub(super) fn report_touches(&mut self, has_passing_pairs: bool) {
        let touched = self.contents.core.movers.iter().fold(0, |all, mover| all | mover.touching);
        let mut haunted = if has_passing_pairs || touched != 0 { self.touch_movers() } else { 0 };
        if let Some(props) = self.contents.props {
            haunted |= props.touch_triggers(self);
        }
        self.contents.core.sets.ghosts &= haunted;
    }

    /// Gives the slots that still have a touch.
    #[inline(never)]
    fn touch_movers(&mut self) -> u32 {
        let (mut pairs, mut touched) = ([0; MAX_MOVERS], 0);
        let mut wander: Pairs = core::array::from_fn(|slot| span(self.scratch.travel[slot]));
        for knee in &self.scratch.knees {
            let slot = usize::from(knee.slot) % MAX_MOVERS;
            wander[slot] = wander[slot].max(span(knee.at - self.contents.mover(slot).centre));
        }
        self.contents.find_pairs(Meeting::Touch, &wander, &mut pairs);
        let ghosts = self.contents.core.sets.ghosts;
        for (i, near) in pairs.into_iter().enumerate() {
            let (near, mut touching) = (
                if ghosts >> i & 1 == 0 { near & !ghosts } else { 0 },
                self.contents.mover(i).touching,
            );
            for j in bits(near | touching) {
                let (was, is_near) = (touching >> j & 1 == 1, near >> j & 1 == 1);
                let now = is_near
                    && self.overlap_at(
                        i,
                        j,
                        self.contents.mover(i).centre - self.contents.mover(j).centre,
                    );
                let passed = is_near && !was && !now && self.crossed(i, j);
                let parties = [self.contents.toucher(i), self.contents.toucher(j)];
                touching = touching & !(1 << j)
                    | u32::from(report(&mut self.events, parties, was, passed, now)) << j;
            }
            self.contents.mover_mut(i).touching = touching;
            touched |= touching | u32::from(touching != 0) << i;
        }
        touched
    }

    /// Whether two movers overlap when the first is `offset` from the second.
    #[inline(never)]
    fn overlap_at(&self, i: usize, j: usize, offset: Point) -> bool {
        let both = Upright::<S>::new(self.contents.mover(i).size + self.contents.mover(j).size);
        let props =
            self.contents.props.filter(|_| self.contents.is_prop(i) || self.contents.is_prop(j));
        both.to_point(offset.metres()).distance < S::ZERO
            && props.is_none_or(|props| props.pass(&self.contents, [i, j], (offset, offset)))
    }

    /// Whether two movers overlapped at some time in the step.
    #[inline(never)]
    fn crossed(&self, i: usize, j: usize) -> bool {
        let between = |time| self.place_at(i, time) - self.place_at(j, time);
        let (mut time, mut from) = (0, between(0));
        // Each round goes on to the next knee of either path, and the last to the end.
        for _ in 0..=self.scratch.knees.len() {
            let theirs =
                self.scratch.knees.iter().filter(|knee| [i, j].contains(&knee.slot.into()));
            time =
                theirs.map(|knee| knee.time).filter(|&next| next > time).min().unwrap_or(1 << 15);
            let to = between(time);
            if self.passes(i, j, from, to) {
                return true;
            }
            from = to;
        }
        false
    }

    /// Whether two movers overlap as the first goes from one offset to another.
    #[inline(never)]
    fn passes(&self, i: usize, j: usize, from: Point, to: Point) -> bool {
        let both = Upright::<S>::new(self.contents.mover(i).size + self.contents.mover(j).size);
        let Some((direction, length)) = (to - from).metres::<S>().split() else { return false };
        // A pair that only brushes would otherwise touch and untouch in every step.
        let deep = |distance| {
            let apart = both.to_point(from.metres() + direction.by(distance));
            Separation { distance: apart.distance + S::from_raw(TOUCHING), ..apart }
        };
        let props =
            self.contents.props.filter(|_| self.contents.is_prop(i) || self.contents.is_prop(j));
        advance(direction, (S::ZERO, length), &deep).is_some()
            && props.is_none_or(|props| props.pass(&self.contents, [i, j], (from, to)))
    }

    /// Where a mover was at a time in the step.
    #[inline(never)]
    fn place_at(&self, slot: usize, time: u16) -> Point {
        let end = self.contents.mover(slot).centre;
        let (mut from, mut to) =
            ((end - self.scratch.travel[slot % MAX_MOVERS], 0), (end, 1 << 15));
        for knee in self.scratch.knees.iter().filter(|knee| usize::from(knee.slot) == slot) {
            if knee.time > time {
                to = (knee.at, knee.time);
                break;
            }
            from = (knee.at, knee.time);
        }
        let ticks = |count: u16| S::from_raw(count.into());
        let share = if time >= to.1 {
            S::Unit::ONE
        } else {
            ticks(time - from.1).fraction_of(ticks(to.1 - from.1))
        };
        from.0 + (to.0 - from.0).scaled::<S>(share)
    }
}
