//! Moving one mover through the level, in straight pieces that each stay in a free region.

mod contacts;
mod fall;
#[cfg(jostle_simd)]
mod few;
pub(super) mod fit;
pub(super) mod ledge;
pub(super) mod plane;
mod planes;
mod recover;
pub(super) mod region;
mod repeats;
#[cfg(jostle_simd)]
mod sieve;
mod sight;
mod slide;
mod walk;

use region::{Held, Pass, Region};

use super::mover::{Met, Mover, mark};
use super::props::{Look, Swept};
use super::step::Stepping;
use super::touches::{Knees, Path};
use super::{Contents, Flags, Handle, Motion, Scratch};
use crate::math::{Aabb, Fraction, METRE, MinMax, Number, Point, Scalar, Vec3, millimetres, ratio};
use crate::shape::Upright;

/// The most pieces in one move.
const MAX_PIECES: usize = 160;
/// A long move is cut into about this many pieces, each no longer than [`LONGEST_PIECE`].
const USUAL_PIECES: i32 = 64;
const LONGEST_PIECE: i32 = 4 * METRE;
/// How far past the wished move the box of moves reaches, for rounding and for ground contact.
const MARGIN: i32 = millimetres(2);
/// A move is shortened this many times before it is given up.
const SHORTENINGS: usize = 5;

/// One mover on its way through one step.
#[repr(C)]
pub(super) struct Mobile<'s, 'a, 't, 'f, S: Scalar> {
    region: Region<'s, S>,
    /// A copy, which the step stores when the move is done.
    mover: &'s mut Mover,
    /// The mover as it was before.
    stored: &'s Mover,
    contents: &'s Contents<'a, S>,
    slot: usize,
    /// A platform that is no obstacle, because it is what carries the mover.
    carrier: Handle,
    /// What is left of the wish.
    remaining: Point,
    stepping: &'s mut Stepping<'t, 'f, S>,
    swept: &'s mut Swept,
    swept_to: Point,
    knees: &'s mut Knees,
    /// The length of the whole wish.
    span: i32,
    path: Path,
}

