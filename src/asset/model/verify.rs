//! Checking that a model is what the tests take it to be: every table present, every index and
//! number in range, and every box, layer and plane of the tree around the parts that it stands for.

use bytemuck::must_cast_ref;

use super::{
    CutRecord, InfluenceRecord, JointRecord, MAX_INFLUENCES, MAX_RADIUS, MODEL_LIMIT, Model,
    ModelHead, PartRecord, Shapes, SphereRecord, Table,
};
use crate::math::simd::Four;
use crate::math::{I32, Point, U32, UNIT_ONE};
use crate::shape::{Ellipsoid, are_near};

/// The farthest from the origin that any bound of a model lies.
const OUTERMOST: i32 = MODEL_LIMIT + MAX_RADIUS;
/// The head starts with this many tables.
const TABLES: usize = core::mem::offset_of!(ModelHead, rounding) / size_of::<Table>();
/// Its rounding and its two boxes follow them.
const BOX_WORDS: usize = core::mem::offset_of!(ModelHead, outer) / 4 - 2 * TABLES;
/// The most planes in one layer of a part.
const MAX_LAYER_PLANES: usize = 144;

/// Ends a check unless all of these hold.
macro_rules! check {
    ($($holds:expr),+ $(,)?) => {
        if !($($holds)&&+) {
            return false;
        }
    };
}

impl Model<'_> {
    pub(super) fn is_sound(&self) -> bool {
        let (shapes, head) = (&self.shapes, self.shapes.head);
        let (rigid, skinned) = (shapes.facet_ids().len(), shapes.skinned_triangles().len());
        let words: &[I32; size_of::<ModelHead>() / 4] = must_cast_ref(head);
        check!(
            shapes.has(bytemuck::must_cast_slice(words[..2 * TABLES].as_chunks::<2>().0)),
            within(&words[2 * TABLES..][..BOX_WORDS], OUTERMOST),
            is_length(head.rounding, MODEL_LIMIT >> 12),
            ellipsoid_is_sound(&head.outer),
            ellipsoid_is_sound(&head.inner),
            matches!(shapes.parts().len(), 1..=32),
            shapes.cuts().len() < 64,
            shapes.spheres_are_sound(shapes.large(), shapes.small().len()),
            shapes.spheres_are_sound(shapes.small(), rigid + skinned),
            shapes.spheres_are_nested(),
        );
        let mut own = 1;
        for part in shapes.parts() {
            check!(shapes.corners_are_sound(part), shapes.layers_are_sound(part, own));
            own <<= 1;
        }
        for cut in shapes.cuts() {
            check!(shapes.are_behind(cut));
        }
        if shapes.joints().is_empty() {
            skinned == 0 && self.mesh_is_sound(rigid)
        } else {
            rigid == 0 && self.skin_is_sound()
        }
    }

    fn mesh_is_sound(&self, facets: usize) -> bool {
        check!(self.mesh().is_some_and(|mesh| mesh.is_sound(self.blob.version())));
        let mut corners: [Point; 3] = bytemuck::Zeroable::zeroed();
        for listed in 0..facets {
            check!(self.facet(listed, &mut corners).is_some());
            for corner in &corners {
                check!(holds(&self.shapes.head.part_bounds, corner, 0));
            }
        }
        true
    }

    fn skin_is_sound(&self) -> bool {
        let (shapes, mut bone) = (&self.shapes, 0);
        while let Some(joint) = shapes.joints().get(bone) {
            check!(within(joint.rest.as_flattened(), JointRecord::LIMIT));
            check!(self.bone_name(bone).is_some());
            bone += 1;
        }
        for share in shapes.influences() {
            check!(shapes.place_is_sound(&share.place, share.joint.get()));
        }
        for triangle in shapes.skinned_triangles() {
            check!((triangle.surface.get() as usize) < shapes.surfaces().len());
            for first in &triangle.corners {
                check!(shapes.is_vertex(first.get() as usize));
            }
        }
        true
    }
}

