//! Adding, switching and removing instances, props and platforms. Nothing solid is put over a mover.

use bytemuck::Zeroable;

use super::grid::Nearby;
use super::instance::{Figure, Instance, MAX_HALF, Role, State, flag};
use super::lump::Lump;
use super::solid::{Search, Solid};
use super::{Body, InstanceDef, Moving, PropDef};
use crate::asset::mesh::Mesh;
use crate::math::{Point, Quat, Scalar, Turn};
use crate::model::Form;
use crate::status::require;
use crate::world::definition::{MAX_REACH, MAX_SPEED, MIN_RADIUS, bounded, placed};
use crate::world::mover::Mover;
use crate::world::{Contents, World};
use crate::{Error, Handle, Model};

/// The farthest that the body of a mover reaches from its origin.
pub(super) const MAX_RADIUS: i32 = 2 * MAX_REACH;
/// Things that overlap by no more than this many stored units only touch.
const ROUNDING: i32 = 4;

impl<'a, S: Scalar> World<'a, S> {
    /// Adds a solid instance or a trigger.
    ///
    /// A solid one is refused with [`Error::Blocked`] if it would be over a mover that it stops.
    pub fn add_instance(&mut self, def: &InstanceDef<'a, S>) -> Result<Handle, Error> {
        let role = if def.trigger { Role::Trigger } else { Role::Solid };
        let mut instance = shaped(role, &def.body, def.rotation)?;
        let InstanceDef { layer, mask, material, user, .. } = *def;
        let position = placed(def.position)?;
        instance.state = State { position, layer, mask, material, user, ..instance.state };
        instance.state.set(flag::OFF, !def.enabled);
        let contents = &mut self.contents;
        let slot = contents.free_slots().next().ok_or(Error::Full)?;
        require(
            !contents.blocks_a_mover(&instance.state, &contents.solid(&instance)),
            Error::Blocked,
        )?;
        let handle = contents.fill(slot, &instance);
        contents.rebuild_grid();
        Ok(handle)
    }

    /// Adds a mover whose body can turn. If it is placed a little inside the level, the next steps
    /// push it out.
    ///
    /// A model's triangles have no inside to be pushed out of, so that form is [`Error::WrongKind`].
    pub fn add_prop(&mut self, def: &PropDef<'a, S>) -> Result<Handle, Error> {
        require(!matches!(def.body, Body::Model(_, Form::Triangles)), Error::WrongKind)?;
        self.add_body(def, Role::Prop)
    }

    /// Adds a mover that nothing stops or pushes, and that carries and pushes other movers. It goes
    /// by its velocity, or as [`Self::move_platform`] and [`Self::set_rotation`] say.
    ///
    /// It is refused with [`Error::Blocked`] if it would be over a mover that it stops.
    pub fn add_platform(&mut self, def: &PropDef<'a, S>) -> Result<Handle, Error> {
        self.add_body(def, Role::Platform)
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
        let turn = contents.carried(owner).map_or(Turn::NONE.0, |old| old.state.turn);
        let Some((model, form)) = model else {
            contents.release(mover);
            return Ok(());
        };
        let mut instance = shaped::<S>(Role::HitModel, &Body::Model(model, form), Quat::default())?;
        (instance.state.owner, instance.state.turn) = (owner as u16, turn);
        contents.release(mover);
        let slot = contents.free_slots().next().ok_or(Error::Full)?;
        contents.fill(slot, &instance);
        Ok(())
    }

