//! A moving sphere against a triangle: its face, then its edges, then its corners.
//!
//! Edges and corners are met in a frame whose Z runs along the cast. There each is a flat problem
//! in lengths and unit vectors, with no quadratic whose terms fixed point could not hold.

use super::advance::SLIDING;
use super::{Impact, TOUCHING, Triangle, Upright};
use crate::math::{Arithmetic, Corners, Dir, Number, Real, Trio, Vec3, micrometres};

/// An edge or corner must be this far within the sphere's path, or a sphere that rolls along a
/// floor would catch on its seams.
const BRUSH: i32 = micrometres(100);

/// A sphere that leaves the origin, made ready to test against triangles.
#[derive(Clone, Copy, Debug)]
pub struct SphereCast<S: Arithmetic> {
    /// Two directions across the cast, and its own.
    frame: Vec3<Dir<S>>,
    radius: S,
}

impl<S: Arithmetic> SphereCast<S> {
    /// For a sphere of that radius going that way.
    #[inline]
    pub fn new(direction: Dir<S>, radius: S) -> Self {
        let (Vec3 { x, y, z }, zero) = (direction, S::Unit::ZERO);
        let across = if x.magnitude() > z.magnitude() {
            Vec3::new(-y, x, zero)
        } else {
            Vec3::new(zero, -z, y)
        };
        let across = across.split().map_or(across, |(unit, _)| unit);
        Self { frame: Vec3::new(across, direction.across(across), direction), radius }
    }

    /// Where it first meets a triangle, if that is within `limit`, and whether on the front.
    #[inline]
    pub fn hit(&self, corners: &Corners<i32>, limit: S) -> Option<(Impact<S>, bool)> {
        let (radius, metres) = (self.radius, corners.metres::<S>());
        let local = self.frame.map(|axis| metres.heights(axis));
        let reaches = |axis: Trio<S>, most: S| axis.any_under(most) & axis.any_over(-radius);
        if !(reaches(local.x, radius)
            & reaches(local.y, radius)
            & reaches(local.z, limit + radius + S::from_raw(BRUSH)))
        {
            return None;
        }
        let triangle = Triangle { corners: metres, normal: Triangle::<S>::normal_of(corners) };
        let impact = self.meet(&triangle, &local, limit)?;
        Some((impact, impact.normal.along(triangle.normal) > S::Unit::ZERO))
    }

    fn meet(&self, triangle: &Triangle<S>, local: &Corners<S>, limit: S) -> Option<Impact<S>> {
        let (ball, direction) = (Upright::ball(self.radius), self.frame.z);
        let face = ball.to_plane(triangle);
        let closing = -direction.along(face.normal);
        if face.distance > S::ZERO {
            if closing <= S::Unit::ZERO || face.distance > limit.times(closing) {
                return None;
            }
            let distance = face.distance.over(closing.greater(S::Unit::from_raw(1 << 10)));
            if triangle.holds(direction.by(distance) - face.normal.by(self.radius)) {
                return Some(Impact { distance, normal: face.normal, inside: false });
            }
        } else if local.z.any_under(self.radius + S::from_raw(BRUSH)) {
            let start = ball.to_triangle(triangle);
            if start.distance <= S::ZERO {
                let inside = start.distance < -S::from_raw(TOUCHING);
                let deepens = -direction.along(start.normal) >= S::Unit::from_raw(SLIDING);
                return (inside || deepens).then_some(Impact {
                    distance: S::ZERO,
                    normal: start.normal,
                    inside,
                });
            }
        }
        let mut best = (limit, None);
        for i in 0..3 {
            self.meet_edge(local.point(i), local.point((i + 1) % 3), &mut best);
            self.meet_corner(local.point(i), &mut best);
        }
        let (distance, touch) = (best.0, best.1?);
        let outward = -(touch - Vec3::new(S::ZERO, S::ZERO, distance)).split()?.0;
        let normal =
            self.frame.x.by(outward.x) + self.frame.y.by(outward.y) + self.frame.z.by(outward.z);
        Some(Impact { distance: distance.greater(S::ZERO), normal, inside: false })
    }

    /// How far the sphere reaches in a plane, or along a line, that is `square.sqrt()` off its centre.
    #[inline]
    fn chord(&self, square: S::Wide) -> Option<S> {
        let within = self.radius - S::from_raw(BRUSH).lesser(self.radius.half());
        (square < within.wide(within)).then(|| S::sqrt(self.radius.wide(self.radius) - square))
    }

    #[inline]
    fn meet_corner(&self, corner: Vec3<S>, best: &mut (S, Option<Vec3<S>>)) {
        if let Some(reach) = self.chord(corner.x.wide(corner.x) + corner.y.wide(corner.y)) {
            keep_nearer(corner.z - reach, corner, best);
        }
    }

    #[inline]
    fn meet_edge(
        &self,
        start: Vec3<S>,
        end: Vec3<S>,
        best: &mut (S, Option<Vec3<S>>),
    ) -> Option<()> {
        let edge = end - start;
        let roughly = self.radius.wide(edge.x.magnitude() + edge.y.magnitude());
        ((start.x.wide(edge.y) - start.y.wide(edge.x)).magnitude() < roughly).then_some(())?;
        let (heading, span) = Vec3::new(edge.x, edge.y, S::ZERO).split()?;
        let aside = S::sum2(start.x, heading.y, start.y, -heading.x);
        let reach = self.chord(aside.wide(aside))?;
        // In the plane that holds the edge and runs along the cast, a circle meets a line.
        let (slope, _) = Vec3::new(span, edge.z, S::ZERO).split()?;
        let along = -reach.times(slope.y) - S::sum2(start.x, heading.x, start.y, heading.y);
        (along >= S::ZERO && along <= span).then_some(())?;
        let touch = start + edge.times(along.fraction_of(span));
        keep_nearer(touch.z - reach.times(slope.x), touch, best);
        Some(())
    }
}

/// The sphere starts clear, so a meeting behind its start is one that it is moving away from.
#[inline]
fn keep_nearer<S: Arithmetic>(distance: S, touch: Vec3<S>, best: &mut (S, Option<Vec3<S>>)) {
    if distance >= -S::from_raw(BRUSH) && distance <= best.0 {
        *best = (distance, Some(touch));
    }
}
