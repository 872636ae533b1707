//! Skinning: where a pose puts the places that follow a model's joints.

use crate::asset::model::{InfluenceRecord, JointRecord, MAX_INFLUENCES, MODEL_LIMIT, Shapes};
use crate::math::{Arithmetic, I32, METRE, Point, Real, Scalar, Vec3};

/// The surface of a piece that is no triangle.
pub(crate) const NO_SURFACE: u16 = u16::MAX;

/// One transform of a pose: from a joint's own space to the model's.
#[derive(Clone, Copy, Debug, PartialEq, bytemuck::Pod, bytemuck::Zeroable)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[repr(transparent)]
pub struct Bone<S> {
    /// Component `i` of a place becomes `rows[i][0] x + rows[i][1] y + rows[i][2] z + rows[i][3]`.
    pub rows: [[S; 4]; 3],
}

impl<S: Scalar> Bone<S> {
    /// All zeros, to fill memory with.
    pub(crate) const ZERO: Self = Self { rows: [[S::ZERO; 4]; 3] };
}

/// Where a pose puts the vertex whose run of influences starts at `first`.
pub(super) fn skin_vertex<S: Arithmetic>(
    shapes: &Shapes<'_>,
    pose: &[Bone<S>],
    first: usize,
) -> Point {
    let (mut sum, mut left) = (Point::ZERO, i32::from(InfluenceRecord::WHOLE));
    for influence in shapes.influences().iter().skip(first).take(MAX_INFLUENCES) {
        let place = follow_joint(shapes, pose, &influence.place, influence.joint.get());
        let weight = i32::from(influence.weight.get()).min(left);
        sum += place.scaled::<S>(S::Unit::from_raw(weight << 15));
        left -= weight;
        if left == 0 {
            break;
        }
    }
    sum
}

/// Takes a place from a joint's space to the model's. With no joint, it is there already.
pub(super) fn follow_joint<S: Arithmetic>(
    shapes: &Shapes<'_>,
    pose: &[Bone<S>],
    place: &[I32; 3],
    joint: u16,
) -> Point {
    let place = Point::load(place);
    if joint == JointRecord::NONE {
        return place;
    }
    let Some(record) = shapes.joints().get(usize::from(joint)) else { return place };
    match pose.get(usize::from(joint)) {
        Some(bone) if is_in_range(bone) => transform(bone, place),
        _ => transform(&at_rest::<S>(record), place),
    }
}

fn is_in_range<S: Arithmetic>(bone: &Bone<S>) -> bool {
    bone.rows.as_flattened().iter().all(|number| number.is_within(JointRecord::LIMIT))
}

fn at_rest<S: Arithmetic>(joint: &JointRecord) -> Bone<S> {
    Bone { rows: joint.rest.map(|row| row.map(|number| S::from_raw(number.get()))) }
}

/// A place under a bone's transform, clamped to the limit of a model.
fn transform<S: Arithmetic>(bone: &Bone<S>, place: Point) -> Point {
    let (place, limit) = (place.metres::<S>(), S::from_raw(MODEL_LIMIT));
    Vec3::from(bone.rows).map(|[x, y, z, offset]| {
        let sum = Vec3::new(x, y, z).wide_dot(place) + offset.wide(S::from_raw(METRE));
        S::narrow(sum).clamp(-limit, limit).to_raw()
    })
}
