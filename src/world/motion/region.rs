//! The convex region in which every straight move of one mover is free.
//!
//! It is a box of moves, cut by a plane for each obstacle within reach of those moves. A triangle
//! that lies wholly behind a plane needs none of its own, which is what makes seams vanish.

use crate::asset::mesh::Facet;
use crate::math::{
    Arithmetic, Bounds, Corners, Dir, Fraction, Number, Point, Real, Vec3, micrometres,
    millimetres, thousandths,
};
use crate::shape::{Separation, Triangle, Upright};
use crate::world::Handle;

/// The most planes in a region. The median is two.
pub const MAX_PLANES: usize = 16;
/// A corner this far in front of a plane still counts as behind it: baking bends a flat floor so.
pub const FLATNESS: i32 = micrometres(250);
/// A mover that is this far into its skin is left there. Pushing it out would make it creep.
pub const SETTLED: i32 = 2 * FLATNESS;
/// A one-way triangle stops what it faces by more than this.
pub const FACING: i32 = thousandths(10);

/// Where a plane came from.
#[derive(Clone, Copy, Debug, Default)]
pub struct Origin {
    pub owner: Handle,
    /// An index in the owner's table of surfaces.
    pub surface: u16,
    /// Whether the plane is a triangle's own, and not that of an edge or a corner.
    pub is_face: bool,
    /// Whether its triangle could be stood on.
    pub is_tread: bool,
}

/// One side of a region.
#[derive(Clone, Copy, Debug, Default)]
pub struct Plane<S: Arithmetic> {
    pub normal: Dir<S>,
    /// How far the mover's skin is from it.
    pub gap: S,
    /// Points that are no farther than this along the normal are behind it.
    pub hides: S,
    pub origin: Origin,
}

pub type Planes<S> = heapless::Vec<Plane<S>, MAX_PLANES, u32>;

/// A triangle that waits for the nearer ones, which may hide it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Held<S: Arithmetic> {
    corners: Corners<S>,
    /// From the triangle's plane, which is no farther than any edge, until the origin is no face.
    separation: Separation<S>,
    origin: Origin,
}

impl<S: Arithmetic> Held<S> {
    pub const EMPTY: Self = Self {
        corners: Corners::ZERO,
        separation: Separation { normal: Vec3::ZERO, distance: S::ZERO },
        origin: Origin { owner: Handle::NULL, surface: 0, is_face: false, is_tread: false },
    };
}

/// What a pass over the nearby geometry is for.
#[derive(Clone, Copy, PartialEq)]
pub enum Pass {
    /// Finding planes. Triangles that there is no room to hold are put off.
    First,
    /// Finding the planes of the triangles that were put off, most of which are hidden by now.
    Second,
    /// Shortening `wish` against the planes that there was no room to keep.
    Check,
}

/// Builds the planes around a mover from the geometry that it is shown.
#[repr(C)]
pub struct Region<'s, S: Arithmetic> {
    pub body: Upright<S>,
    pub planes: &'s mut Planes<S>,
    /// The first `holding` are in use, and no plane hides any of them.
    held: &'s mut [Held<S>],
    holding: usize,
    pub pass: Pass,
    /// Whether the first pass put a triangle off.
    pub put_off: bool,
    /// Whether a plane was dropped.
    pub overflowed: bool,
    /// The planes that can be stood on, once all are found.
    pub(super) ground: u32,
    /// What the triangles now being shown belong to.
    pub owner: Handle,
    pub skin: S,
    /// The least Y of a normal that can be stood on.
    pub least_up: S::Unit,
    /// The share of `wish` that a check allows.
    pub allowed: S::Unit,
    /// The move that planes are judged by.
    pub wish: Vec3<S>,
    /// The box of moves, and the same in metres.
    pub(super) moves: Bounds,
    ends: [Vec3<S>; 2],
    /// How many repeats of the move the box has room for, and where the last of them starts.
    pub(super) ahead: u32,
    pub(super) last_start: Vec3<S>,
    /// For each face that the mover touches, how many of those start with it still over the face.
    pub(super) lasts: [u8; MAX_PLANES],
}

