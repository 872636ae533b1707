//! Making instances of the triggers and movable objects that are baked in a level.

use super::instance::{Anchor, Baked, Instance, InstanceShape, Role};
use super::mover::Mover;
use super::storage::Scene;
use crate::asset::movables::Movables;
use crate::asset::triggers::Triggers;
use crate::math::{Point, Scalar, UnitQuat};
use crate::status::require;
use crate::{Error, Handle};

impl<'a, S: Scalar> Scene<'a, S> {
    pub fn add_triggers(&mut self, level: Handle) -> Result<usize, Error> {
        let (slot, level) = self.levels.get(level).ok_or(Error::StaleHandle)?;
        let records = Triggers::new(&level.blob).records();
        self.add_baked(slot, Role::Trigger, &|baked| {
            let record = records.get(baked.index as usize)?;
            Some(Instance {
                user: record.id.get(),
                ..placed(Role::Trigger, baked, record.centre())
            })
        })
    }

    pub fn add_movables(&mut self, level: Handle) -> Result<usize, Error> {
        let (slot, level) = self.levels.get(level).ok_or(Error::StaleHandle)?;
        let movables = Movables::new(&level.blob);
        require(movables.is_sound(), Error::Damaged)?;
        self.add_baked(slot, Role::Solid, &|baked| {
            let record = movables.records().get(baked.index as usize)?;
            let surfaces = movables.model(baked.index as usize)?.shapes.surfaces();
            let layer = surfaces.iter().fold(0, |all, surface| all | surface.layers.get());
            Some(Instance {
                user: record.id.get(),
                layer,
                ..placed(Role::Solid, baked, record.origin())
            })
        })
    }

    /// Adds those of a level's instances that are not in the world yet, all or none, and counts them. `make`
    /// gives none past the last.
    fn add_baked(
        &mut self,
        level: usize,
        role: Role,
        make: &dyn Fn(Baked) -> Option<Instance<'a>>,
    ) -> Result<usize, Error> {
        let all = (0..).map_while(|index| make(Baked { level: level as u8, index }));
        let is_first_time = self.baked_in(level, role).next().is_none();
        let is_new = |scene: &Self, new: &Instance<'_>| {
            is_first_time || scene.baked_in(level, role).all(|(_, old)| old.baked() != new.baked())
        };
        let mut count = 0;
        for instance in all.clone().filter(|instance| is_new(self, instance)) {
            self.admit(&instance, &self.collider(&instance), &Mover::EMPTY)?;
            count += 1;
        }
        require(self.instances.free_slots().take(count).count() == count, Error::Full)?;
        for instance in all {
            if is_new(self, &instance) {
                self.fill(self.free_instance_slot()?, instance);
            }
        }
        Ok(count)
    }

    /// The instances with a role that were made of the level in a slot, and their handles.
    pub fn baked_in(
        &self,
        level: usize,
        role: Role,
    ) -> impl Iterator<Item = (Handle, &Instance<'a>)> {
        let all = self.instances.used().iter().enumerate();
        all.filter(move |(_, instance)| instance.role == role && instance.level() == Some(level))
            .map(|(slot, instance)| (instance.handle(slot), instance))
    }

    /// Refuses a level that has just been switched on if one of its movable objects is over a mover.
    pub fn admit_movables(&self, level: usize) -> Result<(), Error> {
        self.baked_in(level, Role::Solid).filter(|(_, movable)| !movable.is_disabled).try_for_each(
            |(_, movable)| self.admit(movable, &self.collider(movable), &Mover::EMPTY),
        )
    }
}

/// An unturned instance that is on every layer, and meets them all.
fn placed<'a>(role: Role, baked: Baked, origin: Point) -> Instance<'a> {
    let instance =
        Instance::new(role, InstanceShape::Baked(baked), Anchor::Place(origin), UnitQuat::NONE);
    Instance { layer: u16::MAX, mask: u16::MAX, ..instance }
}
