//! A model as convex pieces, and the search for those near another shape.
//!
//! Within the runtime a piece is an index: of a part, a small sphere or a listed triangle, as the
//! form says.

use core::ops::Range;

use bytemuck::Zeroable;

use super::placed::is_place;
use super::pose::NO_SURFACE;
use super::{Form, MARGIN, PieceHit, Placed};
use crate::asset::model::{JointRecord, PartRecord, Shapes, SphereRecord};
use crate::math::simd::{FourPlanes, plane};
use crate::math::{Arithmetic, Point, Scalar, Vec3};
use crate::shape::{Convex, are_near};
use crate::status::{Error, require};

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
    /// Whether a point is behind or on every plane of some part, or within some small sphere.
    /// Triangles contain nothing.
    pub fn contains(&self, point: Vec3<S>) -> Result<bool, Error> {
        require(is_place(&point), Error::OutOfRange)?;
        Ok(self.form != Form::Triangles
            && self.cast(&point.to_point(), &Vec3::UP, 0, &mut PieceHit::within(S::ZERO)))
    }

    /// The centre and radius of each small sphere, as it is placed and posed.
    pub fn small_spheres(&self) -> impl Iterator<Item = (Vec3<S>, S)> {
        self.model.shapes.small().iter().map(|small| {
            (self.in_world(&self.centre(small)).metres(), S::from_raw(small.radius.get()))
        })
    }

    /// The corners of a triangle that a test of this form named, as it is placed and posed.
    pub fn triangle(&self, piece: Piece) -> Option<[Vec3<S>; 3]> {
        let Piece::Triangle { listed, .. } = piece else { return None };
        let mut corners = [Point::ZERO; 3];
        let exists = self.corners(listed, &mut corners) != NO_SURFACE;
        exists.then(|| corners.map(|corner| self.in_world(&corner).metres()))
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
            Form::Triangles => return self.fill_triangle(piece, shape),
        }
        NO_SURFACE
    }

    fn fill_triangle(&self, listed: u32, shape: &mut Convex<'a, S>) -> u16 {
        let mut corners = Zeroable::zeroed();
        let surface = self.corners(listed, &mut corners);
        shape.set_triangle(&corners);
        surface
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

/// The sphere that lists an index.
fn listing(spheres: &[SphereRecord], index: u32) -> u8 {
    let mut at = 0;
    while spheres.get(at).is_some_and(|sphere| sphere.end.get() <= index) {
        at += 1;
    }
    at as u8
}

/// What is left of a search through one model. It is no iterator, so that it holds no references
/// and little stack while a pair of pieces is tested.
pub(crate) struct Midphase {
    /// The parts still to come.
    pub parts: u32,
    /// The next large sphere.
    large: u32,
    small: Range<u16>,
    listed: Range<u32>,
}

impl Midphase {
    /// A search that leaves out every part, and none of the spheres.
    pub const NONE: Self = Self { parts: 0, large: 0, small: 0..0, listed: 0..0 };

    /// A search for the pieces near `probe`, which is in the model's space.
    pub fn new<S: Arithmetic>(placed: &Placed<'_, S>, probe: &Convex<'_, S>, tree: bool) -> Self {
        Self { parts: placed.parts_near(tree.then_some(probe)), ..Self::NONE }
    }

    /// The next part, or the next piece whose spheres meet a ball in the model's space.
    pub fn next<S: Arithmetic>(
        &mut self,
        placed: &Placed<'_, S>,
        centre: &Point,
        radius: i32,
    ) -> Option<u32> {
        self.next_where(placed, &mut |other, size| are_near(centre, other, radius + size))
    }

    /// The same, which also makes `shape` that piece. Triangles that are clear of the ball are left
    /// out.
    pub(super) fn next_shape<'a, S: Arithmetic>(
        &mut self,
        placed: &Placed<'a, S>,
        centre: &Point,
        radius: i32,
        shape: &mut Convex<'a, S>,
    ) -> Option<u32> {
        loop {
            let piece = self.next(placed, centre, radius)?;
            placed.fill(piece, shape);
            if placed.form != Form::Triangles || shape.may_meet(*centre, radius + MARGIN) {
                return Some(piece);
            }
        }
    }

    /// The next part, or the next piece whose spheres pass a test of their centre and radius.
    pub(super) fn next_where<S: Arithmetic>(
        &mut self,
        placed: &Placed<'_, S>,
        passes: &mut dyn FnMut(&Point, i32) -> bool,
    ) -> Option<u32> {
        let shapes = &placed.model.shapes;
        if placed.form == Form::Hulls {
            let parts = self.parts;
            self.parts &= parts.checked_sub(1)?;
            return Some(parts.trailing_zeros());
        }
        loop {
            if let Some(listed) = self.listed.next() {
                return Some(listed);
            }
            let small = self.small.next();
            let sphere = match small {
                Some(index) => shapes.small().get(usize::from(index))?,
                None => {
                    self.large += 1;
                    shapes.large().get(self.large as usize - 1)?
                }
            };
            if passes(&placed.centre(sphere), placed.radius(sphere)) {
                let (first, end) = (sphere.first.get(), sphere.end.get());
                match small {
                    None => self.small = first as u16..end as u16,
                    Some(_) if placed.form == Form::Triangles => {
                        self.listed = first..end.min(shapes.most_listed());
                    }
                    Some(index) => return Some(index.into()),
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
            let (normal, offset) = &plane::<S>(&cut.normal, cut.offset);
            if probe.is_beyond(*normal, *offset + S::from_raw(MARGIN)) {
                near &= !cut.parts.get();
            }
        }
        near
    }
}
