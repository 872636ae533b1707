//! The convex region in which every straight move of one mover is free.
//!
//! It is a box of moves, cut by a plane for each obstacle within reach of those moves. A triangle
//! that lies wholly behind a plane needs none of its own, which is what makes seams vanish.

use core::borrow::Borrow;

use super::plane::{Origin, Plane};
use super::sight::Sight;
use crate::asset::mesh::MeshTriangle;
use crate::handle::Kind;
use crate::math::{
    Aabb, Arithmetic, Corners, Dir, Fraction, MinMax, Number, Point, Real, Vec3, micrometres,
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

pub type Planes<S> = heapless::Vec<Plane<S>, MAX_PLANES, u32>;

/// A triangle that waits for the nearer ones, which may hide it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Held<S: Arithmetic> {
    corners: Corners<i32>,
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
    pub(super) holding: usize,
    pub pass: Pass,
    /// Whether the first pass put a triangle off.
    pub put_off: bool,
    /// How many triangles it has been shown.
    pub(super) shown: u32,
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
    pub(super) moves: Aabb,
    pub(super) middle: Vec3<S>,
    pub(super) size: Vec3<S>,
    pub(super) sight: Sight<S>,
    pub skin: S,
    /// The least Y of a normal that can be stood on.
    pub least_up: S::Unit,
    /// The planes again, once all are found.
    #[cfg(jostle_simd)]
    pub(super) few: Option<super::few::Few<S>>,
}

impl<'s, S: Arithmetic> Region<'s, S> {
    pub fn new(
        planes: &'s mut Planes<S>,
        held: &'s mut [Held<S>],
        body: Upright<S>,
        skin: S,
        least_up: S::Unit,
    ) -> Self {
        Self {
            sight: Sight { body, skin, ahead: 0, stride: Point::ZERO, path: Vec3::ZERO },
            planes,
            held,
            holding: 0,
            shown: 0,
            pass: Pass::First,
            put_off: false,
            overflowed: false,
            ground: 0,
            owner: Handle::NULL,
            skin,
            least_up,
            allowed: S::Unit::ZERO,
            wish: Vec3::ZERO,
            moves: Aabb { min: Point::ZERO, max: Point::ZERO },
            middle: Vec3::ZERO,
            size: Vec3::ZERO,
            #[cfg(jostle_simd)]
            few: None,
        }
    }

    /// Starts again, for the moves in a box.
    pub fn begin(&mut self, moves: &Aabb, wish: &Vec3<S>) {
        self.planes.clear();
        (self.sight.ahead, self.sight.path) = (0, Vec3::ZERO);
        (self.moves, self.allowed) = (*moves, S::Unit::ONE);
        for axis in 0..3 {
            let (low, high) = (moves.min.components()[axis], moves.max.components()[axis]);
            self.middle.components_mut()[axis] = S::from_raw(low + high);
            self.size.components_mut()[axis] = S::from_raw(high - low);
        }
        (self.wish, self.pass, self.put_off, self.overflowed) = (*wish, Pass::First, false, false);
    }

    /// Takes a triangle, given as offsets from the mover's centre.
    pub fn show(&mut self, facet: &MeshTriangle) {
        let corners = &facet.corners.metres();
        self.shown += 1;
        if !self.hides(0, facet, corners) {
            self.consider(facet, corners);
        }
    }

    /// Whether a triangle is behind one of the planes from that index on.
    pub(super) fn hides(
        &mut self,
        first: usize,
        facet: &MeshTriangle,
        corners: &Corners<S>,
    ) -> bool {
        for plane in self.planes.get_mut(first..).unwrap_or_default() {
            if self.sight.is_hidden(plane, corners, facet.surface) {
                return true;
            }
        }
        false
    }

    /// Most triangles are beside the mover. The way to their nearest edge shows whether they are in
    /// reach, and few of those that are will ever need their normal.
    pub(super) fn consider(&mut self, facet: &MeshTriangle, corners: &Corners<S>) {
        let body = &self.sight.body;
        let edge = body.separation_from_edges_roughly(corners);
        let gap = -corners.highest(&edge.normal) - body.reach(edge.normal);
        if gap <= self.approach(&edge.normal) {
            self.admit(facet, || corners, &edge, gap);
        }
    }

    /// Takes a triangle that is in reach, and has that gap along the normal of its nearest edge. Few
    /// need their corners in metres.
    pub(super) fn admit<C: Borrow<Corners<S>>>(
        &mut self,
        facet: &MeshTriangle,
        corners: impl FnOnce() -> C,
        edge: &Separation<S>,
        gap: S,
    ) {
        if facet.one_way && !self.faces_mover(facet) {
            return;
        }
        let origin = Origin { owner: self.owner, surface: facet.surface, kind: Origin::ROUGH };
        let mut found = (*edge, origin);
        // The plane of an edge cuts the triangle if the face is nearer.
        if gap + self.sight.body.disc + S::from_raw(FLATNESS) < edge.distance {
            // A copy, so that the rest can go from registers to where they are held.
            let mut measured = found;
            if !self.measure(&facet.corners, corners().borrow(), &mut measured.0, &mut measured.1) {
                return;
            }
            found = measured;
        }
        if self.holding == self.held.len() {
            if self.pass == Pass::First {
                self.put_off = true;
                return;
            }
            self.settle();
        }
        self.hold(&facet.corners, &found.0, found.1);
    }

