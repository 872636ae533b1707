//! A move, made in straight pieces that each stay within a free region.

use super::context::{MARGIN, MoveContext, Scratch};
use super::input::{Contacts, Motion, MoveFlags, MoveInput, MoveResult};
use super::obstacle::Obstacles;
use super::shape::Course;
use crate::math::{Aabb, Arithmetic, Fraction, METRE, Number, Point, millimetres, ratio};

/// The most pieces in one move.
const MAX_PIECES: usize = 160;
/// A long move is cut into about this many pieces.
const USUAL_PIECES: i32 = 64;
const SHORTEST_PIECE: i32 = millimetres(60);
const LONGEST_PIECE: i32 = 4 * METRE;
/// A piece that makes no more than this many stored units has got nowhere.
const STALLED: i32 = 4;

/// Moves a shape as far toward `input.desired` as the obstacles allow, and notes what it meets.
pub fn move_shape<S: Arithmetic>(
    obstacles: &dyn Obstacles<S>,
    input: &MoveInput<'_, S>,
    scratch: &mut Scratch<'_, S>,
) -> MoveResult {
    let (mut result, before) = (MoveResult::starting_from(input.state), &input.state.contacts);
    result.state.contacts = Contacts { ground: before.ground, ..Contacts::NONE };
    MoveContext::new(obstacles, input, scratch, &mut result)
        .move_in_pieces(before.flags.contains(MoveFlags::STUCK));
    let after = &mut result.state.contacts;
    after.flags.set(MoveFlags::KEPT_GROUND, before.ground.is_some() && after.ground.is_some());
    result
}

impl<S: Arithmetic> MoveContext<'_, '_, S> {
    fn move_in_pieces(&mut self, was_stuck: bool) {
        // Planes are only a fair likeness of curved contacts, so among them pieces are short.
        let radius = self.shape.radius();
        let usual =
            (radius - radius / 4).max(SHORTEST_PIECE).max(self.remaining.max_abs() / USUAL_PIECES);
        let (origin, mut longest, mut is_depenetrated) = (self.centre(), usual, false);
        for _ in 0..MAX_PIECES {
            let piece = next_piece::<S>(self.remaining, longest.min(LONGEST_PIECE));
            if self.within_bounds(piece) != piece {
                // Or the rules would count on a move that the edge of the world then refuses.
                self.remaining = self.within_bounds(self.remaining);
                continue;
            }
            if self.region.ready_for.take() != Some(piece) {
                self.collect_for(piece);
            }
            let is_open = self.region.planes.is_empty();
            if longest > usual && !is_open {
                longest = usual;
                continue;
            }
            // A region that has overflowed may have left out what the mover is in.
            if !is_depenetrated && (self.region.is_in_skin() || self.region.overflowed) {
                is_depenetrated = true;
                self.depenetrate(was_stuck, self.centre() != origin);
                continue;
            }
            longest =
                if is_open && !self.is_grounded() { 2 * longest.min(8 * usual) } else { usual };
            self.remaining = self.remaining - piece;
            let start = self.centre();
            match self.rules.motion {
                Motion::Walk => self.walk(piece),
                Motion::Slide => self.slide(piece),
                Motion::Stop | Motion::Bounce => self.shoot(piece),
            }
            if is_stalled(piece, self.centre() - start) && !self.rules.motion.is_projectile() {
                self.stall(piece);
            }
            if self.remaining == Point::ZERO {
                return;
            }
        }
        self.result.flag(MoveFlags::LIMITED);
        // A walker knows its ground after every piece, but the others only look after their last.
        if self.rules.motion != Motion::Walk && self.is_grounded() {
            self.check_ground();
        }
    }

    /// After a piece that got nowhere, more of the same would get no farther, and so only one is left. A
    /// mover that is jammed in the air gathers no speed there.
    fn stall(&mut self, piece: Point) {
        if piece.max_abs() >= SHORTEST_PIECE / 2 && self.remaining.max_abs() > piece.max_abs() {
            self.remaining = piece;
        }
        if piece.y < -SHORTEST_PIECE / 2 {
            let velocity = &mut self.result.state.velocity;
            velocity.y = velocity.y.max(0);
        }
    }

    /// Finds the region for every move that a piece may be turned into.
    pub fn collect_for(&mut self, piece: Point) {
        let course = match self.rules.motion {
            Motion::Walk => return self.collect_for_walk(piece),
            Motion::Slide => Course::Slide,
            Motion::Stop | Motion::Bounce => Course::Shot,
        };
        self.collect(slide_moves::<S>(piece), piece.metres(), course);
    }
}

/// The nearest allowed move to a desired one lies in the ball that has that for a diameter.
pub(super) fn slide_moves<S: Arithmetic>(piece: Point) -> Aabb {
    let radius = piece.metres::<S>().length().half().to_raw() + MARGIN;
    Aabb::cube(&piece.scaled::<S>(S::Unit::ONE.half()), radius)
}

/// Whether a piece has got nowhere. A fall that the ground stops may still have its small way to the side.
fn is_stalled(piece: Point, made: Point) -> bool {
    made.is_within(STALLED) && made.flat().is_within(piece.flat().max_abs() / 16)
}

/// The first piece of a move. The last two are of one length, so that none is tiny.
fn next_piece<S: Arithmetic>(remaining: Point, longest: i32) -> Point {
    let length = remaining.max_abs();
    if length <= longest {
        return remaining;
    }
    remaining.scaled::<S>(ratio::<S>(longest.min(length / 2 + 1), length))
}
