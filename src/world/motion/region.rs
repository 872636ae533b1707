//! The convex region in which every straight move of one mover is free.
//!
//! It is a box of moves, cut by a plane for each obstacle within reach of those moves. A triangle
//! that lies wholly behind a plane needs none of its own, which is what makes seams vanish.

use super::fit::Limit;
use crate::asset::mesh::Facet;
use crate::math::{
    Arithmetic, Bounds, Corners, Dir, Fraction, Number, Real, Trio, Vec3, micrometres, millimetres,
    thousandths,
};
use crate::shape::{Column, Separation, Triangle, Upright};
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

impl<S: Arithmetic> Plane<S> {
    /// Allows any move that takes the mover no farther into its skin.
    #[inline]
    pub fn limit(&self) -> Limit<S> {
        Limit { normal: self.normal, room: self.gap.greater(S::ZERO) }
    }
}

pub type Planes<S> = heapless::Vec<Plane<S>, MAX_PLANES, u8>;

/// A triangle that waits for the nearer ones, which may hide it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Held<S: Arithmetic> {
    corners: Corners<S>,
    /// From the triangle's plane at first, and later from its nearest edge.
    separation: Separation<S>,
    origin: Origin,
}

impl<S: Arithmetic> Held<S> {
    pub const EMPTY: Self = Self {
        corners: Vec3::new(Trio::ZERO, Trio::ZERO, Trio::ZERO),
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
pub struct Region<'s, S: Arithmetic> {
    pub planes: &'s mut Planes<S>,
    held: &'s mut [Held<S>],
    holding: usize,
    pub body: Upright<S>,
    pub skin: S,
    /// The least Y of a normal that can be stood on.
    pub least_up: S::Unit,
    /// The move that planes are judged by.
    pub wish: Vec3<S>,
    /// The middle of the box of moves, and how far that box reaches each way.
    middle: Vec3<S>,
    reach: Vec3<S>,

    /// All the places that those moves lead to.
    column: Column<S>,
    pub pass: Pass,
    /// How many repeats of the wish it is good for, if the mover is over a face of the ground.
    pub repeats: i32,
    pub is_over_face: bool,
    /// Whether the first pass put a triangle off.
    pub put_off: bool,
    /// Whether a plane was dropped.
    pub overflowed: bool,
    /// The share of `wish` that a check allows.
    pub allowed: S::Unit,
    /// What the triangles now being shown belong to.
    pub owner: Handle,
}

impl<'s, S: Arithmetic> Region<'s, S> {
    #[inline]
    pub fn new(
        planes: &'s mut Planes<S>,
        held: &'s mut [Held<S>],
        body: Upright<S>,
        skin: S,
        least_up: S::Unit,
    ) -> Self {
        let (wish, middle, reach) = (Vec3::ZERO, Vec3::ZERO, Vec3::ZERO);
        let (pass, allowed, owner) = (Pass::First, S::Unit::ONE, Handle::NULL);
        Self {
            planes,
            held,
            holding: 0,
            body,
            skin,
            least_up,
            wish,
            middle,
            reach,
            column: Column::default(),
            pass,
            repeats: 0,
            is_over_face: false,
            put_off: false,
            overflowed: false,
            allowed,
            owner,
        }
    }

    /// Starts again, for the moves in a box.
    #[inline]
    pub fn begin(&mut self, moves: &Bounds, wish: Vec3<S>) {
        self.planes.clear();
        self.column = Column::around(&self.body, self.skin, moves);
        self.middle = (moves.min + moves.max).metres::<S>().map(Number::half);
        self.reach = (moves.max - moves.min).metres::<S>().map(Number::half);
        (self.wish, self.pass, self.put_off, self.overflowed) = (wish, Pass::First, false, false);
    }

