//! Moving one mover through the level, in straight pieces that each stay in a free region.

mod fall;
pub(super) mod fit;
pub(super) mod ledge;
mod recover;
pub(super) mod region;
mod slide;
mod walk;

use fit::Limit;
use region::{Held, MAX_PLANES, Origin, Pass, Plane, Planes, Region};

use super::definition::MAX_REACH;
use super::mover::{Met, Mover, Normal, mark};
use super::{Contents, Handle, Motion};
use crate::math::{
    Arithmetic, Bounds, Fraction, METRE, Number, Point, Scalar, Vec3, WORLD_LIMIT, millimetres,
};
use crate::shape::Upright;

/// The most pieces in one move.
const MAX_PIECES: usize = 160;
/// A long move is cut into about this many pieces, each no longer than [`LONGEST_PIECE`].
const USUAL_PIECES: i32 = 64;
const LONGEST_PIECE: i32 = 4 * METRE;
/// The most times that a move is repeated without a search.
const MAX_REPEATS: i32 = 3;
/// How far past the wished move the box of moves reaches, for rounding and for ground contact.
const MARGIN: i32 = millimetres(2);

/// Room for a limit from each plane, and for a few creases between floor and ceiling.
type Limits<S> = heapless::Vec<Limit<S>, { MAX_PLANES + 2 }, u8>;

/// Told the offset of each straight piece, where it ends, and how much of the wish is left.
pub(super) type OnPiece<'f> = dyn FnMut(Point, Point) + 'f;

/// One mover on its way through one step.
pub(super) struct Mobile<'s, 'a, S: Scalar> {
    contents: &'s Contents<'a, S>,
    pub region: Region<'s, S>,
    /// A copy, which the step stores when the move is done.
    pub mover: &'s mut Mover,
    pub slot: usize,
    /// A platform that is no obstacle, because it is what carries the mover.
    pub carrier: Handle,
    /// The box of moves that the region was built for.
    moves: Bounds,
    on_piece: Option<&'s mut OnPiece<'s>>,
    /// What is left of the wish.
    remaining: Point,

    /// The ground that it stood on when the step began.
    was_on: Normal,

    /// Where the ground and the wall came from. Their materials are looked up once, at the end.
    ground: Origin,
    hit: Origin,
}

