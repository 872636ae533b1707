//! A scene as queries see it, and the names of what they find.

use super::cast::Cast;
use super::decal::FaceVisitor;
use super::hit::{Filter, Found, Hit, Sink};
use crate::Handle;
use crate::asset::mesh::Mesh;
use crate::math::{Aabb, Dir, Point, Scalar};
use crate::model::Ball;
use crate::scene::Scene;
use crate::shape::{Convex, UprightSize};

pub struct Queries<'q, 'a, S: Scalar> {
    pub scene: &'q Scene<'a, S>,
    /// Set with the first instance, so that a game that has none links none of their code.
    pub instances: Option<&'static dyn InstanceQueries<S>>,
}

/// An upright that is looking for what lies nearer to it than `within`.
pub struct Probe {
    pub centre: Point,
    pub size: UprightSize,
    pub within: i32,
}

impl Probe {
    pub fn aabb(&self) -> Aabb {
        Aabb::around(self.centre, self.size.extent() + Point::splat(self.within))
    }
}

/// What queries need of instances, and of the boxes and models on movers.
pub trait InstanceQueries<S: Scalar>: Sync {
    /// Gives `sink` those that a cast meets.
    fn cast(
        &self,
        scene: &Scene<'_, S>,
        cast: &mut Cast<S>,
        filter: &Filter,
        sink: &mut Sink<'_, S>,
    );

    /// Gives `take` the nearest place of each that a probe finds.
    fn each_near(
        &self,
        scene: &Scene<'_, S>,
        probe: &Probe,
        filter: &Filter,
        take: &mut dyn FnMut(&Found<S>),
    );

    /// Completes a hit on one.
    fn describe(&self, scene: &Scene<'_, S>, found: &Found<S>, hit: &mut Hit<S>);

    /// The point of a model's triangles that is nearest to a place, whatever the model's form, and the normal
    /// of the front there.
    fn nearest_on_skin(
        &self,
        scene: &Scene<'_, S>,
        target: Handle,
        mask: u16,
        from: Point,
    ) -> Option<(Point, Dir<S>)>;

    /// Visits the triangles of one that are near a ball, as offsets from the ball's centre.
    fn each_face(
        &self,
        scene: &Scene<'_, S>,
        target: Handle,
        mask: u16,
        ball: &Ball,
        visit: &mut FaceVisitor<'_>,
    );

    /// Visits the convex pieces that are near an AABB, each about a place.
    fn each_piece(
        &self,
        scene: &Scene<'_, S>,
        aabb: &Aabb,
        visit: &mut dyn FnMut(&Convex<'_, S>, Point),
    );
}

impl<S: Scalar> Queries<'_, '_, S> {
    /// Looks up the names of what was found `gap` away from an upright.
    pub(super) fn describe(
        &self,
        found: &Found<S>,
        centre: Point,
        size: UprightSize,
        gap: S,
    ) -> Hit<S> {
        let scene = self.scene;
        let mut hit = Hit { user: scene.user(found.owner), ..found.as_hit(&centre, size, gap) };
        if let Some((_, level)) = scene.levels.get(found.owner) {
            name_triangle(&level.mesh, found, &mut hit);
            return hit;
        }
        if let Ok(slot) = scene.mover_slot(found.owner) {
            hit.layers = scene.mover(slot).settings.layer;
        }
        if let Some(instances) = self.instances {
            instances.describe(scene, found, &mut hit);
        }
        hit
    }
}

/// Fills in what a mesh says of the triangle that was found.
pub fn name_triangle<S: Scalar>(mesh: &Mesh<'_>, found: &Found<S>, hit: &mut Hit<S>) {
    let surface = mesh.surface(found.surface);
    (hit.material, hit.layers) = (surface.material.get(), surface.layers.get());
    hit.triangle = mesh.source(found.piece);
    hit.object = mesh.object(hit.triangle);
}