    /// Takes a triangle, given as offsets from the mover's centre.
    #[inline]
    pub fn show(&mut self, facet: &Facet) {
        let corners = facet.corners.metres();
        if !self.is_hidden(&corners) && !self.column.misses(&corners) {
            self.consider(facet, &corners);
        }
    }

    #[inline(never)]
    fn consider(&mut self, facet: &Facet, corners: &Corners<S>) {
        let normal = Triangle::<S>::normal_of(&facet.corners);
        let triangle = Triangle { corners: *corners, normal };
        let face = self.body.to_plane(&triangle);
        if !self.can_reach(&face) || (facet.one_way && !self.faces_mover(facet)) {
            return;
        }
        let origin = Origin {
            owner: self.owner,
            surface: facet.surface,
            is_face: true,
            is_tread: face.normal.y >= self.least_up,
        };
        if self.body.meets_face(&triangle, &face) {
            if origin.is_tread && self.repeats > 0 {
                self.keep_repeats_over(&triangle, &face);
            }
            return self.keep(&face, origin);
        }
        if self.holding == self.held.len() {
            if self.pass == Pass::First {
                self.put_off = true;
                return;
            }
            self.settle();
        }
        if let Some(slot) = self.held.get_mut(self.holding) {
            *slot = Held { corners: *corners, separation: face, origin };
            self.holding += 1;
        }
    }

    /// Leaves only the repeats that start over this face, so that none is late to notice its edge.
    #[inline]
    fn keep_repeats_over(&mut self, triangle: &Triangle<S>, face: &Separation<S>) {
        let (mut foot, mut repeats) = (self.body.contact(face, S::ZERO), 0);
        while repeats < self.repeats {
            foot = foot + self.wish.flat();
            if !triangle.holds(foot) {
                break;
            }
            repeats += 1;
        }
        (self.repeats, self.is_over_face) = (repeats, true);
    }

    /// Whether the mover is clear of a one-way triangle, and on the side that stops it.
    #[cold]
    #[inline(never)]
    fn faces_mover(&self, facet: &Facet) -> bool {
        let triangle = Triangle::new(&facet.corners);
        let Separation { normal, distance } = self.body.to_triangle(&triangle);
        distance > -S::from_raw(FLATNESS)
            && normal.along(triangle.normal) > S::Unit::from_raw(FACING)
    }

    /// Gives a plane to each held triangle that needs one, nearest first.
    #[inline]
    pub fn settle(&mut self) {
        if self.holding != 0 {
            self.settle_held();
        }
    }

    #[inline(never)]
    fn settle_held(&mut self) {
        let (all, count) = (core::mem::take(&mut self.held), core::mem::take(&mut self.holding));
        let mut waiting = 0;
        for index in 0..count.min(all.len()) {
            if let Some(separation) = self.measure(&all[index]) {
                (all[index].separation, all[index].origin.is_face) = (separation, false);
                if waiting < index {
                    all[waiting] = all[index];
                }
                waiting += 1;
            }
        }
        // Of the two triangles on a step's edge the tread goes first, and so names the ground.
        let rank = |held: &Held<S>| {
            held.separation.distance - S::from_raw(if held.origin.is_tread { 8 } else { 0 })
        };
        let mut rest = all.get_mut(..waiting).unwrap_or_default();
        while let Some((first, others)) = rest.split_first_mut() {
            let nearer = others
                .iter_mut()
                .reduce(|a, b| if rank(b) < rank(a) { b } else { a })
                .filter(|other| rank(other) < rank(first));
            let nearest = nearer.as_deref().unwrap_or(first);
            if !self.is_hidden(&nearest.corners) {
                self.keep(&nearest.separation, nearest.origin);
            }
            if let Some(taken) = nearer {
                *taken = *first;
            }
            rest = others;
        }
        self.held = all;
    }

