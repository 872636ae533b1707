//! Any convex shape, known by its farthest point in each direction.

use super::oriented_box::{NEAREST, OrientedBox};
use super::upright::{Separation, UprightSize};
use crate::math::simd::{FourPoints, extent, farthest};
use crate::math::{Aabb, Arithmetic, Dir, Number, Point, Rotation, Vec3};

/// A convex shape: a core, turned, moved to its centre, and grown by a radius.
///
/// Two shapes in one test share an origin, and lie within 8 km of it.
#[derive(Clone, Copy, Debug)]
pub struct Convex<'a, S: Arithmetic> {
    core: Core<'a>,
    rotation: Option<&'a Rotation<S>>,
    /// The middle of the core.
    pub centre: Point,
    /// How far the surface lies outside the core.
    pub radius: i32,
    /// No point of the surface is farther than this from the centre.
    pub bound: i32,
}

/// A shape about its own centre.
#[derive(Clone, Copy, Debug)]
enum Core<'a> {
    Point,
    /// Reaches this far each way. With one side of some length it is a segment.
    Box(Point),
    /// Upright, with its radius as X and half its height as Y.
    Cylinder(Point),
    Triangle([Point; 3]),
    Hull(&'a [FourPoints]),
}

impl Core<'_> {
    /// The point that lies farthest in a direction.
    #[cfg_attr(jostle_simd, inline(always))]
    fn support<S: Arithmetic>(&self, direction: Dir<S>) -> Point {
        let signed =
            |extent: i32, part: S::Unit| if part < S::Unit::ZERO { -extent } else { extent };
        match self {
            Self::Point => Point::ZERO,
            Self::Hull(corners) => farthest::<S>(corners, direction),
            Self::Box(extent) => extent.zip(direction, signed),
            Self::Cylinder(extent) => {
                let rim = direction.normalize_flat().0.map(|part| S::scale_raw(extent.x, part));
                Point { y: signed(extent.y, direction.y), ..rim }
            }
            Self::Triangle([a, b, c]) => {
                let height = |corner: &Point| corner.height::<S>(direction);
                let best = if height(b) > height(a) { b } else { a };
                *if height(c) > height(best) { c } else { best }
            }
        }
    }
}

impl<'a, S: Arithmetic> Convex<'a, S> {
    /// The origin.
    pub const POINT: Self = Self::sphere(Point::ZERO, 0);

    const fn new(core: Core<'a>, centre: Point, radius: i32, core_bound: i32) -> Self {
        Self { core, rotation: None, centre, radius, bound: core_bound + radius }
    }

    /// A sphere, or with no radius a point.
    pub const fn sphere(centre: Point, radius: i32) -> Self {
        Self::new(Core::Point, centre, radius, 0)
    }

    /// An upright, about its centre.
    pub fn upright(size: UprightSize, centre: Point) -> Self {
        let core = Point::new(size.disc_radius, size.half_height, 0);
        if size.disc_radius != 0 {
            Self::new(Core::Cylinder(core), centre, 0, length::<S>(&core))
        } else if size.half_height != 0 {
            Self::new(Core::Box(core), centre, size.convex_radius, size.half_height)
        } else {
            Self::sphere(centre, size.convex_radius)
        }
    }

    /// A box along the axes that reaches `extent` each way from its centre.
    pub fn cuboid(centre: Point, extent: Point) -> Self {
        Self::new(Core::Box(extent), centre, 0, length::<S>(&extent))
    }

    /// The box that holds `bounds`, and is at most one unit larger.
    pub fn around(bounds: &Aabb) -> Self {
        let centre = bounds.min.zip(bounds.max, |low, high| low + ((high - low) >> 1));
        Self::cuboid(centre, bounds.max - centre)
    }

    /// A triangle, which may be a sliver or have no area.
    pub fn triangle(corners: [Point; 3]) -> Self {
        let mut aabb = Aabb::between(corners[0], corners[1]);
        aabb.include(&corners[2]);
        let outline = Self::around(&aabb);
        Self { core: Core::Triangle(corners.map(|corner| corner - outline.centre)), ..outline }
    }

    /// The hull of `corners`, which are offsets from `centre` and no longer than `core_bound`.
    pub fn hull(centre: Point, corners: &'a [FourPoints], core_bound: i32, radius: i32) -> Self {
        Self::new(Core::Hull(corners), centre, radius, core_bound)
    }

    /// Turns it about the origin, and then moves it. It must not have been turned before.
    pub fn place(&mut self, rotation: &'a Rotation<S>, by: &Point) {
        debug_assert!(self.rotation.is_none());
        (self.rotation, self.centre) = (Some(rotation), rotation.apply_point(self.centre));
        self.centre += *by;
    }

