//! One mover's move through a scene, in the world's frame or in that of its own up.

use super::settings::Flags;
use super::storage::{Object, SceneObstacles};
use crate::math::{Aabb, Corners, METRE, Point, Rotation, Scalar, WORLD_LIMIT};
use crate::movement::{
    Contacts, Face, MoveInput, MoveResult, MoveRules, MoveState, Obstacle, Obstacles, PathPoint,
    PieceKey, Scratch, UprightShape, Visitor, Wanted, move_shape, visit_pieces,
};

/// A mover that nothing solid stops makes a longer move than this in one piece, and only the pushes keep
/// it from other movers. In short pieces it could not go so far.
const FARTHEST_BLOCKED: i32 = 256 * METRE;

impl<S: Scalar> SceneObstacles<'_, '_, S> {
    /// What would come of a desired move of the mover that these are the obstacles of. The move is in the
    /// mover's frame.
    pub fn try_move(
        &self,
        rules: &MoveRules,
        desired: Point,
        scratch: &mut Scratch<'_, S>,
    ) -> MoveResult {
        if let Some(move_turned) = self.hooks.move_turned.filter(|_| !self.mover.up.is_y()) {
            return move_turned(self, rules, desired, scratch);
        }
        let (state, bounds) = (&self.mover.state, self.mover.bounds());
        self.with_shape(|shape| {
            self.move_among(self, &MoveInput { shape, rules, state, desired, bounds }, scratch)
        })
    }

    /// The same for a mover whose up is not Y. The geometry is turned into its frame, about its centre.
    pub(super) fn move_turned(
        &self,
        rules: &MoveRules,
        desired: Point,
        scratch: &mut Scratch<'_, S>,
    ) -> MoveResult {
        let (mover, origin) = (self.mover, self.mover.state.centre);
        let turned = &TurnedObstacles { world: self, frame: mover.up.frame(), origin };
        // The edge of the world is no box in its frame, so it aims to stop short of that.
        let edge = WORLD_LIMIT - mover.size.lift() - METRE;
        let wanted = turned.frame.apply_point(desired);
        let allowed = Aabb::cube(&Point::ZERO, edge).limit_move(origin, wanted);
        let input = &MoveInput {
            shape: &UprightShape::new(mover.size),
            rules,
            state: &MoveState { centre: Point::ZERO, ..mover.state },
            desired: if allowed == wanted { desired } else { turned.frame.undo_point(allowed) },
            bounds: Aabb::cube(&Point::ZERO, WORLD_LIMIT / 4),
        };
        let Scratch { candidates, region, trace } = scratch;
        let follow = &mut |point: PathPoint| {
            if let Some(trace) = trace {
                trace(PathPoint { centre: turned.place_in_world(point.centre), ..point });
            }
        };
        let mut result = self.move_among(
            turned,
            input,
            &mut Scratch { candidates, region, trace: Some(follow) },
        );
        result.state.centre = turned.place_in_world(result.state.centre);
        result.bounced_at = result.bounced_at.map(|place| turned.place_in_world(place));
        if result.state.centre.is_within((WORLD_LIMIT + METRE).max(origin.max_abs())) {
            result
        } else {
            MoveResult::starting_from(&mover.state)
        }
    }

    fn move_among(
        &self,
        obstacles: &dyn Obstacles<S>,
        input: &MoveInput<'_, S>,
        scratch: &mut Scratch<'_, S>,
    ) -> MoveResult {
        let MoveInput { state, desired, bounds, .. } = *input;
        if self.mover.has(Flags::COLLIDE_WORLD) || desired.is_within(FARTHEST_BLOCKED) {
            return move_shape(obstacles, input, scratch);
        }
        let centre = state.centre + bounds.limit_move(state.centre, desired);
        if let Some(trace) = &mut scratch.trace {
            trace(PathPoint { centre, remaining: Point::ZERO });
        }
        MoveResult::starting_from(&MoveState { centre, contacts: Contacts::NONE, ..*state })
    }
}

/// A mover's obstacles in a frame of its own.
struct TurnedObstacles<'t, 's, 'a, S: Scalar> {
    world: &'t SceneObstacles<'s, 'a, S>,
    /// From that frame to the world's.
    frame: Rotation<S>,
    /// Where the frame's origin is in the world.
    origin: Point,
}

impl<S: Scalar> TurnedObstacles<'_, '_, '_, S> {
    fn place_in_world(&self, place: Point) -> Point {
        self.origin + self.frame.apply_point(place)
    }

    fn aabb_in_world(&self, &Aabb { min, max }: &Aabb) -> Aabb {
        let half = (max - min).map(|width| width / 2);
        let rounding = Point::splat(4 + ((min.max_abs() + half.max_abs()) >> 19));
        Aabb::around(self.place_in_world(min + half), self.frame.apply_extent(half) + rounding)
    }

    fn visit_object(
        &self,
        object: Object,
        wanted: Wanted<'_>,
        each: &mut dyn FnMut(&Obstacle<'_, S>),
    ) {
        if let Some((mut collider, source)) = self.world.collider(object) {
            collider.enter_frame(&self.frame, self.origin);
            visit_pieces(&collider, source, wanted, each);
        }
    }
}

impl<S: Scalar> Obstacles<S> for TurnedObstacles<'_, '_, '_, S> {
    fn search(&self, within: &Aabb, visitor: &mut dyn Visitor<S>) {
        let around = &self.aabb_in_world(within);
        self.world.search_levels(around, &mut |obstacle: &Obstacle<'_, S>| {
            let Obstacle::Face(face) = *obstacle else { return };
            // Corner by corner, so that triangles which share an edge still do.
            let corners = Corners::from(
                face.corners.points().map(|corner| self.frame.undo_point(corner - self.origin)),
            );
            if corners.overlap(within) {
                visitor.take(&Obstacle::Face(&Face {
                    corners,
                    normal: self.frame.undo(face.normal),
                    ..*face
                }));
            }
        });
        self.world.each_object(around, |object, mask| {
            self.visit_object(object, Wanted::Within(within, mask), &mut |piece| {
                visitor.take(piece)
            });
        });
    }

    fn revisit(&self, PieceKey { owner, piece }: PieceKey, each: &mut dyn FnMut(&Obstacle<'_, S>)) {
        if let Some(object) = self.world.find(owner) {
            self.visit_object(object, Wanted::Piece(piece), each);
        }
    }
}
