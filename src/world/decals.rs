//! Putting a decal on something in the world.

use super::World;
use super::definition::{MAX_REACH, MIN_RADIUS, heading, placed, ranged};
use crate::math::{Scalar, Vec3};
use crate::query::{Projector, VertexSink};
use crate::status::require;
use crate::{Decal, DecalVertex, Error};

impl<S: Scalar> World<'_, S> {
    /// Fills `vertices` with a decal's triangles, three vertices each, and gives how many vertices it
    /// has in all. If that is more than `vertices` holds, whole triangles were left out.
    ///
    /// A sphere, capsule or cylinder has no triangles, and takes no mark.
    pub fn decal(&self, decal: &Decal<S>, vertices: &mut [DecalVertex<S>]) -> Result<usize, Error> {
        let room = vertices.as_chunks_mut::<3>().0.as_flattened_mut();
        self.each_decal_vertex(decal, &mut |index, vertex| {
            if let Some(slot) = room.get_mut(index) {
                *slot = *vertex;
            }
        })
    }

    pub(crate) fn each_decal_vertex<'t>(
        &self,
        decal: &Decal<S>,
        take: &'t mut VertexSink<'t, S>,
    ) -> Result<usize, Error> {
        let mut half = [decal.width, decal.height, decal.depth];
        for (index, reach) in half.iter_mut().enumerate() {
            let length = S::from_raw(ranged(*reach, MIN_RADIUS, MAX_REACH)?);
            *reach = if index < 2 { length.half() } else { length };
        }
        let (centre, radius) = (placed(decal.centre)?, Vec3::from(half).length().to_raw() + 2);
        let (axes, front) = ([Vec3::ZERO, Vec3::ZERO, heading(&decal.normal)?], decal.front);
        let projector = &mut Projector { centre, radius, axes, half, front, count: 0, take };
        require(projector.turn(heading(&decal.up)?), Error::OutOfRange)?;
        let (contents, Decal { target, mask, .. }) = (&self.contents, *decal);
        if let Some((_, level)) = contents.level(target) {
            projector.search(&level.mesh, mask);
        } else {
            if contents.mover_slot(target).is_err() {
                contents.instance_slot(target)?;
            }
            if let Some(props) = contents.props {
                props.each_face(
                    contents,
                    (target, mask),
                    (centre, radius),
                    &mut |corners, source| projector.clip(corners, source),
                );
            }
        }
        Ok(projector.count)
    }
}
