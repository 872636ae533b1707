//! Adding, steering and reading movers.

use bytemuck::Zeroable;

use super::definition::{MAX_SPEED, bounded, extent_of, placed};
use super::levels::is_near;
use super::mover::{Met, Mover, Normal, mark};
use super::{Contact, Flags, MoverDef, MoverState, Settings, Shape, World};
use crate::math::{Point, Scalar, Vec3, bits};
use crate::status::require;
use crate::{Error, Handle};

impl<S: Scalar> World<'_, S> {
    /// Adds a sphere, capsule or cylinder. If it is placed a little inside the level, the next
    /// steps push it out.
    pub fn add_mover(&mut self, def: &MoverDef<S>) -> Result<Handle, Error> {
        let size = def.shape.size()?;
        let centre = placed(def.position)? + Point::upward(extent_of(size).y);
        let mut mover =
            Mover { centre, velocity: bounded(def.velocity, MAX_SPEED)?, size, ..Mover::zeroed() };
        mover.configure(&def.settings)?;
        Ok(self.fill_mover_slot(self.free_mover_slot()?, &mover))
    }

    /// A slot with no touches left to end is taken first, since until they end it can have no others.
    pub(super) fn free_mover_slot(&self) -> Result<usize, Error> {
        let sets = &self.contents.core.sets;
        bits(!(sets.movers | sets.ghosts)).chain(bits(!sets.movers)).next().ok_or(Error::Full)
    }

    pub(super) fn fill_mover_slot(&mut self, slot: usize, mover: &Mover) -> Handle {
        self.contents.core.sets.movers |= 1 << slot;
        let old = self.contents.mover_mut(slot);
        let Mover { touching, ghost_user, ghost_generation, generation, .. } = *old;
        *old = Mover {
            touching,
            ghost_user,
            ghost_generation,
            generation: generation.wrapping_add(1),
            ..*mover
        };
        old.handle(slot)
    }

    pub(super) fn remove_mover(&mut self, handle: Handle) -> Result<(), Error> {
        let slot = self.contents.mover_slot(handle)?;
        let (core, bit) = (&mut *self.contents.core, 1 << slot);
        for (other, mover) in core.movers.iter_mut().enumerate() {
            if other == slot && core.sets.ghosts & bit == 0 {
                (mover.ghost_user, mover.ghost_generation) = (mover.user, mover.generation);
            }
            // Or whoever takes the slot next would be ignored in its place.
            mover.ignore &= !bit;
        }
        let sets = &mut core.sets;
        (sets.movers, sets.props, sets.platforms) =
            (sets.movers & !bit, sets.props & !bit, sets.platforms & !bit);
        sets.ghosts |= bit;
        Ok(())
    }

    /// Every mover, in order of slot.
    pub fn movers(&self) -> impl Iterator<Item = Handle> + '_ {
        bits(self.contents.core.sets.movers).map(|slot| self.contents.mover(slot).handle(slot))
    }

    /// Where a mover is, and what it met in the last step.
    pub fn mover(&self, mover: Handle) -> Result<MoverState<S>, Error> {
        let slot = self.contents.mover_slot(mover)?;
        let (mover, position) = (self.contents.mover(slot), self.contents.position(slot).metres());
        let met = &mover.met;
        let contact = |normal: Normal, handle, material| {
            normal.get().map(|normal| Contact { normal, handle, material })
        };
        Ok(MoverState {
            position,
            velocity: mover.velocity.metres(),
            ground: contact(met.ground, met.ground_owner, met.ground_material),
            wall: contact(met.hits()[0], met.hit_owner, met.hit_material),
            ceiling: contact(met.hits()[1], met.hit_owner, met.hit_material),
            stuck: met.has(mark::STUCK),
            crushed: met.has(mark::CRUSHED),
            limited: met.has(mark::LIMITED),
            turn_refused: self.contents.is_turn_refused(slot),
            user: mover.user,
        })
    }

    /// Sets a mover's velocity, in m/s.
    #[inline]
    pub fn set_velocity(&mut self, mover: Handle, velocity: Vec3<S>) -> Result<(), Error> {
        let slot = self.contents.mover_slot(mover)?;
        self.contents.mover_mut(slot).velocity = bounded(velocity, MAX_SPEED)?;
        Ok(())
    }

    /// Sets the horizontal part of a mover's velocity, and leaves it rising or falling as it was.
    #[inline]
    pub fn walk(&mut self, mover: Handle, x: S, z: S) -> Result<(), Error> {
        let (slot, run) =
            (self.contents.mover_slot(mover)?, bounded(Vec3::new(x, S::ZERO, z), MAX_SPEED)?);
        let velocity = &mut self.contents.mover_mut(slot).velocity;
        (velocity.x, velocity.z) = (run.x, run.z);
        Ok(())
    }

    /// Adds to a mover's velocity: a jump, or a knock.
    pub fn add_velocity(&mut self, mover: Handle, change: Vec3<S>) -> Result<(), Error> {
        let slot = self.contents.mover_slot(mover)?;
        self.contents.mover_mut(slot).accelerate(bounded(change, MAX_SPEED)?);
        Ok(())
    }

    /// Places a mover anew, off the ground and with the velocity that it had. It passes through
    /// whatever lies between, and a platform leaves its riders behind.
    pub fn teleport(&mut self, mover: Handle, position: Vec3<S>) -> Result<(), Error> {
        let slot = self.contents.mover_slot(mover)?;
        let from_position = self.contents.mover(slot).centre - self.contents.position(slot);
        let centre = placed(position)? + from_position;
        if let Some(props) = self.contents.props {
            require(props.may_teleport(&self.contents, slot, centre), Error::Blocked)?;
        }
        let mover = self.contents.mover_mut(slot);
        (mover.centre, mover.met, mover.climb) = (centre, Met::default(), 0);
        Ok(())
    }

    /// Gives an upright mover another shape with the same lowest point: it crouches, or stands.
    ///
    /// A shape that would not be clear is refused with [`Error::Blocked`].
    pub fn resize(&mut self, mover: Handle, shape: Shape<S>) -> Result<(), Error> {
        let (slot, size) = (self.contents.mover_slot(mover)?, shape.size()?);
        require(!self.contents.is_prop(slot), Error::WrongKind)?;
        let old = self.contents.mover(slot);
        let new = Mover {
            size,
            centre: self.contents.position(slot) + Point::upward(extent_of(size).y),
            ..*old
        };
        let only_lowers = (size.x, size.z) == (old.size.x, old.size.z) && size.y <= old.size.y;
        if !only_lowers && new.has(Flags::COLLIDE_WORLD) {
            let (contents, gap) = (&self.contents, i32::from(new.skin / 4));
            let in_level =
                contents.solid_levels().any(|(_, level)| is_near::<S>(&new, &level.mesh, gap));
            let in_prop =
                || contents.props.is_some_and(|props| props.is_near(contents, (slot, &new), gap));
            require(!(in_level || in_prop()), Error::Blocked)?;
        }
        *self.contents.mover_mut(slot) = new;
        self.contents.mover_mut(slot).forget_leeway();
        Ok(())
    }

    /// How a mover behaves.
    pub fn settings(&self, mover: Handle) -> Result<Settings<S>, Error> {
        Ok(self.contents.mover(self.contents.mover_slot(mover)?).configuration())
    }

    /// Changes how a mover behaves. One that is made to meet what it is inside is pushed out, as if
    /// it had been placed there.
    pub fn set_settings(&mut self, mover: Handle, settings: &Settings<S>) -> Result<(), Error> {
        let slot = self.contents.mover_slot(mover)?;
        self.contents.mover_mut(slot).configure(settings)?;
        self.contents.mover_mut(slot).forget_leeway();
        Ok(())
    }
}

impl<S: Scalar> super::Contents<'_, S> {
    /// The place that the game knows a mover by.
    #[inline]
    pub(super) fn position(&self, slot: usize) -> Point {
        let mover = self.mover(slot);
        mover.centre - Point::upward(if self.is_prop(slot) { 0 } else { mover.extent().y })
    }
}
