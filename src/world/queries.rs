//! Rays, sweeps, overlaps, decals and lines for debugging.

use super::storage::World;
use crate::Error;
use crate::math::{Scalar, Vec3};
use crate::query::{Decal, DecalVertex, Filter, Hit, HitBuffer, Lines, Queries, Ray};
use crate::scene::Shape;

impl<'a, S: Scalar> World<'a, S> {
    pub(crate) fn queries(&self) -> Queries<'_, 'a, S> {
        Queries { scene: &self.scene, instances: self.hooks.queries }
    }

    /// The closest hit of a ray.
    pub fn ray(&self, ray: &Ray<S>, filter: &Filter) -> Result<Option<Hit<S>>, Error> {
        self.queries().ray(ray, filter)
    }

    /// Whether a ray hits anything. It stops at the first hit that it finds, so it is the quickest.
    pub fn ray_any(&self, ray: &Ray<S>, filter: &Filter) -> Result<bool, Error> {
        self.queries().ray_any(ray, filter)
    }

    /// Fills `hits` with the nearest hits of a ray, in order, and gives how many there are in all.
    /// If that is more than `hits` holds, the farthest were left out.
    pub fn ray_all(
        &self,
        ray: &Ray<S>,
        filter: &Filter,
        hits: &mut [Hit<S>],
    ) -> Result<usize, Error> {
        let mut count = 0;
        self.queries().each_ray_hit(ray, filter, &mut |hit| hits.insert(&mut count, hit))?;
        Ok(count)
    }

    /// The first hit of a sphere whose centre follows `ray`.
    ///
    /// A sphere that starts by touching something may leave it or slide along it. One that starts
    /// more than 1 mm inside hits at distance zero, marked as inside.
    pub fn sphere_cast(
        &self,
        ray: &Ray<S>,
        radius: S,
        filter: &Filter,
    ) -> Result<Option<Hit<S>>, Error> {
        self.queries().sphere_cast(ray, radius, filter)
    }

    /// The first hit of a shape whose lowest point follows `ray`. It starts as a sphere cast does.
    pub fn sweep(
        &self,
        shape: Shape<S>,
        ray: &Ray<S>,
        filter: &Filter,
    ) -> Result<Option<Hit<S>>, Error> {
        self.queries().sweep(shape, ray, filter)
    }

    /// Fills `hits` with the deepest place of each level, instance and mover that a shape overlaps,
    /// deepest first, and gives how many there are in all. `position` is its lowest point.
    pub fn overlap(
        &self,
        shape: Shape<S>,
        position: Vec3<S>,
        filter: &Filter,
        hits: &mut [Hit<S>],
    ) -> Result<usize, Error> {
        let mut count = 0;
        self.queries()
            .each_overlap(shape, position, filter, &mut |hit| hits.insert(&mut count, hit))?;
        Ok(count)
    }

    /// The closest point to `position` on anything within `reach` of it, which is up to 128 m.
    /// From inside a solid shape, the distance is negative.
    pub fn closest_point(
        &self,
        position: Vec3<S>,
        reach: S,
        filter: &Filter,
    ) -> Result<Option<Hit<S>>, Error> {
        self.queries().closest_point(position, reach, filter)
    }

    /// The corners of the triangle of a model that a hit names, as it is placed and posed now.
    pub fn hit_triangle(&self, hit: &Hit<S>) -> Option<[Vec3<S>; 3]> {
        self.queries().hit_triangle(hit)
    }

    /// Fills `vertices` with a decal's triangles, three vertices each, and gives how many vertices it
    /// has in all. If that is more than `vertices` holds, whole triangles were left out.
    ///
    /// A sphere, capsule or cylinder has no triangles, and takes no mark.
    pub fn decal(&self, decal: &Decal<S>, vertices: &mut [DecalVertex<S>]) -> Result<usize, Error> {
        let room = vertices.as_chunks_mut::<3>().0.as_flattened_mut();
        self.queries().each_decal_vertex(decal, &mut |index, vertex| {
            if let Some(slot) = room.get_mut(index) {
                *slot = *vertex;
            }
        })
    }

    /// Gives `line` the kind and the two ends of each line of the `wanted` kinds, for all that is
    /// within `reach` of a place along each axis. `reach` is up to 128 m.
    pub fn draw(
        &self,
        wanted: Lines,
        near: Vec3<S>,
        reach: S,
        line: &mut dyn FnMut(Lines, Vec3<S>, Vec3<S>),
    ) -> Result<(), Error> {
        self.queries().draw(wanted, near, reach, line)
    }
}
