//! All that a world holds, and looking things up in it. Moves and queries only read it.

use super::cache::Cache;
use super::instance::{Anchor, Instance, Role};
use super::instances::Instances;
use super::levels::Levels;
use super::mover::{MAX_MOVERS, Mover, MoverSets, Party};
use crate::handle::Kind;
use crate::math::{Aabb, METRE, Point, Scalar, WORLD_LIMIT};
use crate::model::Bone;
use crate::movement::{MovingShape, Obstacle, UprightShape, Wanted};
use crate::{Error, Handle};

/// No AABB reaches past this, so that its offset from any place fits 32 bits.
const EDGE: i32 = WORLD_LIMIT + 380 * METRE;

pub struct Scene<'a, S: Scalar> {
    pub sets: MoverSets,
    pub movers: &'a mut [Mover],
    pub instances: Instances<'a>,
    /// The poses of animated models, end to end, and how many joints they take.
    pub joints: &'a mut [Bone<S>],
    pub joints_used: usize,
    pub cache: Cache<'a, S>,
    /// The movers whose last move changed nothing, and around which nothing has changed since. Like the
    /// cache, this only saves work.
    pub resting: u32,
    /// Set with the first instance, so that a game that has none links none of their code.
    pub(super) shapes: Option<&'static dyn InstanceShapes<S>>,
    pub levels: Levels<'a>,
}

/// What moves, and calls that any game makes, need of instances.
pub trait InstanceShapes<S: Scalar>: Sync {
    /// Gives `each` some of the pieces of the instance in a slot.
    fn visit_pieces(
        &self,
        scene: &Scene<'_, S>,
        slot: usize,
        wanted: Wanted<'_>,
        each: &mut dyn FnMut(&Obstacle<'_, S>),
    );

    /// Gives `with` the shape of the prop in a mover's slot.
    fn with_prop_shape(
        &self,
        scene: &Scene<'_, S>,
        slot: usize,
        with: &mut dyn FnMut(&dyn MovingShape<S>),
    );

    /// Refuses a place for the platform in a mover's slot that is over another mover.
    fn admit_platform_at(
        &self,
        scene: &Scene<'_, S>,
        slot: usize,
        place: Point,
    ) -> Result<(), Error>;

    /// Switches a solid instance or a trigger on or off, unless it would be over a mover.
    fn switch(&self, scene: &mut Scene<'_, S>, handle: Handle, enabled: bool) -> Result<(), Error>;

    /// Removes the instance that a handle names, or those on the mover or in the level that it names.
    fn release(&self, scene: &mut Scene<'_, S>, handle: Handle);
}

impl<'a, S: Scalar> Scene<'a, S> {
    pub fn new(
        movers: &'a mut [Mover],
        instances: Instances<'a>,
        joints: &'a mut [Bone<S>],
        cache: Cache<'a, S>,
    ) -> Self {
        let (sets, levels) = Default::default();
        Self {
            sets,
            movers,
            instances,
            joints,
            joints_used: 0,
            cache,
            resting: 0,
            shapes: None,
            levels,
        }
    }

    /// Forgets what is kept about instances and resting movers, since something solid is changing.
    pub fn forget_history(&mut self) {
        self.resting = 0;
        self.cache.forget_instances();
    }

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

    /// How far a mover's centre is above the place that the game knows it by.
    pub fn lift(&self, slot: usize) -> Point {
        Point::upward(if self.is_prop(slot) { 0 } else { self.mover(slot).size.lift() })
    }

    /// That place.
    pub fn position(&self, slot: usize) -> Point {
        self.mover(slot).state.centre - self.lift(slot)
    }

    /// Where a mover's centre may be.
    pub fn bounds_for(&self, slot: usize) -> Aabb {
        let Aabb { min, max } = Aabb::cube(&Point::ZERO, WORLD_LIMIT);
        Aabb { min: min + Point::upward(self.mover(slot).size.lift()), max }
    }

    /// Gives `with` the shape of the mover in a slot.
    pub fn with_shape<R>(&self, slot: usize, mut with: impl FnMut(&dyn MovingShape<S>) -> R) -> R {
        let mut result = None;
        if let Some(shapes) = self.shapes.filter(|_| self.is_prop(slot)) {
            shapes.with_prop_shape(self, slot, &mut |shape| result = Some(with(shape)));
        }
        result.unwrap_or_else(|| with(&UprightShape::new(self.mover(slot).size)))
    }

    /// The AABB of a mover's body, about its centre.
    pub fn local_aabb(&self, slot: usize) -> Aabb {
        match self.attached(slot).filter(|_| self.is_prop(slot)) {
            Some(body) => body.aabb,
            None => Aabb::around(Point::ZERO, self.mover(slot).size.extent()),
        }
    }

    /// The same where the mover is.
    pub fn body_aabb(&self, slot: usize) -> Aabb {
        self.local_aabb(slot).translated(self.mover(slot).state.centre)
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
            Anchor::Mover { slot, .. } => self.position(slot.into()),
        }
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

    /// Visits, in order of slot, the solid instances or the triggers within an AABB that concern the mover
    /// in a slot.
    pub fn each_instance_near(
        &self,
        slot: usize,
        role: Role,
        within: &Aabb,
        mut each: impl FnMut(usize, &Instance<'a>),
    ) {
        let mut offer = |index: usize, instance: &Instance<'a>| {
            if self.concerns(instance, self.mover(slot)) {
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
