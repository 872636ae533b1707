//! Instances, triggers, platforms, and movers whose body is a box or a model.
//!
//! The step and the queries reach all of it through [`Props`], a table that is installed with the
//! first such thing, so the linker drops it from a game that has only levels and upright movers.

mod alone;
mod bumps;
mod definition;
mod faces;
mod grid;
mod instance;
mod lump;
mod placing;
mod platforms;
mod poses;
mod queries;
pub(super) mod saving;
mod search;
mod solid;
mod state;
mod survey;
mod table;
mod treads;
mod trial;
mod triggers;
mod turning;

pub use alone::Gap;
pub use definition::{Body, InstanceDef, PropDef};
pub(super) use grid::InstanceGrid;
pub(crate) use instance::Instance;
pub(crate) use poses::Joint;
use survey::Goal;

use super::bumps::Bump;
use super::drawing::Pen;
use super::motion::ledge::Ledge;
use super::motion::region::Region;
use super::mover::Mover;
use super::queries::Probe;
use super::step::Stepping;
use super::{Contents, World};
use crate::asset::mesh::MeshTriangle;
use crate::math::{Aabb, Point, Scalar};
use crate::query::{Cast, FaceVisitor, Found, Sink};
use crate::{Error, Filter, Handle, Hit};

/// The slots of the triggers that one mover's path went through.
pub(super) type Swept = heapless::Vec<u16, 8, u8>;

/// What a survey is for.
pub(super) struct Look<'l, S: Scalar> {
    /// The mover as it is now, which during its move is not yet what is stored.
    pub mover: &'l Mover,
    pub slot: usize,
    /// All that the skin of its upright can reach.
    pub bounds: &'l Aabb,
    /// A platform that is no obstacle.
    pub carrier: Handle,
    /// With a goal, a plane parts the pieces both before and after the change, and has the gap after.
    pub goal: Option<&'l Goal<'l, S>>,
}

/// What the step and the queries ask of instances.
pub(super) trait Props<S: Scalar>: Sync {
    /// Moves each platform, and carries its riders with [`World::travel`].
    fn move_platforms(&self, world: &mut World<'_, S>, stepping: &mut Stepping<'_, '_, S>);
    /// Turns a mover toward the rotation that it was asked for, as far as is clear.
    fn turn(&self, world: &mut World<'_, S>, slot: usize, stepping: &mut Stepping<'_, '_, S>);
    /// Whether and how the wishes of two movers run into each other, when at least one has a box or
    /// model for a body.
    fn bump(&self, world: &mut World<'_, S>, slots: &[usize; 2], bump: &mut Bump<S>) -> bool;
    /// Whether two such movers overlap while the first goes from one offset from the second to another.
    fn pass(
        &self,
        contents: &Contents<'_, S>,
        slots: &[usize; 2],
        from: &Point,
        to: &Point,
    ) -> bool;
    /// Whether a box meets that of a platform, or of a solid instance or trigger that is switched on.
    /// Whatever could make that true later has the movers near it forget their repeats.
    fn is_any_within(&self, contents: &Contents<'_, S>, bounds: &Aabb) -> bool;
    /// Shows a region the instances and platforms. For a mover with a box or model for a body it shows
    /// the levels too.
    fn survey(&self, contents: &Contents<'_, S>, look: &Look<'_, S>, region: &mut Region<'_, S>);
    /// Shows a ledge the instances and platforms within `bounds`, as offsets from `origin`.
    fn survey_ledge(
        &self,
        contents: &Contents<'_, S>,
        slot: usize,
        bounds: &Aabb,
        origin: &Point,
        ledge: &mut Ledge<S>,
    );
    /// Adds the triggers that a mover meets as its centre goes straight on, and brings `from` up to it.
    fn sweep_triggers(
        &self,
        contents: &Contents<'_, S>,
        slot: usize,
        from: &mut Point,
        to: &Point,
        swept: &mut Swept,
    );
    /// Notes that a mover has moved, and which triggers it went through, and whether a platform ran it down.
    fn note_swept(&self, contents: &mut Contents<'_, S>, slot: usize, swept: &Swept);
    /// Gives a mover the velocity of a platform that it has left, and takes away that of one that
    /// it has come onto.
    fn change_footing(
        &self,
        contents: &mut Contents<'_, S>,
        slot: usize,
        was_on: Handle,
        dt: S::Unit,
    );
    /// Reports the touches of triggers, and gives the movers' slots that still have one.
    fn touch_triggers(&self, world: &mut World<'_, S>) -> u32;
    /// Whether a triangle, as offsets from the centre of a mover that has a box or model for a body,
    /// cuts through that.
    fn is_cut_by(&self, contents: &Contents<'_, S>, prop: &Mover, facet: &MeshTriangle) -> bool;
    /// Whether an upright mover is nearer than `gap` to an instance or platform that stops it.
    fn is_near(&self, contents: &Contents<'_, S>, slot: usize, mover: &Mover, gap: i32) -> bool;
    /// Whether a mover may be put there. A platform may not be put over another mover.
    fn may_teleport(&self, contents: &mut Contents<'_, S>, slot: usize, centre: Point) -> bool;
    /// Switches an instance on or off.
    fn set_enabled(
        &self,
        contents: &mut Contents<'_, S>,
        handle: Handle,
        enabled: bool,
    ) -> Result<(), Error>;
    /// Frees an instance, or those that belong to a mover or level which is about to be removed.
    fn release(&self, contents: &mut Contents<'_, S>, handle: Handle);
    /// The game's value for a solid instance or a trigger, or zero if it is gone.
    fn user(&self, contents: &Contents<'_, S>, handle: Handle) -> u32;
    /// Gives `sink` the instances, and the boxes and models of movers, that a cast meets.
    fn cast(
        &self,
        contents: &Contents<'_, S>,
        cast: &mut Cast<S>,
        filter: &Filter,
        sink: &mut Sink<'_, S>,
    );
    /// Gives `take` the nearest place of each of those that a probe finds.
    fn each_near(
        &self,
        contents: &Contents<'_, S>,
        probe: &Probe<S>,
        filter: &Filter,
        take: &mut dyn FnMut(&Found<S>),
    );
    /// Completes a hit on one of those.
    fn describe(&self, contents: &Contents<'_, S>, found: &Found<S>, hit: &mut Hit<S>);
    /// Visits the triangles of a box or model that are near a ball, as offsets from its centre.
    fn each_face(
        &self,
        contents: &Contents<'_, S>,
        target: (Handle, u16),
        ball: (Point, i32),
        visit: &mut FaceVisitor<'_>,
    );
    /// Outlines what is within `bounds`.
    fn draw(&self, contents: &Contents<'_, S>, bounds: &Aabb, pen: &mut Pen<'_, S>);
}
