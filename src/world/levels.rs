//! Attaching levels to a world, and switching things on and off.

use super::contents::MAX_LEVELS;
use super::mover::Mover;
use super::{Contents, Flags, World};
use crate::asset::mesh::Mesh;
use crate::handle::Kind;
use crate::math::{Point, Scalar, bits};
use crate::shape::{Triangle, Upright};
use crate::status::require;
use crate::{Error, Handle, Level};

impl<'a, S: Scalar> World<'a, S> {
    /// Adds a level, switched on. `user` comes back in hits and events.
    ///
    /// It is refused with [`Error::Blocked`] if it would cut through a mover that it stops.
    pub fn attach(&mut self, level: Level<'a>, user: u32) -> Result<Handle, Error> {
        self.attach_copy(&level, user)
    }

    pub(crate) fn attach_copy(&mut self, level: &Level<'a>, user: u32) -> Result<Handle, Error> {
        let contents = &mut self.contents;
        let mut slot = 0;
        while contents.core.levels.get(slot).ok_or(Error::Full)?.level.is_some() {
            slot += 1;
        }
        require(!contents.cuts_a_mover(&level.mesh), Error::Blocked)?;
        contents.switch_level(slot, true);
        let held = &mut contents.core.levels[slot % MAX_LEVELS];
        held.level = Some(*level);
        (held.user, held.generation) = (user, held.generation.wrapping_add(1));
        Ok(Handle::new(Kind::Level, slot, held.generation))
    }

    /// Takes a mover, instance or level out of the world. Its touches end in the next step.
    pub fn remove(&mut self, handle: Handle) -> Result<(), Error> {
        let is_instance = self.contents.instance_slot(handle).is_ok();
        if let Some(props) = self.contents.props {
            props.release(&mut self.contents, handle);
        }
        if let Some((slot, _)) = self.contents.level(handle) {
            let held = &mut self.contents.core.levels[slot % MAX_LEVELS];
            (held.level, held.user) = (None, 0);
            self.contents.switch_level(slot, false);
            Ok(())
        } else if is_instance {
            Ok(())
        } else {
            self.remove_mover(handle)
        }
    }

    /// Switches a level or an instance on or off. Nothing meets one that is off.
    ///
    /// Switching on is refused with [`Error::Blocked`] if it would put a mover inside.
    pub fn set_enabled(&mut self, handle: Handle, enabled: bool) -> Result<(), Error> {
        let Some((slot, level)) = self.contents.level(handle) else {
            let props = self.contents.props.ok_or(Error::StaleHandle)?;
            return props.set_enabled(&mut self.contents, handle, enabled);
        };
        if enabled && self.contents.core.sets.solid_levels >> (slot % MAX_LEVELS) & 1 == 0 {
            require(!self.contents.cuts_a_mover(&level.mesh), Error::Blocked)?;
        }
        self.contents.switch_level(slot, enabled);
        Ok(())
    }
}

impl<S: Scalar> Contents<'_, S> {
    fn switch_level(&mut self, slot: usize, is_on: bool) {
        let (levels, bit) = (&mut self.core.sets.solid_levels, 1 << (slot % MAX_LEVELS));
        *levels = if is_on { *levels | bit } else { *levels & !bit };
        for slot in bits(self.core.sets.movers) {
            self.mover_mut(slot).forget_repeats();
        }
    }

    /// The movers that solid geometry stops.
    pub(super) fn stopped_movers(&self) -> impl Iterator<Item = usize> {
        bits(self.core.sets.movers & !self.core.sets.platforms)
            .filter(|&slot| self.mover(slot).has(Flags::COLLIDE_WORLD))
    }

    fn cuts_a_mover(&self, mesh: &Mesh<'_>) -> bool {
        for slot in self.stopped_movers() {
            if self.is_near(&(slot, self.mover(slot)), mesh, 0) {
                return true;
            }
        }
        false
    }

    /// Whether a mover is nearer than `gap` to a two-sided triangle of a mesh. For a prop the gap is zero.
    pub(super) fn is_near(
        &self,
        &(slot, mover): &(usize, &Mover),
        mesh: &Mesh<'_>,
        gap: i32,
    ) -> bool {
        let (props, is_near) = (self.props.filter(|_| self.is_prop(slot)), &mut false);
        let bounds =
            if gap == 0 { mover.bounds() } else { mover.bounds().expanded(Point::splat(gap)) };
        let found = &mut *is_near;
        mesh.near(&bounds, mover.centre, mover.mask, &mut move |facet| {
            *found |= !facet.one_way
                && match props {
                    Some(props) => props.is_cut_by(self, mover, facet),
                    None => {
                        Upright::<S>::new(mover.size)
                            .separation_from_triangle(&Triangle::new(&facet.corners))
                            .distance
                            < S::from_raw(gap)
                    }
                };
        });
        *is_near
    }
}
