//! A mark on a surface: the triangles under a box, clipped to it, with texture coordinates.

use super::hit::Hit;
use crate::Handle;
use crate::asset::mesh::{MAX_EDGE, Mesh, MeshTriangle};
use crate::math::{
    Aabb, Corners, Dir, Fraction, METRE, Number, Point, Real, Scalar, Vec3, thousandths,
};
use crate::shape::{Polygon, Triangle};

/// A decal wraps onto faces within 80 degrees of facing it.
const LEAST_FACING: i32 = thousandths(174);
/// No triangle is longer along an axis than the diagonal of the largest box's face.
const LONGEST_SIDE: i32 = 3 * MAX_EDGE;

/// A mark to project onto one level, instance or mover.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
#[repr(C)]
pub struct Decal<S> {
    /// What it is put on: a level, or anything whose body or hit model is a model or a box.
    pub target: Handle,
    /// Its middle.
    pub centre: Vec3<S>,
    /// Points out of the surface. It is projected the other way.
    pub normal: Vec3<S>,
    /// Roughly where the top of its texture is (+Y). If that is along the normal, -Z or +Y is taken.
    pub up: Vec3<S>,
    /// From 1 mm to 128 m.
    pub width: S,
    /// From 1 mm to 128 m.
    pub height: S,
    /// How far it reaches in front of its middle, and behind, from 1 mm to 128 m (half its size).
    pub depth: S,
    /// Whether it goes on the fronts of triangles, or on their backs.
    pub front: bool,
    /// The layers of the surfaces that take it (all).
    pub mask: u16,
    /// Whether it first goes to the nearest of a model's triangles, and turns to face that. It does for a hit
    /// on a sphere or a convex part, since those lie around the skin and not on it.
    pub onto_skin: bool,
}

impl<S: Scalar> Decal<S> {
    /// A square mark where a hit is, on the side that was hit.
    pub fn at(hit: &Hit<S>, size: S) -> Self {
        Self {
            target: hit.handle,
            centre: hit.point,
            normal: hit.normal,
            up: Vec3::upward(S::from_raw(METRE)),
            width: size,
            height: size,
            depth: size.half(),
            front: hit.front,
            mask: u16::MAX,
            onto_skin: hit.triangle == Hit::<S>::NONE
                && (hit.small_sphere, hit.part) != (Hit::<S>::NONE, Hit::<S>::NONE),
        }
    }
}

/// A corner of one of a decal's triangles. Each three run anticlockwise, seen from the decal's front.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
#[repr(C)]
pub struct DecalVertex<S> {
    /// Where it is, on the surface itself.
    pub position: Vec3<S>,
    /// Its texture coordinates, from 0 to 1: to the right, and upward.
    pub uv: [S; 2],
    /// The index of the source triangle that it lies on, or [`Hit::NONE`] on a box.
    pub triangle: u32,
    /// The weight of each of that triangle's corners, so that the game can skin it. For a triangle
    /// over 1,024 m long they are those of the piece that the baker cut from it.
    pub weights: [S; 3],
}

/// Takes a triangle, as offsets from a place, and its index in its source.
pub type FaceVisitor<'f> = dyn FnMut(&Corners<i32>, u32) + 'f;

/// Takes each of a decal's vertices, and its index.
pub type VertexSink<'f, S> = dyn FnMut(usize, &DecalVertex<S>) + 'f;

/// A decal's box, which clips triangles.
pub struct Projector<'t, S: Scalar> {
    /// The box's middle.
    pub centre: Point,
    /// The radius of the sphere around it.
    pub radius: i32,
    /// Its right, up and out.
    pub axes: [Dir<S>; 3],
    /// How far it reaches along each.
    pub half: [S; 3],
    /// Whether it takes the fronts of triangles.
    pub front: bool,
    /// How many vertices `take` has been given.
    pub count: usize,
    /// Where they go.
    pub take: &'t mut VertexSink<'t, S>,
}

