//! Checking that a model is what the tests take it to be: every table present, every index and
//! number in range, and every box, layer and plane of the tree around the parts that it stands for.

use super::records::{
    InfluenceRecord, JointRecord, MAX_INFLUENCES, MAX_RADIUS, MODEL_LIMIT, ModelHead, PartRecord,
    SkinnedTriangle, SphereRecord, Table,
};
use super::shapes::Shapes;
use super::skin_tree::{JointBox, SkinTree};
use crate::asset::mesh::Mesh;
use crate::math::simd::{Four, FourPlanes};
use crate::math::{Aabb, I32, Point, U32, UNIT_ONE, bits};
use crate::shape::{Ellipsoid, are_near};

/// The farthest from the origin that any bound of a model lies.
const OUTERMOST: i32 = MODEL_LIMIT + MAX_RADIUS;
/// The most planes in one layer of a part.
const MAX_LAYER_PLANES: usize = 144;

/// Whether a model section, and the mesh if it has one, are sound for that version of the format.
///
/// Each check relies on those before it to keep its arithmetic in range.
pub(super) fn is_sound(shapes: &Shapes<'_>, mesh: Option<Mesh<'_>>, version: u32) -> bool {
    let (rigid, skinned) = (shapes.triangle_ids().len(), shapes.skinned_triangles().len());
    shapes.head_is_sound()
        && shapes.spheres_are_sound(shapes.large(), shapes.small().len())
        && shapes.spheres_are_sound(shapes.small(), rigid + skinned)
        && shapes.spheres_are_nested()
        && shapes.parts().iter().all(|part| shapes.part_is_sound(part))
        && shapes.cuts_are_sound()
        && if shapes.joints().is_empty() {
            skinned == 0 && mesh.is_some_and(|mesh| mesh.is_sound(version) && shapes.holds(&mesh))
        } else {
            rigid == 0 && shapes.skin_is_sound()
        }
}

/// Whether the tree over a skin has its tables in order and every index and number in range, and
/// lists as many triangles as the model has.
pub(super) fn skin_tree_is_sound(shapes: &Shapes<'_>, tree: &SkinTree<'_>) -> bool {
    let box_is_sound = |it: &JointBox| {
        shapes.place_is_sound(&it.centre, it.joint.get())
            && it.half.iter().all(|&half| is_length(half, 2 * JointRecord::LIMIT))
    };
    let boxes_are_sound = |table: &Table| {
        let boxes = tree.boxes(table);
        !boxes.is_empty() && boxes.iter().all(box_is_sound)
    };
    let (nodes, triangles) = (tree.nodes(), shapes.skinned_triangles().len());
    let (mut end, mut listed) = (tree.head.boxes.end, 0);
    for (index, node) in nodes.iter().enumerate() {
        // Tables that follow one another share no words, which keeps the time linear.
        let is_sound = node.boxes.start == end
            && node.triangles.start == node.boxes.end
            && node.triangles.start.get() <= node.triangles.end.get()
            && (index + 1..=nodes.len()).contains(&(node.skip.get() as usize))
            && boxes_are_sound(&node.boxes)
            && tree.triangles(node).iter().all(|it| (it.get() as usize) < triangles);
        if !is_sound {
            return false;
        }
        (end, listed) = (node.triangles.end, listed + tree.triangles(node).len());
    }
    boxes_are_sound(&tree.head.boxes) && tree.head.nodes.start == end && listed == triangles
}