    fn add_body(&mut self, def: &PropDef<'a, S>, role: Role) -> Result<Handle, Error> {
        let mut instance = shaped(role, &def.body, def.rotation)?;
        let (centre, velocity) = (placed(def.position)?, bounded(def.velocity, MAX_SPEED)?);
        let mover = Mover { centre, velocity, ..Mover::zeroed() }.with(&def.settings)?;
        let (owner, contents) = (self.free_mover_slot()?, &self.contents);
        let slot = contents.free_slots().next().ok_or(Error::Full)?;
        let state = &mut instance.state;
        (state.owner, state.material, state.position) = (owner as u16, def.material, centre);
        let solid = contents.solid_at(&instance, centre, Turn(instance.state.turn));
        require(solid.radius() <= MAX_RADIUS, Error::OutOfRange)?;
        let stops = |(slot, other): Moving<'_>| other.notices(slot, &mover, owner);
        require(role == Role::Prop || !contents.covers_a_mover(&solid, &stops), Error::Blocked)?;

        let handle = self.fill_mover_slot(owner, &mover);
        self.contents.core.sets.props |= 1 << owner;
        self.contents.core.sets.platforms |= u32::from(role == Role::Platform) << owner;
        self.contents.fill(slot, &instance);
        Ok(handle)
    }
}

/// An instance with nothing but a role, a shape and a rotation.
#[inline(never)]
fn shaped<'a, S: Scalar>(
    role: Role,
    body: &Body<'a, S>,
    rotation: Quat<S>,
) -> Result<Instance<'a>, Error> {
    let (figure, size, blob) = match *body {
        Body::Box { half } => {
            let half = bounded(half, MAX_HALF)?;
            require(half.x.min(half.y).min(half.z) >= MIN_RADIUS, Error::OutOfRange)?;
            (Figure::Box, half, None)
        }
        Body::Upright(shape) => (Figure::Upright, shape.size()?, None),
        Body::Model(model, Form::Spheres) => (Figure::Spheres, Point::ZERO, Some(model.blob)),
        Body::Model(model, Form::Hulls) => (Figure::Hulls, Point::ZERO, Some(model.blob)),
        Body::Model(model, Form::Triangles) => (Figure::Triangles, Point::ZERO, Some(model.blob)),
    };
    let Turn(turn) = Turn::from_quat(rotation).ok_or(Error::OutOfRange)?;
    let state = State {
        kind: State::kind_of(role, figure),
        size,
        turn,
        other_turn: turn,
        ..State::zeroed()
    };
    Ok(Instance { state, blob, ..Instance::EMPTY })
}

impl<'a, S: Scalar> Contents<'a, S> {
    /// The slots that can be filled, lowest first.
    pub(super) fn free_slots(&self) -> impl Iterator<Item = usize> {
        let is_free = |state: &State| state.role() == Role::Free && state.touching == 0;
        self.instances
            .iter()
            .enumerate()
            .filter(move |(_, it)| is_free(&it.state))
            .map(|(slot, _)| slot)
    }

    /// Puts an instance in a free slot. If it is static, the grid must then be rebuilt.
    #[inline(never)]
    pub(super) fn fill(&mut self, slot: usize, instance: &Instance<'a>) -> Handle {
        self.install_props();
        let Some(held) = self.instances.get_mut(slot) else { return Handle::NULL };
        let generation = held.state.generation.wrapping_add(1);
        *held = *instance;
        held.state.generation = generation;
        let handle = held.state.handle(slot);
        self.core.grid.used = self.core.grid.used.max(slot as u16 + 1);
        if instance.state.is_on_mover() {
            self.mover_mut(instance.state.owner.into()).instance = slot as u16 + 1;
        }
        self.refresh(slot);
        handle
    }

    /// Frees the instance that a handle names, or those on the mover or in the level that it names.
    #[inline(never)]
    pub(super) fn release(&mut self, handle: Handle) {
        let (named, level) = (self.slot_of(handle).ok(), self.level(handle).map(|(slot, _)| slot));
        let mut was_static = false;
        for slot in 0..self.used().len() {
            let Some(&Instance { state, .. }) = self.instances.get(slot) else { break };
            let is_baked_in = state.figure() == Figure::Baked && level == Some(state.owner.into());
            if !is_baked_in && named != Some(slot) {
                continue;
            }
            self.drop_pose(slot);
            was_static |= state.is_static();
            if state.is_on_mover() {
                self.mover_mut(state.owner.into()).instance = 0;
            }
            // What its untouches will need stays.
            let State { generation, user, touching, .. } = state;
            if let Some(instance) = self.instances.get_mut(slot) {
                *instance = Instance {
                    state: State { generation, user, touching, ..State::zeroed() },
                    ..Instance::EMPTY
                };
            }
        }
        if was_static {
            self.rebuild_grid();
        }
    }