impl Shapes<'_> {
    fn has(&self, tables: &[Table]) -> bool {
        for Table { start, end } in tables {
            check!(start.get() <= end.get(), end.get() as usize <= self.words.len());
        }
        true
    }

    fn corners_are_sound(&self, part: &PartRecord) -> bool {
        let (corners, count) = (self.corners(part), part.corner_count.get() as usize);
        check!(
            matches!(count, 4..=64),
            corners.len() == count.div_ceil(4),
            within(&part.centre, MODEL_LIMIT),
            is_length(part.bound, MAX_RADIUS),
        );
        let (mut index, mut corner) = (0, Point::ZERO);
        while self.corner(part, index, &mut corner) {
            check!(
                holds(&self.head.part_bounds, &corner, self.head.rounding.get()),
                are_near(&corner, &Point::load(&part.centre), part.bound.get()),
            );
            index += 1;
        }
        true
    }

    /// Gives a corner in the model's space, unless it is past the last.
    fn corner(&self, part: &PartRecord, index: usize, corner: &mut Point) -> bool {
        let Some(four) = self.corners(part).get(index / 4) else { return false };
        for axis in 0..3 {
            corner.components_mut()[axis] =
                part.centre[axis].get().wrapping_add(four.0[axis][index % 4].get());
        }
        true
    }

    fn layers_are_sound(&self, part: &PartRecord, own: u32) -> bool {
        check!(self.has(&part.layers));
        let mut index = 0;
        for layer in &part.layers {
            index = 0;
            while let Some(Four([x, y, z, offsets])) = self.planes(layer).get(index / 4) {
                let lane = index % 4;
                let (normal, offset) = ([x[lane], y[lane], z[lane]], offsets[lane]);
                check!(
                    index < MAX_LAYER_PLANES,
                    self.are_behind(&CutRecord { normal, offset, parts: U32::new(own) })
                );
                index += 1;
            }
        }
        // The last layer, of its faces, is not empty.
        index != 0
    }

    /// Whether a plane is in range and has those parts behind it. Their corners are known to be sound.
    fn are_behind(&self, cut: &CutRecord) -> bool {
        let (normal, mut set) = (Point::load(&cut.normal), cut.parts.get());
        check!(
            within(&cut.normal, UNIT_ONE),
            matches!((normal.exact_dot(normal) >> 34) as i32 - (1 << 26), -1 | 0),
            cut.offset.get().unsigned_abs() <= OUTERMOST as u32,
        );
        let (most, mut corner) = (cut.offset.get() - self.head.rounding.get(), Point::ZERO);
        for part in self.parts() {
            let mut index = 0;
            while set & 1 != 0 && self.corner(part, index, &mut corner) {
                check!((((corner.exact_dot(normal) - 1) >> 30) as i32) < most);
                index += 1;
            }
            set >>= 1;
        }
        set == 0
    }

    /// Between them the spheres list each of `listed` things once, in order.
    fn spheres_are_sound(&self, spheres: &[SphereRecord], listed: usize) -> bool {
        let mut next = 0;
        for sphere in spheres {
            check!(
                sphere.first.get() == next,
                sphere.end.get() >= next,
                is_length(sphere.reach, MAX_RADIUS),
                is_length(sphere.radius, sphere.reach.get()),
                self.place_is_sound(&sphere.centre, sphere.bone.get()),
            );
            next = sphere.end.get();
        }
        matches!(spheres.len(), 1..=255) && next as usize == listed
    }

    /// Small spheres follow their large one's bone. With none, they lie within it and the box.
    fn spheres_are_nested(&self) -> bool {
        let (mut listing, mut index) = (self.large(), 0);
        for small in self.small() {
            while let [large, rest @ ..] = listing
                && large.end.get() <= index
            {
                listing = rest;
            }
            let [large, ..] = listing else { return false };
            let (centre, radius) = (Point::load(&small.centre), small.radius.get());
            let room = large.radius.get() - radius;
            check!(small.bone == large.bone);
            if small.bone.get() == JointRecord::NONE {
                check!(room >= 0, are_near(&centre, &Point::load(&large.centre), room));
                check!(holds(&self.head.sphere_bounds, &centre, radius));
            }
            index += 1;
        }
        true
    }

    /// Whether the weights from `first` on come to exactly one, soon enough.
    fn is_vertex(&self, first: usize) -> bool {
        let (influences, mut left) = (self.influences(), i32::from(InfluenceRecord::WHOLE));
        for index in first..first.wrapping_add(MAX_INFLUENCES) {
            let Some(share) = influences.get(index) else { break };
            left -= i32::from(share.weight.get());
            if left == 0 {
                return true;
            }
        }
        false
    }

    fn place_is_sound(&self, place: &[I32; 3], joint: u16) -> bool {
        let is_free = joint == JointRecord::NONE;
        (is_free || usize::from(joint) < self.joints().len())
            && within(place, if is_free { MODEL_LIMIT } else { JointRecord::LIMIT })
    }
}

fn ellipsoid_is_sound(ellipsoid: &Ellipsoid) -> bool {
    is_length(ellipsoid.least, MAX_RADIUS)
        && within(&ellipsoid.centre, MODEL_LIMIT)
        && within(ellipsoid.axes.as_flattened(), MAX_RADIUS)
}

/// Whether a sphere is within a box.
fn holds([min, max]: &[[I32; 3]; 2], centre: &Point, radius: i32) -> bool {
    let centre: &[i32; 3] = must_cast_ref(centre);
    for axis in 0..3 {
        check!(min[axis].get() + radius <= centre[axis], centre[axis] <= max[axis].get() - radius);
    }
    true
}

fn within(numbers: &[I32], limit: i32) -> bool {
    for number in numbers {
        check!(number.get().unsigned_abs() <= limit as u32);
    }
    true
}

fn is_length(length: I32, limit: i32) -> bool {
    length.get() as u32 <= limit as u32
}
