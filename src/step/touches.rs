//! Touches between movers that pass through each other, swept along the paths that they took.

use super::context::Step;
use super::pairs::Meeting;
use super::paths::END;
use crate::math::{Point, Scalar, bits, ratio};
use crate::scene::{Party, slots_after};
use crate::shape::{Impact, TOUCHING};

impl<S: Scalar> Step<'_, '_, S> {
    /// Ends the touches of movers that were removed, so that whoever has their slots now can have its own.
    pub fn end_touches_of_removed(&mut self) {
        let removed = self.scene.sets.pending_untouch;
        if removed == 0 {
            return;
        }
        let mut left = 0;
        for slot in bits(self.scene.sets.live | removed) {
            let ended = if removed >> slot & 1 == 1 { u32::MAX } else { removed };
            let touching = self.untouch(
                self.scene.mover(slot).partners.touching(slot),
                ended,
                |step, other| [step.scene.toucher(slot), step.scene.toucher(other)],
            );
            if let Some(it) = self.scene.movers.get_mut(slot) {
                it.partners.set_touching(slot, touching);
            }
            left |= touching | u32::from(touching != 0) << slot;
        }
        let mut next = self.memory.overlaps.first();
        while let Some((slot, trigger)) =
            next.and_then(|slot| Some((slot, self.scene.instances.get(slot)?)))
        {
            let party = Party { handle: trigger.handle(slot), user: trigger.user };
            let touching = self.untouch(trigger.touching, removed, |step, mover| {
                [step.scene.toucher(mover), party]
            });
            if let Some(trigger) = self.scene.instances.get_mut(slot) {
                trigger.touching = touching;
            }
            (left, next) = (left | touching, self.memory.overlaps.after(slot));
        }
        self.scene.sets.pending_untouch &= left;
    }

    /// Ends those of a set of touches that are with the slots of `ended`, and gives what is left.
    fn untouch(
        &mut self,
        mut touching: u32,
        ended: u32,
        parties: impl Fn(&Self, usize) -> [Party; 2],
    ) -> u32 {
        for slot in bits(touching & ended) {
            if !self.memory.events.push_touch(parties(self, slot), true, false) {
                touching &= !(1 << slot);
            }
        }
        touching
    }

    #[inline(never)] // Keeps its locals off the stack of every other move.
    pub fn report_touches(&mut self) {
        // Whoever fills a slot can have no touches until those of the last one there have ended.
        let movers = self.scene.sets.actors() & !self.scene.sets.pending_untouch;
        if !self.has_passing_pairs
            && bits(movers).all(|slot| self.scene.mover(slot).partners.touching(slot) == 0)
        {
            return;
        }
        self.find_pairs(movers, Meeting::Touch, |step, slot| {
            let (end, bends) = (step.scene.mover(slot).state.centre, step.waypoints.iter());
            let places = bends.filter(|it| usize::from(it.slot) == slot).map(|it| it.centre);
            places.fold((step.scene.mover(slot).start() - end).max_abs(), |most, at| {
                most.max((at - end).max_abs())
            }) + TOUCHING
        });
        for i in bits(movers) {
            let (near, mut touching) =
                (self.travel(i).near & slots_after(i), self.scene.mover(i).partners.touching(i));
            for j in bits((near | touching) & movers) {
                let touches = self.report_pair([i, j], near >> j & 1 == 1, touching >> j & 1 == 1);
                touching = touching & !(1 << j) | u32::from(touches) << j;
            }
            if let Some(it) = self.scene.movers.get_mut(i) {
                it.partners.set_touching(i, touching);
            }
        }
    }

    /// Tells whether a pair began to overlap on its way, and then whether it still does at the end. Says
    /// whether it now stands as touching.
    fn report_pair(&mut self, pair: [usize; 2], is_near: bool, was: bool) -> bool {
        let parties = pair.map(|slot| self.scene.party(slot));
        let has_met = was || (is_near && self.overlap_since(pair, 0));
        let touches = self.memory.events.push_touch(parties, was, has_met);
        let now = is_near && self.overlap_since(pair, END);
        self.memory.events.push_touch(parties, touches, now)
    }

    /// Whether two movers overlap at any time from that one to the end of the step.
    fn overlap_since(&self, pair @ [i, j]: [usize; 2], start: u16) -> bool {
        // Standing still, a sweep finds only what it is this deep in. On the move it is thinner, or a
        // pair that only brushes would touch and untouch in every step.
        let mut size = self.scene.outline_of_pair(self.scene.mover(i), self.scene.mover(j));
        size.convex_radius += if start == END { TOUCHING } else { -TOUCHING };
        let offset_at = |time: u16| {
            let ((first, next), (second, other_next)) =
                (self.place_at(i, time), self.place_at(j, time));
            (first - second, next.min(other_next))
        };
        let (mut from, mut time) = offset_at(start);
        // In each round both go straight, as far as the next waypoint of either path.
        loop {
            let (to, next) = offset_at(time);
            let (direction, length) = to.seen_from::<S>(&from).normalize();
            if (start == END || length != S::ZERO)
                && size.metres::<S>().meets_point(
                    &from.metres(),
                    &direction,
                    S::ZERO,
                    &mut Impact::within(length),
                )
                && self.hooks_for(pair).is_none_or(|hooks| (hooks.pass)(self, pair, [from, to]))
            {
                return true;
            }
            if time == END {
                return false;
            }
            (from, time) = (to, next);
        }
    }

    /// Where a mover's centre was at a time in the step, and the time of its next waypoint or of the end.
    fn place_at(&self, slot: usize, time: u16) -> (Point, u16) {
        let (mut from, mut to) =
            ((self.scene.mover(slot).start(), 0), (self.scene.mover(slot).state.centre, END));
        for waypoint in self.waypoints.iter().filter(|it| usize::from(it.slot) == slot) {
            if waypoint.time > time {
                to = (waypoint.centre, waypoint.time);
                break;
            }
            from = (waypoint.centre, waypoint.time);
        }
        let left =
            ratio::<S>(i32::from(to.1) - i32::from(time), i32::from(to.1) - i32::from(from.1));
        (to.0 + (from.0 - to.0).scaled::<S>(left), to.1)
    }
}
