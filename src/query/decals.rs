//! Putting a decal on something in a scene.

use super::decal::{Decal, Projector, VertexSink, axes_of};
use super::view::Queries;
use crate::Error;
use crate::math::{Scalar, Vec3};
use crate::model::Ball;
use crate::scene::checks::{
    MAX_REACH, MIN_RADIUS, checked_direction, checked_number, checked_place,
};
use crate::status::require;

impl<S: Scalar> Queries<'_, '_, S> {
    /// Gives `take` each vertex of a decal's triangles, and counts them.
    pub fn each_decal_vertex<'t>(
        &self,
        decal: &Decal<S>,
        take: &'t mut VertexSink<'t, S>,
    ) -> Result<usize, Error> {
        let length = |length: S| checked_number(length, MIN_RADIUS, MAX_REACH);
        let half =
            Vec3::new(length(decal.width)? / 2, length(decal.height)? / 2, length(decal.depth)?)
                .metres::<S>();
        let (mut centre, mut normal) =
            (checked_place(decal.centre)?, checked_direction(decal.normal)?);
        let Decal { target, mask, mut front, .. } = *decal;
        if let Some(instances) = self.instances.filter(|_| decal.onto_skin)
            && let Some(skin) = instances.nearest_on_skin(self.scene, target, mask, centre)
        {
            ((centre, normal), front) = (skin, true);
        }
        let ball = Ball { centre, radius: half.length().to_raw() + 2 };
        let axes = axes_of::<S>(normal, checked_direction(decal.up)?).ok_or(Error::OutOfRange)?;
        let mut projector = Projector {
            centre,
            radius: ball.radius,
            axes,
            half: half.to_array(),
            front,
            count: 0,
            take,
        };

        let scene = self.scene;
        if let Some((_, level)) = scene.levels.get(target) {
            projector.search(&level.mesh, mask);
            return Ok(projector.count);
        }
        require(scene.instance_slot(target) != Err(Error::StaleHandle), Error::StaleHandle)?;
        if let Some(instances) = self.instances {
            instances.each_face(scene, target, mask, &ball, &mut |corners, source| {
                projector.clip(corners, source)
            });
        }
        Ok(projector.count)
    }
}
