//! Touches between movers that pass through each other, swept along the paths that they took.
//!
//! A pair's bit changes only when its event was recorded, so touches and untouches pair up
//! whatever the size of the event list.

use super::events::{Events, Party};
use super::mover::MAX_MOVERS;
use super::pairs::Meeting;
use super::{EventKind, World};
use crate::math::{Point, Scalar, bits, millimetres};
use crate::shape::{Impact, TOUCHING, Upright};

/// A path that strays less than this from a straight line is taken for one.
const STRAIGHT: i32 = millimetres(20);

/// The end of a step, in the ticks that knees are timed in.
const END: u32 = 1 << 15;

/// A place where a mover's path bent.
#[derive(Clone, Copy)]
pub(super) struct Knee {
    at: Point,
    /// When it was there.
    time: u16,
    slot: u16,
}

impl Knee {
    #[inline(always)]
    fn time(&self) -> u32 {
        self.time.into()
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
        if strays > S::from_raw(STRAIGHT) && !knees.is_full() {
            knees.push(Knee { at: *at, time: self.time as u16, slot: slot as u16 }).ok();
            self.run = Point::ZERO;
        }
        self.run += *piece;
        self.time = self.time.max(END - S::scale_raw(END as i32, left) as u32);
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
        for knee in &self.scratch.knees {
            let slot = usize::from(knee.slot) % MAX_MOVERS;
            pairs[slot] =
                pairs[slot].max((knee.at - self.contents.mover(slot).centre).largest() as u32);
        }
        self.find_pairs(Meeting::Touch, &mut pairs);
        let ghosts = self.contents.core.sets.ghosts;
        for i in 0..MAX_MOVERS {
            let near = if ghosts >> i & 1 == 0 { pairs[i] & !ghosts } else { 0 };
            let (before, mut touching) = (self.contents.mover(i).touching, 0);
            for j in bits(near | before) {
                let (was, is_near) = (before >> j & 1 == 1, near >> j & 1 == 1);
                let now = is_near && self.overlap_between([i, j], END, END);
                let passed = is_near && !was && !now && self.crossed([i, j]);
                let parties = [self.contents.toucher(i), self.contents.toucher(j)];
                touching |= u32::from(report(&mut self.events, parties, was, passed, now)) << j;
            }
            self.contents.mover_mut(i).touching = touching;
            touched |= touching | u32::from(touching != 0) << i;
        }
        touched
    }

    /// Whether two movers overlapped at some time in the step.
    #[inline]
    fn crossed(&self, slots: [usize; 2]) -> bool {
        let mut time = 0;
        // Each round goes on to the next knee of either path, and the last to the end.
        while time < END {
            let mut next = END;
            for knee in &self.scratch.knees {
                let slot = usize::from(knee.slot);
                if (slot == slots[0] || slot == slots[1]) && knee.time() > time {
                    next = next.min(knee.time());
                }
            }
            if self.overlap_between(slots, time, next) {
                return true;
            }
            time = next;
        }
        false
    }

    /// Whether two movers overlap between two times, over which both go straight.
    #[inline(never)]
    fn overlap_between(&self, [i, j]: [usize; 2], start: u32, end: u32) -> bool {
        let offset = |time| self.place_at(i, time) - self.place_at(j, time);
        let (contents, from, to) = (&self.contents, offset(start), offset(end));
        let mut both = Upright::<S>::both(&contents.mover(i).size, &contents.mover(j).size);
        let (place, (way, length)) = (from.metres(), &to.seen_from::<S>(&from).heading());
        let is_met = if start == end {
            both.to_point(place).distance < S::ZERO
        } else {
            // A pair that only brushes would otherwise touch and untouch in every step.
            both.round = both.round - S::from_raw(TOUCHING);
            *length > S::ZERO
                && both.meets_point(&place, way, S::ZERO, &mut Impact::within(*length))
        };
        is_met && contents.props_for([i, j]).is_none_or(|it| it.pass(contents, &[i, j], &from, &to))
    }

    /// Where a mover was at a time in the step.
    #[inline(never)]
    fn place_at(&self, slot: usize, time: u32) -> Point {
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
        let ticks = |since: u32| S::from_raw((to.1 - since) as i32);
        *to.0 + (*from.0 - *to.0).scaled::<S>(ticks(time).fraction_of(ticks(from.1)))
    }
}
