//! Touches between movers that pass through each other, swept along the paths that they took.
//!
//! A pair's bit changes only when its event was recorded, so touches and untouches pair up
//! whatever the size of the event list.

use super::events::{Events, Party};
use super::mover::MAX_MOVERS;
use super::pairs::Meeting;
use super::{EventKind, World};
use crate::math::{Point, Scalar, bits, millimetres, ratio};
use crate::shape::{Impact, TOUCHING, Upright};

/// A path that strays less than this from a straight line is taken for one.
const STRAIGHT: i32 = millimetres(20);

/// The end of a step, in the ticks that knees are timed in.
const END: u32 = 1 << 15;

/// A place where a mover's path bent.
#[derive(Clone, Copy)]
pub(super) struct Knee {
    pub at: Point,
    /// When it was there.
    time: u16,
    slot: u16,
}

impl Knee {
    #[inline(always)]
    fn time(&self) -> u32 {
        self.time.into()
    }

    #[inline(always)]
    pub(super) fn slot(&self) -> usize {
        usize::from(self.slot) % MAX_MOVERS
    }
}

/// The bends of all the paths of a step, each path's in order. Any more are cut straight across.
pub(super) type Knees = heapless::Vec<Knee, 12, u32>;

/// One mover's path as it is made.
#[derive(Default)]
pub(super) struct Path {
    /// The offset from its start or its latest knee to the end of its latest piece.
    run: Point,
    /// When that piece ended.
    time: u32,
}

impl Path {
    /// Adds a piece that a mover is about to make from where it is, with that share of its wish left
    /// after it, and notes a knee if the path bends there.
    #[inline]
    pub(super) fn extend<S: Scalar>(
        &mut self,
        (slot, at): (usize, &Point),
        piece: &Point,
        left: S::Unit,
        knees: &mut Knees,
    ) {
        let ((heading, _), ahead) = (&self.run.metres::<S>().heading(), piece.metres::<S>());
        let strays = ahead.across(*heading).largest().greater(-ahead.along(*heading));
        if strays.to_raw() > STRAIGHT
            && knees.push(Knee { at: *at, time: self.time as u16, slot: slot as u16 }).is_ok()
        {
            self.run = Point::ZERO;
        }
        self.run += *piece;
        self.time = self.time.max(END - S::scale_raw(END as i32, left) as u32);
    }
}

/// Records what a pair's overlap has done, and says whether it now stands as touching.
/// `passed` is whether they overlapped at any time in the step, and `now` whether they still do.
#[inline(always)]
pub(super) fn report(
    events: &mut Events<'_>,
    parties: &[Party; 2],
    was: bool,
    passed: bool,
    now: bool,
) -> bool {
    let began = was || (passed && events.push(EventKind::Touch, parties));
    began && (now || !events.push(EventKind::Untouch, parties))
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
        self.find_pairs(Meeting::Touch, &mut pairs);
        for i in 0..MAX_MOVERS {
            for j in bits(pairs[i] | self.contents.mover(i).touching) {
                if self.touch([i, j], pairs[i] >> j & 1 == 1) {
                    touched |= 1 << i | 1 << j;
                }
            }
        }
        touched
    }

    /// Brings the touch of a pair up to date, and says whether there is one.
    #[inline(never)]
    fn touch(&mut self, [i, j]: [usize; 2], is_near: bool) -> bool {
        let was = self.contents.mover(i).touching >> j & 1 == 1;
        let now = is_near && self.overlap_since([i, j], END);
        let passed = now || (is_near && !was && self.overlap_since([i, j], 0));
        let parties = &[self.contents.toucher(i), self.contents.toucher(j)];
        let touches = report(&mut self.events, parties, was, passed, now);
        self.contents.mover_mut(i).touching ^= u32::from(touches != was) << j;
        touches
    }

    /// Whether two movers overlap at any time from that one to the end of the step.
    #[inline(never)]
    fn overlap_since(&self, [i, j]: [usize; 2], start: u32) -> bool {
        let contents = &self.contents;
        let mut size = contents.mover(i).size + contents.mover(j).size;
        // Standing still, a sweep finds only what it is this deep in. On the move it is thinner, or a
        // pair that only brushes would touch and untouch in every step.
        size.z += if start == END { TOUCHING } else { -TOUCHING };
        let (mut time, mut from) = (start, Point::ZERO);
        // In each round both go straight, as far as the next knee of either path.
        loop {
            let mut next = END;
            let to = self.place_at(i, time, &mut next) - self.place_at(j, time, &mut next);
            if time == start {
                from = to;
            }
            let (way, length) = &to.seen_from::<S>(&from).heading();
            let impact = &mut Impact::within(*length);
            if (start == END || *length != S::ZERO)
                && Upright::<S>::new(size).meets_point(&from.metres(), way, S::ZERO, impact)
                && contents
                    .props_for([i, j])
                    .is_none_or(|it| it.pass(contents, &[i, j], &from, &to))
            {
                return true;
            }
            if time == END {
                return false;
            }
            (time, from) = (next, to);
        }
    }

    /// Where a mover was at a time in the step. If its path bends before `next`, that is made the time.
    #[inline(never)]
    fn place_at(&self, slot: usize, time: u32, next: &mut u32) -> Point {
        let end = &self.contents.mover(slot).centre;
        let start = &(*end - self.scratch.travel[slot % MAX_MOVERS]);
        let (mut from, mut to) = ((start, 0), (end, END));
        for knee in self.scratch.knees.iter().filter(|knee| usize::from(knee.slot) == slot) {
            if knee.time() > time {
                to = (&knee.at, knee.time());
                break;
            }
            from = (&knee.at, knee.time());
        }
        *next = to.1.min(*next);
        to.0.toward::<S>(from.0, ratio::<S>((to.1 - time) as i32, (to.1 - from.1) as i32))
    }
}
