//! Where a pose puts a model's spheres and triangles.

use super::{Form, Placed};
use crate::asset::model::{
    InfluenceRecord, JointRecord, MAX_INFLUENCES, MODEL_LIMIT, SphereRecord,
};
use crate::math::{Arithmetic, I32, METRE, Number, Point, Real};

/// The surface of a piece that is no triangle.
pub(crate) const NO_SURFACE: u16 = u16::MAX;

/// One transform of a pose: from a joint's own space to the model's.
#[derive(Clone, Copy, Debug, PartialEq, bytemuck::Pod, bytemuck::Zeroable)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[repr(transparent)]
pub struct Bone<S> {
    /// Part `i` of a place becomes `rows[i][0] x + rows[i][1] y + rows[i][2] z + rows[i][3]`.
    pub rows: [[S; 4]; 3],
}

impl<S: Arithmetic> Placed<'_, S> {
    /// A sphere's centre in the model's space.
    pub(crate) fn centre(&self, sphere: &SphereRecord) -> Point {
        self.follow(&sphere.centre, sphere.bone.get())
    }

    /// The radius that the form gives a sphere.
    pub(super) fn radius(&self, sphere: &SphereRecord) -> i32 {
        if self.form == Form::Triangles { sphere.reach.get() } else { sphere.radius.get() }
    }

    /// Gives the corners, in the model's space, of a triangle that a small sphere lists, and the
    /// index of its surface. If there is no such triangle, that is [`NO_SURFACE`].
    pub(crate) fn corners(&self, listed: u32, corners: &mut [Point; 3]) -> u16 {
        let Some(triangle) = self.model.shapes.skinned_triangles().get(listed as usize) else {
            return self.model.facet(listed as usize, corners).unwrap_or(NO_SURFACE);
        };
        for (index, corner) in corners.iter_mut().enumerate() {
            self.vertex(triangle.corners[index].get() as usize, corner);
        }
        triangle.surface.get() as u16
    }

    /// Sums the run of influences that starts at `first`.
    fn vertex(&self, first: usize, sum: &mut Point) {
        let (mut at, mut left) = (first, i32::from(InfluenceRecord::WHOLE));
        *sum = Point::ZERO;
        while left > 0
            && at - first < MAX_INFLUENCES
            && let Some(share) = self.model.shapes.influences().get(at)
        {
            let place = self.follow(&share.place, share.joint.get());
            let weight = i32::from(share.weight.get()).min(left);
            *sum += place.scaled::<S>(S::Unit::from_raw(weight << 15));
            (at, left) = (at + 1, left - weight);
        }
    }

    /// Takes a place from a joint's space to the model's.
    fn follow(&self, place: &[I32; 3], joint: u16) -> Point {
        if !cfg!(jostle_small) && joint == JointRecord::NONE {
            return Point::load(place);
        }
        self.follow_joint(place, joint.into())
    }

    fn follow_joint(&self, place: &[I32; 3], joint: usize) -> Point {
        let Some(record) = self.model.shapes.joints().get(joint) else { return Point::load(place) };
        let (mut bone, mut posed) = (self.pose.get(joint), Point::ZERO);
        if let Some(given) = bone {
            for part in given.rows.as_flattened() {
                if !part.is_within(JointRecord::LIMIT) {
                    bone = None;
                }
            }
        }
        for row in 0..3 {
            let mut sum = S::Wide::ZERO;
            for column in 0..4 {
                let part = match bone {
                    Some(bone) => bone.rows[row][column],
                    None => S::from_raw(record.rest[row][column].get()),
                };
                sum = sum + part.wide(S::from_raw(place.get(column).map_or(METRE, |at| at.get())));
            }
            let limit = S::from_raw(MODEL_LIMIT);
            posed.components_mut()[row] = S::narrow(sum).clamp(-limit, limit).to_raw();
        }
        posed
    }
}
