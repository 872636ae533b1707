//! A model as convex pieces, and the search for those near another shape.
//!
//! Within the runtime a piece is an index: of a part, a small sphere or a listed triangle, as the
//! form says.

use core::ops::Range;

use super::placed::{Form, Placed};
use super::pose::{NO_SURFACE, skin_vertex};
use super::skin_search::BallSearch;
use super::verdict::MARGIN;
use crate::asset::model::{JointRecord, PartRecord, Shapes, SphereRecord};
use crate::math::simd::{FourPlanes, plane};
use crate::math::{Arithmetic, Point, Scalar, Vec3, bits};
use crate::shape::{Convex, are_near};

/// Stands for a triangle that a damaged blob lists and lacks.
pub(super) const NO_TRIANGLE: ([Point; 3], u16) = ([Point::ZERO; 3], NO_SURFACE);

/// Names one convex piece of a model.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Piece {
    /// A convex part.
    Part(u8),
    /// A small sphere.
    Sphere {
        /// The large sphere that lists it.
        large: u8,
        /// Its index among all the model's small spheres.
        small: u8,
    },
    /// A triangle.
    Triangle {
        /// The large sphere that it is under.
        large: u8,
        /// The small sphere that lists it.
        small: u8,
        /// Its index among all that the model's small spheres list.
        listed: u32,
    },
}

impl<S: Scalar> Placed<'_, S> {
    /// The centre and radius of each small sphere, as it is placed and posed.
    pub fn small_spheres(&self) -> impl Iterator<Item = (Vec3<S>, S)> {
        self.model.shapes.small().iter().map(|small| {
            (self.in_world(&self.centre(small)).metres(), S::from_raw(small.radius.get()))
        })
    }

    /// The corners of a triangle that a test of this form named, as it is placed and posed.
    pub fn triangle(&self, piece: Piece) -> Option<[Vec3<S>; 3]> {
        let Piece::Triangle { listed, .. } = piece else { return None };
        let (corners, _) = self.listed_triangle(listed)?;
        Some(corners.map(|corner| self.in_world(&corner).metres()))
    }
}

impl<'a, S: Arithmetic> Placed<'a, S> {
    /// Makes `shape` a piece, in the model's space, and gives the index of a triangle's surface.
    pub(crate) fn fill(&self, piece: u32, shape: &mut Convex<'a, S>) -> u16 {
        let shapes = &self.model.shapes;
        match self.form {
            Form::Hulls => {
                if let Some(part) = shapes.parts().get(piece as usize) {
                    *shape = shapes.hull(part);
                }
            }
            Form::Spheres => {
                if let Some(small) = shapes.small().get(piece as usize) {
                    *shape = Convex::sphere(self.centre(small), small.radius.get());
                }
            }
            Form::Triangles => {
                let (corners, surface) = self.listed_triangle(piece).unwrap_or(NO_TRIANGLE);
                *shape = Convex::triangle(corners);
                return surface;
            }
        }
        NO_SURFACE
    }

    /// The corners, in the model's space, of a triangle that a small sphere lists, and the index of
    /// its surface.
    pub(crate) fn listed_triangle(&self, listed: u32) -> Option<([Point; 3], u16)> {
        self.triangle_with(listed, |first| {
            skin_vertex(&self.model.shapes, self.pose, first as usize)
        })
    }

    /// The same, given a way to skin the vertex whose influences start at an index.
    pub(super) fn triangle_with(
        &self,
        listed: u32,
        mut skin: impl FnMut(u32) -> Point,
    ) -> Option<([Point; 3], u16)> {
        if let Some(triangle) = self.model.shapes.skinned_triangles().get(listed as usize) {
            let corners = triangle.corners.map(|first| skin(first.get()));
            return Some((corners, triangle.surface.get() as u16));
        }
        let triangle = self.model.rigid_triangle(listed)?;
        Some((triangle.corners.points(), triangle.surface))
    }

    /// The faces of a piece that is a part.
    pub(crate) fn faces(&self, piece: u32) -> &'a [FourPlanes] {
        let shapes = &self.model.shapes;
        match shapes.parts().get(piece as usize) {
            Some(part) if self.form == Form::Hulls => shapes.planes(&part.layers[3]),
            _ => &[],
        }
    }

    /// A piece as the game knows it.
    pub(crate) fn name(&self, piece: u32) -> Piece {
        let shapes = &self.model.shapes;
        let small = match self.form {
            Form::Hulls => return Piece::Part(piece as u8),
            Form::Spheres => piece as u8,
            Form::Triangles => listing(shapes.small(), piece),
        };
        let large = listing(shapes.large(), small.into());
        match self.form {
            Form::Spheres => Piece::Sphere { large, small },
            _ => Piece::Triangle { large, small, listed: piece },
        }
    }

    /// The bone that a sphere follows, or the sphere that lists a triangle.
    pub(crate) fn bone(&self, piece: Piece) -> Option<u16> {
        let (Piece::Sphere { small, .. } | Piece::Triangle { small, .. }) = piece else {
            return None;
        };
        let bone = self.model.shapes.small().get(usize::from(small))?.bone.get();
        (bone != JointRecord::NONE).then_some(bone)
    }

    /// A triangle's index in the source.
    pub(crate) fn source(&self, piece: Piece) -> Option<u32> {
        let Piece::Triangle { listed, .. } = piece else { return None };
        self.model.source(listed)
    }
}

