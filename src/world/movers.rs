//! Adding, steering and reading movers.

use bytemuck::Zeroable;

use super::contents::Sets;
use super::definition::{MAX_SPEED, take_bounded};
use super::mover::{MAX_MOVERS, Met, Mover, mark};
use super::{Contact, Flags, MoverDef, MoverState, Settings, Shape, World};
use crate::math::{Point, Scalar, Vec3, WORLD_LIMIT, bits};
use crate::status::require;
use crate::{Error, Handle};

/// A [`MoverState`] in plain words, as C has it.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub(crate) struct Report<S> {
    pub position: Vec3<S>,
    pub velocity: Vec3<S>,
    /// The ground, the wall and the ceiling.
    pub contacts: [PlainContact<S>; 3],
    /// Whether it is stuck, is crushed, was limited, and was refused a turn.
    pub marks: [u32; 4],
}

/// A [`Contact`] in plain words, which are zero if there is none.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub(crate) struct PlainContact<S> {
    pub handle: Handle,
    pub material: u32,
    pub normal: Vec3<S>,
}

impl<S: Scalar> PlainContact<S> {
    fn get(self, is_met: bool) -> Option<Contact<S>> {
        let Self { handle, material, normal } = self;
        is_met.then_some(Contact { normal, handle, material: material as u16 })
    }
}

