//! A model as convex pieces, and the search for those near another shape.

use core::ops::Range;

use super::placed::place;
use super::{Form, MARGIN, Placed};
use crate::asset::model::{PartRecord, Shapes, SphereRecord};
use crate::math::lanes::{FourPlanes, highest};
use crate::math::{Arithmetic, Point, Real, Scalar, Vec3, bits};
use crate::shape::Convex;
use crate::status::Error;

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
        let Some(point) = self.in_model(place(point)?) else { return Ok(false) };
        let (probe, shapes) = (Convex::sphere(point, 0), &self.model.shapes);
        let mut pieces = Pieces::new(self, &probe, true);
        while let Some((piece, _)) = pieces.next(self, &probe) {
            let is_behind = |planes| {
                let point = point.metres::<S>();
                highest(planes, point).is_some_and(|(normal, offset)| point.along(normal) <= offset)
            };
            if match piece {
                Piece::Part(index) => (shapes.parts().get(usize::from(index)))
                    .is_some_and(|part| shapes.layers(part).all(is_behind)),
                Piece::Sphere { .. } => true,
                Piece::Triangle { .. } => break,
            } {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// The centre and radius of each small sphere, as it is placed and posed.
    pub fn small_spheres(&self) -> impl Iterator<Item = (Vec3<S>, S)> {
        self.model.shapes.small().iter().map(|small| {
            (self.in_world(self.sphere(small).0).metres(), S::from_raw(small.radius.get()))
        })
    }

    /// The corners of a triangle that a test of this form named, as it is placed and posed.
    pub fn triangle(&self, piece: Piece) -> Option<[Vec3<S>; 3]> {
        let Piece::Triangle { listed, .. } = piece else { return None };
        Some(self.listed_triangle(listed as usize)?.0.map(|corner| self.in_world(corner).metres()))
    }

    fn in_world(&self, local: Point) -> Point {
        self.position + self.rotation.apply_point(local)
    }
}

impl<'a, S: Arithmetic> Placed<'a, S> {
    /// A part and its faces, or a small sphere, in the model's space.
    #[inline]
    pub(crate) fn piece(&self, piece: Piece) -> (Convex<'a, S>, &'a [FourPlanes]) {
        let shapes = &self.model.shapes;
        let found = match piece {
            Piece::Part(index) => (shapes.parts().get(usize::from(index)))
                .map(|part| (shapes.hull(part), shapes.layers(part).last().unwrap_or_default())),
            Piece::Sphere { small, .. } | Piece::Triangle { small, .. } => {
                let sphere = shapes.small().get(usize::from(small)).map(|small| self.sphere(small));
                sphere.map(|(centre, radius)| (Convex::sphere(centre, radius), &[][..]))
            }
        };
        found.unwrap_or((Convex::sphere(Point::ZERO, 0), &[]))
    }
}

/// What is left of a search through one model. It is no iterator, so that it holds no references
/// and little stack while a pair of pieces is tested.
pub(crate) struct Pieces {
    /// The parts still to come.
    pub parts: u32,
    large: Range<u32>,
    small: Range<u32>,
    listed: Range<u32>,
}

impl Pieces {
    /// A search that is over.
    pub const NONE: Self = Self { parts: 0, large: 0..0, small: 0..0, listed: 0..0 };

    /// A search for the pieces near `probe`, which is in the model's space.
    #[inline]
    pub fn new<S: Arithmetic>(placed: &Placed<'_, S>, probe: &Convex<'_, S>, tree: bool) -> Self {
        let shapes = &placed.model.shapes;
        let (parts, large) = match placed.form {
            Form::Hulls if tree => (shapes.parts_near(probe), 0),
            Form::Hulls => (shapes.all_parts(), 0),
            _ => (0, shapes.large().len() as u32),
        };
        Self { parts, large: 0..large, small: 0..0, listed: 0..0 }
    }

    /// The next piece, in the model's space.
    #[inline(never)]
    pub fn next<'a, S: Arithmetic>(
        &mut self,
        placed: &Placed<'a, S>,
        probe: &Convex<'_, S>,
    ) -> Option<(Piece, Convex<'a, S>)> {
        let shapes = &placed.model.shapes;
        if let Some(index) = bits(self.parts).next() {
            self.parts &= self.parts - 1;
            return Some((Piece::Part(index as u8), shapes.hull(shapes.parts().get(index)?)));
        }
        let range =
            |sphere: &SphereRecord| sphere.listed().start as u32..sphere.listed().end as u32;
        loop {
            let large = self.large.start.wrapping_sub(1) as u8;
            if let Some(listed) = self.listed.next() {
                let shape = Convex::triangle(placed.listed_triangle(listed as usize)?.0);
                if probe.may_meet(shape.centre, shape.bound + MARGIN) {
                    let small = self.small.start.wrapping_sub(1) as u8;
                    return Some((Piece::Triangle { large, small, listed }, shape));
                }
                continue;
            }
            let small = self.small.next();
            let sphere = match small {
                Some(index) => shapes.small().get(index as usize)?,
                None => shapes.large().get(self.large.next()? as usize)?,
            };
            let (centre, radius) = placed.sphere(sphere);
            if probe.may_meet(centre, radius) {
                match small {
                    None => self.small = range(sphere),
                    Some(_) if placed.form == Form::Triangles => self.listed = range(sphere),
                    Some(small) => {
                        let piece = Piece::Sphere { large, small: small as u8 };
                        return Some((piece, Convex::sphere(centre, radius)));
                    }
                }
            }
        }
    }
}

impl<'a> Shapes<'a> {
    /// A part as a shape.
    #[inline]
    pub(super) fn hull<S: Arithmetic>(&self, part: &PartRecord) -> Convex<'a, S> {
        let (centre, rounding) = (Point::load(&part.centre), self.head.rounding.get());
        Convex::hull(centre, self.corners(part), part.bound.get(), rounding)
    }

    /// A bit for each part.
    #[inline]
    pub(super) fn all_parts(&self) -> u32 {
        u32::MAX >> (32 - self.head.parts.count.get().max(1).min(32))
    }

    /// The parts that no plane of the tree divides from `probe`.
    #[inline(never)]
    pub(super) fn parts_near<S: Arithmetic>(&self, probe: &Convex<'_, S>) -> u32 {
        let nodes = self.nodes();
        let (mut reached, mut near) = (1_u32, if nodes.is_empty() { self.all_parts() } else { 0 });
        for (index, node) in nodes.iter().enumerate().take(32) {
            if reached >> index & 1 == 0 {
                continue;
            }
            let mut toward = Point::load(&node.normal).map(S::Unit::from_raw);
            let mut sides = 0b11;
            for side in [1, 0] {
                if probe.is_beyond(toward, S::from_raw(node.reach[side].get() + MARGIN)) {
                    sides = 1 << side;
                    break;
                }
                toward = -toward;
            }
            for side in bits(sides) {
                match node.children[side & 1].get() {
                    0 => near |= node.parts[side & 1].get(),
                    child => reached |= 1 << (child & 31),
                }
            }
        }
        near
    }
}
