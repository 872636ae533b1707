//! Checking that a model is what the tests take it to be: every table present, every index and
//! number in range, and every box, layer and plane of the tree around the parts that it stands for.

use super::{
    InfluenceRecord, JointRecord, MAX_INFLUENCES, MAX_RADIUS, MODEL_LIMIT, Model, PartRecord,
    Shapes, SphereRecord, facet,
};
use crate::math::{Bounds, I32, Point, UNIT_ONE, bits};
use crate::shape::Ellipsoid;

/// The farthest from the origin that any bound of a model lies.
const OUTERMOST: i32 = MODEL_LIMIT + MAX_RADIUS;

impl Model<'_> {
    pub(super) fn is_sound(&self) -> bool {
        let (shapes, head) = (&self.shapes, self.shapes.head);
        let is_box = |bounds: Bounds| bounds.meets(&bounds);
        within(head.part_bounds.as_flattened(), OUTERMOST)
            && within(head.sphere_bounds.as_flattened(), OUTERMOST)
            && is_box(shapes.part_bounds())
            && is_box(shapes.sphere_bounds())
            && (0..=MODEL_LIMIT >> 12).contains(&head.rounding.get())
            && ellipsoid_is_sound(&head.outer)
            && ellipsoid_is_sound(&head.inner)
            && (1..=32).contains(&shapes.parts().len())
            && shapes.parts().iter().all(|part| shapes.part_is_sound(part))
            && shapes.tree_is_sound()
            && shapes.spheres_are_sound(shapes.large(), shapes.small().len())
            && shapes.spheres_are_sound(
                shapes.small(),
                shapes.facet_ids().len() + shapes.skinned_triangles().len(),
            )
            && shapes.spheres_are_nested()
            && shapes.surfaces().len() == head.surfaces.count.get() as usize
            && if head.joints.count.get() == 0 {
                self.mesh_is_sound()
            } else {
                shapes.skin_is_sound()
            }
    }

    fn mesh_is_sound(&self) -> bool {
        self.mesh().is_some_and(|mesh| {
            mesh.is_sound()
                && self.shapes.part_bounds().holds(&mesh.bounds())
                && self.shapes.skinned_triangles().is_empty()
                && self.shapes.facet_ids().iter().all(|id| {
                    let is_inside = |&at: &Point| mesh.bounds().meets(&Bounds { min: at, max: at });
                    facet(&mesh, id.get())
                        .is_some_and(|facet| facet.corners.points().iter().all(is_inside))
                })
        })
    }
}

