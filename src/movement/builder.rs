//! Building a region: which obstacles need no plane, and keeping the planes of the rest.

use super::obstacle::{Class, Obstacle, Source};
use super::plane::{FLATNESS, Feature, Plane, SETTLED, Slope};
use super::region::{Region, Support};
use super::shape::{ConvexBody, Course, MovingShape, Request};
use super::solver::MAX_PLANES;
use crate::math::{Arithmetic, Corners, Dir, Fraction, Number, Real, Vec3, millimetres};
use crate::shape::Separation;

/// A face that goes on this far over the step height is a wall.
const OVER_A_STEP: i32 = millimetres(20);

/// A mover that is this far from an obstacle is not squeezed, however thick its skin is.
const ROOMY: i32 = millimetres(8);

/// What a plane stands for. Each field is as in a [`Plane`].
pub struct Origin {
    pub source: Source,
    pub feature: Feature,
    pub is_remote: bool,
}

/// A region while its planes are found.
pub struct PlaneBuilder<'b, S: Arithmetic> {
    pub request: &'b Request<S>,
    pub skin: S,
    region: &'b mut Region<S>,
    /// The box of the places where a move may end, in metres: its middle, and how far it reaches each way.
    middle: Vec3<S>,
    extent: Vec3<S>,
    far: S,
}

impl<'b, S: Arithmetic> PlaneBuilder<'b, S> {
    pub fn new(request: &'b Request<S>, region: &'b mut Region<S>) -> Self {
        region.reset(request.moves);
        let (min, max) = (request.moves.min.metres::<S>(), request.moves.max.metres::<S>());
        let (middle, extent) = match request.course {
            Course::Exact => (request.path, Vec3::ZERO),
            _ => ((min + max).map(S::half), (max - min).map(S::half)),
        };
        let skin = S::from_raw(request.skin);
        let far = skin + (middle.map(S::abs) + extent).length() + S::from_raw(FLATNESS);
        Self { request, skin, region, middle, extent, far }
    }

    pub fn count(&self) -> usize {
        self.region.planes.len()
    }

    pub fn kept(&self) -> &[Plane<S>] {
        &self.region.planes
    }

    pub fn is_ground(&self, normal: Dir<S>) -> bool {
        normal.y >= self.request.cos_slope
    }

    fn slope(&self, normal: Dir<S>) -> Slope {
        if self.is_ground(normal) {
            Slope::Ground
        } else if self.is_ground(-normal) {
            Slope::Ceiling
        } else {
            Slope::Wall
        }
    }

    /// The distance that is kept from an obstacle.
    pub fn skin_from(&self, source: Source) -> S {
        if source.class == Class::Mover { S::ZERO } else { self.skin }
    }

    /// No move brings the skin to anything that is farther than this.
    pub fn far(&self) -> S {
        self.far
    }

    /// Whether some move brings the skin of a body to a plane.
    #[cfg_attr(jostle_simd, inline(always))]
    pub fn can_reach(
        &self,
        plane: &Separation<S>,
        body: &(impl ConvexBody<S> + ?Sized),
        source: Source,
    ) -> bool {
        let Separation { normal, distance } = *plane;
        let approach = self.extent.dot(normal.map(Number::abs)) - self.middle.dot(normal);
        let gap = distance - self.skin_from(source) - approach.positive();
        gap <= S::ZERO || (gap <= S::from_raw(body.sweep()) && gap <= body.growth(-normal))
    }

    /// Whether a triangle, as offsets from the mover's centre, lies wholly behind a plane that is kept,
    /// other than the first `known`.
    #[cfg_attr(jostle_simd, inline(always))]
    pub fn hides_corners(&self, corners: &Corners<S>, known: usize) -> bool {
        self.region
            .planes
            .iter()
            .skip(known)
            .any(|plane| corners.are_within(&plane.normal, plane.hides))
    }

    /// The same for any obstacle.
    #[cfg_attr(jostle_simd, inline(always))]
    pub fn hides(&self, obstacle: &Obstacle<'_, S>) -> bool {
        let (planes, centre) = (&self.region.planes, self.request.centre);
        match obstacle {
            Obstacle::Face(face) => self.hides_corners(&face.corners_from(centre), 0),
            Obstacle::Convex(piece) => {
                planes.iter().any(|plane| piece.reach(centre, plane.normal) <= plane.hides)
            }
        }
    }

    /// Whether a plane that is kept holds one part of the mover from an obstacle.
    pub fn holds_apart(&self, part: &dyn ConvexBody<S>, obstacle: &Obstacle<'_, S>) -> bool {
        let skin = self.skin_from(obstacle.source());
        self.region.planes.iter().any(|plane| {
            let (near, least) = (
                -obstacle.reach(self.request.centre, plane.normal),
                plane.gap - self.allowance(plane.gap) + skin,
            );
            let is_parted = |now: S| now > skin.half().half();
            let rough = near - part.rough_reach(-plane.normal);
            if is_parted(rough) && rough - S::from_raw(part.sweep()) >= least {
                return true;
            }
            let now = near - part.reach(-plane.normal);
            if now + S::from_raw(part.sweep()) < least {
                return false;
            }
            let growth = part.growth(-plane.normal);
            (is_parted(now) || (growth == S::ZERO && can_hide(plane))) && now - growth >= least
        })
    }

    /// The move that the mover is likeliest to make, given the planes so far.
    pub fn likely_path(&self) -> Vec3<S> {
        let deflecting = match self.request.course {
            Course::Slide | Course::Walk => self.region.all(),
            Course::Shot => self.region.touched(),
            Course::Drop | Course::Exact => 0,
        };
        self.region.solve(deflecting, self.request.path)
    }