impl<S: Scalar> World<'_, S> {
    /// Adds a sphere, capsule or cylinder. If it is placed a little inside the level, the next
    /// steps push it out.
    pub fn add_mover(&mut self, def: &MoverDef<S>) -> Result<Handle, Error> {
        let mut mover = Mover::zeroed();
        def.shape.take_size(&mut mover.size)?;
        take_bounded(&def.position, WORLD_LIMIT, &mut mover.centre)?;
        mover.centre.y += mover.size.y + mover.size.z;
        take_bounded(&def.velocity, MAX_SPEED, &mut mover.velocity)?;
        mover.configure(&def.settings)?;
        Ok(self.fill_mover_slot(self.free_mover_slot()?, &mover))
    }

    /// A slot with no touches left to end is taken first, since until they end it can have no others.
    pub(super) fn free_mover_slot(&self) -> Result<usize, Error> {
        let Sets { movers, ghosts, .. } = self.contents.core.sets;
        let free = if movers | ghosts == u32::MAX { !movers } else { !(movers | ghosts) };
        if free == 0 { Err(Error::Full) } else { Ok(free.trailing_zeros() as usize) }
    }

    pub(super) fn fill_mover_slot(&mut self, slot: usize, mover: &Mover) -> Handle {
        self.contents.core.sets.movers |= 1 << slot;
        let old = self.contents.mover_mut(slot);
        let Mover { touching, ghost_user, ghost_generation, generation, .. } = *old;
        *old = *mover;
        (old.touching, old.ghost_user) = (touching, ghost_user);
        (old.ghost_generation, old.generation) = (ghost_generation, generation.wrapping_add(1));
        old.handle(slot)
    }

    pub(super) fn remove_mover(&mut self, handle: Handle) -> Result<(), Error> {
        let slot = self.contents.mover_slot(handle)?;
        let (core, bit) = (&mut *self.contents.core, 1 << slot);
        if core.sets.ghosts & bit == 0 {
            let mover = &mut core.movers[slot % MAX_MOVERS];
            (mover.ghost_user, mover.ghost_generation) = (mover.user, mover.generation);
        }
        for mover in &mut core.movers {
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
        let mut report = Report::default();
        let is_met = self.report(mover, &mut report)?;
        let Report {
            position,
            velocity,
            contacts: [ground, wall, ceiling],
            marks: [stuck, crushed, limited, turn_refused],
        } = report;
        Ok(MoverState {
            position,
            velocity,
            ground: ground.get(is_met[0]),
            wall: wall.get(is_met[1]),
            ceiling: ceiling.get(is_met[2]),
            stuck: stuck != 0,
            crushed: crushed != 0,
            limited: limited != 0,
            turn_refused: turn_refused != 0,
        })
    }

    /// The same, in place of zeros. It says which of the contacts there are.
    pub(crate) fn report(&self, mover: Handle, report: &mut Report<S>) -> Result<[bool; 3], Error> {
        let slot = self.contents.mover_slot(mover)?;
        let mover = self.contents.mover(slot);
        report.marks = [
            mover.met.has(mark::STUCK).into(),
            mover.met.has(mark::CRUSHED).into(),
            mover.met.has(mark::LIMITED).into(),
            0,
        ];
        report.velocity = mover.velocity.metres();
        report.position = self.contents.position(slot).metres();
        report.marks[3] = self.contents.is_turn_refused(slot).into();
        let mut is_met = [false; 3];
        for (which, is_met) in is_met.iter_mut().enumerate() {
            *is_met = mover.contact(which, &mut report.contacts[which]);
        }
        Ok(is_met)
    }

    /// Sets a mover's velocity, in m/s.
    pub fn set_velocity(&mut self, mover: Handle, velocity: Vec3<S>) -> Result<(), Error> {
        take_bounded(
            &velocity,
            MAX_SPEED,
            &mut self.contents.named_mover(mover).ok_or(Error::StaleHandle)?.velocity,
        )
    }

    /// Sets the horizontal part of a mover's velocity, and leaves it rising or falling as it was.
    pub fn walk(&mut self, mover: Handle, x: S, z: S) -> Result<(), Error> {
        let velocity = &mut self.contents.named_mover(mover).ok_or(Error::StaleHandle)?.velocity;
        let rise = velocity.y;
        take_bounded(&Vec3::new(x, S::ZERO, z), MAX_SPEED, velocity)?;
        velocity.y = rise;
        Ok(())
    }

    /// Adds to a mover's velocity: a jump, or a knock.
    pub fn add_velocity(&mut self, mover: Handle, change: Vec3<S>) -> Result<(), Error> {
        let (mover, mut by) =
            (self.contents.named_mover(mover).ok_or(Error::StaleHandle)?, Point::ZERO);
        take_bounded(&change, MAX_SPEED, &mut by)?;
        mover.accelerate(by);
        Ok(())
    }

    /// Places a mover anew, off the ground and with the velocity that it had. It passes through
    /// whatever lies between, and a platform leaves its riders behind.
    pub fn teleport(&mut self, mover: Handle, position: Vec3<S>) -> Result<(), Error> {
        let slot = self.contents.mover_slot(mover)?;
        let mut centre = Point::ZERO;
        take_bounded(&position, WORLD_LIMIT, &mut centre)?;
        centre.y += self.contents.lift(slot);
        if let Some(props) = self.contents.props {
            require(props.may_teleport(&mut self.contents, slot, centre), Error::Blocked)?;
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
        let mut new = *self.contents.mover(slot);
        let old = core::mem::replace(&mut new.size, size);
        new.centre.y += size.y + size.z - old.y - old.z;
        let only_lowers = size.x == old.x && size.z == old.z && size.y <= old.y;
        if !only_lowers && new.has(Flags::COLLIDE_WORLD) {
            let (contents, gap) = (&self.contents, i32::from(new.skin / 4));
            for (_, level) in contents.solid_levels() {
                require(!self.contents.is_near(&(slot, &new), &level.mesh, gap), Error::Blocked)?;
            }
            if let Some(props) = contents.props {
                require(!props.is_near(contents, slot, &new, gap), Error::Blocked)?;
            }
        }
        new.forget_repeats();
        *self.contents.mover_mut(slot) = new;
        Ok(())
    }

    /// How a mover behaves.
    pub fn settings(&self, mover: Handle) -> Result<Settings<S>, Error> {
        Ok(self.contents.mover(self.contents.mover_slot(mover)?).configuration())
    }

    /// Changes how a mover behaves. One that is made to meet what it is inside is pushed out, as if
    /// it had been placed there.
    pub fn set_settings(&mut self, mover: Handle, settings: &Settings<S>) -> Result<(), Error> {
        let mover = self.contents.named_mover(mover).ok_or(Error::StaleHandle)?;
        mover.configure(settings)?;
        mover.forget_repeats();
        Ok(())
    }
}

impl Mover {
    /// What it met in the last step: the ground for 0, the wall for 1 and the ceiling for 2.
    /// If it met none it says so, and leaves `contact` as it is.
    pub(super) fn contact<S: Scalar>(&self, which: usize, contact: &mut PlainContact<S>) -> bool {
        let met = &self.met;
        let (normal, handle, material) = match which {
            0 => (&met.ground, met.ground_owner, met.ground_material),
            1 => (&met.wall, met.hit_owner, met.hit_material),
            _ if met.has(mark::CEILING) => {
                (bytemuck::must_cast_ref(&met.stride), met.hit_owner, met.hit_material)
            }
            _ => return false,
        };
        let Some(normal) = normal.get() else { return false };
        *contact = PlainContact { handle, material: material.into(), normal };
        true
    }
}

impl<S: Scalar> super::Contents<'_, S> {
    fn named_mover(&mut self, mover: Handle) -> Option<&mut Mover> {
        Some(self.mover_mut(self.mover_slot(mover).ok()?))
    }

    /// The place that the game knows a mover by.
    pub(super) fn position(&self, slot: usize) -> Point {
        let centre = self.mover(slot).centre;
        Point { y: centre.y - self.lift(slot), ..centre }
    }

    /// How far a mover's centre is above that place.
    fn lift(&self, slot: usize) -> i32 {
        let size = &self.mover(slot).size;
        if self.is_prop(slot) { 0 } else { size.y + size.z }
    }
}
