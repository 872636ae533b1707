//! The convex region in which every straight move of one mover is free.
//!
//! It is a box of moves, cut by a plane for each obstacle within reach of those moves. A triangle
//! that lies wholly behind a plane needs none of its own, which is what makes seams vanish.

use super::sight::Sight;
use crate::asset::mesh::Facet;
use crate::handle::Kind;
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
    /// An index in a level's table of surfaces. For anything else it is the material.
    pub surface: u16,
    /// [`Self::FACE`] and [`Self::TREAD`]. The high byte counts the repeats that start with the mover
    /// still over a face that it touches.
    kind: u16,
}

impl Origin {
    /// The plane is a triangle's own, and not that of an edge or a corner.
    const FACE: u16 = 1;
    /// Its triangle could be stood on.
    const TREAD: u16 = 1 << 1;

    #[inline(always)]
    pub fn new(owner: Handle, surface: u16, is_face: bool) -> Self {
        Self { owner, surface, kind: is_face.into() }
    }

    #[inline(always)]
    pub fn is_face(&self) -> bool {
        self.kind & Self::FACE != 0
    }

    #[inline(always)]
    pub fn is_tread(&self) -> bool {
        self.kind & Self::TREAD != 0
    }

    #[inline(always)]
    pub(super) fn lasts(&self) -> u32 {
        (self.kind >> 8).into()
    }