    /// Keeps the plane of a triangle that the mover is heading for, and notes it if it will hold the
    /// mover up sooner than any other.
    pub fn keep_face(
        &mut self,
        body: &(impl MovingShape<S> + ?Sized),
        plane: &Separation<S>,
        source: Source,
        corners: &Corners<S>,
        contact: Vec3<S>,
    ) {
        let set = 1 << self.region.planes.len();
        self.keep(body, plane, Origin { source, feature: Feature::Face, is_remote: false });
        if self.region.ground & set == 0 {
            let top = S::from_raw(body.aabb().min.y + self.request.step_height + OVER_A_STEP);
            if self.request.course == Course::Walk
                && !(self.region.overflowed || body.is_compound())
                && rises_to(top, corners, plane.normal, contact)
            {
                self.region.tall |= set;
            }
            return;
        }
        let room = |set| Some(self.region.first(set)?.room_after(self.request.path));
        let other = self.region.support.plane;
        if other == 0 || room(set) < room(other) {
            let foot = body.contact(&Separation { distance: self.skin, ..*plane }, S::ZERO);
            self.region.support = Support { plane: set, corners: corners.seen_from(foot) };
        }
    }

    /// Keeps a plane that the whole mover is measured from.
    pub fn keep(
        &mut self,
        body: &(impl ConvexBody<S> + ?Sized),
        &Separation { normal, distance }: &Separation<S>,
        Origin { source, feature, is_remote }: Origin,
    ) {
        let skin = self.skin_from(source);
        let gap = distance - skin - body.growth(-normal);
        // What is hidden gets the whole skin, even behind a mover, which has none.
        let hides =
            self.allowance(distance - skin) - distance + skin - self.skin - body.reach(-normal);
        let slope = self.slope(normal);
        let mut plane = Plane { normal, gap, hides, source, slope, feature, is_remote, part: None };
        if !can_hide(&plane) {
            plane.hides = -S::FARTHEST;
            // It didn't hide its own obstacle from a second search.
            if self.region.twin(normal, source).is_some() {
                return;
            }
        }
        self.push(plane);
    }

    /// Keeps a plane for one part of the mover. It hides nothing from the other parts.
    pub fn keep_for_part(
        &mut self,
        part: &dyn ConvexBody<S>,
        &Separation { normal, distance }: &Separation<S>,
        Origin { source, feature, is_remote }: Origin,
    ) {
        let gap = distance - self.skin_from(source) - part.growth(-normal);
        // Each leg of a table would otherwise keep its own plane for one floor.
        let index = self.region.twin(normal, source).unwrap_or(MAX_PLANES);
        let Some(twin) = self.region.planes.get_mut(index) else {
            return self.push(Plane {
                normal,
                gap,
                hides: -S::FARTHEST,
                source,
                slope: self.slope(normal),
                feature,
                is_remote,
                part: part.part(),
            });
        };
        if gap < twin.gap - S::from_raw(FLATNESS) {
            // It no longer lies in the triangle that it was made for.
            self.region.support.plane &= !(1 << index);
            (twin.source, twin.feature, twin.is_remote) = (source, feature, is_remote);
            twin.part = part.part();
        }
        twin.gap = twin.gap.min(gap);
    }

    /// How far before a plane an obstacle may stand and still be hidden. A mover with little skin left
    /// gets no allowance, or a wedge of many facets could take that much from it again and again.
    fn allowance(&self, gap: S) -> S {
        let (left, least) = (gap + self.skin, self.skin - self.skin.half().half());
        let is_squeezed =
            left < least.min(S::from_raw(ROOMY)) && left > -S::from_raw(millimetres(1));
        S::from_raw(if is_squeezed { 0 } else { FLATNESS })
    }

    fn push(&mut self, plane: Plane<S>) {
        match self.region.planes.push(plane) {
            Ok(()) => self.region.classify(self.count() - 1),
            Err(plane) => self.replace_idlest(&plane),
        }
    }

    /// Keeps the floor, and the planes that hinder the likeliest move most. The move that is made is
    /// then checked against every obstacle.
    #[cold]
    fn replace_idlest(&mut self, plane: &Plane<S>) {
        let (request, region) = (self.request, &mut *self.region);
        // A plane that stops the move is never given up for one that the mover is only deep in.
        let left = |plane: &Plane<S>| {
            let is_free = plane.safe_share(request.path, S::from_raw(request.skin)) == S::Unit::ONE;
            (is_free, plane.gap + plane.room_after(request.path))
        };
        let (mut most, mut idlest) = (left(plane), MAX_PLANES);
        for (index, other) in region.planes.iter().enumerate() {
            let is_floor = other.feature == Feature::Face && other.slope == Slope::Ground;
            if left(other) > most && (!is_floor || request.course == Course::Exact) {
                (most, idlest) = (left(other), index);
            }
        }
        if let Some(other) = region.planes.get_mut(idlest) {
            *other = *plane;
            region.classify(idlest);
        }
        (region.overflowed, region.support.plane, region.tall) = (true, 0, 0);
    }
}

/// Whether a triangle that is too steep to stand on goes on up to a height, from a point of it.
fn rises_to<S: Arithmetic>(height: S, corners: &Corners<S>, normal: Dir<S>, from: Vec3<S>) -> bool {
    let steepness = S::Unit::ONE - normal.y.times(normal.y);
    if from.y >= height || steepness < S::Unit::ONE.half().half() {
        return from.y >= height;
    }
    let back = (height - from.y).times(normal.y).over(steepness);
    corners.hold(&normal, &Vec3 { y: height, ..from.plus(normal, -back) })
}

/// A platform or a mover that has come into the mover keeps it from nothing that lies behind.
fn can_hide<S: Arithmetic>(plane: &Plane<S>) -> bool {
    plane.source.class == Class::Still || plane.gap >= -S::from_raw(SETTLED)
}
