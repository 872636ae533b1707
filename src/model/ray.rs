//! A ray against a model in each of its forms.

use super::placed::place;
use super::{Form, Piece, Placed};
use crate::asset::model::{JointRecord, PartRecord, SphereRecord};
use crate::math::{Arithmetic, Dir, METRE, Number, Point, Real, Scalar, Vec3, WORLD_LIMIT};
use crate::shape::RaySpace;
use crate::status::Error;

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
pub(crate) struct Strike<S: Arithmetic> {
    pub distance: S,
    pub normal: Dir<S>,
    pub inside: bool,

    pub piece: Piece,
    /// The triangle's index in the table of surfaces.
    pub surface: Option<u16>,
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
        let origin = place(from)?;
        place(direction)?;
        length.checked_raw(WORLD_LIMIT).filter(|&raw| raw >= 0).ok_or(Error::OutOfRange)?;
        let strike =
            direction.split().and_then(|(way, _)| self.strike(origin, way, length, u16::MAX));
        Ok(strike.map(|Strike { distance, normal, inside, piece, surface, .. }| {
            let surface =
                surface.and_then(|index| self.model.shapes.surfaces().get(usize::from(index)));
            RayHit {
                distance,
                normal: normal.map(S::from_unit),
                inside,
                piece,
                bone: self.bone(piece),
                triangle: self.source(piece),
                material: surface.map_or(0, |surface| surface.material.get()),
            }
        }))
    }
}

impl<S: Arithmetic> Placed<'_, S> {
    /// The first thing that a ray meets. Only triangles heed `mask`, and one-way surfaces.
    pub(crate) fn strike(
        &self,
        from: Point,
        way: Dir<S>,
        length: S,
        mask: u16,
    ) -> Option<Strike<S>> {
        // The ray is brought near before it is turned, which would magnify the rotation's rounding.
        let (outline, offset) = (self.outline(), from - self.position);
        let size = 2 * outline.centre.largest() + outline.bound + METRE;
        if offset.largest() - size > length.to_raw() {
            return None;
        }
        let skipped = (-offset.height::<S>(way) - S::from_raw(size)).within(S::ZERO, length);
        let start = self.in_model(from + way.offset(skipped))?;
        let limit = (length - skipped).lesser(S::from_raw(2 * size));
        let way = self.rotation.inverse().apply(way);
        let mut ray = Ray { start, way, limit, nearest: None };
        if self.form == Form::Hulls {
            for (index, part) in self.model.shapes.parts().iter().enumerate() {
                ray.against_part(self, index, part);
            }
        } else {
            ray.against_tree(self, mask);
        }
        let strike = ray.nearest?;
        let (distance, normal) = (skipped + strike.distance, self.rotation.apply(strike.normal));
        Some(Strike { distance, normal, ..strike })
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
        let (Piece::Triangle { listed, .. }, shapes) = (piece, &self.model.shapes) else {
            return None;
        };
        Some(match &self.mesh {
            Some(mesh) => mesh.source(shapes.facet_ids().get(listed as usize)?.get()),
            None => shapes.skinned_triangles().get(listed as usize)?.source.get(),
        })
    }
}

/// A ray in a model's space, which shortens to each hit.
struct Ray<S: Arithmetic> {
    start: Point,
    way: Dir<S>,
    limit: S,
    nearest: Option<Strike<S>>,
}

impl<S: Arithmetic> Ray<S> {
    fn against_part<'a>(&mut self, placed: &Placed<'a, S>, index: usize, part: &'a PartRecord) {
        let (start, mut entry) = (self.start.metres::<S>(), None);
        for planes in placed.model.shapes.layers(part) {
            // Each layer starts afresh, so that the normal is a face's and not a bound's.
            let (mut enter, mut leave) = (S::ZERO, self.limit);
            entry = None;
            for (four, lane) in planes.iter().flat_map(|four| (0..4).map(move |lane| (four, lane)))
            {
                let (normal, offset) = four.plane::<S>(lane);
                let (height, pace) = (start.along(normal) - offset, self.way.along(normal));
                let distance = height.over(pace.magnitude().greater(S::Unit::from_raw(1 << 10)));
                if pace >= S::Unit::ZERO {
                    leave = leave.lesser(-distance);
                } else if distance > enter {
                    (enter, entry) = (distance, Some((distance, normal)));
                }
                if enter > leave {
                    return;
                }
            }
        }
        self.enter(Piece::Part(index as u8), entry);
    }

    fn against_tree(&mut self, placed: &Placed<'_, S>, mask: u16) {
        let (shapes, space) = (&placed.model.shapes, RaySpace::<S>::new(self.way));
        for (large, listing) in shapes.large().iter().enumerate() {
            if self.meets(placed, listing).is_none() {
                continue;
            }
            for index in listing.listed() {
                let Some(sphere) = shapes.small().get(index) else { break };
                let Some((distance, centre)) = self.meets(placed, sphere) else { continue };
                let (large, small) = (large as u8, index as u8);
                if placed.form == Form::Spheres {
                    let outward = (self.way.by(distance) - centre).split();
                    let normal = outward.map_or(-self.way, |(normal, _)| normal);
                    let entry = (distance >= S::ZERO).then_some((distance, normal));
                    self.enter(Piece::Sphere { large, small }, entry);
                    continue;
                }
                for listed in sphere.listed() {
                    let Some(([a, b, c], surface)) = placed.listed_triangle(listed) else { break };
                    let hit = space.hit(&[a - self.start, b - self.start, c - self.start].into());
                    let Some(distance) = hit.filter(|&distance| self.wants(distance)) else {
                        continue;
                    };
                    let front = S::exact_direction((b - a).exact_cross(c - a)).unwrap_or(-self.way);
                    let back = front.along(self.way) > S::Unit::ZERO;
                    if let Some(record) = shapes.surfaces().get(usize::from(surface))
                        && record.layers.get() & mask != 0
                        && !(back && record.is_one_way())
                    {
                        let piece = Piece::Triangle { large, small, listed: listed as u32 };
                        let (normal, surface) = (if back { -front } else { front }, Some(surface));
                        self.keep(Strike { distance, normal, inside: false, piece, surface });
                    }
                }
            }
        }
    }

    /// Where the ray's line enters a sphere that the ray meets, and the offset to its centre.
    #[inline(never)]
    fn meets(&self, placed: &Placed<'_, S>, sphere: &SphereRecord) -> Option<(S, Vec3<S>)> {
        let (centre, radius) = placed.sphere(sphere);
        let (centre, radius) = ((centre - self.start).metres::<S>(), S::from_raw(radius));
        let along = centre.along(self.way);
        let aside = centre - self.way.by(along);
        let room = radius.wide(radius) - aside.dot(aside);
        let half = (room >= S::Wide::ZERO).then(|| S::sqrt(room))?;
        (along + half >= S::ZERO && along - half <= self.limit).then_some((along - half, centre))
    }

    /// Notes a solid piece: where the ray enters it, or none if the ray starts inside.
    fn enter(&mut self, piece: Piece, entry: Option<(S, Dir<S>)>) {
        let ((distance, normal), inside) = (entry.unwrap_or((S::ZERO, -self.way)), entry.is_none());
        if self.wants(distance) {
            self.keep(Strike { distance, normal, inside, piece, surface: None });
        }
    }

    fn wants(&self, distance: S) -> bool {
        distance < self.limit || (distance <= self.limit && self.nearest.is_none())
    }

    fn keep(&mut self, strike: Strike<S>) {
        (self.limit, self.nearest) = (strike.distance, Some(strike));
    }
}
