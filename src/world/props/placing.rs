//! Adding, switching and removing instances, props and platforms. Nothing solid is put over a mover.

use bytemuck::Zeroable;

use super::grid::Nearby;
use super::instance::Instance;
use super::lump::Lump;
use super::search::{Ball, Search};
use super::solid::Solid;
use super::state::{Figure, Role, State, flag};
use super::trial::{Kind, Trial};
use super::{InstanceDef, PropDef};
use crate::asset::mesh::MeshTriangle;
use crate::math::{Aabb, Point, Scalar, Vec3, bits};
use crate::model::Form;
use crate::shape::Separation;
use crate::status::require;
use crate::world::definition::{MAX_REACH, MAX_SPEED, take_bounded};
use crate::world::mover::Mover;
use crate::world::{Contents, Flags, World};
use crate::{Error, Handle, MAX_MOVERS, Model, Settings};

/// The farthest that the body of a mover reaches from its origin.
pub(super) const MAX_RADIUS: i32 = 2 * MAX_REACH;
/// Things that overlap by no more than this many stored units only touch.
const ROUNDING: i32 = 4;

impl<'a, S: Scalar> World<'a, S> {
    /// Adds a solid instance or a trigger.
    ///
    /// A solid one is refused with [`Error::Blocked`] if it would be over a mover that it stops.
    pub fn add_instance(&mut self, def: &InstanceDef<'a, S>) -> Result<Handle, Error> {
        self.add_static(&def.instance()?)
    }

    pub(crate) fn add_static(&mut self, instance: &Instance<'a>) -> Result<Handle, Error> {
        let (slot, contents) = (self.contents.free_slot()?, &mut self.contents);
        if !instance.state.has(flag::OFF) {
            contents.admit_at(instance, &instance.state.position, contents.mover(0))?;
        }
        let handle = contents.fill(slot, instance);
        contents.note_change();
        Ok(handle)
    }

    /// Adds a mover whose body can turn. If it is placed a little inside the level, the next steps
    /// push it out.
    ///
    /// A model's triangles have no inside to be pushed out of, so that form is [`Error::WrongKind`].
    pub fn add_prop(&mut self, def: &PropDef<'a, S>) -> Result<Handle, Error> {
        self.add_body(&mut def.instance()?, &def.velocity, &def.settings, false)
    }

    /// Adds a mover that nothing stops or pushes, and that carries and pushes other movers. It goes
    /// by its velocity, or as [`Self::move_platform`] and [`Self::set_rotation`] say.
    ///
    /// It is refused with [`Error::Blocked`] if it would be over a mover that it stops.
    pub fn add_platform(&mut self, def: &PropDef<'a, S>) -> Result<Handle, Error> {
        self.add_body(&mut def.instance()?, &def.velocity, &def.settings, true)
    }

    /// Gives an upright mover a model that rays and sweeps meet in place of its shape, or takes it
    /// away. The model's origin is at the mover's lowest point. It never hinders the mover.
    pub fn set_hit_model(
        &mut self,
        mover: Handle,
        model: Option<(Model<'a>, Form)>,
    ) -> Result<(), Error> {
        let contents = &mut self.contents;
        let owner = contents.mover_slot(mover)?;
        require(!contents.is_prop(owner), Error::WrongKind)?;
        let mut instance = Instance::EMPTY;
        instance.state.turn = *contents.turn_of(owner);
        (instance.state.kind, instance.state.owner) = (Role::HitModel as u16, owner as u16);
        contents.release(mover);
        if let Some((model, form)) = &model {
            instance.take_model(model, *form);
            contents.fill(contents.free_slot()?, &instance);
        }
        Ok(())
    }

    /// Adds a mover with a body that has its shape, place, rotation and material.
    pub(crate) fn add_body(
        &mut self,
        body: &mut Instance<'a>,
        velocity: &Vec3<S>,
        settings: &Settings<S>,
        is_platform: bool,
    ) -> Result<Handle, Error> {
        require(is_platform || !body.state.is_figure(Figure::Triangles), Error::WrongKind)?;
        let mut mover = Mover::zeroed();
        mover.centre = body.state.position;
        take_bounded(velocity, MAX_SPEED, &mut mover.velocity)?;
        mover.configure(settings)?;
        let (owner, slot) = (self.free_mover_slot()?, self.contents.free_slot()?);
        body.state.kind |= if is_platform { Role::Platform } else { Role::Prop } as u16;
        body.state.owner = owner as u16;
        self.contents.admit_at(body, &mover.centre, &mover)?;

        self.contents.core.sets.props |= 1 << owner;
        self.contents.core.sets.platforms |= u32::from(is_platform) << owner;
        self.contents.alert_movers();
        let handle = self.fill_mover_slot(owner, &mover);
        self.contents.fill(slot, body);
        Ok(handle)
    }
}

impl<'a, S: Scalar> Contents<'a, S> {
    /// The lowest slot that can be filled.
    pub(super) fn free_slot(&self) -> Result<usize, Error> {
        self.instances.iter().position(|instance| instance.state.is_free()).ok_or(Error::Full)
    }

