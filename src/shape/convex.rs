//! Any convex shape, known by its farthest point in each direction.

use crate::math::lanes::{FourPoints, farthest};
use crate::math::{Arithmetic, Bounds, Dir, Number, Point, Rotation, Vec3};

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
    Cylinder {
        radius: i32,
        half_height: i32,
    },
    Triangle([Point; 3]),
    Hull(&'a [FourPoints]),
}

impl<'a, S: Arithmetic> Convex<'a, S> {
    #[inline]
    fn new(core: Core<'a>, centre: Point, radius: i32, core_bound: i32) -> Self {
        Self { core, rotation: None, centre, radius, bound: core_bound + radius }
    }

    /// A sphere, or with no radius a point.
    #[inline]
    pub fn sphere(centre: Point, radius: i32) -> Self {
        Self::new(Core::Point, centre, radius, 0)
    }

    /// An upright capsule, whose caps are centred `half_spine` above and below its centre.
    #[inline]
    pub fn capsule(centre: Point, half_spine: i32, radius: i32) -> Self {
        Self::new(Core::Box(Point::upward(half_spine)), centre, radius, half_spine)
    }

    /// An upright cylinder.
    #[inline]
    pub fn cylinder(centre: Point, half_height: i32, radius: i32) -> Self {
        let bound = length::<S>(Point::new(radius, half_height, 0));
        Self::new(Core::Cylinder { radius, half_height }, centre, 0, bound)
    }

    /// The upright with a stored size, about its centre.
    #[inline(never)]
    pub fn upright(size: Point) -> Self {
        match (size.x, size.y) {
            (0, 0) => Self::sphere(Point::ZERO, size.z),
            (0, half) => Self::capsule(Point::ZERO, half, size.z),
            (radius, half) => Self::cylinder(Point::ZERO, half, radius),
        }
    }

    /// A box along the axes that reaches `extent` each way from its centre.
    #[inline]
    pub fn cuboid(centre: Point, extent: Point) -> Self {
        Self::new(Core::Box(extent), centre, 0, length::<S>(extent))
    }

    /// The box that holds `bounds`, and is at most one unit larger.
    pub fn around(bounds: &Bounds) -> Self {
        let centre = bounds.min.zip(bounds.max, |low, high| low + ((high - low) >> 1));
        Self::cuboid(centre, bounds.max - centre)
    }

    /// A triangle. It may be a sliver, or have no area.
    pub fn triangle([a, b, c]: [Point; 3]) -> Self {
        let around = Self::around(&Bounds::between(a, b).union(Bounds::between(c, c)));
        let centre = around.centre;
        Self { core: Core::Triangle([a - centre, b - centre, c - centre]), ..around }
    }

    /// The hull of `corners`, which are offsets from `centre` and no longer than `core_bound`.
    #[inline]
    pub fn hull(centre: Point, corners: &'a [FourPoints], core_bound: i32, radius: i32) -> Self {
        Self::new(Core::Hull(corners), centre, radius, core_bound)
    }

    /// The shape turned about the origin, and then moved. It must not have been turned before.
    #[inline]
    pub fn placed(self, rotation: &'a Rotation<S>, by: Point) -> Self {
        debug_assert!(self.rotation.is_none());
        Self { rotation: Some(rotation), centre: rotation.apply_point(self.centre) + by, ..self }
    }

    /// Turns it about the origin, with no copy on the stack. It must not have been turned before.
    #[inline]
    pub fn turn(&mut self, rotation: &'a Rotation<S>) {
        (self.rotation, self.centre) = (Some(rotation), rotation.apply_point(self.centre));
    }

    /// The shape, moved.
    #[inline]
    pub fn moved(self, by: Point) -> Self {
        Self { centre: self.centre + by, ..self }
    }

    /// The greatest `point · direction` of any of its points.
    pub fn reach(&self, direction: Dir<S>) -> S {
        self.support(direction).height::<S>(direction) + S::from_raw(self.radius)
    }

    /// The point of the core that lies farthest in a direction.
    #[inline(never)]
    pub fn support(&self, direction: Dir<S>) -> Point {
        let way = self.rotation.map_or(direction, |turn| turn.inverse().apply(direction));
        let signed = |size: i32, part: S::Unit| if part < S::Unit::ZERO { -size } else { size };
        let point = match self.core {
            Core::Point => return self.centre,
            Core::Box(extent) => extent.zip(way, signed),
            Core::Cylinder { radius, half_height } => {
                let outward = way.flat().split().map_or(Vec3::ZERO, |(outward, _)| outward);
                let rim = outward.map(|part| S::scale_raw(radius, part));
                Point { y: signed(half_height, way.y), ..rim }
            }
            Core::Triangle([a, b, c]) => {
                let farther = |p: Point, q: Point| {
                    if (q - p).height::<S>(way) > S::ZERO { q } else { p }
                };
                farther(farther(a, b), c)
            }
            Core::Hull(corners) => farthest::<S>(corners, way),
        };
        self.centre + self.rotation.map_or(point, |turn| turn.apply_point(point))
    }

    /// Whether the sphere around it meets another sphere.
    #[inline]
    pub fn may_meet(&self, centre: Point, bound: i32) -> bool {
        let (offset, both) =
            ((self.centre - centre).metres::<S>(), S::from_raw(self.bound + bound));
        offset.dot(offset) <= both.wide(both)
    }

    /// Whether all of it lies more than `offset` from the origin along `normal`.
    pub fn is_beyond(&self, normal: Dir<S>, offset: S) -> bool {
        let height = self.centre.height::<S>(normal) - offset;
        height > S::from_raw(self.bound) || (height > S::ZERO && -self.reach(-normal) > offset)
    }

    /// A direction of its core, turned as the core is.
    #[inline]
    pub fn turned(&self, direction: Dir<S>) -> Dir<S> {
        self.rotation.map_or(direction, |turn| turn.apply(direction))
    }

    /// Its corners, if it is a triangle that has not been turned.
    #[inline]
    pub fn corners(&self) -> Option<[Point; 3]> {
        let (Core::Triangle([a, b, c]), None) = (self.core, self.rotation) else { return None };
        Some([a + self.centre, b + self.centre, c + self.centre])
    }

    /// The normal of its face, if it is a triangle with some area.
    pub fn face_normal(&self) -> Option<Dir<S>> {
        let Core::Triangle([a, b, c]) = self.core else { return None };
        let normal = S::exact_direction((b - a).exact_cross(c - a))?;
        Some(self.turned(normal))
    }
}

/// The length of an offset, rounded up.
fn length<S: Arithmetic>(offset: Point) -> i32 {
    let length = offset.metres::<S>().length().to_raw();
    length + (length >> 20) + 2
}
