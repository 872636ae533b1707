//! A moving sphere against a triangle: its face, then its edges, then its corners.
//!
//! Edges and corners are met in a frame whose Z runs along the cast. There each is a flat problem
//! in lengths and unit vectors, with no quadratic whose terms fixed point could not hold.

use super::advance::{Impact, SLIDING, TOUCHING};
use super::ray_triangle::RaySpace;
use super::triangle::Triangle;
use super::upright::Upright;
use crate::math::simd::{PASSES, any_over, splat};
use crate::math::{
    Arithmetic, Corners, Dir, Fraction, LEAST_DIVISOR, Number, Real, Vec3, micrometres,
};

/// An edge or corner must be this far within the sphere's path, or a sphere that rolls along a
/// floor would catch on its seams.
const GRAZING: i32 = micrometres(100);

/// A sphere that leaves the origin, against one triangle.
pub struct SphereCast<'i, S: Arithmetic> {
    radius: S,
    /// It cannot meet the triangle before this, which is all that is held against the limit early. A
    /// hit is held to it too, so that rounding cannot make a result depend on the limit.
    earliest: S,
    /// The nearest hit so far. An edge or a corner shortens its distance at once, and gives it a
    /// normal only when all have been tried.
    impact: &'i mut Impact<S>,
    /// From the sphere's centre to the edge or corner that stops it, in the cast's frame.
    inward: Option<Vec3<S>>,
}

impl<'i, S: Arithmetic> SphereCast<'i, S> {
    /// Whether a sphere whose centre follows a ray meets a triangle sooner than an impact, which it
    /// then takes the place of.
    pub fn hit(
        ray: &RaySpace<S>,
        radius: S,
        corners: &Corners<i32>,
        impact: &'i mut Impact<S>,
    ) -> bool {
        let local = corners.metres::<S>().turned(&ray.axes);
        if !may_cross(&local, radius) {
            return false;
        }
        let [a, b, c] = local.points().map(|corner| corner.z);
        let earliest = a.min(b).min(c) - radius - S::from_raw(GRAZING);
        a.max(b).max(c) > -radius
            && earliest <= impact.distance
            && Self { radius, earliest, impact, inward: None }.meet(&ray.axes, corners, &local)
    }

    /// Tests the face, and then its border. `local` has the corners in the frame of `axes`.
    fn meet(&mut self, axes: &Vec3<Dir<S>>, corners: &Corners<i32>, local: &Corners<S>) -> bool {
        let (ball, triangle) = (Upright::ball(self.radius), &Triangle::new(corners));
        let mut face = ball.separation_from_plane(&triangle.corners, &triangle.normal);
        let (mut closing, mut distance) = (-axes.z.dot(face.normal), S::ZERO);
        let is_met = if face.distance > S::ZERO {
            if closing < S::Unit::from_raw(LEAST_DIVISOR) {
                return false;
            }
            distance = face.distance.over(closing);
            self.earliest = self.earliest.max(distance);
            if distance > self.impact.distance {
                return false;
            }
            triangle.holds(axes.z.by(distance).plus(face.normal, -self.radius))
        } else if local.are_within(
            &Vec3::new(S::Unit::ZERO, S::Unit::ZERO, S::Unit::MINUS_ONE),
            -self.radius - S::from_raw(GRAZING),
        ) {
            false
        } else {
            face = ball.separation_from_triangle(triangle);
            closing = -axes.z.dot(face.normal);
            // A sphere that only touches may leave, or slide along.
            let touches = face.distance <= S::ZERO;
            if touches
                && face.distance >= -S::from_raw(TOUCHING)
                && closing < Real::from_raw(SLIDING)
            {
                return false;
            }
            touches
        };
        if is_met {
            let inside = face.distance < -S::from_raw(TOUCHING);
            *self.impact =
                Impact { distance: distance.max(self.earliest), normal: face.normal, inside };
            return true;
        }
        self.meet_border(axes, local)
    }

