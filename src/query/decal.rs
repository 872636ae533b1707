//! A mark on a surface: the triangles under a box, clipped to it, with texture coordinates.

use super::Hit;
use crate::Handle;
use crate::asset::mesh::{MAX_EDGE, Mesh};
use crate::math::{
    Bounds, Corners, Dir, Fraction, Number, Point, Real, Rotation, Scalar, Trio, Vec3, thousandths,
};
use crate::shape::{Polygon, Triangle};

/// A decal wraps onto faces within 80 degrees of facing it.
const LEAST_FACING: i32 = thousandths(174);

/// A mark to project onto one level, instance or mover.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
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
}

impl<S: Scalar> Decal<S> {
    /// A square mark where a hit is, on the side that was hit.
    pub fn at(hit: &Hit<S>, size: S) -> Self {
        Self {
            target: hit.handle,
            centre: hit.point,
            normal: hit.normal,
            up: Dir::<S>::UP.map(S::from_unit),
            width: size,
            height: size,
            depth: size.half(),
            front: hit.front,
            mask: u16::MAX,
        }
    }
}

/// A corner of one of a decal's triangles. Each three run anticlockwise, seen from the decal's front.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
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

/// A decal's box, ready to clip triangles.
pub struct Projector<S: Scalar> {
    /// The box's middle.
    pub centre: Point,
    /// Takes an offset to the box's right, up and out.
    frame: Rotation<S>,
    half: Vec3<S>,
    front: bool,
}

impl<S: Scalar> Projector<S> {
    /// The box that reaches `half` each way, unless the normal has no length.
    pub fn new(decal: &Decal<S>, centre: Point, half: Vec3<S>) -> Option<Self> {
        let (out, _) = decal.normal.map(S::flushed).split()?;
        let (hint, _) = decal.up.map(S::flushed).split().unwrap_or_default();
        let ahead = Vec3::new(S::Unit::ZERO, S::Unit::ZERO, -S::Unit::ONE);
        let across = |up: Dir<S>| {
            up.across(out).split().filter(|&(_, sine)| sine > Real::from_raw(thousandths(10)))
        };
        let (right, _) = [hint, ahead, Vec3::UP].into_iter().find_map(across)?;
        Some(Self {
            centre,
            frame: Rotation { rows: Vec3::new(right, out.across(right), out) },
            half,
            front: decal.front,
        })
    }

    /// The radius of the sphere around it.
    pub fn radius(&self) -> i32 {
        self.half.length().to_raw() + 2
    }

    /// Visits the triangles of a mesh whose small spheres meet its own.
    pub fn search(&self, mesh: &Mesh<'_>, mask: u16, visit: &mut FaceVisitor<'_>) {
        let radius = self.radius();
        let meets = |(centre, size): (Point, i32)| {
            let (offset, both) = (
                centre.zip(self.centre, i32::saturating_sub).metres::<S>().map(Number::half),
                S::from_raw(size.saturating_add(radius)).half(),
            );
            offset.dot(offset) <= both.wide(both)
        };
        mesh.chunks_near(&Bounds::around(self.centre, Point::splat(radius)), |chunk| {
            let groups =
                (0..chunk.group_count().min(8)).filter(|&group| meets(chunk.small_sphere(group)));
            for slot in groups
                .filter(|_| meets(chunk.large_sphere()))
                .flat_map(|group| group * 8..group * 8 + 8)
            {
                if let Some(facet) = chunk.facet(slot / 8, slot % 8, chunk.seen_from(self.centre))
                    && mesh.surface(facet.surface).layers.get() & mask != 0
                {
                    visit(&facet.corners, mesh.source(facet.id));
                }
            }
        });
    }

    /// Gives `take` the triangles that are left of one, which is given as offsets from the centre.
    #[inline(never)]
    pub fn clip(
        &self,
        corners: &Corners<i32>,
        triangle: u32,
        take: &mut dyn FnMut(&[DecalVertex<S>; 3]),
    ) {
        let facing = Triangle::<S>::normal_of(corners).along(self.frame.rows.z);
        let far = MAX_EDGE + self.radius();
        if (if self.front { facing } else { -facing }).to_raw() < LEAST_FACING
            || corners.point(0).largest() > far
        {
            return;
        }
        let whole = self.frame.rows.map(|axis| corners.metres::<S>().heights(axis));
        let mut polygon = Polygon::<S, 9>::new(&whole.points());
        for (axis, half) in self.half.to_array().into_iter().enumerate() {
            polygon.clip_to_slab(axis, half);
        }
        let Some((first, rest)) = polygon.corners.split_first() else { return };
        for pair in rest.windows(2) {
            let [second, third] =
                if self.front { [&pair[0], &pair[1]] } else { [&pair[1], &pair[0]] };
            take(&[first, second, third].map(|corner| self.vertex(corner, &whole, triangle)));
        }
    }

    #[inline(never)]
    fn vertex(&self, corner: &Vec3<S>, whole: &Corners<S>, triangle: u32) -> DecalVertex<S> {
        let (x, y) = (whole.x - Trio::splat(corner.x), whole.y - Trio::splat(corner.y));
        // Each edge's side is the weight of the corner that it faces.
        let sides = (x.wide(y.next()) - y.wide(x.next())).magnitude();
        let total = sides.get(0) + sides.get(1) + sides.get(2);
        let share = |at: S, half: S| S::from_unit((at + half).fraction_of(half + half));
        DecalVertex {
            position: (self.centre + self.frame.inverse().apply(*corner).to_point()).metres(),
            uv: [share(corner.x, self.half.x), share(corner.y, self.half.y)],
            triangle,
            weights: [1, 2, 0].map(|edge| S::from_unit(S::wide_fraction(sides.get(edge), total))),
        }
    }
}
