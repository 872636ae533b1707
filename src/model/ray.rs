//! A ray against a model in each of its forms.

use super::pieces::{Midphase, Piece};
use super::placed::{Form, Placed, is_place};
use super::pose::{NO_SURFACE, VertexCache};
use super::skin_search::RaySearch;
use crate::asset::model::MODEL_LIMIT;
use crate::math::simd::highest;
use crate::math::{
    Aabb, Arithmetic, Corners, Dir, LEAST_DIVISOR, METRE, MinMax, Number, Point, Real, Scalar,
    Vec3, WORLD_LIMIT,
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
        let Some((direction, _)) = direction.try_normalize() else { return Ok(None) };
        Ok(self.first_hit(from.to_point(), direction, length, u16::MAX).map(|hit| {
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

    /// Whether a point is behind or on every plane of some part, or within some small sphere.
    /// Triangles contain nothing.
    pub fn contains(&self, point: Vec3<S>) -> Result<bool, Error> {
        require(is_place(&point), Error::OutOfRange)?;
        Ok(self.form != Form::Triangles
            && self.first_hit(point.to_point(), Vec3::UP, S::ZERO, 0).is_some())
    }
}

impl<S: Arithmetic> Placed<'_, S> {
    /// The first thing that a ray meets. Only triangles heed `mask`, and one-way surfaces.
    pub(crate) fn first_hit(
        &self,
        from: Point,
        direction: Dir<S>,
        length: S,
        mask: u16,
    ) -> Option<PieceHit<S>> {
        // The ray is brought near before it is rotated, which would magnify the rotation's
        // rounding.
        let (size, offset) = (self.size(), from - self.position);
        if offset.max_abs() - size > length.to_raw() {
            return None;
        }
        let skipped = (-offset.height::<S>(direction) - S::from_raw(size)).clamp(S::ZERO, length);
        let mut ray = Ray {
            placed: self,
            start: self.in_model(from + direction.offset(skipped))?,
            direction: self.rotation.undo(direction),
            limit: (length - skipped).min(S::from_raw(2 * size)),
        };
        let (piece, entry) = ray.first_entry(mask)?;
        let inside = entry.distance < S::ZERO;
        Some(PieceHit {
            distance: skipped + entry.distance.positive(),
            normal: if inside { -direction } else { self.rotation.apply(entry.normal) },
            piece,
            surface: entry.surface,
            inside,
        })
    }

    /// A distance from its origin that nothing of it reaches.
    fn size(&self) -> i32 {
        // Bounding a posed skin would cost as much as the first tests of the search.
        if self.has_posed_triangles() {
            return 2 * MODEL_LIMIT;
        }
        let outline = self.outline();
        2 * outline.centre.max_abs() + outline.bound + METRE
    }
}

/// A ray in a model's space, which shortens to each hit.
struct Ray<'r, S: Arithmetic> {
    placed: &'r Placed<'r, S>,
    start: Point,
    direction: Dir<S>,
    limit: S,
}

/// Where a ray enters one piece, in the model's space.
struct Entry<S: Arithmetic> {
    /// It is negative if the ray starts inside.
    distance: S,
    normal: Dir<S>,
    surface: u16,
}

impl<S: Arithmetic> Ray<'_, S> {
    /// The first piece that it enters, and where.
    fn first_entry(&mut self, mask: u16) -> Option<(u32, Entry<S>)> {
        let (placed, space) = (self.placed, RaySpace::new(self.direction));
        let (mut midphase, mut first) = (Midphase::among(placed.parts_near(None)), None);
        let mut skin = placed.skin_tree().map(RaySearch::new);
        let mut vertices = VertexCache::EMPTY;
        let mut next_piece = |ray: &Self| match &mut skin {
            Some(skin) => skin.next(placed, ray.limit, |aabb| ray.meet_box(aabb)),
            None => midphase
                .next_where(placed, |centre, radius| ray.meet_sphere(centre, radius).is_some()),
        };
        while let Some(piece) = next_piece(self) {
            let entry = match placed.form {
                Form::Spheres => self.enter_sphere(piece),
                Form::Hulls => self.enter_part(piece),
                Form::Triangles => self.enter_triangle(piece, &space, mask, &mut vertices),
            };
            if let Some(entry) = entry.filter(|entry| entry.distance.positive() <= self.limit) {
                // The first of equals stays, but a touch at the start gives way to a piece around
                // it.
                let sooner = entry.distance.positive() - S::from_raw(1);
                self.limit = if entry.distance < S::ZERO { sooner } else { sooner.positive() };
                first = Some((piece, entry));
            }
        }
        first
    }

    /// In each layer, the ray goes on to the plane that it is farthest in front of, until it is
    /// behind all.
    fn enter_part(&self, piece: u32) -> Option<Entry<S>> {
        let shapes = &self.placed.model.shapes;
        let (start, mut gone) = (self.start.metres::<S>(), S::ZERO);
        let mut entry =
            Entry { distance: -S::from_raw(METRE), normal: Vec3::ZERO, surface: NO_SURFACE };
        for layer in &shapes.parts().get(piece as usize)?.layers {
            while let Some((normal, offset)) =
                highest(shapes.planes(layer), &start.plus(self.direction, gone))
            {
                let (height, closing) = (start.dot(normal) - offset, -self.direction.dot(normal));
                if height <= gone.times(closing) {
                    break;
                }
                if height > self.limit.times(closing) {
                    return None;
                }
                let distance = height.over(closing.max(S::Unit::from_raw(LEAST_DIVISOR)));
                if distance <= gone {
                    break;
                }
                (gone, entry.distance, entry.normal) = (distance, distance, normal);
            }
        }
        Some(entry)
    }

    fn enter_triangle(
        &self,
        piece: u32,
        space: &RaySpace<S>,
        mask: u16,
        vertices: &mut VertexCache,
    ) -> Option<Entry<S>> {
        let Placed { model, pose, .. } = self.placed;
        let (corners, surface) =
            self.placed.triangle_with(piece, |first| vertices.skin(&model.shapes, pose, first))?;
        let corners = Corners::from(corners).seen_from(self.start);
        let distance = space.hit(&corners)?;
        let front = Triangle::<S>::normal_of(&corners);
        let is_back = front.dot(self.direction) > S::Unit::ZERO;
        let record = self.placed.model.shapes.surfaces().get(usize::from(surface))?;
        let stops = record.layers.get() & mask != 0 && !(is_back && record.is_one_way());
        stops.then_some(Entry { distance, normal: if is_back { -front } else { front }, surface })
    }

    fn enter_sphere(&self, piece: u32) -> Option<Entry<S>> {
        let small = self.placed.model.shapes.small().get(piece as usize)?;
        let (distance, outward) =
            self.meet_sphere(&self.placed.centre(small), small.radius.get())?;
        Some(Entry { distance, normal: outward.normalize().0, surface: NO_SURFACE })
    }

    /// If the ray may meet a box, a distance before which it does not. The separating axes are the
    /// ray's direction and its cross product with each edge.
    fn meet_box(&self, aabb: &Aabb) -> Option<S> {
        let half = (aabb.max - aabb.min).map(|width| width >> 1);
        let offset = aabb.min + half - self.start;
        let rounding = 4 + ((offset.max_abs() + half.max_abs()) >> 19);
        let (half, offset) = ((half + Point::splat(rounding)).metres::<S>(), offset.metres::<S>());
        let (slope, aside) = (self.direction.map(Number::abs), offset.cross(self.direction));
        let (middle, depth) = (offset.dot(self.direction), half.dot(slope));
        // One comparison, since a processor can't predict which axis will separate them.
        let gap = (aside.x.abs() - S::sum2(half.y, slope.z, half.z, slope.y))
            .max(aside.y.abs() - S::sum2(half.z, slope.x, half.x, slope.z))
            .max(aside.z.abs() - S::sum2(half.x, slope.y, half.y, slope.x))
            .max(-(middle + depth))
            .max(middle - depth - self.limit);
        (gap <= S::ZERO).then_some(middle - depth)
    }

    /// If the ray meets a sphere, the distance at which its line enters, and that point from the
    /// centre.
    fn meet_sphere(&self, centre: &Point, radius: i32) -> Option<(S, Vec3<S>)> {
        let from = self.start.seen_from::<S>(centre);
        let (middle, radius) = (-from.dot(self.direction), S::from_raw(radius));
        let closest = from.plus(self.direction, middle);
        let room = radius.wide(radius) - closest.length_squared();
        if room < S::Wide::ZERO {
            return None;
        }
        let half_chord = S::sqrt(room);
        (middle + half_chord >= S::ZERO && middle - half_chord <= self.limit)
            .then(|| (middle - half_chord, closest.plus(self.direction, -half_chord)))
    }
}
