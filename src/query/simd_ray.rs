//! The closest hit of a ray, in SIMD. It is the hit that any cast would find, but
//! only the nearest triangle has its normal worked out, and nothing is called through a pointer.

use super::cast::Cast;
use super::hit::Found;
use super::view::{Queries, name_triangle};
use crate::asset::mesh::{Chunk, Mesh, MeshTriangle};
use crate::math::simd::SimdRay;
use crate::math::{Dir, Fraction, Number, Point, Scalar};
use crate::shape::{Impact, RaySpace, Triangle, UprightSize};
use crate::{Error, Filter, Hit, Ray, Targets};

impl<S: Scalar> Queries<'_, '_, S> {
    pub(super) fn ray_in_simd(
        &self,
        ray: &Ray<S>,
        filter: &Filter,
    ) -> Result<Option<Hit<S>>, Error> {
        let Ray { from, direction: way, length } = *ray;
        let Some(simd) = &SimdRay::new([from.x, from.y, from.z, way.x, way.y, way.z, length])
        else {
            return self.ray_as_cast(ray, filter, &Found::NONE);
        };
        let (scene, mut limit, mut owner) = (self.scene, length, None);
        let nearest =
            &mut Nearest { mask: filter.mask, distance: S::FARTHEST, triangle: MeshTriangle::NONE };
        let mut levels = scene.levels.each_solid();
        while filter.targets.contains(Targets::LEVELS)
            && let Some((handle, level)) = levels.next()
        {
            let before = nearest.distance;
            limit = nearest.in_mesh(simd, &level.mesh, limit);
            if nearest.distance < before {
                owner = Some((handle, &level.mesh));
            }
        }
        let has_bodies = self.instances.is_some() || self.upright_movers(filter) != 0;
        let mut best = Found::NONE;
        if let Some((handle, mesh)) = owner {
            let Nearest { distance, ref triangle, .. } = *nearest;
            let Some((normal, front)) = facing::<S>(simd, triangle) else {
                // Rounding let it hit a triangle that has no area, which may hide one that has.
                return self.ray_as_cast(ray, filter, &Found::NONE);
            };
            let impact = Impact { distance, normal, inside: false };
            best = Found {
                impact,
                owner: handle,
                piece: triangle.id,
                surface: triangle.surface,
                front,
            };
            if !has_bodies {
                let mut hit = best.as_hit_at(simd.at(distance));
                hit.user = scene.user(handle);
                name_triangle(mesh, &best, &mut hit);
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
        let cast = &mut Cast::new(ray, UprightSize::POINT, Point::ZERO, Cast::ray)?;
        cast.limit = cast.limit.min(Found::limit_after(best.impact.distance));
        Ok(self.closest(cast, filter, *best))
    }
}

/// The nearest triangle that a ray has met.
struct Nearest<S: Scalar> {
    mask: u16,
    distance: S,
    triangle: MeshTriangle,
}

impl<S: Scalar> Nearest<S> {
    /// Looks for a nearer one within `limit`, and gives that anew.
    fn in_mesh(&mut self, simd: &SimdRay, mesh: &Mesh<'_>, limit: S) -> S {
        mesh.slots_along(&simd.slab_test, limit, |chunk, slots, limit| {
            self.among(simd, mesh, chunk, slots, limit)
        })
    }

    /// The same for some slots of a chunk.
    fn among(
        &mut self,
        simd: &SimdRay,
        mesh: &Mesh<'_>,
        chunk: &Chunk<'_>,
        slots: u64,
        mut limit: S,
    ) -> S {
        let space = RaySpace::with(simd.axes::<S>());
        mesh.read_slots(chunk, slots, simd.origin(), self.mask, |triangle| {
            if let Some(distance) = space.hit(&triangle.corners)
                && distance <= limit
                && distance < self.distance
                && (!triangle.one_way
                    || facing::<S>(simd, triangle).is_some_and(|(_, front)| front))
            {
                (self.triangle.corners, self.triangle.id, self.triangle.surface) =
                    (triangle.corners, triangle.id, triangle.surface);
                (self.distance, limit) = (distance, limit.min(Found::limit_after(distance)));
            }
        });
        limit
    }
}

/// The normal of the side of a triangle that a ray meets, if it has one, and whether that is its front.
fn facing<S: Scalar>(simd: &SimdRay, triangle: &MeshTriangle) -> Option<(Dir<S>, bool)> {
    let normal = S::exact_direction(Triangle::<S>::cross_of(&triangle.corners))?;
    let front = simd.axes::<S>().z.dot(normal) < S::Unit::ZERO;
    Some((
        normal.times(core::hint::select_unpredictable(front, S::Unit::ONE, S::Unit::MINUS_ONE)),
        front,
    ))
}
