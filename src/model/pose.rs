//! Where a pose puts a model's spheres and triangles.

use super::{Form, Placed};
use crate::asset::model::{
    InfluenceRecord, JointRecord, MAX_INFLUENCES, MODEL_LIMIT, SphereRecord, facet,
};
use crate::math::{Arithmetic, I32, Point, Real, Vec3};

/// One transform of a pose: from a joint's own space to the model's.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[repr(C)]
pub struct Bone<S> {
    /// Part `i` of a place becomes `rows[i][0] x + rows[i][1] y + rows[i][2] z + rows[i][3]`.
    pub rows: [[S; 4]; 3],
}

impl<S: Arithmetic> Placed<'_, S> {
    /// A sphere's centre in the model's space, and the radius that the form gives it.
    #[inline]
    pub(super) fn sphere(&self, sphere: &SphereRecord) -> (Point, i32) {
        let radius = if self.form == Form::Triangles { sphere.reach } else { sphere.radius };
        (self.follow(&sphere.centre, sphere.bone.get()), radius.get())
    }

    /// The corners in the model's space, and the surface, of a triangle that a small sphere lists.
    #[inline(never)]
    pub(crate) fn listed_triangle(&self, index: usize) -> Option<([Point; 3], u16)> {
        let shapes = &self.model.shapes;
        if let Some(mesh) = &self.mesh {
            let facet = facet(mesh, shapes.facet_ids().get(index)?.get())?;
            return Some((facet.corners.points(), facet.surface));
        }
        let triangle = shapes.skinned_triangles().get(index)?;
        let [a, b, c] = triangle.corners;
        let corners = [self.vertex(a.get()), self.vertex(b.get()), self.vertex(c.get())];
        Some((corners, triangle.surface.get() as u16))
    }

    #[inline(never)]
    fn vertex(&self, first: u32) -> Point {
        let shares = self.model.shapes.influences().get(first as usize..).unwrap_or_default();
        let (mut sum, mut left) = (Vec3::<S>::ZERO, InfluenceRecord::WHOLE);
        for share in shares.iter().take(MAX_INFLUENCES) {
            let weight = share.weight.get().min(left);
            let place = self.follow(&share.place, share.joint.get()).metres::<S>();
            sum = sum + place.times(S::Unit::from_raw(i32::from(weight) << 15));
            left -= weight;
            if left == 0 {
                break;
            }
        }
        sum.to_point()
    }

    /// Takes a place from a joint's space to the model's.
    #[inline]
    fn follow(&self, place: &[I32; 3], joint: u16) -> Point {
        let place = Point::load(place);
        if joint == JointRecord::NONE { place } else { self.follow_joint(place, joint.into()) }
    }

    #[inline(never)]
    fn follow_joint(&self, place: Point, joint: usize) -> Point {
        let is_usable = |bone: &&Bone<S>| {
            bone.rows
                .as_flattened()
                .iter()
                .all(|part| part.checked_raw(JointRecord::LIMIT).is_some())
        };
        let mut rows = [[S::ZERO; 4]; 3];
        if let Some(bone) = self.pose.get(joint).filter(is_usable) {
            rows = bone.rows;
        } else if let Some(joint) = self.model.shapes.joints().get(joint) {
            for (part, rest) in rows.as_flattened_mut().iter_mut().zip(joint.rest.as_flattened()) {
                *part = S::from_raw(rest.get());
            }
        }
        let (place, limit) = (place.metres::<S>(), S::from_raw(MODEL_LIMIT));
        let mut posed = [0; 3];
        for (part, [x, y, z, shift]) in posed.iter_mut().zip(rows) {
            let turned = S::narrow(Vec3::new(x, y, z).dot(place));
            *part = (turned.within(-limit - shift, limit - shift) + shift).to_raw();
        }
        posed.into()
    }
}