impl Shapes<'_> {
    fn head_is_sound(&self) -> bool {
        let head = self.head;
        tables(head).iter().all(|table| self.has(table))
            && are_within(head.part_bounds.as_flattened(), OUTERMOST)
            && are_within(head.sphere_bounds.as_flattened(), OUTERMOST)
            && is_length(head.rounding, MODEL_LIMIT >> 12)
            && ellipsoid_is_sound(&head.outer)
            && ellipsoid_is_sound(&head.inner)
            && (1..=32).contains(&self.parts().len())
            && self.cuts().len() < 64
    }

    /// Between them the spheres list each of `listed` things once, in order.
    fn spheres_are_sound(&self, spheres: &[SphereRecord], listed: usize) -> bool {
        let end = spheres.iter().try_fold(0, |first, sphere| {
            let is_sound = sphere.first.get() == first
                && sphere.end.get() >= first
                && is_length(sphere.reach, MAX_RADIUS)
                && is_length(sphere.radius, sphere.reach.get())
                && self.place_is_sound(&sphere.centre, sphere.bone.get());
            is_sound.then_some(sphere.end.get())
        });
        (1..=255).contains(&spheres.len()) && end.is_some_and(|end| end as usize == listed)
    }

    /// Small spheres follow their large one's bone. With none, they lie within it and the box.
    fn spheres_are_nested(&self) -> bool {
        let is_nested = |small: &SphereRecord, large: &SphereRecord| {
            let (centre, radius) = (Point::load(&small.centre), small.radius.get());
            let room = large.radius.get() - radius;
            small.bone == large.bone
                && (small.bone.get() != JointRecord::NONE
                    || (room >= 0
                        && are_near(&centre, &Point::load(&large.centre), room)
                        && box_holds(&self.head.sphere_bounds, centre, radius)))
        };
        self.large().iter().all(|large| {
            let listed = self.small().get(large.listed());
            listed.is_some_and(|listed| listed.iter().all(|small| is_nested(small, large)))
        })
    }

    fn part_is_sound(&self, part: &PartRecord) -> bool {
        let count = part.corner_count.get() as usize;
        let corner_is_sound = |corner: Point| {
            box_holds(&self.head.part_bounds, corner, self.head.rounding.get())
                && are_near(&corner, &Point::load(&part.centre), part.bound.get())
        };
        let layer_is_sound = |layer: &Table| {
            let planes = self.planes(layer);
            self.has(layer)
                && 4 * planes.len() <= MAX_LAYER_PLANES
                && planes.iter().all(|four| self.is_behind_four(part, four))
        };
        let [.., faces] = &part.layers;
        (4..=64).contains(&count)
            && self.corners(part).len() == count.div_ceil(4)
            && are_within(&part.centre, MODEL_LIMIT)
            && is_length(part.bound, MAX_RADIUS)
            && self.all_corners(part, corner_is_sound)
            && part.layers.iter().all(layer_is_sound)
            && !self.planes(faces).is_empty()
    }

    /// Whether each corner of a part, in the model's space, passes a test.
    fn all_corners(&self, part: &PartRecord, passes: impl Fn(Point) -> bool) -> bool {
        let centre = Point::load(&part.centre);
        self.corners(part)
            .iter()
            .all(|four| (0..4).all(|lane| passes(centre.zip(four.point(lane), i32::wrapping_add))))
    }

    fn is_behind_four(&self, part: &PartRecord, Four([x, y, z, offsets]): &FourPlanes) -> bool {
        (0..4).all(|lane| {
            let (normal, offset) = ([x[lane % 4], y[lane % 4], z[lane % 4]], offsets[lane % 4]);
            plane_is_sound(&normal, offset) && self.is_behind(part, &normal, offset)
        })
    }

    /// Each plane of the tree has behind it all of the parts that it leaves out.
    fn cuts_are_sound(&self) -> bool {
        self.cuts().iter().all(|cut| {
            let is_behind = |part| self.is_behind(part, &cut.normal, cut.offset);
            plane_is_sound(&cut.normal, cut.offset)
                && bits(cut.parts.get()).all(|index| self.parts().get(index).is_some_and(is_behind))
        })
    }

    /// Whether a part, with its convex radius, is behind a plane.
    fn is_behind(&self, part: &PartRecord, normal: &[I32; 3], offset: I32) -> bool {
        let (normal, most) = (Point::load(normal), offset.get() - self.head.rounding.get());
        self.all_corners(part, |corner| corner.exact_dot(normal) <= i64::from(most) << 30)
    }

    /// Whether each triangle that the small spheres list is in the mesh, and within the parts' box.
    fn holds(&self, mesh: &Mesh<'_>) -> bool {
        let is_held = |corner: &Point| box_holds(&self.head.part_bounds, *corner, 0);
        let corners = |id: &U32| Some(mesh.triangle(id.get())?.corners.points());
        self.triangle_ids().iter().all(|id| corners(id).is_some_and(|all| all.iter().all(is_held)))
    }

    fn skin_is_sound(&self) -> bool {
        let joint_is_sound = |joint: &JointRecord| {
            are_within(joint.rest.as_flattened(), JointRecord::LIMIT)
                && self.joint_name(joint).is_some()
        };
        let triangle_is_sound = |triangle: &SkinnedTriangle| {
            (triangle.surface.get() as usize) < self.surfaces().len()
                && triangle.corners.iter().all(|first| self.is_vertex(first.get() as usize))
        };
        self.joints().iter().all(joint_is_sound)
            && self.influences().iter().all(|it| self.place_is_sound(&it.place, it.joint.get()))
            && self.skinned_triangles().iter().all(triangle_is_sound)
    }

    /// Whether the weights from `first` on come to exactly one, soon enough.
    fn is_vertex(&self, first: usize) -> bool {
        let mut sum = 0;
        self.influences().iter().skip(first).take(MAX_INFLUENCES).any(|influence| {
            sum += u32::from(influence.weight.get());
            sum == u32::from(InfluenceRecord::WHOLE)
        })
    }

    fn place_is_sound(&self, place: &[I32; 3], joint: u16) -> bool {
        if joint == JointRecord::NONE {
            are_within(place, MODEL_LIMIT)
        } else {
            usize::from(joint) < self.joints().len() && are_within(place, JointRecord::LIMIT)
        }
    }
}

fn tables(head: &ModelHead) -> [&Table; 9] {
    [
        &head.parts,
        &head.cuts,
        &head.large,
        &head.small,
        &head.triangle_ids,
        &head.skinned_triangles,
        &head.influences,
        &head.joints,
        &head.surfaces,
    ]
}

fn ellipsoid_is_sound(ellipsoid: &Ellipsoid) -> bool {
    is_length(ellipsoid.least, MAX_RADIUS)
        && are_within(&ellipsoid.centre, MODEL_LIMIT)
        && are_within(ellipsoid.axes.as_flattened(), MAX_RADIUS)
}

/// Whether a plane's normal has length one, to about 26 bits, and its offset is in range.
fn plane_is_sound(normal: &[I32; 3], offset: I32) -> bool {
    const ONE_SQUARED: i64 = 1 << 60;
    const TOLERANCE: i64 = 1 << 34;
    let vector = Point::load(normal);
    are_within(normal, UNIT_ONE)
        && (-TOLERANCE..TOLERANCE).contains(&(vector.exact_dot(vector) - ONE_SQUARED))
        && are_within(&[offset], OUTERMOST)
}

/// Whether a sphere is within a stored box.
fn box_holds([min, max]: &[[I32; 3]; 2], centre: Point, radius: i32) -> bool {
    let bounds = Aabb { min: Point::load(min), max: Point::load(max) };
    bounds.expanded(Point::splat(-radius)).contains_point(centre)
}

fn are_within(numbers: &[I32], limit: i32) -> bool {
    numbers.iter().all(|number| (-limit..=limit).contains(&number.get()))
}

fn is_length(length: I32, limit: i32) -> bool {
    (0..=limit).contains(&length.get())
}
