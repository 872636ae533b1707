//! The touches of triggers, swept along each piece of a path.

use super::context::Step;
use super::overlaps::TriggerOverlaps;
use crate::math::{Point, Scalar, bits};
use crate::model::ColliderPair;
use crate::scene::{Flags, Instance, Party, Role, Scene};
use crate::shape::TOUCHING;

/// Notes the triggers that a mover meets as its centre goes straight from one place to another.
pub fn sweep_triggers<S: Scalar>(
    scene: &Scene<'_, S>,
    overlaps: &mut TriggerOverlaps<'_>,
    slot: usize,
    [from, to]: [Point; 2],
) {
    let local = scene.local_aabb(scene.mover(slot));
    let swept = &local.translated(from).union(local.translated(to));
    scene.each_instance_near(scene.mover(slot), slot, Role::Trigger, swept, |index, _| {
        sweep_trigger(scene, overlaps, slot, index, [from, to]);
    });
}

/// The same for the one trigger at an index.
pub fn sweep_trigger<S: Scalar>(
    scene: &Scene<'_, S>,
    overlaps: &mut TriggerOverlaps<'_>,
    slot: usize,
    index: usize,
    [from, to]: [Point; 2],
) {
    let is_new =
        |trigger: &&Instance<'_>| (trigger.touching | overlaps.met(index)) >> slot & 1 == 0;
    let Some(trigger) =
        scene.instances.get(index).filter(is_new).filter(|_| can_touch(scene, slot))
    else {
        return;
    };
    let (mover, (direction, length)) = (scene.mover(slot), to.seen_from::<S>(&from).normalize());
    let pair = ColliderPair {
        body: &scene.body(mover, from),
        target: &scene.collider(trigger),
        mask: mover.settings.mask,
    };
    // It is thinner, or a mover that only brushes a trigger would touch and untouch in every step.
    if pair.cast(direction, length, TOUCHING).is_some() {
        overlaps.add(index, 1 << slot);
    }
}

/// Whoever fills a slot can have no touches until those of the last one there have ended.
fn can_touch<S: Scalar>(scene: &Scene<'_, S>, slot: usize) -> bool {
    scene.mover(slot).has(Flags::COLLIDE_ACTORS) && scene.sets.pending_untouch >> slot & 1 == 0
}

fn is_in<S: Scalar>(scene: &Scene<'_, S>, slot: usize, trigger: &Instance<'_>) -> bool {
    let mover = scene.mover(slot);
    let target = &scene.collider(trigger);
    let offset = mover.state.centre.seen_from::<S>(&target.position());
    if !scene.is_prop(slot) && target.oriented_box().is_some_and(|cuboid| cuboid.contains(offset)) {
        return true;
    }
    let body = &scene.body(mover, mover.state.centre);
    ColliderPair { body, target, mask: mover.settings.mask }.overlaps()
}

impl<S: Scalar> Step<'_, '_, S> {
    pub fn report_triggers(&mut self) {
        if self.scene.instances.has_any(Role::Trigger) {
            bits(self.scene.sets.actors()).for_each(|slot| self.note_triggers_around(slot));
        }
        let (mut before, mut next) = (None, self.memory.overlaps.first());
        while let Some(index) = next {
            next = self.memory.overlaps.after(index);
            if self.report_trigger(index) == 0 {
                self.memory.overlaps.remove(before, index);
            } else {
                before = Some(index);
            }
        }
    }

    /// Notes the triggers that a mover is in, and those near it that it was in.
    fn note_triggers_around(&mut self, slot: usize) {
        let (scene, overlaps) = (&*self.scene, &mut self.memory.overlaps);
        if !can_touch(scene, slot) {
            return;
        }
        scene.each_instance_near(
            scene.mover(slot),
            slot,
            Role::Trigger,
            &scene.body_aabb(slot),
            |index, trigger| {
                let is_known = (trigger.touching | overlaps.met(index)) >> slot & 1 == 1;
                if is_known || is_in(scene, slot, trigger) {
                    overlaps.add(index, 1 << slot);
                }
            },
        );
    }

    /// Gives the movers that touch a trigger now.
    fn report_trigger(&mut self, index: usize) -> u32 {
        let (scene, met) = (&*self.scene, self.memory.overlaps.take_met(index));
        let Some(trigger) = scene.instances.get(index) else { return 0 };
        let mut touching = trigger.touching & scene.sets.pending_untouch;
        for slot in bits((met | trigger.touching) & !touching) {
            let (was, has_met) = (trigger.touching >> slot & 1 == 1, met >> slot & 1 == 1);
            let parties =
                [scene.party(slot), Party { handle: trigger.handle(index), user: trigger.user }];
            let touches = self.memory.events.push_touch(parties, was, was || has_met);
            let now = has_met && is_in(scene, slot, trigger);
            touching |= u32::from(self.memory.events.push_touch(parties, touches, now)) << slot;
        }
        if let Some(trigger) = self.scene.instances.get_mut(index) {
            trigger.touching = touching;
        }
        touching
    }
}
