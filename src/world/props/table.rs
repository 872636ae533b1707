//! The one implementation of [`Props`], which hands each call to the file that does its work.

use super::{Look, Props, Swept};
use crate::asset::mesh::MeshTriangle;
use crate::math::{Aabb, Point, Scalar};
use crate::query::{Cast, FaceVisitor, Found, Sink};
use crate::world::bumps::Bump;
use crate::world::drawing::Pen;
use crate::world::motion::ledge::Ledge;
use crate::world::motion::region::Region;
use crate::world::mover::{MAX_MOVERS, Mover};
use crate::world::queries::Probe;
use crate::world::step::Stepping;
use crate::world::{Contents, Scratch, World};
use crate::{Error, Filter, Handle, Hit};

/// Naming it is what links all that it leads to.
struct Table;

impl<S: Scalar> Contents<'_, S> {
    pub(super) fn install_props(&mut self) {
        self.props = Some(&Table);
    }
}

impl<S: Scalar> Props<S> for Table {
    fn user(&self, contents: &Contents<'_, S>, handle: Handle) -> u32 {
        contents.instance_of(handle).map_or(0, |instance| instance.state.user)
    }

    fn each_face(
        &self,
        contents: &Contents<'_, S>,
        target: (Handle, u16),
        ball: (Point, i32),
        visit: &mut FaceVisitor<'_>,
    ) {
        contents.each_face(target, ball, visit);
    }

    fn draw(&self, contents: &Contents<'_, S>, bounds: &Aabb, pen: &mut Pen<'_, S>) {
        contents.draw_instances(bounds, pen);
    }

    fn move_platforms(&self, world: &mut World<'_, S>, stepping: &mut Stepping<'_, '_, S>) {
        world.move_platforms(stepping);
    }

    fn turn(&self, world: &mut World<'_, S>, slot: usize, stepping: &mut Stepping<'_, '_, S>) {
        world.turn_prop(slot, stepping);
    }

    fn bump(&self, world: &mut World<'_, S>, slots: &[usize; 2], bump: &mut Bump<S>) -> bool {
        let (contents, Scratch { travel, counters, .. }) = (&world.contents, &mut *world.scratch);
        let [i, j] = *slots;
        let path = [contents.mover(i).centre, travel[i % MAX_MOVERS] - travel[j % MAX_MOVERS]];
        contents.bump_props(slots, &path, Some((counters, bump)))
    }

    fn pass(
        &self,
        contents: &Contents<'_, S>,
        slots: &[usize; 2],
        from: &Point,
        to: &Point,
    ) -> bool {
        let path = [contents.mover(slots[1]).centre + *from, *to - *from];
        contents.bump_props(slots, &path, None)
    }

    fn survey(&self, contents: &Contents<'_, S>, look: &Look<'_, S>, region: &mut Region<'_, S>) {
        contents.survey(look, region);
    }

    fn survey_ledge(
        &self,
        contents: &Contents<'_, S>,
        slot: usize,
        bounds: &Aabb,
        origin: &Point,
        ledge: &mut Ledge<S>,
    ) {
        contents.survey_ledge(slot, bounds, origin, ledge);
    }

    fn sweep_triggers(
        &self,
        contents: &Contents<'_, S>,
        slot: usize,
        from: &mut Point,
        to: &Point,
        swept: &mut Swept,
    ) {
        if from != to {
            contents.sweep_triggers(slot, from, to, swept);
            *from = *to;
        }
    }

    fn is_any_within(&self, contents: &Contents<'_, S>, bounds: &Aabb) -> bool {
        contents.is_any_within(bounds, contents.core.sets.platforms)
    }

    fn note_swept(&self, contents: &mut Contents<'_, S>, slot: usize, swept: &Swept) {
        contents.note_swept(slot, swept);
        contents.note_run_down(slot);
    }

    fn change_footing(
        &self,
        contents: &mut Contents<'_, S>,
        slot: usize,
        was_on: Handle,
        dt: S::Unit,
    ) {
        contents.change_footing(slot, was_on, dt);
    }

    fn touch_triggers(&self, world: &mut World<'_, S>) -> u32 {
        world.touch_triggers()
    }

    fn is_cut_by(&self, contents: &Contents<'_, S>, prop: &Mover, facet: &MeshTriangle) -> bool {
        contents.is_prop_cut_by(prop, facet)
    }

    fn is_near(&self, contents: &Contents<'_, S>, slot: usize, mover: &Mover, gap: i32) -> bool {
        contents.is_near_instance(slot, mover, gap)
    }

    fn may_teleport(&self, contents: &mut Contents<'_, S>, slot: usize, centre: Point) -> bool {
        contents.may_teleport(slot, &centre)
    }

    fn release(&self, contents: &mut Contents<'_, S>, handle: Handle) {
        contents.release(handle);
    }

    fn cast(
        &self,
        contents: &Contents<'_, S>,
        cast: &mut Cast<S>,
        filter: &Filter,
        sink: &mut Sink<'_, S>,
    ) {
        contents.cast_at_instances(cast, filter, sink);
    }

    fn each_near(
        &self,
        contents: &Contents<'_, S>,
        probe: &Probe<S>,
        filter: &Filter,
        take: &mut dyn FnMut(&Found<S>),
    ) {
        contents.each_instance_near(probe, filter, take);
    }

    fn describe(&self, contents: &Contents<'_, S>, found: &Found<S>, hit: &mut Hit<S>) {
        contents.describe_piece(found, hit);
    }

    fn set_enabled(
        &self,
        contents: &mut Contents<'_, S>,
        handle: Handle,
        enabled: bool,
    ) -> Result<(), Error> {
        contents.switch_instance(handle, enabled)
    }
}