impl<'s, 'a, S: Scalar> Mobile<'s, 'a, S> {
    #[inline]
    pub(super) fn new(
        contents: &'s Contents<'a, S>,
        (planes, held): (&'s mut Planes<S>, &'s mut [Held<S>]),
        (slot, mover): (usize, &'s mut Mover),
        on_piece: Option<&'s mut OnPiece<'s>>,
    ) -> Self {
        let (body, skin) = (Upright::new(mover.size), S::from_raw(mover.skin.into()));
        let region = Region::new(planes, held, body, skin, mover.least_up::<S>());
        let (moves, ground, hit) = (Bounds::default(), Origin::default(), Origin::default());
        Self {
            contents,
            region,
            mover,
            slot,
            carrier: Handle::NULL,
            moves,
            on_piece,
            remaining: Point::ZERO,
            was_on: Normal::NONE,
            ground,
            hit,
        }
    }

    /// Goes as far toward `wish` as the level allows, and notes what it meets.
    #[inline(never)]
    pub(super) fn travel(&mut self, wish: Point, carrier: Handle) {
        let motion = if carrier == Handle::NULL { self.mover.motion() } else { Motion::Slide };
        self.carrier = carrier;

        self.was_on = self.mover.met.ground;
        self.region.repeats = self.repeats_ahead(wish);
        self.mover.met =
            Met { marks: self.mover.met.marks & (mark::GROUNDED | mark::WAIT), ..Met::default() };
        self.remaining = wish;
        let (usual, mut stride, mut recovered) = (self.usual_piece(wish), 0, false);
        for count in 1..=MAX_PIECES {
            let piece = self.next_piece((usual << stride).min(LONGEST_PIECE));
            self.gather_for(piece, motion);
            if stride > 0 && !self.region.planes.is_empty() {
                // Planes are only a fair likeness of what is near, so go on in short pieces.
                stride = 0;
                continue;
            }
            if !recovered && self.is_in_skin() {
                recovered = true;
                self.recover();
                continue;
            }
            stride = if self.region.planes.is_empty() && !self.is_grounded() {
                (stride + 1).min(4)
            } else {
                0
            };
            match motion {
                Motion::Walk => self.walk(piece),
                Motion::Slide => self.slide(piece),
                Motion::Stop | Motion::Bounce => self.shoot(piece, motion),
            }
            if self.remaining == Point::ZERO {
                break;
            }
            if count == MAX_PIECES {
                self.mover.met.marks |= mark::LIMITED;
            }
        }
        self.name_contacts();
    }

    /// A walker that is keeping to one velocity looks up to its radius ahead.
    #[inline]
    fn repeats_ahead(&self, wish: Point) -> i32 {
        let (run, ahead) = (wish.flat().largest(), self.mover.extent().x.min(METRE / 2));
        let is_steady = run > 0
            && run <= ahead / 2
            && self.mover.met.stride().0.flat() == wish.flat()
            && !self.contents.has_instances();
        let has_room = self.mover.centre.largest() < WORLD_LIMIT - 2 * MAX_REACH;
        if is_steady && has_room {
            (1..=MAX_REPEATS).filter(|count| count * run <= ahead).count() as i32
        } else {
            0
        }
    }

    /// The longest piece over which planes stand well for curved contacts.
    #[inline]
    fn usual_piece(&self, wish: Point) -> i32 {
        let radius = self.mover.extent().x;
        (radius - radius / 4)
            .max(millimetres(60))
            .max(wish.largest() / USUAL_PIECES)
            .min(LONGEST_PIECE)
    }

    /// Up to `longest` of what is left of the wish, in even pieces, and within the world.
    #[inline]
    fn next_piece(&mut self, longest: i32) -> Point {
        let (remaining, centre) = (self.remaining, self.mover.centre);
        let length = remaining.largest();
        let share = if length <= longest {
            remaining
        } else {
            let fraction =
                S::from_raw(longest.min(length / 2 + 1)).fraction_of(S::from_raw(length));
            remaining.scaled::<S>(fraction)
        };
        if (centre + share).largest() <= WORLD_LIMIT - 2 * MAX_REACH {
            return share;
        }
        let within = |offset: Point| self.mover.within_world(centre + offset) - centre;
        let share = within(share);
        self.remaining = within(remaining);
        share
    }

    /// Builds the region for every move that a piece may be turned into.
    #[inline]
    fn gather_for(&mut self, piece: Point, motion: Motion) {
        // The nearest allowed move to a wish lies in the ball that has the wish for a diameter.
        let (middle, wish) = (piece.map(|part| part / 2), piece.metres::<S>());
        if motion == Motion::Walk {
            let (run, rise) = (S::sqrt(wish.flat_dot(wish)).to_raw(), piece.y);
            let spread = (run + rise.abs()) / 2 + MARGIN;
            // Ground that falls away faster than it did is looked for afresh, which is rare. Every
            // centimetre saved here leaves out more of the floor's triangles.
            let dip = (self.was_on.fall_over(piece) + run / 3).max(0).min(run);
            let (lowest, highest) = (rise.min(-dip) - MARGIN, rise.max(run) + MARGIN);
            let mut moves = Bounds {
                min: Point::new(middle.x - spread, lowest, middle.z - spread),
                max: Point::new(middle.x + spread, highest, middle.z + spread),
            };
            if self.region.repeats > 0 {
                let times = 1 + self.region.repeats;
                let (end, fall) =
                    (piece.flat().map(|part| part * times), self.was_on.fall_over(piece) * times);
                moves = moves.union(
                    Bounds::between(end, end - Point::upward(fall)).grown(Point::splat(MARGIN)),
                );
            }
            self.gather(moves, Vec3::new(wish.x, wish.y.greater(S::ZERO), wish.z));
        } else {
            self.gather(
                Bounds::around(middle, Point::splat(wish.length().to_raw() / 2 + MARGIN)),
                wish,
            );
        }
    }

    /// Builds the region for a box of moves.
    #[inline(never)]
    pub(super) fn gather(&mut self, moves: Bounds, wish: Vec3<S>) {
        self.moves = moves;
        self.region.begin(&moves, wish);
        self.survey();
        if self.region.put_off {
            self.region.pass = Pass::Second;
            self.survey();
        }
    }

    /// Shows the region everything that the box of moves could bring the mover to.
    #[inline(never)]
    fn survey(&mut self) {
        let (mover, region) = (&*self.mover, &mut self.region);
        let bounds =
            self.moves.moved(mover.centre).grown(mover.extent() + Point::splat(mover.skin.into()));
        if !self.contents.is_prop(self.slot) {
            for (handle, level) in self.contents.solid_levels() {
                region.owner = handle;
                level.mesh.each_near(&bounds, mover.centre, mover.mask, |facet| region.show(facet));
            }
            region.settle();
        }
        if let Some(props) = self.contents.props {
            props.survey(self.contents, (self.slot, mover), self.carrier, &bounds, region);
        }
    }

    /// Makes as much of a move as is certain to be free, and gives what was made. Whatever the
    /// rules before it did, this is what keeps a mover out of the level.
    #[inline(never)]
    fn commit(&mut self, offset: Vec3<S>) -> Point {
        let mut made = offset.to_point();
        // Once to shorten it, and again because the shorter move was rounded.
        for attempt in 0..3 {
            let share = self.share_allowed(made);
            if share == S::Unit::ONE {
                break;
            }
            made = if attempt < 2 { made.scaled::<S>(share) } else { Point::ZERO };
        }
        if made != Point::ZERO {
            self.mover.centre = self.mover.centre + made;
            if let Some(on_piece) = &mut self.on_piece {
                on_piece(self.mover.centre, self.remaining);
            }
        }
        made
    }

    #[inline]
    fn share_allowed(&mut self, offset: Point) -> S::Unit {
        let (metres, region) = (offset.metres::<S>(), &self.region);
        let mut share = region
            .planes
            .iter()
            .fold(S::Unit::ONE, |share, plane| share.lesser(region.share_allowed(plane, metres)));
        if !self.moves.has(offset) {
            share = share.lesser(self.share_in_box(offset));
        }
        if self.region.overflowed && share == S::Unit::ONE {
            self.check_dropped_planes(metres)
        } else {
            share
        }
    }

    #[cold]
    #[inline(never)]
    fn share_in_box(&self, offset: Point) -> S::Unit {
        let (min, max) = (self.moves.min.to_array(), self.moves.max.to_array());
        let share = |(axis, part): (usize, i32)| {
            let room = if part < 0 { -min[axis] } else { max[axis] };
            if part.abs() <= room {
                S::Unit::ONE
            } else {
                S::from_raw(room - 1).fraction_of(S::from_raw(part.abs()))
            }
        };
        offset.to_array().into_iter().enumerate().map(share).fold(S::Unit::ONE, Number::lesser)
    }

    #[cold]
    #[inline(never)]
    fn check_dropped_planes(&mut self, offset: Vec3<S>) -> S::Unit {
        self.mover.met.marks |= mark::LIMITED;
        (self.region.pass, self.region.wish, self.region.allowed) =
            (Pass::Check, offset, S::Unit::ONE);
        self.survey();
        self.region.allowed
    }

    /// The move nearest to `wish` that takes the mover no farther into its skin.
    #[inline(never)]
    fn fit(&self, wish: Vec3<S>) -> Vec3<S> {
        fit::fit(&limits(self.region.planes.iter().map(Plane::limit)), wish)
    }

    #[inline]
    fn is_grounded(&self) -> bool {
        self.mover.met.has(mark::GROUNDED)
    }

    #[inline]
    fn is_walkable(&self, plane: &Plane<S>) -> bool {
        plane.normal.y >= self.region.least_up
    }

    fn leave_ground(&mut self) {
        self.mover.met.marks &= !mark::GROUNDED;
        (self.mover.met.ground, self.ground) = (Normal::NONE, Origin::default());
    }

    /// Notes the ground. On the edge of a step it counts as level.
    #[inline]
    fn stand_on(&mut self, plane: &Plane<S>) {
        let normal = if self.is_walkable(plane) { plane.normal } else { Vec3::UP };
        self.mover.met.marks |= mark::GROUNDED;
        (self.mover.met.ground, self.ground) = (Normal::new::<S>(normal), plane.origin);
    }

    /// Notes a plane that hindered the mover, as ground, ceiling or wall.
    #[inline(never)]
    fn meet(&mut self, plane: &Plane<S>) {
        if self.is_walkable(plane) {
            return self.stand_on(plane);
        }
        self.mover.met.hit(Normal::new::<S>(plane.normal), -plane.normal.y >= self.region.least_up);
        self.hit = plane.origin;
    }

    #[inline]
    fn name_contacts(&mut self) {
        let met = &mut self.mover.met;
        (met.ground_owner, met.ground_material) =
            (self.ground.owner, self.contents.material(&self.ground));
        if met.has(mark::HIT) {
            met.hit_material = self.contents.material(&self.hit);
            met.hit_owner = if met.has(mark::CRUSHED) { met.hit_owner } else { self.hit.owner };
        }
    }
}

/// As many of these limits as there is room for.
#[inline]
fn limits<S: Arithmetic>(all: impl Iterator<Item = Limit<S>>) -> Limits<S> {
    let mut limits = Limits::new();
    for limit in all {
        limits.push(limit).ok();
    }
    limits
}
