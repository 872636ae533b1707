//! A ray against a model in each of its forms.

use super::placed::is_place;
use super::pose::NO_SURFACE;
use super::{Form, Midphase, Piece, Placed};
use crate::math::simd::highest;
use crate::math::{
    Arithmetic, Corners, Dir, LEAST_DIVISOR, METRE, MinMax, Number, Point, Real, Scalar, Vec3,
    WORLD_LIMIT,
};
use crate::shape::{RaySpace, Triangle};
use crate::status::{Error, require};

/// Where a ray first meets a model.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct RayHit<S> {
    /// How far along the ray it is.
    pub distance: S,
    /// Of length one, facing the ray.
    pub normal: Vec3<S>,
    /// Whether the ray starts in a part or a sphere. The distance is then zero, and the normal is
    /// the reverse of the ray.
    pub inside: bool,
    /// What it met. [`Placed::triangle`] gives the corners of a triangle.
    pub piece: Piece,
    /// The bone that the small sphere follows.
    pub bone: Option<u16>,
    /// The triangle's index in the source file.
    pub triangle: Option<u32>,
    /// The triangle's material, or zero.
    pub material: u16,
}

/// A [`RayHit`] with its normal at full precision, before its names are looked up.
#[derive(Clone, Copy, Debug)]
pub(crate) struct PieceHit<S: Arithmetic> {
    pub distance: S,
    pub normal: Dir<S>,
    pub piece: u32,
    /// A triangle's index in the table of surfaces.
    pub surface: u16,
    pub inside: bool,
}

impl<S: Arithmetic> PieceHit<S> {
    /// What a cast of that length starts with.
    pub fn within(distance: S) -> Self {
        Self { distance, normal: Vec3::ZERO, piece: 0, surface: 0, inside: false }
    }
}

impl<S: Scalar> Placed<'_, S> {
    /// Casts a ray, up to 16,000 m long. The direction need not have length one; with none at all,
    /// the ray misses.
    pub fn ray(
        &self,
        from: Vec3<S>,
        direction: Vec3<S>,
        length: S,
    ) -> Result<Option<RayHit<S>>, Error> {
        let is_length = length.checked_raw(WORLD_LIMIT).is_some_and(|raw| raw >= 0);
        require(is_place(&from) && is_place(&direction) && is_length, Error::OutOfRange)?;
        let Some((way, _)) = direction.try_normalize() else { return Ok(None) };
        let mut hit = PieceHit::within(length);
        Ok(self.cast(&from.to_point(), &way, u16::MAX, &mut hit).then(|| {
            let piece = self.name(hit.piece);
            let surface = self.model.shapes.surfaces().get(usize::from(hit.surface));
            RayHit {
                distance: hit.distance,
                normal: hit.normal.map(S::from_unit),
                inside: hit.inside,
                piece,
                bone: self.bone(piece),
                triangle: self.source(piece),
                material: surface.map_or(0, |surface| surface.material.get()),
            }
        }))
    }
}

