//! Bounds on a skinned model that hold in any pose, whether or not its animations reach it.

use super::placed::Placed;
use super::pose::{
    Bone, at_rest, follow_joint, joint_transform, narrowed, posed_bone, transform_row,
};
use crate::asset::model::{InfluenceRecord, JointBox, MAX_INFLUENCES, MODEL_LIMIT, SphereRecord};
use crate::math::{Aabb, Arithmetic, MinMax, Number, Point, Real, Vec3};

/// More than blending rounds a vertex and its box by, in stored units: about 1 mm.
const BLEND_ROUNDING: i32 = 4 * MAX_INFLUENCES as i32;
/// A bone that stretches lengths by under one part in 2 to this power counts as rigid.
const RIGID_BITS: u32 = 8;

impl<S: Arithmetic> Placed<'_, S> {
    /// The AABB, in the model's space, around the vertices that a node's boxes hold.
    ///
    /// A vertex is a weighted mean of one point in each posed box. Each joint's least weight goes to
    /// its own box, and the weight that is left may go to any of them.
    pub(super) fn blend_boxes(&self, boxes: &[JointBox]) -> Aabb {
        let limit = Vec3::splat(S::from_raw(MODEL_LIMIT));
        let (mut union_min, mut union_max) = (limit, -limit);
        let (mut min, mut max) = (Vec3::<S>::ZERO, Vec3::<S>::ZERO);
        let mut left = i32::from(InfluenceRecord::WHOLE);
        let share = |weight: i32| S::Unit::from_raw(weight << 15);
        for joint_box in boxes {
            let bone = joint_transform(&self.model.shapes, self.pose, joint_box.joint.get());
            let (low, high) = transform_box(&bone, joint_box);
            (union_min, union_max) = (union_min.zip(low, S::min), union_max.zip(high, S::max));
            let weight = i32::from(joint_box.least_weight.get()).min(left);
            if weight > 0 {
                min += low.times(share(weight));
                max += high.times(share(weight));
                left -= weight;
            }
        }
        if left > 0 {
            min += union_min.times(share(left));
            max += union_max.times(share(left));
        }
        Aabb { min: min.to_point(), max: max.to_point() }.expanded(Point::splat(BLEND_ROUNDING))
    }

    /// The AABB around a skin that has no tree, from every place of every vertex.
    pub(super) fn bound_influences(&self) -> Aabb {
        let shapes = &self.model.shapes;
        let mut places = shapes.influences().iter().map(|influence| {
            follow_joint(shapes, self.pose, &influence.place, influence.joint.get())
        });
        let first = Aabb::cube(&places.next().unwrap_or_default(), 0);
        let bounds = places.fold(first, |bounds, place| bounds.union(Aabb::cube(&place, 0)));
        bounds.expanded(Point::splat(BLEND_ROUNDING))
    }

    /// The radius at which a large sphere holds its small ones, which a bone that is scaled up
    /// spreads apart.
    pub(super) fn posed_radius(&self, large: &SphereRecord) -> i32 {
        let (shapes, radius) = (&self.model.shapes, large.radius.get());
        let joint = large.bone.get();
        let (Some(record), Some(bone)) =
            (shapes.joints().get(usize::from(joint)), posed_bone(self.pose, joint))
        else {
            return radius;
        };
        let ((least, _), (_, most)) = (stretch(&at_rest::<S>(record)), stretch(bone));
        if most < least + (0..RIGID_BITS).fold(least, |part, _| part.half()) {
            return radius + (radius >> RIGID_BITS);
        }
        let centre = self.centre(large);
        let reach = |small: &SphereRecord| {
            let distance = self.centre(small).seen_from::<S>(&centre).length().to_raw();
            distance + (distance >> RIGID_BITS) + 1 + small.radius.get()
        };
        shapes.small().get(large.listed()).unwrap_or_default().iter().map(reach).fold(0, i32::max)
    }
}

/// The least and greatest corner of the AABB around a joint's box, clamped as its vertices are.
fn transform_box<S: Arithmetic>(bone: &Bone<S>, joint_box: &JointBox) -> (Vec3<S>, Vec3<S>) {
    let centre = Point::load(&joint_box.centre).metres::<S>();
    let half = Point::load(&joint_box.half).metres::<S>();
    let rows = Vec3::from(bone.rows);
    let centre = rows.map(|row| transform_row(row, centre));
    let half = rows.map(|[x, y, z, _]| Vec3::new(x.abs(), y.abs(), z.abs()).wide_dot(half));
    ((centre - half).map(narrowed::<S>), (centre + half).map(narrowed::<S>))
}

/// Bounds on the least and the most that a transform multiplies a squared length by, from
/// Gershgorin's theorem. Both are exact for a rotation with a uniform scale.
fn stretch<S: Arithmetic>(bone: &Bone<S>) -> (S::Wide, S::Wide) {
    let Vec3 { x, y, z } = Vec3::from(bone.rows).map(|[x, y, z, _]| Vec3::new(x, y, z));
    let shear = x.wide_dot(y).abs() + y.wide_dot(z).abs() + z.wide_dot(x).abs();
    let (x, y, z) = (x.length_squared(), y.length_squared(), z.length_squared());
    (x.min(y).min(z) - shear, x.max(y).max(z) + shear)
}