impl<'s, 'a, 't, 'f, S: Scalar> Mobile<'s, 'a, 't, 'f, S> {
    pub(super) fn new(
        contents: &'s Contents<'a, S>,
        (scratch, held, swept): (&'s mut Scratch<S>, &'s mut [Held<S>], &'s mut Swept),
        (slot, mover, carrier): (usize, &'s mut Mover, Handle),
        wish: &Point,
        stepping: &'s mut Stepping<'t, 'f, S>,
    ) -> Self {
        let (body, skin) = (Upright::new(mover.size), S::from_raw(mover.skin.into()));
        let region = Region::new(&mut scratch.planes, held, body, skin, mover.least_up::<S>());
        let (path, knees, span) = (Path::default(), &mut scratch.knees, wish.max_abs());
        Self {
            region,
            mover,
            stored: contents.mover(slot),
            contents,
            slot,
            carrier,
            remaining: *wish,
            stepping,
            swept,
            swept_to: contents.mover(slot).centre,
            knees,
            path,
            span,
        }
    }
}

impl<S: Scalar> Mobile<'_, '_, '_, '_, S> {
    /// Goes as far toward its wish as the level allows, and notes what it meets.
    pub(super) fn travel(&mut self) {
        self.go_in_pieces();
        self.sweep_triggers();
    }

    fn go_in_pieces(&mut self) {
        let (stored, wish, met) = (self.stored, self.remaining, &mut self.mover.met);
        *met = Met::default();
        if !stored.has(Flags::COLLIDE_WORLD) {
            let mut offset = core::mem::take(&mut self.remaining);
            self.mover.keep_in_world(&mut offset);
            return self.go(&offset);
        }
        met.marks = stored.met.marks & mark::GROUNDED;
        let motion = if self.carrier == Handle::NULL { stored.motion() } else { Motion::Slide };
        // The longest piece over which planes stand well for curved contacts.
        let radius = stored.size.x + stored.size.z;
        let usual =
            (radius - (radius >> 2)).max(millimetres(60)).max(self.span >> USUAL_PIECES.ilog2());
        let (mut longest, mut has_recovered) = (usual, false);
        for count in 0..MAX_PIECES {
            self.sweep_triggers();
            let (mut piece, length) = (self.remaining, self.remaining.max_abs());
            if length > longest.min(LONGEST_PIECE) {
                let part = longest.min(LONGEST_PIECE).min(length / 2 + 1);
                piece = piece.scaled::<S>(ratio::<S>(part, length));
            }
            self.begin_for(&piece, motion, count == 0);
            self.gather();
            let is_open = self.region.planes.is_empty();
            // Planes are only a fair likeness of what is near, so among them pieces are short.
            if longest > usual && !is_open {
                longest = usual;
                continue;
            }
            if !has_recovered && self.region.is_in_skin() {
                has_recovered = true;
                self.recover();
                continue;
            }
            longest =
                if is_open && !self.is_grounded() { 2 * longest.min(8 * usual) } else { usual };
            self.remaining = self.remaining - piece;
            let offset = &piece.metres();
            if motion == Motion::Walk {
                self.walk(offset);
            } else if motion == Motion::Slide || !self.shoot(offset, &piece, motion) {
                self.slide(offset);
            }
            if self.remaining.is_within(0) {
                if count == 0 && motion == Motion::Walk {
                    self.plan_repeats(&wish);
                }
                return;
            }
        }
        self.mover.met.marks |= mark::LIMITED;
    }

    /// Begins the region for every move that a piece may be turned into.
    fn begin_for(&mut self, piece: &Point, motion: Motion, is_first: bool) {
        // The nearest allowed move to a wish lies in the ball that has the wish for a diameter.
        let mut wish = piece.metres::<S>();
        let run = wish.flat().length().to_raw();
        let spread = ((run + piece.y.abs()) >> 1) + MARGIN;
        let mut moves = Aabb::cube(&piece.scaled::<S>(S::Unit::ONE.half()), spread);
        let mut ahead = 0;
        if motion == Motion::Walk {
            // Ground that falls away faster than it did is looked for afresh, which is rare. Every
            // centimetre saved here leaves out more of the floor's triangles.
            let ground = self.stored.met.ground;
            let dip = (ground.fall_over(*piece) + run / 3).clamp(0, run);
            (moves.min.y, moves.max.y) = (piece.y.min(-dip) - MARGIN, piece.y.max(run) + MARGIN);
            wish.y = wish.y.positive();
            if is_first {
                ahead = self.look_ahead(piece, &mut moves);
            }
        }
        self.region.begin(&moves, &wish);
        self.region.sight.ahead = ahead;
        self.region.sight.path = self.region.sight.stride.repeated(ahead).metres();
    }

    /// Finds the planes of a region that has been begun. Done apart, the two take less stack.
    fn gather(&mut self) {
        self.survey();
        if self.region.put_off {
            self.region.pass = Pass::Second;
            self.survey();
        }
        #[cfg(jostle_simd)]
        (self.region.few = few::Few::new(self.region.planes));
        self.region.ground = self.region.leaning(self.region.least_up);
    }

    /// All that the mover's skin can reach from a place, by a move in the swept box.
    fn reach(&self, centre: &Point) -> Aabb {
        let (Mover { size, skin, .. }, sight) = (&*self.mover, &self.region.sight);
        let mut bounds = self.region.moves;
        for axis in 0..3 {
            let extent = size.components()[axis % 2] + size.z + i32::from(*skin);
            let (at, path) =
                (centre.components()[axis], sight.stride.components()[axis] * sight.ahead as i32);
            bounds.min.components_mut()[axis] += at + path.min(0) - extent;
            bounds.max.components_mut()[axis] += at + path.max(0) + extent;
        }
        bounds
    }

    /// Shows the region everything that the box of moves could bring the mover to.
    fn survey(&mut self) {
        let (bounds, mover, region) =
            (self.reach(&self.mover.centre), &*self.mover, &mut self.region);
        if !self.contents.is_prop(self.slot) {
            for (handle, level) in self.contents.solid_levels() {
                region.owner = handle;
                #[cfg(jostle_simd)]
                if sieve::Midphase::suits(region) {
                    let mut sieve = sieve::Midphase::new(region);
                    level.mesh.each_near(&bounds, mover.centre, mover.mask, |facet| {
                        sieve.show(region, facet)
                    });
                    sieve.empty(region);
                    continue;
                }
                level.mesh.near(&bounds, mover.centre, mover.mask, &mut |facet| region.show(facet));
            }
            region.settle();
        }
        if let Some(props) = self.contents.props {
            let (slot, carrier) = (self.slot, self.carrier);
            props.survey(
                self.contents,
                &Look { mover, slot, bounds: &bounds, carrier, goal: None },
                region,
            );
        }
    }

    /// Makes as much of a move as is certain to be free, and says whether that is any. Whatever the
    /// rules before it did, this is what keeps a mover out of the level.
    fn commit(&mut self, offset: &Vec3<S>) -> bool {
        let mut made = offset.to_point();
        self.mover.keep_in_world(&mut made);
        self.mover.met.marks |= u16::from(self.region.overflowed) * mark::LIMITED;
        // Once shortened it is rounded, and so it is judged again.
        for _ in 0..SHORTENINGS {
            if made.is_within(0) {
                break;
            }
            let share = self.share_allowed(&made);
            if share == S::Unit::ONE {
                self.go(&made);
                return true;
            }
            made = made.scaled::<S>(share);
        }
        false
    }

    fn share_allowed(&mut self, offset: &Point) -> S::Unit {
        let region = &mut self.region;
        if !region.moves.contains_point(*offset) {
            return S::Unit::ONE.half();
        }
        (region.wish, region.allowed) = (offset.metres(), S::Unit::ONE);
        #[cfg(jostle_simd)]
        if region.few().is_some_and(|few| few.allow(&region.wish, region.skin.half())) {
            return S::Unit::ONE;
        }
        for plane in region.planes.iter() {
            region.allowed = region.allowed.min(region.share_allowed(plane));
        }
        if region.overflowed {
            // The planes that there was no room for.
            region.pass = Pass::Check;
            self.survey();
        }
        self.region.allowed
    }

    /// Makes a straight move that is known to be free.
    fn go(&mut self, offset: &Point) {
        let to = &mut self.mover.centre;
        if self.stepping.has_passing_pairs {
            let left = ratio::<S>(self.remaining.max_abs(), self.span);
            self.path.extend::<S>((self.slot, to), offset, left, self.knees);
        }
        *to += *offset;
        self.stepping.trace(self.contents, self.slot, to);
    }

    /// Notes the triggers on the way from where this was last done. It is done between pieces, where the
    /// stack is shallow, so the bend of a snap down to the ground is cut straight across.
    fn sweep_triggers(&mut self) {
        if let Some(props) = self.contents.props {
            props.sweep_triggers(
                self.contents,
                self.slot,
                &mut self.swept_to,
                &self.mover.centre,
                self.swept,
            );
        }
    }
}
