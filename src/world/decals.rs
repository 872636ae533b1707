//! Putting a decal on something in the world.

use super::World;
use super::definition::{MAX_REACH, MIN_RADIUS, ranged, take_bounded, take_heading};
use crate::math::{Point, Scalar, Vec3, WORLD_LIMIT};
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
        let projector = &mut Projector {
            centre: Point::ZERO,
            radius: 0,
            axes: [Vec3::ZERO, Vec3::ZERO, Vec3::ZERO],
            half: [decal.width, decal.height, decal.depth],
            front: decal.front,
            count: 0,
            take,
        };
        for axis in 0..3 {
            let length = ranged(projector.half[axis], MIN_RADIUS, MAX_REACH)?;
            projector.half[axis] = S::from_raw(if axis < 2 { length >> 1 } else { length });
        }
        projector.radius =
            bytemuck::must_cast_ref::<_, Vec3<S>>(&projector.half).length().to_raw() + 2;
        take_bounded(&decal.centre, WORLD_LIMIT, &mut projector.centre)?;
        take_heading(&decal.up, &mut projector.axes[1])?;
        take_heading(&decal.normal, &mut projector.axes[2])?;
        require(projector.turn(), Error::OutOfRange)?;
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
                    (projector.centre, projector.radius),
                    &mut |corners, source| projector.clip(corners, source),
                );
            }
        }
        Ok(projector.count)
    }
}
