//! What the stages of one step share.

use super::events::{EventKind, Events, Priority};
use super::overlaps::TriggerOverlaps;
use super::paths::Waypoints;
use crate::Handle;
use crate::math::{Aabb, Dir, Point, Scalar, Vec3};
use crate::model::{Counters, Stages};
use crate::movement::{Candidate, MoveState, Region};
use crate::query::InstanceQueries;
use crate::scene::{Party, Scene};

/// Told a mover's position at the end of each straight piece of its path.
pub type Trace<'f, S> = dyn FnMut(Handle, Vec3<S>) + 'f;

/// What a step works in. Nothing that lasts here decides a later step.
pub struct StepMemory<'a, S: Scalar> {
    pub travels: &'a mut [Travel],
    pub candidates: &'a mut [Candidate<S>],
    pub overlaps: TriggerOverlaps<'a>,
    pub events: Events<'a>,
    pub stages: Stages,
    pub counters: Counters,
    /// The time step that the scene's resting movers are known to rest in.
    pub last_dt: S::Unit,
}

impl<S: Scalar> StepMemory<'_, S> {
    /// Starts again, for a scene that has been restored.
    pub fn reset(&mut self, scene: &Scene<'_, S>) {
        self.events.clear();
        self.overlaps.clear();
        let instances = scene.instances.used().iter().enumerate();
        instances
            .filter(|(_, it)| it.touching != 0)
            .for_each(|(slot, _)| self.overlaps.add(slot, 0));
    }
}

/// One mover's part in a step.
#[derive(Clone, Copy)]
pub struct Travel {
    /// The move that it is to make next, in its own frame.
    pub(super) desired: Point,
    /// How far to each side it is expected to reach, from where the platforms left it.
    pub(super) reach: i32,
    /// The movers that it may meet within that.
    pub(super) near: u32,
    /// The platform that has run it down.
    pub(super) crusher: Handle,
}

impl Travel {
    /// All zeros, to fill memory with.
    pub const EMPTY: Self = Self { desired: Point::ZERO, reach: 0, near: 0, crusher: Handle::NULL };
}

/// How two desired moves run into each other.
#[derive(Clone, Copy)]
pub struct Bump<S: Scalar> {
    /// Points from the second mover toward the first.
    pub normal: Dir<S>,
    /// How far apart they must be pushed.
    pub depth: S,
    /// How deep they are in each other already.
    pub overlap: S,
    /// The share of the step that passes before they meet.
    pub time: S::Unit,
}

/// The parts of a step that only some games need. Each is set when the first thing that needs it is
/// added, so a game that adds none links none of its code.
#[derive(Clone, Copy)]
pub struct Hooks<S: Scalar> {
    pub queries: Option<&'static dyn InstanceQueries<S>>,
    pub(super) platforms: Option<PlatformHooks<S>>,
    pub(super) move_instances: Option<fn(&mut Step<'_, '_, S>)>,
    /// Turns the prop in a slot toward the rotation that it was asked for, as far as is clear.
    pub(super) turn_prop: Option<fn(&mut Step<'_, '_, S>, usize)>,
    pub(super) pairs: Option<PairHooks<S>>,
    pub(super) triggers: Option<TriggerHooks<S>>,
}

#[derive(Clone, Copy)]
pub struct PlatformHooks<S: Scalar> {
    pub move_all: fn(&mut Step<'_, '_, S>),
    /// The velocity of the ground that the mover in a slot has in a state.
    pub velocity_of_ground: fn(&Step<'_, '_, S>, usize, &MoveState) -> Point,
}

/// For two movers that are not both uprights along Y.
#[derive(Clone, Copy)]
pub struct PairHooks<S: Scalar> {
    /// How they bump.
    pub bump: fn(&mut Step<'_, '_, S>, [usize; 2]) -> Option<Bump<S>>,
    /// Whether they overlap while the first goes from one offset from the second to another.
    pub pass: fn(&Step<'_, '_, S>, [usize; 2], [Point; 2]) -> bool,
}

#[derive(Clone, Copy)]
pub struct TriggerHooks<S: Scalar> {
    /// Notes the triggers that the mover in a slot meets as its centre goes from one place to another.
    pub sweep: fn(&Scene<'_, S>, &mut TriggerOverlaps<'_>, usize, [Point; 2]),
    pub report: fn(&mut Step<'_, '_, S>),
}

pub struct Step<'s, 'a, S: Scalar> {
    pub scene: &'s mut Scene<'a, S>,
    pub memory: &'s mut StepMemory<'a, S>,
    pub hooks: &'s Hooks<S>,
    pub dt: S::Unit,
    pub trace: Option<&'s mut Trace<'s, S>>,
    /// The movers that a platform has carried, itself or through others.
    pub riders: u32,
    /// The movers that have left their envelopes.
    pub strays: u32,
    /// Whether some pair of movers may pass through each other, so that paths must be kept.
    pub has_passing_pairs: bool,
    pub waypoints: &'s mut Waypoints,
    /// What each move works in.
    pub region: &'s mut Region<S>,
}

impl<S: Scalar> Step<'_, '_, S> {
    pub fn travel(&self, slot: usize) -> &Travel {
        self.memory.travels.get(slot).unwrap_or(&Travel::EMPTY)
    }

    pub fn change_travel(&mut self, slot: usize, change: impl FnOnce(&mut Travel)) {
        if let Some(travel) = self.memory.travels.get_mut(slot) {
            change(travel);
        }
    }

    /// The column that a mover is expected to stay in.
    pub fn envelope(&self, slot: usize) -> Aabb {
        let (mover, reach) = (self.scene.mover(slot), self.travel(slot).reach);
        Aabb::around((mover.start() + mover.last.carry).flat(), Point::new(reach, i32::MAX, reach))
    }

    /// A mover's desired move, in the world's frame.
    pub fn desired(&self, slot: usize) -> Point {
        self.scene.mover(slot).in_world::<S>(self.travel(slot).desired)
    }

    /// The hooks for a pair of movers, if it needs them.
    pub fn hooks_for(&self, pair: [usize; 2]) -> Option<&PairHooks<S>> {
        let [a, b] = pair.map(|slot| self.scene.mover(slot));
        self.hooks
            .pairs
            .as_ref()
            .filter(|_| !self.scene.is_upright(a, b) || !self.scene.is_upright(b, a))
    }

    /// Records that something happened to a mover.
    pub fn emit(&mut self, kind: EventKind, priority: Priority, slot: usize, other: Handle) {
        let other = Party { handle: other, user: self.scene.user(other) };
        self.memory.events.push(kind, priority, [self.scene.party(slot), other]);
    }
}
