//! All that a world holds, and how one mover sees it. Moves and queries only read it.

use super::blockers::Blockers;
use super::cache::Cache;
use super::instances::Instances;
use super::levels::Levels;
use super::mover::{Mover, MoverSets};
use super::targets::Targets;
use crate::math::{Aabb, Point, Scalar};
use crate::model::Bone;
use crate::movement::{MoveResult, MoveRules, MovingShape, Obstacle, Scratch, Wanted};
use crate::{Error, Handle};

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
    pub hooks: ShapeHooks<S>,
    pub levels: Levels<'a>,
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
            hooks: ShapeHooks { shapes: None, move_turned: None },
            levels,
        }
    }

    /// Forgets what is kept about instances and resting movers, since something solid is changing.
    pub fn forget_history(&mut self) {
        self.resting = 0;
        self.cache.forget_instances();
    }
}

/// An obstacle that is no level, by its slot.
#[derive(Clone, Copy)]
pub enum Object {
    Instance(usize),
    Mover(usize),
}

/// The levels, solid instances, platforms and movers that stop a mover.
#[derive(Clone, Copy)]
pub struct SceneObstacles<'s, 'a, S: Scalar> {
    pub scene: &'s Scene<'a, S>,
    pub hooks: &'s ShapeHooks<S>,
    pub mover: &'s Mover,
    /// Its slot, or [`NO_SLOT`](super::NO_SLOT).
    pub slot: usize,
    /// The kinds of solid thing that count.
    pub targets: Targets,
    /// The platform that is carrying or pushing it, which doesn't.
    pub carrier: Handle,
    pub blockers: Option<&'s Blockers>,
}

/// The parts of a scene's code that only some games need. Each is set with the first thing that needs it.
pub struct ShapeHooks<S: Scalar> {
    pub(super) shapes: Option<&'static dyn InstanceShapes<S>>,
    pub(super) move_turned: Option<Move<S>>,
}

type Move<S> = fn(&SceneObstacles<'_, '_, S>, &MoveRules, Point, &mut Scratch<'_, S>) -> MoveResult;

/// What moves, and calls that any game makes, need of instances and of capsules that are not upright.
pub trait InstanceShapes<S: Scalar>: Sync {
    /// Visits the solid instances and the platforms that stop a mover within an AABB.
    fn each_solid(
        &self,
        obstacles: &SceneObstacles<'_, '_, S>,
        within: &Aabb,
        each: &mut dyn FnMut(Object),
    );

    /// Has the cache hold the instances for the mover in a slot.
    fn list_instances(&self, scene: &mut Scene<'_, S>, slot: usize);

    /// Gives `each` some of the pieces of an object.
    fn visit_pieces(
        &self,
        obstacles: &SceneObstacles<'_, '_, S>,
        object: Object,
        wanted: Wanted<'_>,
        each: &mut dyn FnMut(&Obstacle<'_, S>),
    );

    /// Gives `with` the shape of the mover that some obstacles are for.
    fn with_collider_shape(
        &self,
        obstacles: &SceneObstacles<'_, '_, S>,
        with: &mut dyn FnMut(&dyn MovingShape<S>),
    );

    /// Refuses a place for the platform in a mover's slot that is over another mover.
    fn admit_platform_at(
        &self,
        scene: &Scene<'_, S>,
        slot: usize,
        place: Point,
    ) -> Result<(), Error>;

    /// Refuses the level in a slot if one of its movable objects is over a mover.
    fn admit_movables(&self, scene: &Scene<'_, S>, level: usize) -> Result<(), Error>;

    /// Switches a solid instance or a trigger on or off, unless it would be over a mover.
    fn switch(&self, scene: &mut Scene<'_, S>, handle: Handle, enabled: bool) -> Result<(), Error>;

    /// Removes the instance that a handle names, or those on the mover or in the level that it names.
    fn release(&self, scene: &mut Scene<'_, S>, handle: Handle);
}