impl<'s, S: Arithmetic> Region<'s, S> {
    #[inline(always)]
    pub fn new(
        planes: &'s mut Planes<S>,
        held: &'s mut [Held<S>],
        body: Upright<S>,
        skin: S,
        least_up: S::Unit,
    ) -> Self {
        Self {
            body,
            planes,
            held,
            holding: 0,
            pass: Pass::First,
            put_off: false,
            overflowed: false,
            ground: 0,
            owner: Handle::NULL,
            skin,
            least_up,
            allowed: S::Unit::ONE,
            wish: Vec3::ZERO,
            moves: Bounds { min: Point::ZERO, max: Point::ZERO },
            ends: [Vec3::ZERO; 2],
            ahead: 0,
            last_start: Vec3::ZERO,
            lasts: [0; MAX_PLANES],
        }
    }

    /// Starts again, for the moves in a box.
    #[inline]
    pub fn begin(&mut self, moves: &Bounds, wish: Vec3<S>) {
        self.planes.clear();
        (self.moves, self.ends) = (*moves, [moves.min.metres(), moves.max.metres()]);
        (self.wish, self.pass, self.put_off, self.overflowed) = (wish, Pass::First, false, false);
    }

    /// Takes a triangle, given as offsets from the mover's centre.
    #[cfg_attr(jostle_small, inline(never))]
    #[cfg_attr(not(jostle_small), inline(always))]
    pub fn show(&mut self, facet: &Facet) {
        let corners = facet.corners.metres();
        for index in 0..self.planes.len() {
            if self.hides(index, &corners, facet.surface) {
                return;
            }
        }
        self.consider(facet, &corners);
    }

    #[cfg_attr(not(jostle_small), inline(never))]
    fn consider(&mut self, facet: &Facet, corners: &Corners<S>) {
        let triangle =
            Triangle { corners: *corners, normal: Triangle::<S>::normal_of(&facet.corners) };
        let face = self.body.to_plane(&triangle);
        if !self.can_reach(&face) || (facet.one_way && !self.faces_mover(&triangle)) {
            return;
        }
        let is_tread = face.normal.y >= self.least_up;
        let origin = Origin { owner: self.owner, surface: facet.surface, is_face: true, is_tread };
        if self.body.meets_face(corners, &face) {
            let index = self.planes.len();
            self.keep(&face, origin);
            return self.follow(index, corners, 1);
        }
        if self.holding == self.held.len() {
            if self.pass == Pass::First {
                self.put_off = true;
                return;
            }
            self.settle();
        }
        self.hold(&Held { corners: *corners, separation: face, origin });
    }

    /// Whether the mover is clear of a one-way triangle, and on the side that stops it.
    #[cold]
    fn faces_mover(&self, triangle: &Triangle<S>) -> bool {
        let Separation { normal, distance } = self.body.to_triangle(triangle);
        distance > -S::from_raw(FLATNESS)
            && normal.along(triangle.normal) > S::Unit::from_raw(FACING)
    }

    /// Whether a triangle lies wholly behind a plane. One that lies in it carries its face on.
    #[cfg_attr(jostle_small, inline(never))]
    #[cfg_attr(not(jostle_small), inline(always))]
    fn hides(&mut self, index: usize, corners: &Corners<S>, surface: u16) -> bool {
        let Some(plane) = self.planes.get(index) else { return false };
        let is_hidden = corners.are_within(&plane.normal, plane.hides);
        if is_hidden
            && u32::from(self.lasts[index % MAX_PLANES]) < self.ahead
            && surface == plane.origin.surface
            && corners.are_within(&-plane.normal, S::from_raw(2 * FLATNESS) - plane.hides)
        {
            self.follow(index, corners, self.ahead);
        }
        is_hidden
    }

    /// Notes the last repeat, if it is at least `least`, that starts over a triangle in a plane.
    #[inline(never)]
    fn follow(&mut self, index: usize, corners: &Corners<S>, least: u32) {
        let (Some(plane), lasts) = (self.planes.get(index), &mut self.lasts[index % MAX_PLANES])
        else {
            return;
        };
        let face = Separation { normal: plane.normal, distance: plane.gap + self.skin };
        let (mut count, mut offset) = (self.ahead, self.last_start);
        while count >= least && count > u32::from(*lasts) {
            if self.body.meets_face(&corners.seen_from(offset), &face) {
                *lasts = count as u8;
            }

            offset =
                offset.times(S::from_raw(count as i32 - 1).fraction_of(S::from_raw(count as i32)));
            count -= 1;
        }
    }

    #[inline]
    fn hold(&mut self, held: &Held<S>) {
        if let Some(slot) = self.held.get_mut(self.holding) {
            *slot = *held;
            self.holding += 1;
        }
    }

