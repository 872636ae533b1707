//! Instances, triggers, platforms, and movers whose body is a box or a model.
//!
//! The step and the queries reach all of it through [`Props`], a table that is installed with the
//! first such thing, so the linker drops it from a game that has only levels and upright movers.

use bytemuck::{Pod, Zeroable};

use super::bumps::Bump;
use super::motion::ledge::Ledge;
use super::motion::region::{Origin, Region};
use super::mover::Mover;
use super::queries::Probe;
use super::step::Stepping;
use super::{Contents, World};
use crate::asset::mesh::Mesh;
use crate::math::{Bounds, Point, Scalar};
use crate::query::{Cast, Caster, Found, Sink};
use crate::{Error, Filter, Handle, Hit};

/// The slots of the triggers that one mover's path went through.
pub(super) type Swept = heapless::Vec<u16, 8, u8>;

/// A mover's slot, and the mover as it is now, which during its move is not yet what is stored.
pub(super) type Moving<'m> = (usize, &'m Mover);

/// What the step and the queries ask of instances.
pub(super) trait Props<S: Scalar>: Sync {
    /// Moves each platform, and carries its riders with [`World::travel`].
    fn move_platforms(&self, world: &mut World<'_, S>, stepping: &mut Stepping<'_, '_, S>);
    /// Turns a mover toward the rotation that it was asked for, as far as is clear.
    fn turn(&self, world: &mut World<'_, S>, slot: usize, stepping: &mut Stepping<'_, '_, S>);
    /// How two movers run into each other, when at least one has a box or model for a body.
    fn bump(
        &self,
        contents: &Contents<'_, S>,
        slots: [usize; 2],
        wishes: [Point; 2],
    ) -> Option<Bump<S>>;
    /// Whether two such movers overlap while the first goes from one offset from the second to another.
    fn pass(&self, contents: &Contents<'_, S>, slots: [usize; 2], offsets: (Point, Point)) -> bool;
    /// Shows a region the instances and platforms within `bounds`, but for `carrier`. For a mover with
    /// a box or model for a body it shows the levels too, and says so.
    fn survey(
        &self,
        contents: &Contents<'_, S>,
        mover: Moving<'_>,
        carrier: Handle,
        bounds: &Bounds,
        region: &mut Region<'_, S>,
    ) -> bool;
    /// Shows a ledge the instances and platforms within `bounds`, as offsets from `origin`.
    fn survey_ledge(
        &self,
        contents: &Contents<'_, S>,
        mover: Moving<'_>,
        bounds: &Bounds,
        origin: Point,
        ledge: &mut Ledge<S>,
    );
    /// Adds the triggers that a mover meets as its centre goes straight from one place to another.
    fn sweep_triggers(
        &self,
        contents: &Contents<'_, S>,
        slot: usize,
        piece: (Point, Point),
        swept: &mut Swept,
    );
    /// Notes that a mover has moved, and which triggers it went through.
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
    /// Whether a mesh cuts through a mover that has a box or model for a body.
    fn is_cut_by(&self, contents: &Contents<'_, S>, slot: usize, mesh: &Mesh<'_>) -> bool;
    /// Whether an upright mover is nearer than `gap` to an instance or platform that stops it.
    fn is_near(&self, contents: &Contents<'_, S>, mover: Moving<'_>, gap: i32) -> bool;
    /// Whether a mover may be put there. A platform may not be put over another mover.
    fn may_teleport(&self, contents: &Contents<'_, S>, slot: usize, centre: Point) -> bool;
    /// Frees the instances that belong to a mover or level which is about to be removed.
    fn release(&self, contents: &mut Contents<'_, S>, handle: Handle);
    /// The material of the surface that a plane came from.
    fn material(&self, contents: &Contents<'_, S>, origin: &Origin) -> u16;
    /// Gives `sink` the instances, and the boxes and models of movers, that a cast meets.
    fn cast(
        &self,
        contents: &Contents<'_, S>,
        cast: &mut Cast<S>,
        caster: &dyn Caster<S>,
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
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct InstanceState {
    pub user: u32,
}

#[derive(Clone, Copy)]
pub(crate) struct Instance<'a> {
    pub(super) state: InstanceState,
    blob: Option<crate::asset::blob::Blob<'a>>,
}

impl Instance<'_> {
    pub(crate) const EMPTY: Self = Self { state: bytemuck::zeroed(), blob: None };
}

pub(super) type InstanceGrid = [u16; 64];

#[derive(Clone, Copy)]
pub(crate) struct Joint<S>([S; 12]);

impl<S: Scalar> Joint<S> {
    pub(crate) const ZERO: Self = Self([S::ZERO; 12]);
}

impl<S: Scalar> Contents<'_, S> {
    pub(super) fn instance_slot(&self, _: Handle) -> Result<usize, Error> {
        Err(Error::StaleHandle)
    }
}

impl<S: Scalar> World<'_, S> {
    pub(super) fn remove_instance(&mut self, handle: Handle) -> Result<(), Error> {
        self.contents.instance_slot(handle).map(drop)
    }

    pub(super) fn set_instance_enabled(&mut self, handle: Handle, _: bool) -> Result<(), Error> {
        self.contents.instance_slot(handle).map(drop)
    }
}