    /// Tests the edges and the corners.
    fn meet_border(&mut self, axes: &Vec3<Dir<S>>, local: &Corners<S>) -> bool {
        for corner in 0..3 {
            let start = local.point(corner);
            if let Some((touch, ahead)) = self.touch_on_edge(start, local.point(corner + 1) - start)
            {
                self.keep_nearer(touch, ahead);
            }
            if let Some(reach) = self.chord(start.x, start.y) {
                self.keep_nearer(start, reach);
            }
        }
        let Some((inward, _)) = self.inward.and_then(Vec3::try_normalize) else { return false };
        self.impact.normal = axes.x.by(-inward.x).plus(axes.y, -inward.y).plus(axes.z, -inward.z);
        (self.impact.distance, self.impact.inside) =
            (self.impact.distance.max(self.earliest), false);
        true
    }

    /// How far the sphere reaches along a line that is that far off its centre.
    fn chord(&self, x: S, y: S) -> Option<S> {
        let (square, radius) = (x.wide(x) + y.wide(y), self.radius);
        let within = radius - S::from_raw(GRAZING);
        (square < within.wide(within)).then(|| S::sqrt(radius.wide(radius) - square))
    }

    /// Where the sphere touches an edge between its ends, and how far that is ahead of its centre.
    fn touch_on_edge(&self, start: Vec3<S>, edge: Vec3<S>) -> Option<(Vec3<S>, S)> {
        let roughly = self.radius.wide(edge.x.abs() + edge.y.abs());
        if (start.x.wide(edge.y) - start.y.wide(edge.x)).abs() >= roughly {
            return None;
        }
        let (direction, span) = Vec3 { z: S::ZERO, ..edge }.try_normalize()?;
        let reach = self.chord(S::sum2(start.x, direction.y, start.y, -direction.x), S::ZERO)?;
        // In the plane that holds the edge and runs along the cast, a circle meets a line.
        let (slope, _) = Vec3::new(span, edge.z, S::ZERO).normalize();
        let along = -reach.times(slope.y) - start.dot(direction);
        (along >= S::ZERO && along <= span)
            .then(|| (start + edge.times(along.fraction_of(span)), reach.times(slope.x)))
    }

    /// The sphere starts clear, so a meeting behind its start is one that it is moving away from.
    fn keep_nearer(&mut self, touch: Vec3<S>, ahead: S) {
        let distance = touch.z - ahead;
        if distance >= -S::from_raw(GRAZING) && distance <= self.impact.distance {
            self.impact.distance = distance.positive();
            self.inward = Some(Vec3 { z: ahead, ..touch });
        }
    }
}

/// Seen along Z, whether a triangle may come within `radius` of the origin. Most that do not are
/// told here, before their normals are worked out.
#[inline]
fn may_cross<S: Arithmetic>(local: &Corners<S>, radius: S) -> bool {
    // A bit for each side of the square around the circle that some corner is within, and for each
    // side of an edge that the circle is wholly on.
    let (mut within, mut clear) = (0, 0);
    for pass in 0..PASSES {
        let ((x, next_x), (y, next_y)) = (local.parts(pass, 0), local.parts(pass, 1));
        for (axis, parts) in [x, y].into_iter().enumerate() {
            within |= u32::from(any_over::<S>(parts, splat(-radius))) << axis;
            within |= u32::from(any_over::<S>(splat(radius), parts)) << (axis + 2);
        }
        let (edge_x, edge_y) = (next_x - x, next_y - y);
        let side = x.wide(edge_y) - y.wide(edge_x);
        let reach = (edge_x.max(-edge_x) + edge_y.max(-edge_y)).wide(splat(radius));
        clear |= u32::from(any_over::<S::Wide>(side, reach));
        clear |= u32::from(any_over::<S::Wide>(-reach, side)) << 1;
    }
    // Whichever way the corners wind, one of those two sides is the outside.
    within == 0xf && clear != 3
}