    #[inline]
    fn release(&mut self, index: usize) {
        self.holding -= 1;
        if let Some(&last) = self.held.get(self.holding)
            && let Some(slot) = self.held.get_mut(index)
        {
            *slot = last;
        }
    }

    /// Gives a plane to each held triangle that needs one, nearest first.
    #[inline(never)]
    pub fn settle(&mut self) {
        while self.holding > 0 {
            let (mut nearest, mut least) = (0, S::FARTHEST);
            for (index, held) in self.held.iter().take(self.holding).enumerate() {
                // Of the two triangles on a step's edge the tread goes first, and so names the ground.
                let rank =
                    held.separation.distance - S::from_raw(8 * i32::from(held.origin.is_tread));
                if rank < least {
                    (nearest, least) = (index, rank);
                }
            }
            let Some(mut held) = self.held.get(nearest).copied() else { return };
            self.release(nearest);
            let face = held.separation;
            if held.origin.is_face && self.body.try_edges(&held.corners, &mut held.separation) {
                if !self.can_reach(&held.separation) {
                    continue;
                }
                // An edge that lies flush with what the mover slides on would trip it. The triangle's
                // own plane separates them too, so it is used if it hinders less.
                let left = |plane: &Separation<S>| plane.distance + self.wish.along(plane.normal);
                let is_clear = face.distance > self.skin - S::from_raw(SETTLED);
                if !is_clear || left(&held.separation) >= left(&face).lesser(self.skin) {
                    held.origin.is_face = false;
                    self.hold(&held);
                    continue;
                }
            }
            if face.has_normal() {
                self.keep(&face, held.origin);
            }
        }
    }

    /// Whether some move in the box brings the mover's skin to a plane.
    #[cfg_attr(jostle_small, inline(never))]
    #[cfg_attr(not(jostle_small), inline(always))]
    pub fn can_reach(&self, plane: &Separation<S>) -> bool {
        let mut corner = self.ends[0];
        for axis in 0..3 {
            if plane.normal.parts()[axis] < S::Unit::ZERO {
                corner.parts_mut()[axis] = self.ends[1].parts()[axis];
            }
        }
        plane.distance + corner.along(plane.normal) <= self.skin
    }

    /// Adds a plane that the whole mover is measured from.
    #[inline]
    fn keep(&mut self, separation: &Separation<S>, origin: Origin) {
        self.keep_with_reach(separation, self.body.reach(separation.normal), origin);
    }

    /// Adds a plane. `reach` is how far the mover's centre is from its point that is nearest to it.
    #[inline(never)]
    pub fn keep_with_reach(&mut self, separation: &Separation<S>, reach: S, origin: Origin) {
        let (Separation { normal, distance }, index) = (*separation, self.planes.len());
        let gap = distance - self.skin;
        // A mover with little skin left gets no allowance, or a wedge of many facets could take
        // that much from it again and again.
        let is_squeezed = gap < -self.skin.half().half() && distance > -S::from_raw(millimetres(1));
        let allowance = S::from_raw(if is_squeezed { 0 } else { FLATNESS });
        let plane = Plane { normal, gap, hides: allowance - distance - reach, origin };
        if self.pass == Pass::Check {
            self.allowed = self.allowed.lesser(self.share_allowed(&plane));
        } else if self.planes.push(plane).is_ok() {
            let is_followed = origin.is_face && gap < S::from_raw(SETTLED);
            self.lasts[index % MAX_PLANES] = if is_followed { 0 } else { u8::MAX };
            for place in (0..self.holding).rev() {
                if let Some(&Held { corners, origin, .. }) = self.held.get(place)
                    && self.hides(index, &corners, origin.surface)
                {
                    self.release(place);
                }
            }
        } else {
            self.replace_idlest(&plane);
        }
    }

    /// Keeps the ground, and the planes that hinder the wish most. The move is then checked against the rest.
    #[cold]
    fn replace_idlest(&mut self, plane: &Plane<S>) {
        self.overflowed = true;
        let left = |plane: &Plane<S>| plane.gap + plane.after(&self.wish);
        let (mut most, mut idlest) = (left(plane), None);
        for other in self.planes.iter_mut() {
            let left = left(other);
            if left > most && !(other.origin.is_face && other.origin.is_tread) {
                (most, idlest) = (left, Some(other));
            }
        }
        if let Some(idlest) = idlest {
            *idlest = *plane;
        }
    }
}