impl Shapes<'_> {
    fn part_is_sound(&self, part: &PartRecord) -> bool {
        let (corners, bound) = (self.corners(part), part.bound.get());
        let (centre, rounding) =
            (Point::load(&part.centre), Point::splat(self.head.rounding.get()));
        let corner_is_sound = |corner: Point| {
            corner.exact_dot(corner) <= i64::from(bound) * i64::from(bound)
                && self.part_bounds().holds(&Bounds::around(centre + corner, rounding))
        };
        let fours: usize = part.layers.iter().map(|&fours| usize::from(fours)).sum();
        let mut found = 0;
        let plane_is_sound = |rows: &[[I32; 4]; 4], lane: usize| {
            let normal = [rows[0][lane], rows[1][lane], rows[2][lane]];
            within(&rows[3], OUTERMOST) && self.is_behind(part, &normal, 1, rows[3][lane].get())
        };
        (4..=64).contains(&part.corners)
            && !corners.is_empty()
            && within(&part.centre, MODEL_LIMIT)
            && (0..=MAX_RADIUS).contains(&bound)
            && corners.iter().all(|four| {
                within(four.0.as_flattened(), 2 * MODEL_LIMIT)
                    && (0..4).all(|lane| corner_is_sound(four.point(lane)))
            })
            && self.layers(part).flatten().all(|four| {
                found += 1;
                (0..4).all(|lane| plane_is_sound(&four.0, lane))
            })
            && found == fours
            && (2..=48).contains(&fours)
    }

    /// Whether a part lies within `offset` of the origin along a unit normal, or along its reverse.
    #[inline(never)]
    fn is_behind(&self, part: &PartRecord, normal: &[I32; 3], sign: i64, offset: i32) -> bool {
        let (way, centre) = (Point::load(normal), Point::load(&part.centre));
        let most = (i64::from(offset) - i64::from(self.head.rounding.get())) << 30;
        is_unit(normal)
            && self.corners(part).iter().all(|four| {
                (0..4).all(|lane| sign * (centre + four.point(lane)).exact_dot(way) <= most)
            })
    }

    /// Each node has one parent, shares out all that comes to it, and drops only what it may.
    fn tree_is_sound(&self) -> bool {
        let (parts, nodes) = (self.parts(), self.nodes());
        let mut seen = 1_u32;
        let set_at =
            |index: usize| nodes.get(index).map(|node| node.parts[0].get() | node.parts[1].get());
        nodes.len() < 32
            && nodes.len() == self.head.nodes.count.get() as usize
            && set_at(0).is_none_or(|all| all == u32::MAX >> (32 - parts.len()))
            && nodes.iter().enumerate().all(|(index, node)| {
                (0..2).all(|side| {
                    let (kept, child) = (node.parts[side].get(), node.children[side].get().into());
                    let is_behind = |part: &PartRecord| {
                        let sign = 2 * side as i64 - 1;
                        self.is_behind(part, &node.normal, sign, node.reach[side].get())
                    };
                    let is_new =
                        child > index && set_at(child) == Some(kept) && seen >> child & 1 == 0;
                    seen |= 1 << (child & 31);
                    (child == 0 || is_new)
                        && is_unit(&node.normal)
                        && within(&node.reach, OUTERMOST)
                        && bits(node.parts[1 - side].get() & !kept)
                            .all(|part| parts.get(part).is_some_and(is_behind))
                })
            })
    }

    /// Between them the spheres list each of `listed` things once, in order.
    #[inline(never)]
    fn spheres_are_sound(&self, spheres: &[SphereRecord], listed: usize) -> bool {
        let mut next = 0;
        (1..=255).contains(&spheres.len())
            && spheres.iter().all(|sphere| {
                let follows = sphere.listed().start == next;
                next = sphere.listed().end;
                follows
                    && self.place_is_sound(&sphere.centre, sphere.bone.get())
                    && (0..=sphere.reach.get()).contains(&sphere.radius.get())
                    && sphere.reach.get() <= MAX_RADIUS
            })
            && next == listed
    }

    /// Small spheres follow their large one's bone. With none, they lie within it and the box.
    fn spheres_are_nested(&self) -> bool {
        self.large().iter().all(|large| {
            self.small().get(large.listed()).unwrap_or_default().iter().all(|small| {
                let (centre, radius) = (Point::load(&small.centre), small.radius.get());
                let aside = centre - Point::load(&large.centre);
                let room = i64::from(large.radius.get() - radius);
                let around = Bounds::around(centre, Point::splat(radius));
                small.bone == large.bone
                    && (small.bone.get() != JointRecord::NONE
                        || (aside.exact_dot(aside) <= room * room.max(0)
                            && self.sphere_bounds().holds(&around)))
            })
        })
    }

    fn place_is_sound(&self, place: &[I32; 3], joint: u16) -> bool {
        if joint == JointRecord::NONE {
            within(place, MODEL_LIMIT)
        } else {
            usize::from(joint) < self.joints().len() && within(place, JointRecord::LIMIT)
        }
    }

    fn skin_is_sound(&self) -> bool {
        let influences = self.influences();
        let is_vertex = |first: usize| {
            let mut sum = 0;
            influences.iter().skip(first).take(MAX_INFLUENCES).any(|share| {
                sum += u32::from(share.weight.get());
                sum == u32::from(InfluenceRecord::WHOLE)
            })
        };
        !self.joints().is_empty()
            && self.facet_ids().is_empty()
            && self.joints().iter().all(|joint| {
                within(joint.rest.as_flattened(), JointRecord::LIMIT)
                    && self.table::<u8>(joint.name).last() == Some(&0)
            })
            && influences.iter().all(|share| self.place_is_sound(&share.place, share.joint.get()))
            && self.skinned_triangles().iter().all(|triangle| {
                (triangle.surface.get() as usize) < self.surfaces().len()
                    && triangle.corners.iter().all(|first| is_vertex(first.get() as usize))
            })
    }
}

fn ellipsoid_is_sound(ellipsoid: &Ellipsoid) -> bool {
    let least = ellipsoid.least.get();
    let is_share = |(radius, share): (&I32, &I32)| {
        (least..=MAX_RADIUS).contains(&radius.get())
            && (1..=UNIT_ONE).contains(&share.get())
            && i64::from(radius.get()) * i64::from(share.get()) >= i64::from(least) << 30
    };
    let [x, y, z] = ellipsoid.axes.each_ref().map(Point::load);
    within(&ellipsoid.centre, MODEL_LIMIT)
        && least >= 0
        && ellipsoid.axes.iter().all(is_unit)
        && [(x, y), (y, z), (z, x)].iter().all(|&(a, b)| a.exact_dot(b).abs() < 1 << 34)
        && ellipsoid.radii.iter().zip(&ellipsoid.shares).all(is_share)
}

#[inline(never)]
fn within(numbers: &[I32], limit: i32) -> bool {
    numbers.iter().all(|number| number.get().unsigned_abs() <= limit as u32)
}

#[inline(never)]
fn is_unit(normal: &[I32; 3]) -> bool {
    let way = Point::load(normal);
    within(normal, UNIT_ONE) && (way.exact_dot(way) - (1 << 60)).abs() < 1 << 34
}
