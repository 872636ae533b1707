//! The closest hit of a ray, where there are lanes. It is the hit that any cast would find, but
//! only the nearest triangle has its normal worked out, and nothing is called through a pointer.

use super::World;
use super::queries::name_facet;
use crate::asset::mesh::{Chunk, Mesh, MeshTriangle};
use crate::math::simd::SimdRay;
use crate::math::{Dir, Fraction, Number, Point, Scalar};
use crate::query::{Cast, Found};
use crate::shape::{Impact, RaySpace, Triangle};
use crate::{Error, Filter, Hit, Ray, Targets};

impl<S: Scalar> World<'_, S> {
    pub(super) fn ray_in_lanes(
        &self,
        ray: &Ray<S>,
        filter: &Filter,
    ) -> Result<Option<Hit<S>>, Error> {
        let Ray { from, direction: way, length } = *ray;
        let Some(aim) = &SimdRay::new([from.x, from.y, from.z, way.x, way.y, way.z, length]) else {
            return self.ray_as_cast(ray, filter, &Found::NONE);
        };
        let (contents, mut limit, mut owner) = (&self.contents, length, None);
        let nearest =
            &mut Nearest { mask: filter.mask, distance: S::FARTHEST, facet: MeshTriangle::NONE };
        let mut levels = contents.solid_levels();
        while filter.targets.contains(Targets::LEVELS)
            && let Some((handle, level)) = levels.next()
        {
            let before = nearest.distance;
            limit = nearest.in_mesh(aim, &level.mesh, limit);
            if nearest.distance < before {
                owner = Some((handle, &level.mesh));
            }
        }
        let has_bodies = contents.props.is_some() || contents.plain_movers(filter) != 0;
        let mut best = Found::NONE;
        if let Some((handle, mesh)) = owner {
            let Nearest { distance, ref facet, .. } = *nearest;
            let Some((normal, front)) = facing::<S>(aim, facet) else {
                // Rounding let it hit a triangle that has no area, which may hide one that has.
                return self.ray_as_cast(ray, filter, &Found::NONE);
            };
            let impact = Impact { distance, normal, inside: false };
            best = Found { impact, owner: handle, piece: facet.id, surface: facet.surface, front };
            if !has_bodies {
                let mut hit = best.as_hit_at(aim.at(distance));
                hit.user = contents.level_user(handle);
                name_facet(mesh, &best, &mut hit);
                return Ok(Some(hit));
            }
        } else if !has_bodies {
            return Ok(None);
        }
        self.ray_as_cast(ray, &Filter { targets: filter.targets - Targets::LEVELS, ..*filter }, &{
            best
        })
    }

    /// The closest hit of a ray, unless `best` is nearer.
    fn ray_as_cast(
        &self,
        ray: &Ray<S>,
        filter: &Filter,
        best: &Found<S>,
    ) -> Result<Option<Hit<S>>, Error> {
        let cast = &mut Cast::new(&Point::ZERO, Cast::ray);
        cast.follow(ray)?;
        cast.limit = cast.limit.min(Found::limit_after(best.impact.distance));
        self.closest_but(cast, filter, *best)
    }
}

/// The nearest triangle that a ray has met.
struct Nearest<S: Scalar> {
    mask: u16,
    distance: S,
    facet: MeshTriangle,
}

impl<S: Scalar> Nearest<S> {
    /// Looks for a nearer one within `limit`, and gives that anew.
    fn in_mesh(&mut self, aim: &SimdRay, mesh: &Mesh<'_>, limit: S) -> S {
        mesh.slots_along(&aim.slab_test, limit, |chunk, slots, limit| {
            self.among(aim, mesh, chunk, slots, limit)
        })
    }

    /// The same for some slots of a chunk.
    fn among(
        &mut self,
        aim: &SimdRay,
        mesh: &Mesh<'_>,
        chunk: &Chunk<'_>,
        slots: u64,
        mut limit: S,
    ) -> S {
        let space = RaySpace::with(aim.axes::<S>());
        mesh.read_slots(chunk, slots, aim.origin(), self.mask, |facet| {
            if let Some(distance) = space.hit(&facet.corners)
                && distance <= limit
                && distance < self.distance
                && (!facet.one_way || facing::<S>(aim, facet).is_some_and(|(_, front)| front))
            {
                (self.facet.corners, self.facet.id, self.facet.surface) =
                    (facet.corners, facet.id, facet.surface);
                (self.distance, limit) = (distance, limit.min(Found::limit_after(distance)));
            }
        });
        limit
    }
}

/// The normal of the side of a triangle that a ray meets, if it has one, and whether that is its front.
fn facing<S: Scalar>(aim: &SimdRay, facet: &MeshTriangle) -> Option<(Dir<S>, bool)> {
    let normal = S::exact_direction(Triangle::<S>::cross_of(&facet.corners))?;
    let front = aim.axes::<S>().z.dot(normal) < S::Unit::ZERO;
    Some((
        normal.times(core::hint::select_unpredictable(front, S::Unit::ONE, S::Unit::MINUS_ONE)),
        front,
    ))
}
