//! Overlaps and closest points, against all that a scene holds.

use super::hit::{Filter, Found, Hit, Take};
use super::view::{Probe, Queries};
use crate::asset::mesh::Mesh;
use crate::math::{METRE, Number, Point, Scalar, Vec3, bits};
use crate::scene::checks::{MAX_REACH, checked_number, checked_place};
use crate::scene::{Shape, Targets};
use crate::shape::{Impact, Separation, Triangle, UprightSize};
use crate::{Error, Handle};

/// The search for a closest point first looks this far.
const FIRST_REACH: i32 = METRE / 2;

impl<S: Scalar> Queries<'_, '_, S> {
    /// Gives `take` the deepest place of each thing that a shape overlaps, in no order.
    pub fn each_overlap(
        &self,
        shape: Shape<S>,
        position: Vec3<S>,
        filter: &Filter,
        take: &mut dyn FnMut(&Hit<S>),
    ) -> Result<(), Error> {
        let size = shape.size()?;
        let probe = Probe {
            centre: checked_place(position)? + Point::upward(size.lift()),
            size,
            within: 0,
        };
        self.each_near(&probe, filter, &mut |found| take(&self.describe_near(&probe, found)));
        Ok(())
    }

    /// It looks twice as far each time that it finds nothing, so its cost follows the distance to what it
    /// finds, and not its reach.
    pub fn closest_point(
        &self,
        position: Vec3<S>,
        reach: S,
        filter: &Filter,
    ) -> Result<Option<Hit<S>>, Error> {
        let (centre, reach) = (checked_place(position)?, checked_number(reach, 0, MAX_REACH)?);
        let mut probe = Probe { centre, size: UprightSize::POINT, within: reach.min(FIRST_REACH) };
        loop {
            let mut best = Found::NONE;
            self.each_near(&probe, filter, &mut |found| _ = best.take(found));
            if best.owner != Handle::NULL || probe.within == reach {
                return Ok((best.owner != Handle::NULL).then(|| self.describe_near(&probe, &best)));
            }
            probe.within = reach.min(2 * probe.within);
        }
    }

    /// Gives `take` the nearest place of each thing that a probe finds.
    fn each_near(&self, probe: &Probe, filter: &Filter, take: &mut dyn FnMut(&Found<S>)) {
        let (scene, aabb) = (self.scene, probe.aabb());
        let mut offer = |found: &Found<S>| {
            if found.impact.distance < S::from_raw(probe.within) {
                take(found);
            }
        };
        if filter.targets.contains(Targets::LEVELS) {
            for (handle, mesh) in scene.levels.meshes() {
                offer(&nearest_triangle(handle, mesh, probe, filter.mask));
            }
        }
        if let Some(instances) = self.instances {
            instances.each_near(scene, probe, filter, &mut offer);
        }
        for slot in bits(filter.upright_movers(&scene.sets)) {
            let mover = scene.mover(slot);
            if mover.settings.layer & filter.mask != 0
                && !mover.is_tilted()
                && aabb.overlaps(&mover.aabb())
            {
                let (both, offset) = (
                    (mover.size + probe.size).metres::<S>(),
                    probe.centre.seen_from(&mover.state.centre),
                );
                offer(&found_at(mover.handle(slot), both.separation_from_point(offset)));
            }
        }
    }

    fn describe_near(&self, probe: &Probe, found: &Found<S>) -> Hit<S> {
        self.describe(found, probe.centre, probe.size, found.impact.distance)
    }
}

fn nearest_triangle<S: Scalar>(
    owner: Handle,
    mesh: &Mesh<'_>,
    probe: &Probe,
    mask: u16,
) -> Found<S> {
    let (body, mut best) = (probe.size.metres::<S>(), Found::NONE);
    mesh.near(&probe.aabb(), probe.centre, mask, |stored| {
        let triangle = Triangle::new(&stored.corners);
        let found = found_at(owner, body.separation_from_triangle(&triangle));
        let front = found.impact.normal.dot(triangle.normal) > S::Unit::ZERO;
        best.take(&Found { front, piece: stored.id, surface: stored.surface, ..found });
    });
    best
}

fn found_at<S: Scalar>(owner: Handle, Separation { normal, distance }: Separation<S>) -> Found<S> {
    Found::on(owner, Impact { distance, normal, inside: distance < S::ZERO })
}