impl<S: Arithmetic> Placed<'_, S> {
    /// Makes `strike` the first thing that a ray meets within its distance, if there is any. Only
    /// triangles heed `mask`, and one-way surfaces.
    pub(crate) fn cast(
        &self,
        from: &Point,
        way: &Dir<S>,
        mask: u16,
        hit: &mut PieceHit<S>,
    ) -> bool {
        // The ray is brought near before it is turned, which would magnify the rotation's rounding.
        let (outline, offset, length) = (self.outline(), *from - self.position, hit.distance);
        let size = 2 * outline.centre.max_abs() + outline.bound + METRE;
        if offset.max_abs() - size > length.to_raw() {
            return false;
        }
        let skipped = (-offset.height::<S>(*way) - S::from_raw(size)).clamp(S::ZERO, length);
        let mut ray = Ray {
            start: *from + way.offset(skipped),
            way: self.rotation.undo(*way),
            limit: (length - skipped).min(S::from_raw(2 * size)),
            placed: self,
            met: PieceHit::within(S::ZERO),
        };
        if !self.take_in(&mut ray.start) {
            return false;
        }
        let (mut space, mut midphase, mut found) = (RaySpace::<S>::NONE, Midphase::NONE, false);
        space.aim(&ray.way);
        midphase.parts = self.parts_near(None);
        while let Some(piece) =
            midphase.next_where(self, &mut |at, size| ray.meets_sphere(at, size))
        {
            (ray.met.piece, ray.met.surface) = (piece, NO_SURFACE);
            let meets = match self.form {
                Form::Spheres => true,
                Form::Hulls => ray.meets_part(),
                Form::Triangles => ray.meets_triangle(&space, mask),
            };
            let distance = ray.met.distance.max(S::ZERO);
            if meets && distance <= ray.limit {
                *hit = ray.met;
                (hit.distance, hit.inside) = (skipped + distance, ray.met.distance < S::ZERO);
                hit.normal = if hit.inside { -*way } else { self.rotation.apply(ray.met.normal) };
                // The first of equals stays, but a touch at the start gives way to a piece around it.
                let sooner = distance - S::from_raw(1);
                (ray.limit, found) = (if hit.inside { sooner } else { sooner.positive() }, true);
            }
        }
        found
    }
}

/// A ray in a model's space, which shortens to each hit.
struct Ray<'r, S: Arithmetic> {
    placed: &'r Placed<'r, S>,
    start: Point,
    way: Dir<S>,
    limit: S,
    /// What it last met. The distance is negative if it starts inside.
    met: PieceHit<S>,
}

impl<S: Arithmetic> Ray<'_, S> {
    /// In each layer, it goes on to the plane that it is farthest before, until it is behind all.
    fn meets_part(&mut self) -> bool {
        let shapes = &self.placed.model.shapes;
        let Some(part) = shapes.parts().get(self.met.piece as usize) else { return false };
        let (start, mut gone) = (self.start.metres::<S>(), S::ZERO);
        self.met.distance = -S::from_raw(METRE);
        for layer in &part.layers {
            while let Some((normal, offset)) =
                &highest(shapes.planes(layer), &start.plus(self.way, gone))
            {
                let (height, closing) = (start.dot(*normal) - *offset, -self.way.dot(*normal));
                if height <= gone.times(closing) {
                    break;
                }
                if height > self.limit.times(closing) {
                    return false;
                }
                let distance = height.over(closing.max(S::Unit::from_raw(LEAST_DIVISOR)));
                if distance <= gone {
                    break;
                }
                (gone, self.met.distance, self.met.normal) = (distance, distance, *normal);
            }
        }
        true
    }

    fn meets_triangle(&mut self, space: &RaySpace<S>, mask: u16) -> bool {
        let mut corners = bytemuck::Zeroable::zeroed();
        self.met.surface = self.placed.corners(self.met.piece, &mut corners);
        let corners = Corners::from(corners).seen_from(self.start);
        let Some(distance) = space.hit(&corners) else { return false };
        (self.met.distance, self.met.normal) = (distance, Triangle::<S>::normal_of(&corners));
        let is_back = self.met.normal.dot(self.way) > S::Unit::ZERO;
        if is_back {
            self.met.normal = -self.met.normal;
        }
        let record = self.placed.model.shapes.surfaces().get(usize::from(self.met.surface));
        record.is_some_and(|it| it.layers.get() & mask != 0 && !(is_back && it.is_one_way()))
    }

    fn meets_sphere(&mut self, centre: &Point, radius: i32) -> bool {
        let from = self.start.seen_from::<S>(centre);
        let (along, radius) = (-from.dot(self.way), S::from_raw(radius));
        let aside = from.plus(self.way, along);
        let room = radius.wide(radius) - aside.length_squared();
        if room < S::Wide::ZERO {
            return false;
        }
        let half = S::sqrt(room);
        (self.met.distance, self.met.normal) =
            (along - half, aside.plus(self.way, -half).normalize().0);
        along + half >= S::ZERO && self.met.distance <= self.limit
    }
}