    #[inline(always)]
    pub(super) fn set_lasts(&mut self, count: u32) {
        self.kind = self.kind & 0xff | (count as u16) << 8;
    }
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
        origin: Origin { owner: Handle::NULL, surface: 0, kind: 0 },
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
    /// The share of `wish` that a check allows.
    pub allowed: S::Unit,
    /// The move that planes are judged by.
    pub wish: Vec3<S>,
    /// The box of moves. In metres, twice its middle and its size.
    pub(super) moves: Bounds,
    middle: Vec3<S>,
    size: Vec3<S>,
    pub(super) sight: Sight<S>,
    pub skin: S,
    /// The least Y of a normal that can be stood on.
    pub least_up: S::Unit,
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
            sight: Sight { body, skin, ahead: 0, stride: Point::ZERO },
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
            allowed: S::Unit::ZERO,
            wish: Vec3::ZERO,
            moves: Bounds { min: Point::ZERO, max: Point::ZERO },
            middle: Vec3::ZERO,
            size: Vec3::ZERO,
        }
    }

    /// Starts again, for the moves in a box.
    #[inline]
    pub fn begin(&mut self, moves: &Bounds, wish: &Vec3<S>) {
        self.planes.clear();
        self.sight.ahead = 0;
        (self.moves, self.allowed) = (*moves, S::Unit::ONE);
        self.middle = (moves.min + moves.max).metres();
        self.size = moves.max.seen_from(&moves.min);
        (self.wish, self.pass, self.put_off, self.overflowed) = (*wish, Pass::First, false, false);
    }

    /// Takes a triangle, given as offsets from the mover's centre.
    #[cfg_attr(jostle_small, inline(never))]
    #[cfg_attr(not(jostle_small), inline(always))]
    pub fn show(&mut self, facet: &Facet) {
        let corners = facet.corners.metres();
        for plane in self.planes.iter_mut() {
            if self.sight.is_hidden(plane, &corners, facet.surface) {
                return;
            }
        }
        self.consider(facet, &corners);
    }

    #[cfg_attr(not(jostle_small), inline(never))]
    fn consider(&mut self, facet: &Facet, corners: &Corners<S>) {
        let normal = Triangle::<S>::normal_of(&facet.corners);
        let face = self.sight.body.apart_from_plane(corners, &normal);
        if !self.can_reach(&face) || (facet.one_way && !self.faces_mover(facet)) {
            return;
        }
        let kind = Origin::FACE | if face.normal.y >= self.least_up { Origin::TREAD } else { 0 };
        let origin = Origin { owner: self.owner, surface: facet.surface, kind };
        if self.sight.body.meets_face(corners, &face) {
            return self.keep(&face, origin, Some(corners));
        }
        if self.holding == self.held.len() {
            if self.pass == Pass::First {
                self.put_off = true;
                return;
            }
            self.settle();
        }
        if let Some(held) = self.held.get_mut(self.holding) {
            (held.corners, held.separation, held.origin) = (*corners, face, origin);
            self.holding += 1;
        }
    }

    /// Whether the mover is clear of a one-way triangle, and on the side that stops it.
    #[cold]
    #[inline(never)]
    fn faces_mover(&self, facet: &Facet) -> bool {
        let triangle = &Triangle::new(&facet.corners);
        let apart = self.sight.body.apart_from_triangle(triangle);
        apart.distance > -S::from_raw(FLATNESS)
            && apart.normal.along(triangle.normal) > S::Unit::from_raw(FACING)
    }

    #[cfg_attr(jostle_small, inline(never))]
    #[cfg_attr(not(jostle_small), inline(always))]
    fn release(&mut self, index: usize) {
        if let Some([taken, .., last]) = self.held.get_mut(index..self.holding) {
            *taken = *last;
        }
        self.holding -= 1;
    }

    /// Gives a plane to each held triangle that needs one, nearest first.
    #[inline(never)]
    pub fn settle(&mut self) {
        while let Some(all) = self.held.get_mut(..self.holding) {
            let (mut nearest, mut least) = (0, S::FARTHEST);
            for (index, held) in all.iter().enumerate() {
                // Of the two triangles on a step's edge the tread goes first, and so names the ground.
                let rank = held.separation.distance
                    - S::from_raw(4 * i32::from(held.origin.kind & Origin::TREAD));
                if rank < least {
                    (nearest, least) = (index, rank);
                }
            }
            let Some(held) = all.get_mut(nearest) else { return };
            let (face, origin, edge) = (held.separation, held.origin, &mut held.separation);
            let mut is_needed = face.has_normal();
            if origin.is_face() && self.sight.body.try_edges(&held.corners, edge) {
                held.origin.kind ^= Origin::FACE;
                let Some(Held { separation: edge, .. }) = self.held.get(nearest) else { return };
                is_needed = self.can_reach(edge);
                if is_needed && !self.prefers(&face, edge, origin) {
                    continue;
                }
            }
            self.release(nearest);
            if is_needed {
                self.keep(&face, origin, None);
            }
        }
    }

    /// Whether a triangle's own plane, which separates it from the mover too, serves better than that
    /// of its edge. An edge that lies flush with what the mover slides on would trip it, and one that
    /// leads onto a slope would end its repeats early.
    #[inline(always)]
    fn prefers(&self, face: &Separation<S>, edge: &Separation<S>, origin: Origin) -> bool {
        let left = |plane: &Separation<S>| plane.distance + self.wish.along(plane.normal);
        let pace = |plane: &Separation<S>| self.sight.stride.height::<S>(plane.normal);
        let is_slope_ahead = || {
            self.sight.ahead > 0
                && origin.is_tread()
                && pace(face) > pace(edge).greater(self.skin - face.distance)
        };
        face.distance > self.skin - S::from_raw(SETTLED)
            && (left(edge) < left(face).lesser(self.skin) || is_slope_ahead())
    }

    /// Whether some move in the box brings the mover's skin to a plane.
    #[cfg_attr(jostle_small, inline(never))]
    #[cfg_attr(not(jostle_small), inline(always))]
    pub fn can_reach(&self, plane: &Separation<S>) -> bool {
        let (gap, normal) = (plane.distance - self.skin, plane.normal);
        gap + gap + self.middle.along(normal) <= S::sum3(self.size, normal.map(Number::magnitude))
    }

    /// Adds a plane that the whole mover is measured from, and the triangle whose face it is over.
    #[inline]
    fn keep(&mut self, separation: &Separation<S>, origin: Origin, over: Option<&Corners<S>>) {
        let index = self.planes.len();
        self.keep_with_reach(separation, self.sight.body.reach(separation.normal), origin);
        if let (Some(plane), Some(corners)) = (self.planes.get_mut(index), over) {
            self.sight.follow(plane, corners, true);
        }
    }

    /// Adds a plane. `reach` is how far the mover's centre is from its point that is nearest to it.
    #[inline(never)]
    pub fn keep_with_reach(&mut self, separation: &Separation<S>, reach: S, origin: Origin) {
        let (Separation { normal, distance }, mut origin) = (*separation, origin);
        let gap = distance - self.skin;
        // A mover with little skin left gets no allowance, or a wedge of many facets could take
        // that much from it again and again.
        let is_squeezed = gap < -self.skin.half().half() && distance > -S::from_raw(millimetres(1));
        let allowance = S::from_raw(if is_squeezed { 0 } else { FLATNESS });
        if !origin.is_face() || (gap >= S::from_raw(SETTLED) && !origin.is_tread()) {
            origin.set_lasts(u8::MAX.into());
        }
        let mut plane = Plane { normal, gap, hides: allowance - distance - reach, origin };
        // A platform that has come into the mover keeps it from nothing that lies behind.
        if distance < S::ZERO && origin.owner.slot(Kind::Mover).is_some() {
            plane.hides = -S::FARTHEST;
        }
        if self.pass == Pass::Check {
            self.allowed = self.allowed.lesser(self.share_allowed(&plane));
            return;
        }
        if self.planes.is_full() {
            return self.replace_idlest(&plane);
        }
        for index in (0..self.holding).rev() {
            if let Some(held) = self.held.get(index)
                && self.sight.is_hidden(&mut plane, &held.corners, held.origin.surface)
            {
                self.release(index);
            }
        }
        self.planes.push(plane).ok();
    }

    /// Keeps the ground, and the planes that hinder the wish most. The move is then checked against
    /// the rest.
    #[cold]
    fn replace_idlest(&mut self, plane: &Plane<S>) {
        self.overflowed = true;
        let left = |plane: &Plane<S>| plane.gap + plane.after(&self.wish);
        let (mut most, mut idlest) = (left(plane), None);
        for other in self.planes.iter_mut() {
            let left = left(other);
            if left > most && !(other.origin.is_face() && other.origin.is_tread()) {
                (most, idlest) = (left, Some(other));
            }
        }
        if let Some(idlest) = idlest {
            *idlest = *plane;
        }
    }
}
