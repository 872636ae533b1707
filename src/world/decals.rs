//! Putting a decal on something in the world.

use super::World;
use super::definition::{MAX_REACH, MIN_RADIUS, bounded, placed, ranged};
use crate::math::{Scalar, Vec3, WORLD_LIMIT};
use crate::query::Projector;
use crate::{Decal, DecalVertex, Error};

impl<S: Scalar> World<'_, S> {
    /// Fills `vertices` with a decal's triangles, three vertices each, and gives how many vertices it
    /// has in all. If that is more than `vertices` holds, whole triangles were left out.
    ///
    /// A sphere, capsule or cylinder has no triangles, and takes no mark.
    pub fn decal(&self, decal: &Decal<S>, vertices: &mut [DecalVertex<S>]) -> Result<usize, Error> {
        let mut room = vertices.as_chunks_mut().0.iter_mut();
        self.each_decal_triangle(decal, &mut |triangle| {
            room.next().into_iter().for_each(|slot| *slot = *triangle)
        })
    }

    pub(crate) fn each_decal_triangle(
        &self,
        decal: &Decal<S>,
        take: &mut dyn FnMut(&[DecalVertex<S>; 3]),
    ) -> Result<usize, Error> {
        let size = |length| ranged(length, MIN_RADIUS, MAX_REACH).map(S::from_raw);
        let half =
            Vec3::new(size(decal.width)?.half(), size(decal.height)?.half(), size(decal.depth)?);
        bounded(decal.normal, WORLD_LIMIT)?;
        bounded(decal.up, WORLD_LIMIT)?;
        let (projector, mut count) =
            (Projector::new(decal, placed(decal.centre)?, half).ok_or(Error::OutOfRange)?, 0);
        let mut clip = |corners: &_, source| {
            projector.clip(corners, source, &mut |triangle| {
                count += 3;
                take(triangle);
            });
        };
        let contents = &self.contents;
        if let Some((_, level)) = contents.level(decal.target) {
            projector.search(&level.mesh, decal.mask, &mut clip);
        } else {
            contents.mover_slot(decal.target).or_else(|_| contents.instance_slot(decal.target))?;
            if let Some(props) = contents.props {
                props.each_face(
                    contents,
                    (decal.target, decal.mask),
                    (projector.centre, projector.radius()),
                    &mut clip,
                );
            }
        }
        Ok(count)
    }
}