/// A decal's right, up and out, from its out and a rough up, unless its out is no direction.
pub fn axes_of<S: Scalar>(out: Dir<S>, up: Dir<S>) -> Option<[Dir<S>; 3]> {
    let back = Vec3::new(S::Unit::ZERO, S::Unit::ZERO, S::Unit::MINUS_ONE);
    for up in [up, back, Vec3::UP] {
        let (right, sine) = up.cross(out).normalize();
        if sine > Real::from_raw(thousandths(10)) {
            return Some([right, out.cross(right), out]);
        }
    }
    None
}

impl<S: Scalar> Projector<'_, S> {
    /// Clips the triangles of a mesh whose small spheres meet its own.
    pub fn search(&mut self, mesh: &Mesh<'_>, mask: u16) {
        mesh.chunks_near(&Aabb::around(self.centre, Point::splat(self.radius)), move |chunk| {
            let (corner, mut triangle) = (chunk.seen_from(self.centre), MeshTriangle::default());
            for group in 0..chunk.group_count().min(8) {
                if self.meets(&chunk.small_sphere(group)) {
                    for slot in group * 8..group * 8 + 8 {
                        if mesh.read(chunk, slot, &corner, mask, &mut triangle) {
                            self.clip(&triangle.corners, mesh.source(triangle.id));
                        }
                    }
                }
            }
        });
    }

    fn meets(&self, (centre, radius): &(Point, i32)) -> bool {
        // Halved, so that no place in a damaged blob can overflow.
        let both = i64::from((radius >> 1) + (self.radius >> 1) + 4);
        let mut spare = both * both;
        for axis in 0..3 {
            let offset =
                i64::from((centre.components()[axis] >> 1) - (self.centre.components()[axis] >> 1));
            spare -= offset * offset;
        }
        spare >= 0
    }

    /// Gives `take` the triangles that are left of one, which is given as offsets from the centre.
    pub fn clip(&mut self, corners: &Corners<i32>, triangle: u32) {
        let facing = Triangle::<S>::normal_of(corners).dot(self.axes[2]).to_raw();
        if (if self.front { facing } else { -facing }) < LEAST_FACING
            || !corners.point(0).is_within(LONGEST_SIDE + self.radius)
        {
            return;
        }
        let whole = &corners.metres().turned(bytemuck::must_cast_ref(&self.axes));
        let mut polygon = Polygon::new();
        polygon.add_all(whole);
        for axis in 0..3 {
            polygon.clip_to_slab(axis, self.half[axis]);
        }
        let [first, rest @ ..] = &polygon.corners[..] else { return };
        for pair in rest.array_windows::<2>() {
            let [second, third] =
                if self.front { [&pair[0], &pair[1]] } else { [&pair[1], &pair[0]] };
            for corner in [first, second, third] {
                self.emit(corner, whole, triangle);
            }
        }
    }

    /// Gives `take` a corner of what is left of the triangle `whole`. Both are along the box's axes.
    fn emit(&mut self, corner: &Vec3<S>, whole: &Corners<S>, triangle: u32) {
        let (mut weights, mut offset) = (Vec3::ZERO, Vec3::<S>::ZERO);
        whole.seen_from(*corner).weigh(true, &mut weights);
        let mut vertex = DecalVertex { triangle, ..DecalVertex::default() };
        for axis in 0..3 {
            let (part, half) = (corner.components()[axis], self.half[axis]);
            offset = offset.plus(self.axes[axis], part);
            vertex.weights[axis] = S::from_unit(weights.components()[axis]);
            if let Some(share) = vertex.uv.get_mut(axis) {
                *share = S::from_unit((part + half).fraction_of(half + half));
            }
        }
        vertex.position = (self.centre + offset.to_point()).metres();
        (self.take)(self.count, &vertex);
        self.count += 1;
    }
}