    pub(super) fn switch_instance(&mut self, handle: Handle, enabled: bool) -> Result<(), Error> {
        let slot = self.instance_slot(handle)?;
        let instance = self.instances.get(slot).ok_or(Error::StaleHandle)?;
        let mut state = instance.state;
        state.set(flag::OFF, !enabled);
        let is_changed = state.kind != instance.state.kind;
        require(
            !(is_changed && self.blocks_a_mover(&state, &self.solid(instance))),
            Error::Blocked,
        )?;
        self.instances.get_mut(slot).ok_or(Error::StaleHandle)?.state = state;
        Ok(())
    }

    pub(super) fn may_teleport(&self, slot: usize, centre: Point) -> bool {
        self.carried(slot).is_none_or(|instance| {
            let solid = self.solid_at(instance, centre, Turn(instance.state.turn));
            !self.blocks_a_mover(&instance.state, &solid)
        })
    }

    /// Whether an instance would be over a mover that it stops, if it were that solid.
    #[inline(never)]
    pub(super) fn blocks_a_mover(&self, state: &State, solid: &Solid<'_, S>) -> bool {
        matches!(state.role(), Role::Solid | Role::Platform)
            && self.is_on(state)
            && self.covers_a_mover(solid, &|mover| self.notices(state, mover))
    }

    #[inline(never)]
    fn covers_a_mover(&self, solid: &Solid<'_, S>, stops: &dyn Fn(Moving<'_>) -> bool) -> bool {
        let (bounds, within) = (solid.bounds(), -S::from_raw(ROUNDING));
        self.stopped_movers().map(|slot| (slot, self.mover(slot))).any(|mover| {
            bounds.meets(&mover.1.bounds())
                && stops(mover)
                && self.body(mover).nearest(solid, within, mover.1.mask, false).is_some()
        })
    }

    pub(super) fn is_near_instance(&self, mover: Moving<'_>, gap: i32) -> bool {
        let (body, bounds) = (self.body(mover), mover.1.bounds().grown(Point::splat(gap)));
        let mut nearby = Nearby::new(self, &bounds, self.core.sets.platforms);
        while let Some((_, instance)) = nearby.next(self, &bounds) {
            if self.stops(&instance.state, mover)
                && body
                    .nearest(&self.solid(instance), S::from_raw(gap), mover.1.mask, false)
                    .is_some()
            {
                return true;
            }
        }
        false
    }

    /// Whether a static instance or a platform is an obstacle to a mover.
    #[inline]
    pub(super) fn stops(&self, state: &State, mover: Moving<'_>) -> bool {
        state.role() != Role::Trigger && self.notices(state, mover)
    }

    pub(super) fn is_prop_cut_by(&self, slot: usize, mesh: &Mesh<'_>) -> bool {
        let (mover, mut is_cut) = (self.mover(slot), false);
        let body = self.body((slot, mover));
        mesh.near(&self.body_bounds((slot, mover)), mover.centre, mover.mask, &mut |facet| {
            let triangle = Lump::<S>::of_facet(facet);
            let mut search =
                Search::new(&body, mover.centre + triangle.shape.centre, triangle.shape.bound);
            while let Some(piece) =
                search.next(&body, u16::MAX).filter(|_| !is_cut && !facet.one_way)
            {
                let apart = triangle.parts_from(&body.volume(piece, mover.centre).shape);
                is_cut = apart.distance < -S::from_raw(ROUNDING);
            }
        });
        is_cut
    }
}