    /// The greatest `point · direction` of any of its points.
    pub fn reach(&self, direction: Dir<S>) -> S {
        let local = self.unturned(direction);
        let core = match self.core {
            Core::Hull(corners) => extent::<S>(corners, local),
            _ => self.core.support::<S>(local).height::<S>(local),
        };
        self.centre.height::<S>(direction) + core + S::from_raw(self.radius)
    }

    /// The point of the core that lies farthest in a direction.
    pub fn support(&self, direction: Dir<S>) -> Point {
        let point = self.core.support::<S>(self.unturned(direction));
        self.centre + self.rotation.map_or(point, |rotation| rotation.apply_point(point))
    }

    /// Whether the sphere around it meets another sphere.
    pub fn may_meet(&self, centre: Point, bound: i32) -> bool {
        are_near(&self.centre, &centre, self.bound + bound)
    }

    /// The way to its centre from another's, or up if they are the same.
    pub fn way_from(&self, other: &Convex<'_, S>) -> Dir<S> {
        let way = self.centre.seen_from::<S>(&other.centre).try_normalize();
        way.map_or(Vec3::UP, |(way, _)| way)
    }

    /// Whether all of it lies more than `offset` from the origin along `normal`.
    pub fn is_beyond(&self, normal: Dir<S>, offset: S) -> bool {
        let height = self.centre.height::<S>(normal) - offset;
        height > S::ZERO && (height > S::from_raw(self.bound) || -self.reach(-normal) > offset)
    }

    /// A direction of its core, turned as the core is.
    pub fn turned(&self, direction: Dir<S>) -> Dir<S> {
        self.rotation.map_or(direction, |turn| turn.apply(direction))
    }

    /// A direction, turned into the core's own space.
    pub fn unturned(&self, direction: Dir<S>) -> Dir<S> {
        self.rotation.map_or(direction, |rotation| rotation.undo(direction))
    }

    /// Its separation from another, if it is a sphere whose centre is well outside a core that is a point,
    /// a segment or a box.
    pub fn separation_as_sphere(&self, other: &Convex<'_, S>) -> Option<Separation<S>> {
        let half = match (self.core, other.core) {
            (Core::Point, Core::Point) => Point::ZERO,
            (Core::Point, Core::Box(half)) => half,
            _ => return None,
        };
        let offset = self.centre - other.centre;
        let local = other.rotation.map_or(offset, |rotation| rotation.undo_point(offset));
        let outside = local.zip(half, |at, half| at - at.max(-half).min(half));
        let (way, length) = outside.metres::<S>().normalize();
        // Any nearer, or beside a box so large, rounding would tilt the normal.
        (length.to_raw() > NEAREST.max(offset.max_abs() >> 8)).then(|| Separation {
            normal: other.turned(way),
            distance: length - S::from_raw(self.radius + other.radius),
        })
    }

    /// Its core, if that is a box whose edges are not rounded.
    pub fn oriented_box(&self) -> Option<OrientedBox<S>> {
        let (Core::Box(half), ..=0) = (self.core, self.radius) else { return None };
        Some(OrientedBox::new(self.rotation.unwrap_or(&Rotation::IDENTITY), half))
    }

    /// Its corners, if it is a triangle that has not been turned.
    pub fn corners(&self) -> Option<[Point; 3]> {
        let (Core::Triangle(corners), None) = (self.core, self.rotation) else { return None };
        Some(corners.map(|corner| corner + self.centre))
    }

    /// The normal of its face, if it is a triangle with some area.
    pub fn face_normal(&self) -> Option<Dir<S>> {
        let Core::Triangle([a, b, c]) = &self.core else { return None };
        S::exact_direction(winding(a, b, c)).map(|normal| self.turned(normal))
    }
}

/// Whether two places are within `reach` of each other.
pub fn are_near(a: &Point, b: &Point, reach: i32) -> bool {
    let offset = *a - *b;
    offset.exact_dot(offset) <= i64::from(reach) * i64::from(reach)
}

/// Exactly the normal of the side from which three corners go anticlockwise, times twice the area.
pub fn winding(a: &Point, b: &Point, c: &Point) -> Vec3<i64> {
    (*b - *a).exact_cross(*c - *a)
}

/// The length of an offset, rounded up.
fn length<S: Arithmetic>(offset: &Point) -> i32 {
    let length = offset.metres::<S>().length().to_raw();
    length + (length >> 20) + 2
}