impl<'a> Shapes<'a> {
    /// A part as a shape.
    pub(super) fn hull<S: Arithmetic>(&self, part: &PartRecord) -> Convex<'a, S> {
        let (corners, rounding) = (self.corners(part), self.head.rounding.get());
        Convex::hull(Point::load(&part.centre), corners, part.bound.get(), rounding)
    }
}

/// The index of the sphere that lists an index.
fn listing(spheres: &[SphereRecord], index: u32) -> u8 {
    spheres.iter().take_while(|sphere| sphere.end.get() <= index).count() as u8
}

/// What is left of a search through one model for the pieces near something. It borrows nothing, so
/// the caller is free to test each piece between steps.
pub(crate) struct Midphase {
    /// The parts still to come.
    pub parts: u32,
    /// The next large sphere.
    large: u32,
    /// What is left of the last large sphere that passed.
    small: Range<u16>,
    /// What is left of the last small sphere that passed.
    listed: Range<u32>,
    /// For the triangles of a skin with a tree, this takes the place of the spheres.
    skin: BallSearch,
}

impl Midphase {
    /// A search that leaves out every part, and none of the spheres.
    pub const NONE: Self =
        Self { parts: 0, large: 0, small: 0..0, listed: 0..0, skin: BallSearch::START };

    /// A search for the pieces near `probe`, which is in the model's space.
    pub fn new<S: Arithmetic>(placed: &Placed<'_, S>, probe: &Convex<'_, S>, tree: bool) -> Self {
        Self::among(placed.parts_near(tree.then_some(probe)))
    }

    /// A search of a set of parts, or in the other forms of all the spheres.
    pub(super) fn among(parts: u32) -> Self {
        Self { parts, ..Self::NONE }
    }

    /// The next part, or the next piece whose bounds meet a ball in the model's space.
    pub fn next<S: Arithmetic>(
        &mut self,
        placed: &Placed<'_, S>,
        centre: &Point,
        radius: i32,
    ) -> Option<u32> {
        if let Some(tree) = placed.skin_tree() {
            return self.skin.next(placed, &tree, centre, radius);
        }
        self.next_where(placed, |other, size| are_near(centre, other, radius + size))
    }

    /// The same, with that piece as a shape. Triangles that are clear of the ball are left out.
    pub(super) fn next_shape<'a, S: Arithmetic>(
        &mut self,
        placed: &Placed<'a, S>,
        centre: &Point,
        radius: i32,
    ) -> Option<(u32, Convex<'a, S>)> {
        loop {
            let (piece, mut shape) = (self.next(placed, centre, radius)?, Convex::POINT);
            placed.fill(piece, &mut shape);
            if placed.form != Form::Triangles || shape.may_meet(*centre, radius + MARGIN) {
                return Some((piece, shape));
            }
        }
    }

    /// The next part, or the next piece whose spheres pass a test of their centre and radius.
    /// The spheres say nothing of where posed triangles are, so it gives all of those.
    pub(super) fn next_where<S: Arithmetic>(
        &mut self,
        placed: &Placed<'_, S>,
        passes: impl Fn(&Point, i32) -> bool,
    ) -> Option<u32> {
        let shapes = &placed.model.shapes;
        if placed.form == Form::Hulls {
            let part = bits(self.parts).next()?;
            self.parts ^= 1 << part;
            return Some(part as u32);
        }
        let takes_all = placed.has_posed_triangles();
        let passes = |sphere, radius| takes_all || passes(&placed.centre(sphere), radius);
        // Both ranges only go forward, so that no piece of a damaged blob is given twice.
        loop {
            if let Some(listed) = self.listed.next() {
                return Some(listed);
            } else if let Some(index) = self.small.next() {
                let small = shapes.small().get(usize::from(index))?;
                if !passes(small, placed.radius(small)) {
                    continue;
                }
                if placed.form == Form::Spheres {
                    return Some(index.into());
                }
                let first = small.first.get().max(self.listed.start);
                self.listed = first..small.end.get().min(shapes.most_listed());
            } else {
                let large = shapes.large().get(self.large as usize)?;
                self.large += 1;
                if passes(large, placed.large_radius(large)) {
                    let first = (large.first.get() as u16).max(self.small.start);
                    self.small = first..large.end.get() as u16;
                }
            }
        }
    }
}

impl<S: Arithmetic> Placed<'_, S> {
    /// The parts that no plane of the tree divides from `probe`, if its form is that of parts.
    pub(super) fn parts_near(&self, probe: Option<&Convex<'_, S>>) -> u32 {
        if self.form != Form::Hulls {
            return 0;
        }
        let shapes = &self.model.shapes;
        let mut near = u32::MAX.wrapping_shr(32_u32.wrapping_sub(shapes.parts().len() as u32));
        let Some(probe) = probe else { return near };
        // A side that is dropped takes its nodes with it, since none of their parts is left.
        for cut in shapes.cuts() {
            if near & cut.parts.get() == 0 {
                continue;
            }
            let (normal, offset) = plane::<S>(&cut.normal, cut.offset);
            if probe.is_beyond(normal, offset + S::from_raw(MARGIN)) {
                near &= !cut.parts.get();
            }
        }
        near
    }
}