    /// The plane of a held triangle's nearest edge, unless it needs none or its own serves better.
    #[inline]
    fn measure(&mut self, held: &Held<S>) -> Option<Separation<S>> {
        if self.is_hidden(&held.corners) {
            return None;
        }
        let (face, triangle) =
            (held.separation, Triangle { corners: held.corners, normal: held.separation.normal });
        if let Some(edge) = self.body.to_edges(&triangle, &face) {
            if !self.can_reach(&edge) {
                return None;
            }
            // An edge that lies flush with what the mover slides on would trip it. The triangle's
            // own plane separates them too, so it is used if it hinders less.
            let left =
                |plane: &Separation<S>| plane.distance - self.skin + self.wish.along(plane.normal);
            let is_clear = face.distance - self.skin > -S::from_raw(SETTLED);
            if !(is_clear && left(&edge) < S::ZERO && left(&face) > left(&edge)) {
                return Some(edge);
            }
        }
        if !triangle.is_wire() {
            self.keep(&face, held.origin);
        }
        None
    }

    #[inline]
    fn is_hidden(&self, corners: &Corners<S>) -> bool {
        self.planes.iter().any(|plane| corners.are_within(plane.normal, plane.hides))
    }

    /// Whether some move in the box brings the mover's skin to a plane.
    #[inline]
    pub fn can_reach(&self, plane: &Separation<S>) -> bool {
        plane.distance - self.skin + self.middle.along(plane.normal)
            <= self.reach.along(plane.normal.map(Number::magnitude))
    }

    /// Adds a plane that the whole mover is measured from.
    #[inline(never)]
    pub fn keep(&mut self, separation: &Separation<S>, origin: Origin) {
        self.keep_with_reach(separation, self.body.reach(separation.normal), origin);
    }

    /// Adds a plane. `reach` is how far the mover's centre is from its point that is nearest to it.
    #[inline]
    pub fn keep_with_reach(
        &mut self,
        &Separation { normal, distance }: &Separation<S>,
        reach: S,
        origin: Origin,
    ) {
        let gap = distance - self.skin;
        // A mover with little skin left gets no allowance, or a wedge of many facets could take
        // that much from it again and again.
        let is_squeezed = gap < -self.skin.half().half() && distance > -S::from_raw(millimetres(1));
        let allowance = S::from_raw(if is_squeezed { 0 } else { FLATNESS });
        let plane = Plane { normal, gap, hides: allowance - distance - reach, origin };
        if self.pass == Pass::Check {
            self.allowed = self.allowed.lesser(self.share_allowed(&plane, self.wish));
        } else if self.planes.push(plane).is_err() {
            self.replace_idlest(plane);
        }
    }

    /// Keeps the planes that hinder the wish most. The move is then checked against the rest.
    #[cold]
    #[inline(never)]
    fn replace_idlest(&mut self, plane: Plane<S>) {
        self.overflowed = true;
        let left = |plane: &Plane<S>| plane.gap + plane.gap + self.wish.along(plane.normal);
        if let Some(idlest) =
            self.planes.iter_mut().reduce(|a, b| if left(b) > left(a) { b } else { a })
            && left(idlest) > left(&plane)
        {
            *idlest = plane;
        }
    }

    /// The share of a move that leaves half the skin, or as much as there is now, before a plane.
    /// Moves are fitted to the whole skin; were they also judged by it, rounding would freeze a
    /// mover that touches.
    #[inline]
    pub fn share_allowed(&self, plane: &Plane<S>, offset: Vec3<S>) -> S::Unit {
        let (room, closing) =
            ((plane.gap + self.skin.half()).greater(S::ZERO), -offset.along(plane.normal));
        // With no room left, even the part of a unit that fixed point rounds away would add up.
        let closes =
            || offset.map(|part| S::from_raw(part.to_raw() << 10)).along(plane.normal) < S::ZERO;
        if closing <= room && (room > S::ZERO || !closes()) {
            S::Unit::ONE
        } else {
            (room - S::from_raw(2)).fraction_of(closing)
        }
    }
}
