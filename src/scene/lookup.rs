//! Looking things up in a scene.

use super::instance::{Anchor, Instance, Role};
use super::mover::{MAX_MOVERS, Mover, Party};
use super::storage::Scene;
use crate::handle::Kind;
use crate::math::{Aabb, METRE, Point, Scalar, Transform, WORLD_LIMIT};
use crate::{Error, Handle};

/// No AABB reaches past this, so that its offset from any place fits 32 bits.
const EDGE: i32 = WORLD_LIMIT + 380 * METRE;

impl<'a, S: Scalar> Scene<'a, S> {
    #[cfg_attr(not(jostle_simd), inline(never))] // Its hundred copies would take a kilobyte of flash.
    pub fn mover(&self, slot: usize) -> &Mover {
        self.movers.get(slot).unwrap_or(&Mover::EMPTY)
    }

    /// The slot of a mover that is in the world.
    pub fn mover_slot(&self, handle: Handle) -> Result<usize, Error> {
        let slot = handle.slot(Kind::Mover).ok_or(Error::StaleHandle)? % MAX_MOVERS;
        let is_live = self.sets.live >> slot & 1 == 1 && self.mover(slot).handle(slot) == handle;
        if is_live { Ok(slot) } else { Err(Error::StaleHandle) }
    }

    pub fn named_mover(&mut self, handle: Handle) -> Result<&mut Mover, Error> {
        let slot = self.mover_slot(handle)?;
        self.movers.get_mut(slot).ok_or(Error::StaleHandle)
    }

    pub fn is_prop(&self, slot: usize) -> bool {
        self.sets.props >> (slot % MAX_MOVERS) & 1 == 1
    }

    pub fn is_platform(&self, slot: usize) -> bool {
        self.sets.platforms >> (slot % MAX_MOVERS) & 1 == 1
    }

    /// The mover that an instance is on, or else an empty one.
    pub fn mover_of(&self, instance: &Instance<'_>) -> &Mover {
        instance.mover().map_or(&Mover::EMPTY, |slot| self.mover(slot))
    }

    /// Whether a handle names a platform, or an instance that counts as one.
    pub fn is_carrier(&self, handle: Handle) -> bool {
        self.instance_of(handle).is_some_and(|it| it.role == Role::Platform || it.is_moving)
    }

    /// The box or model on a mover.
    pub fn attached(&self, slot: usize) -> Option<&Instance<'a>> {
        self.instances.get(self.mover(slot).instance_slot()?)
    }

    pub fn attached_mut(&mut self, slot: usize) -> Option<&mut Instance<'a>> {
        self.instances.get_mut(self.mover(slot).instance_slot()?)
    }

    /// The slot of the instance that a handle names, or that is on the mover which it names.
    pub fn instance_slot(&self, handle: Handle) -> Result<usize, Error> {
        match self.mover_slot(handle) {
            Ok(slot) => self.mover(slot).instance_slot().ok_or(Error::WrongKind),
            Err(error) => self.instances.find(handle).ok_or(error),
        }
    }

    pub fn instance_of(&self, handle: Handle) -> Option<&Instance<'a>> {
        self.instances.get(self.instance_slot(handle).ok()?)
    }

    /// What hits and contacts call the instance in a slot.
    pub fn name(&self, slot: usize, instance: &Instance<'_>) -> Handle {
        instance.mover().map_or(instance.handle(slot), |mover| self.mover(mover).handle(mover))
    }

    /// Where an instance's origin is.
    pub fn origin(&self, instance: &Instance<'_>) -> Point {
        match instance.anchor {
            Anchor::Place(place) => place,
            Anchor::Mover(slot) => self.position(slot.into()),
        }
    }

    pub fn transform(&self, instance: &Instance<'_>) -> Transform {
        Transform { position: self.origin(instance), rotation: instance.rotation }
    }

    /// An instance's AABB in the world.
    pub fn instance_aabb(&self, instance: &Instance<'_>) -> Aabb {
        let offset = instance.mover().map_or(Point::ZERO, |slot| self.position(slot));
        within_world(&instance.aabb.translated(offset))
    }

    /// Whether an instance is switched on, as is any level that it is baked in.
    pub fn is_enabled(&self, instance: &Instance<'_>) -> bool {
        !instance.is_disabled && instance.level().is_none_or(|level| self.levels.is_solid(level))
    }

    /// Whether a static instance is switched on, and it and a mover are on each other's layers.
    pub fn concerns(&self, instance: &Instance<'_>, mover: &Mover) -> bool {
        let is_on_layers =
            mover.settings.mask & instance.layer != 0 && instance.mask & mover.settings.layer != 0;
        is_on_layers && instance.role != Role::Free && self.is_enabled(instance)
    }

    /// Visits, in order of slot, the solid instances or the triggers within an AABB that concern a mover.
    pub fn each_instance_near(
        &self,
        mover: &Mover,
        slot: usize,
        role: Role,
        within: &Aabb,
        mut each: impl FnMut(usize, &Instance<'a>),
    ) {
        let mut offer = |index: usize, instance: &Instance<'a>| {
            if self.concerns(instance, mover) {
                each(index, instance);
            }
        };
        let Some(list) = self.cache.instances(slot, within) else {
            return self.instances.each_within(role, within, &mut offer);
        };
        for index in list.iter().map(|&index| usize::from(index)) {
            if let Some(instance) = self.instances.get(index)
                && instance.role == role
                && instance.aabb.overlaps(within)
            {
                offer(index, instance);
            }
        }
    }

    /// The game's value for whatever a handle names, or zero if that is gone.
    pub fn user(&self, handle: Handle) -> u32 {
        if let Some((slot, _)) = self.levels.get(handle) {
            self.levels.slot(slot).user
        } else if let Ok(slot) = self.mover_slot(handle) {
            self.mover(slot).settings.user
        } else {
            self.instance_of(handle).map_or(0, |instance| instance.user)
        }
    }

    /// A mover as events name it.
    pub fn party(&self, slot: usize) -> Party {
        Party { handle: self.mover(slot).handle(slot), user: self.mover(slot).settings.user }
    }

    /// Whoever the touches of a slot belong to: its mover, or the one that was removed from it.
    pub fn toucher(&self, slot: usize) -> Party {
        let mover = self.mover(slot);
        if self.sets.pending_untouch >> (slot % MAX_MOVERS) & 1 == 0 {
            return self.party(slot);
        }
        Party {
            handle: Handle::new(Kind::Mover, slot, mover.removed_generation),
            user: mover.removed_user,
        }
    }
}

/// As much of an AABB as anything can meet.
pub fn within_world(Aabb { min, max }: &Aabb) -> Aabb {
    Aabb { min: min.clamped(EDGE), max: max.clamped(EDGE) }
}
