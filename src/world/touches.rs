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
    fn time(&self) -> u32 {
        self.time.into()
    }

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
    pub(super) fn extend<S: Scalar>(
        &mut self,
        (slot, at): (usize, &Point),
        piece: &Point,
        left: S::Unit,
        knees: &mut Knees,
    ) {
        let ((heading, _), ahead) = (&self.run.metres::<S>().normalize(), piece.metres::<S>());
        let strays = ahead.cross(*heading).max_abs().max(-ahead.dot(*heading));
        if strays.to_raw() > STRAIGHT
            && knees.push(Knee { at: *at, time: self.time as u16, slot: slot as u16 }).is_ok()
        {
            self.run = Point::ZERO;
        }
        self.run += *piece;
        self.time = self.time.max(END - S::scale_raw(END as i32, left) as u32);
    }
}

/// Records that a pair has begun or ceased to overlap, if it has, and says whether it now stands as
/// touching.
pub(super) fn report(events: &mut Events<'_>, parties: &[Party; 2], was: bool, now: bool) -> bool {
    let kind = if now { EventKind::Touch } else { EventKind::Untouch };
    was ^ (was != now && events.push(kind, parties))
}

impl<S: Scalar> World<'_, S> {
    pub(super) fn report_touches(&mut self, has_passing_pairs: bool) {
        let touched = self.contents.core.movers.iter().fold(0, |all, mover| all | mover.touching);
        let mut haunted = if has_passing_pairs || touched != 0 { self.touch_movers() } else { 0 };
        if let Some(props) = self.contents.props {
            haunted |= props.touch_triggers(self);
        }
        self.contents.core.sets.ghosts &= haunted;
    }

    /// Gives the slots that still have a touch.
    fn touch_movers(&mut self) -> u32 {
        let (mut pairs, mut touched) = ([0; MAX_MOVERS], 0);
        self.find_pairs(Meeting::Touch, &mut pairs);
        #[expect(clippy::needless_range_loop, reason = "an iterator costs flash")]
        for i in 0..MAX_MOVERS {
            let (before, mut touching) = (self.contents.mover(i).touching, 0);
            for j in bits(pairs[i] | before) {
                let parties = &[self.contents.toucher(i), self.contents.toucher(j)];
                let mut touches = before >> j & 1 == 1;
                // Whether they begin to overlap on the way, and then whether they still do at the end.
                for round in u32::from(touches)..2 {
                    let now = pairs[i] >> j & 1 == 1 && self.overlap_since(&[i, j], round * END);
                    touches = report(&mut self.events, parties, touches, now);
                }
                touching |= u32::from(touches) << j;
            }
            self.contents.mover_mut(i).touching = touching;
            touched |= touching | u32::from(touching != 0) << i;
        }
        touched
    }

    /// Whether two movers overlap at any time from that one to the end of the step.
    fn overlap_since(&self, pair: &[usize; 2], start: u32) -> bool {
        let (contents, mut to) = (&self.contents, Point::ZERO);
        let mut size = contents.mover(pair[0]).size + contents.mover(pair[1]).size;
        // Standing still, a sweep finds only what it is this deep in. On the move it is thinner, or a
        // pair that only brushes would touch and untouch in every step.
        size.z += if start == END { TOUCHING } else { -TOUCHING };
        let mut time = self.offset_at(pair, start, &mut to);
        // In each round both go straight, as far as the next knee of either path.
        loop {
            let from = to;
            let next = self.offset_at(pair, time, &mut to);
            if passes_through::<S>(&size, &from, &to, start)
                && contents.props_for(*pair).is_none_or(|it| it.pass(contents, pair, &from, &to))
            {
                return true;
            }
            if time == END {
                return false;
            }
            time = next;
        }
    }

    /// Finds the offset to the first of two movers from the second at a time in the step, and gives
    /// the time of the next knee of either path, or else of the end.
    fn offset_at(&self, pair: &[usize; 2], time: u32, offset: &mut Point) -> u32 {
        let mut next = END;
        *offset = Point::ZERO;
        for &slot in pair.iter().rev() {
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
            let left = ratio::<S>((to.1 - time) as i32, (to.1 - from.1) as i32);
            for axis in 0..3 {
                let (from, to) = (from.0.components()[axis], to.0.components()[axis]);
                let part = &mut offset.components_mut()[axis];
                *part = to + S::scale_raw(from - to, left) - *part;
            }
            next = next.min(to.1);
        }
        next
    }
}

/// Whether a point that goes from one place to another meets an upright with a stored size. One that
/// goes nowhere counts only if it starts at the end of the step.
fn passes_through<S: Scalar>(size: &Point, from: &Point, to: &Point, start: u32) -> bool {
    let (way, length) = &to.seen_from::<S>(from).normalize();
    let (both, impact) = (Upright::<S>::new(*size), &mut Impact::within(*length));
    (start == END || *length != S::ZERO) && both.meets_point(&from.metres(), way, S::ZERO, impact)
}
