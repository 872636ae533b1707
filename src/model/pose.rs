//! Skinning: where a pose puts the places that follow a model's joints.

use crate::asset::model::{InfluenceRecord, JointRecord, MAX_INFLUENCES, MODEL_LIMIT, Shapes};
use crate::math::{Arithmetic, I32, METRE, MinMax, Point, Real, Scalar, Vec3};

/// The surface of a piece that is no triangle.
pub(crate) const NO_SURFACE: u16 = u16::MAX;

/// About as many vertices as a leaf of a skin's tree has. It is prime, so that runs of influences
/// of any one length spread over all the slots.
const CACHED_VERTICES: usize = 11;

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

/// The vertices that were skinned last, since neighbouring triangles share most of theirs.
pub(super) struct VertexCache {
    /// A vertex's first influence picks its slot, and is kept there with its place.
    slots: [(u32, Point); CACHED_VERTICES],
}

impl VertexCache {
    /// No model has that many influences.
    pub const EMPTY: Self = Self { slots: [(u32::MAX, Point::ZERO); CACHED_VERTICES] };

    /// The same as [`skin_vertex`], for as long as the model and the pose stay the same.
    pub fn skin<S: Arithmetic>(
        &mut self,
        shapes: &Shapes<'_>,
        pose: &[Bone<S>],
        first: u32,
    ) -> Point {
        let Some((known, place)) = self.slots.get_mut(first as usize % CACHED_VERTICES) else {
            return Point::ZERO;
        };
        if *known != first {
            (*known, *place) = (first, skin_vertex(shapes, pose, first as usize));
        }
        *place
    }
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
        if influence.weight.get() == InfluenceRecord::WHOLE {
            return place;
        }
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
    match posed_bone(pose, joint) {
        Some(bone) => transform(bone, place),
        None => transform(&at_rest::<S>(record), place),
    }
}

/// The transform that [`follow_joint`] applies.
pub(super) fn joint_transform<S: Arithmetic>(
    shapes: &Shapes<'_>,
    pose: &[Bone<S>],
    joint: u16,
) -> Bone<S> {
    match shapes.joints().get(usize::from(joint)) {
        Some(record) => posed_bone(pose, joint).copied().unwrap_or_else(|| at_rest(record)),
        None => {
            let (one, zero) = (S::from_raw(METRE), S::ZERO);
            Bone {
                rows: [[one, zero, zero, zero], [zero, one, zero, zero], [zero, zero, one, zero]],
            }
        }
    }
}

/// A joint's transform, if the pose has one that is in range.
pub(super) fn posed_bone<S: Arithmetic>(pose: &[Bone<S>], joint: u16) -> Option<&Bone<S>> {
    // With no early exit, the numbers can be compared several at a time.
    pose.get(usize::from(joint)).filter(|bone| {
        let numbers = bone.rows.as_flattened().iter();
        numbers.fold(true, |all, number| all & number.is_within(JointRecord::LIMIT))
    })
}

pub(super) fn at_rest<S: Arithmetic>(joint: &JointRecord) -> Bone<S> {
    Bone { rows: joint.rest.map(|row| row.map(|number| S::from_raw(number.get()))) }
}

/// A place under a bone's transform, clamped to the limit of a model.
fn transform<S: Arithmetic>(bone: &Bone<S>, place: Point) -> Point {
    let place = place.metres::<S>();
    Vec3::from(bone.rows).map(|row| narrowed::<S>(transform_row(row, place)).to_raw())
}

/// One coordinate of a transformed place.
pub(super) fn transform_row<S: Arithmetic>([x, y, z, offset]: [S; 4], place: Vec3<S>) -> S::Wide {
    Vec3::new(x, y, z).wide_dot(place) + offset.wide(S::from_raw(METRE))
}

/// A transformed coordinate as a length, clamped to the limit of a model.
pub(super) fn narrowed<S: Arithmetic>(sum: S::Wide) -> S {
    let limit = S::from_raw(MODEL_LIMIT).wide(S::from_raw(METRE));
    S::narrow(MinMax::clamp(sum, -limit, limit))
}