    /// Puts an instance in a free slot. If it is static, the change must then be noted.
    pub(super) fn fill(&mut self, slot: usize, instance: &Instance<'a>) -> Handle {
        self.install_props();
        let Some(held) = self.instances.get_mut(slot) else { return Handle::NULL };
        let generation = held.state.generation.wrapping_add(1);
        *held = *instance;
        let state = &mut held.state;
        (state.generation, state.other_turn) = (generation, state.turn);
        if state.is_on_mover() {
            self.core.movers[usize::from(state.owner) % MAX_MOVERS].instance = slot as u16 + 1;
        }
        let handle = state.handle(slot);
        self.core.grid.used = self.core.grid.used.max(slot as u16 + 1);
        self.refresh(slot);
        handle
    }

    /// Follows a change to the static instances.
    pub(super) fn note_change(&mut self) {
        self.rebuild_grid();
        self.alert_movers();
    }

    /// Has every mover look again before it takes a move to be free.
    pub(super) fn alert_movers(&mut self) {
        for slot in bits(self.core.sets.movers) {
            self.mover_mut(slot).forget_repeats();
        }
    }

    /// Frees the instance that a handle names, or those on the mover or in the level that it names.
    pub(super) fn release(&mut self, handle: Handle) {
        if let Ok(slot) = self.slot_of(handle) {
            if self.free(slot) {
                return;
            }
        } else if let Some((level, _)) = self.level(handle) {
            while let Some(slot) = self.used().iter().position(|it| it.state.is_baked_in(level)) {
                self.free(slot);
            }
        } else {
            return;
        }
        self.note_change();
    }

    /// Says whether it was on a mover. What its untouches will need stays.
    fn free(&mut self, slot: usize) -> bool {
        self.drop_pose(slot);
        let Some(Instance { state, blob, .. }) = self.instances.get_mut(slot) else { return false };
        let (is_on_mover, owner) = (state.is_on_mover(), state.owner.into());
        (state.kind, state.joints, *blob) = (0, 0, None);
        if is_on_mover {
            self.mover_mut(owner).instance = 0;
        }
        is_on_mover
    }

    pub(super) fn switch_instance(&mut self, handle: Handle, enabled: bool) -> Result<(), Error> {
        let slot = self.instance_slot(handle)?;
        let instance = self.instances.get(slot).ok_or(Error::StaleHandle)?;
        if instance.state.has(flag::OFF) == enabled {
            if enabled {
                self.admit_at(instance, &instance.state.position, self.mover(0))?;
            }
            self.instances.get_mut(slot).ok_or(Error::StaleHandle)?.state.kind ^= flag::OFF;
            self.alert_movers();
        }
        Ok(())
    }

    pub(super) fn may_teleport(&mut self, slot: usize, centre: &Point) -> bool {
        if let Some(instance) = self.carried(slot).filter(|it| it.state.is(Role::Platform)) {
            if self.admit_at(instance, centre, self.mover(slot)).is_err() {
                return false;
            }
            self.alert_movers();
        }
        true
    }

    /// Whether an instance may have its origin at a place. `carrier` is its mover, if it has one.
    fn admit_at(
        &self,
        instance: &Instance<'_>,
        place: &Point,
        carrier: &Mover,
    ) -> Result<(), Error> {
        self.admit(&instance.state, &self.solid_at(instance, place), carrier)
    }

    /// Whether it may become that solid: one that is small enough, and over no mover that it stops.
    pub(super) fn admit(
        &self,
        state: &State,
        solid: &Solid<'_, S>,
        carrier: &Mover,
    ) -> Result<(), Error> {
        require(!state.is_body() || solid.radius() <= MAX_RADIUS, Error::OutOfRange)?;
        if state.is(Role::Solid) || state.is(Role::Platform) {
            let bounds = solid.bounds();
            for slot in bits(self.core.sets.movers & !self.core.sets.platforms) {
                let mover = self.mover(slot);
                if mover.has(Flags::COLLIDE_WORLD)
                    && bounds.overlaps(&mover.bounds())
                    && state.notices(carrier, slot, mover)
                    && self.is_within(mover, solid, -ROUNDING)
                {
                    return Err(Error::Blocked);
                }
            }
        }
        Ok(())
    }

    /// Whether a mover is nearer than `gap` to what is two-sided in a solid.
    fn is_within(&self, mover: &Mover, solid: &Solid<'_, S>, gap: i32) -> bool {
        Trial::new(Kind::Blocking, mover.mask, gap).run(&self.body(mover, &mover.centre), solid)
    }

    pub(super) fn is_near_instance(&self, slot: usize, mover: &Mover, gap: i32) -> bool {
        let bounds = self.body_bounds(mover, &Aabb::cube(&mover.centre, gap));
        let mut nearby = Nearby::new(self, &bounds, self.core.sets.platforms);
        while let Some((_, instance)) = nearby.next(self) {
            if self.stops(&instance.state, slot)
                && self.is_within(mover, &self.solid(instance), gap)
            {
                return true;
            }
        }
        false
    }

    /// Whether a triangle, given as offsets from a prop's centre, cuts through it.
    pub(super) fn is_prop_cut_by(&self, prop: &Mover, facet: &MeshTriangle) -> bool {
        let (body, mut triangle) = (self.body(prop, &prop.centre), Lump::NONE);
        triangle.set_facet(facet);
        let ball = Ball { centre: triangle.shape.centre, radius: triangle.shape.bound };
        let mut search = Search::new(&body, &prop.centre, &ball);
        while search.next(u16::MAX) {
            let mut apart = Separation::default();
            triangle.parts_from(&mut search.lump.shape, &mut apart);
            if apart.distance < S::from_raw(-ROUNDING) {
                return true;
            }
        }
        false
    }
}