    /// Finds the plane that serves best for a triangle, and says whether it is still to be held. That of
    /// a face which the mover is over is kept at once.
    fn measure(
        &mut self,
        stored: &Corners<i32>,
        corners: &Corners<S>,
        edge: &mut Separation<S>,
        origin: &mut Origin,
    ) -> bool {
        let body = &self.sight.body;
        let face = &body.separation_from_plane(corners, &Triangle::<S>::normal_of(stored));
        origin.kind = Origin::FACE | if face.normal.y >= self.least_up { Origin::TREAD } else { 0 };
        if !self.can_reach(face) {
            return false;
        }
        let is_over = if body.is_cut_by(face) {
            body.meets_face(corners, face)
        } else {
            self.sight.stays_over(corners, face, 0, origin)
        };
        if is_over {
            self.keep(face, *origin);
            return false;
        }
        if body.is_edge_nearer(corners, face, edge) && !self.prefers(face, edge, *origin) {
            origin.kind ^= Origin::FACE;
            return true;
        }
        *edge = *face;
        face.has_normal()
    }

    fn hold(&mut self, corners: &Corners<i32>, separation: &Separation<S>, origin: Origin) {
        if let Some(place) = self.held.get_mut(self.holding) {
            (place.corners, place.separation, place.origin) = (*corners, *separation, origin);
            self.holding += 1;
        }
    }

    /// Whether the mover is clear of a one-way triangle, and on the side that stops it.
    #[cold]
    fn faces_mover(&self, facet: &MeshTriangle) -> bool {
        let triangle = &Triangle::new(&facet.corners);
        let apart = self.sight.body.separation_from_triangle(triangle);
        apart.distance > -S::from_raw(FLATNESS)
            && apart.normal.dot(triangle.normal) > S::Unit::from_raw(FACING)
    }

    fn release(&mut self, index: usize) {
        if let Some([taken, .., last]) = self.held.get_mut(index..self.holding) {
            *taken = *last;
        }
        self.holding -= 1;
    }

    /// Gives a plane to each held triangle that needs one, nearest first.
    pub fn settle(&mut self) {
        while let Some(all) = self.held.get_mut(..self.holding) {
            let (mut nearest, mut least) = (0, S::FARTHEST);
            for (index, held) in all.iter().enumerate() {
                // Of the two triangles on a step's edge the tread goes first, and so names the ground.
                let (kind, mut rank) = (held.origin.kind, held.separation.distance);
                if kind & (Origin::TREAD | Origin::ROUGH) != 0 {
                    rank = rank - S::from_raw(8);
                }
                if kind & Origin::ROUGH != 0 {
                    rank = rank - self.sight.body.disc;
                }
                if rank < least {
                    (nearest, least) = (index, rank);
                }
            }
            let Some(&(mut held)) = all.get(nearest) else { return };
            self.release(nearest);
            let corners = &held.corners.metres();
            let is_rough = held.origin.kind & Origin::ROUGH != 0;
            if is_rough
                && !self.measure(&held.corners, corners, &mut held.separation, &mut held.origin)
            {
                continue;
            }
            if is_rough && self.holding > 0 {
                self.hold(&held.corners, &held.separation, held.origin);
            } else {
                let index = self.planes.len();
                self.keep(&held.separation, held.origin);
                if let Some(plane) = self.planes.get_mut(index) {
                    self.sight.follow(plane, corners);
                }
            }
        }
    }

    /// Whether a triangle's own plane, which separates it from the mover too, serves better than that
    /// of its edge. An edge that lies flush with what the mover slides on would trip it, and one that
    /// leads onto a slope would end its repeats early.
    fn prefers(&self, face: &Separation<S>, edge: &Separation<S>, origin: Origin) -> bool {
        let left = |plane: &Separation<S>| plane.distance + self.wish.dot(plane.normal);
        let pace = |plane: &Separation<S>| self.sight.stride.height::<S>(plane.normal);
        let is_slope_ahead = || {
            self.sight.ahead > 0
                && origin.is_tread()
                && pace(face) > pace(edge).max(self.skin - face.distance)
        };
        face.distance > self.skin - S::from_raw(SETTLED)
            && (left(edge) < left(face).min(self.skin) || is_slope_ahead())
    }

    /// Whether some move in the box brings the mover's skin to a plane.
    pub fn can_reach(&self, plane: &Separation<S>) -> bool {
        plane.distance <= self.approach(&plane.normal)
    }

    /// How far any move takes the mover's skin against a direction, from where its body now reaches.
    fn approach(&self, normal: &Dir<S>) -> S {
        let across = S::sum3(self.size, normal.map(Number::abs)) - S::sum3(self.middle, *normal);
        self.skin + across.half() + (-S::sum3(self.sight.path, *normal)).positive()
    }

    /// Adds the plane of a triangle, which the whole mover is measured from.
    fn keep(&mut self, separation: &Separation<S>, origin: Origin) {
        self.keep_with_reach(separation, self.sight.body.reach(separation.normal), origin);
    }

    /// Adds a plane. `reach` is how far the mover's centre is from its point that is nearest to it.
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
            self.allowed = self.allowed.min(self.share_allowed(&plane));
            return;
        }
        if self.planes.is_full() {
            return self.replace_idlest(&plane);
        }
        for index in (0..self.holding).rev() {
            if let Some(held) = self.held.get(index)
                && self.sight.is_hidden(&mut plane, &held.corners.metres(), held.origin.surface)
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
