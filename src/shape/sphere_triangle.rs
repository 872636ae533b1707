//! A moving sphere against a triangle: its face, then its edges, then its corners.
//!
//! Edges and corners are met in a frame whose Z runs along the cast. There each is a flat problem
//! in lengths and unit vectors, with no quadratic whose terms fixed point could not hold.

use super::advance::SLIDING;
use super::{Impact, RaySpace, TOUCHING, Triangle, Upright};
use crate::math::lanes::{PASSES, any_over, splat};
use crate::math::{Arithmetic, Corners, Dir, Number, Real, Vec3, micrometres};

/// An edge or corner must be this far within the sphere's path, or a sphere that rolls along a
/// floor would catch on its seams.
const BRUSH: i32 = micrometres(100);

/// A sphere that leaves the origin, against one triangle.
pub struct SphereCast<S: Arithmetic> {
    radius: S,
    /// How far it gets, and the place of an edge or corner that stops it, in the cast's frame.
    distance: S,
    touch: Option<Vec3<S>>,
}

impl<S: Arithmetic> SphereCast<S> {
    /// Where a sphere whose centre follows a ray first meets a triangle, if that is within `limit`.
    #[inline(always)]
    pub fn hit(
        ray: &RaySpace<S>,
        radius: S,
        corners: &Corners<i32>,
        limit: S,
    ) -> Option<Impact<S>> {
        let local = corners.metres::<S>().turned(&ray.axes);
        // A bit for each side of the box around its path that some corner is within.
        let (mut sides, mut is_at_start) = (0, false);
        for pass in 0..PASSES {
            let Vec3 { x, y, z } = local.at(pass);
            let ahead = radius + S::from_raw(BRUSH);
            for (axis, (part, most)) in
                [(x, radius), (y, radius), (z, limit + ahead)].iter().enumerate()
            {
                let (low, high) =
                    (any_over::<S>(*part, splat(-radius)), any_over::<S>(splat(*most), *part));
                sides |= (u32::from(low) | u32::from(high) << 3) << axis;
            }
            is_at_start |= any_over::<S>(splat(ahead), z);
        }
        let mut cast = Self { radius, distance: limit, touch: None };
        if sides == 0x3f { cast.meet(&ray.axes, corners, &local, is_at_start) } else { None }
    }

    fn meet(
        &mut self,
        axes: &Vec3<Dir<S>>,
        corners: &Corners<i32>,
        local: &Corners<S>,
        is_at_start: bool,
    ) -> Option<Impact<S>> {
        let (ball, triangle) = (Upright::ball(self.radius), Triangle::new(corners));
        let face = ball.to_plane(&triangle);
        if face.distance > S::ZERO {
            let closing = -axes.z.along(face.normal);
            if face.distance > self.distance.times(closing) {
                return None;
            }
            let distance = face.distance.over(closing.greater(S::Unit::from_raw(1 << 10)));
            if triangle.holds(axes.z.by(distance).plus(face.normal, -self.radius)) {
                return Some(Impact { distance, normal: face.normal, inside: false });
            }
        } else if is_at_start {
            let start = ball.to_triangle(&triangle);
            if start.distance <= S::ZERO {
                let inside = start.distance < -S::from_raw(TOUCHING);
                let deepens = -axes.z.along(start.normal) >= S::Unit::from_raw(SLIDING);
                let impact = Impact { distance: S::ZERO, normal: start.normal, inside };
                return (inside || deepens).then_some(impact);
            }
        }
        for corner in 0..3 {
            let start = local.point(corner);
            self.meet_edge(&start, &(local.point(corner + 1) - start));
            if let Some(reach) = self.chord(start.x, start.y) {
                self.keep_nearer(&start, reach);
            }
        }
        let mut touch = self.touch?;
        touch.z = touch.z - self.distance;
        let inward = touch.split()?.0;
        let normal = -axes.x.by(inward.x).plus(axes.y, inward.y).plus(axes.z, inward.z);
        Some(Impact { distance: self.distance.greater(S::ZERO), normal, inside: false })
    }

    /// How far the sphere reaches along a line that is that far off its centre.
    #[cfg_attr(jostle_small, inline(never))]
    #[cfg_attr(not(jostle_small), inline(always))]
    fn chord(&self, x: S, y: S) -> Option<S> {
        let (square, radius) = (x.wide(x) + y.wide(y), self.radius);
        let within = radius - S::from_raw(BRUSH);
        (square < within.wide(within)).then(|| S::sqrt(radius.wide(radius) - square))
    }

    #[inline(always)]
    fn meet_edge(&mut self, start: &Vec3<S>, edge: &Vec3<S>) -> Option<()> {
        let roughly = self.radius.wide(edge.x.magnitude() + edge.y.magnitude());
        ((start.x.wide(edge.y) - start.y.wide(edge.x)).magnitude() < roughly).then_some(())?;
        let (heading, span) = Vec3 { z: S::ZERO, ..*edge }.split()?;
        let reach = self.chord(S::sum2(start.x, heading.y, start.y, -heading.x), S::ZERO)?;
        // In the plane that holds the edge and runs along the cast, a circle meets a line.
        let (slope, _) = Vec3::new(span, edge.z, S::ZERO).heading();
        let along = -reach.times(slope.y) - start.along(heading);
        (along >= S::ZERO && along <= span).then_some(())?;
        self.keep_nearer(&(*start + edge.times(along.fraction_of(span))), reach.times(slope.x));
        Some(())
    }

    /// The sphere starts clear, so a meeting behind its start is one that it is moving away from.
    #[inline]
    fn keep_nearer(&mut self, touch: &Vec3<S>, ahead: S) {
        let distance = touch.z - ahead;
        if distance >= -S::from_raw(BRUSH) && distance <= self.distance {
            (self.distance, self.touch) = (distance, Some(*touch));
        }
    }
}
