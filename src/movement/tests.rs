//! Moves through a few triangles, with no world.

use super::*;
use crate::Handle;
use crate::math::{
    Aabb, Corners, Fixed, METRE, Point, Scalar, WORLD_LIMIT, millimetres, thousandths,
};
use crate::shape::{Triangle, UprightSize};

/// Corners in millimetres.
type Corners3 = [[i32; 3]; 3];

const FLOOR: Corners3 = [[-9000, 0, -9000], [0, 0, 9000], [9000, 0, -9000]];
/// At X = 1 m.
const WALL: Corners3 = [[1000, -1000, -9000], [1000, -1000, 9000], [1000, 9000, 0]];
/// A step 0.3 m high at X = 1 m.
const RISER: Corners3 = [[1000, 300, -9000], [1000, 300, 9000], [1000, -9000, 0]];
const TREAD: Corners3 = [[1000, 300, -9000], [1000, 300, 9000], [9000, 300, 0]];

/// A capsule of radius 0.4 m and height 1.8 m, whose centre rests this high.
const CAPSULE: UprightSize =
    UprightSize { disc_radius: 0, half_height: METRE / 2, convex_radius: millimetres(400) };
const RESTING: i32 = 910;

fn point(parts: [i32; 3]) -> Point {
    Point::from(parts.map(millimetres))
}

/// Triangles, each as the mover's frame has them.
struct Triangles<'t>(&'t [Corners3]);

impl<S: Scalar> Obstacles<S> for Triangles<'_> {
    fn search(&self, within: &Aabb, visitor: &mut dyn Visitor<S>) {
        let source = Source::solid(Handle::from_bits(1), 0, Class::Still);
        for corners in self.0.iter().map(|corners| Corners::from(corners.map(point))) {
            if corners.overlap(within) {
                let normal = Triangle::<S>::normal_of(&corners);
                visitor.take(&Obstacle::Face(&Face { corners, normal, source, piece: 0 }));
            }
        }
    }

    fn revisit(&self, _: PieceKey, _: &mut dyn FnMut(&Obstacle<'_, S>)) {
        unreachable!("there are no convex pieces");
    }
}

/// Makes moves one after another, and checks where they end, to 2 mm. Gives what the last one met.
fn check(
    triangles: &[Corners3],
    motion: Motion,
    start: [i32; 3],
    moves: &[[i32; 3]],
    end: [i32; 3],
) -> Contacts {
    fn run<S: Scalar>(
        triangles: &[Corners3],
        motion: Motion,
        start: Point,
        moves: &[[i32; 3]],
    ) -> MoveState {
        let (skin, step_height, cos_slope) = (millimetres(10), millimetres(350), thousandths(707));
        let rules = MoveRules {
            motion,
            skin,
            step_height,
            snap: step_height,
            cos_slope,
            bounce: 0,
            gravity: 0,
            rides_ramps: false,
        };
        let (shape, bounds) =
            (&UprightShape::<S>::new(CAPSULE), Aabb::cube(&Point::ZERO, WORLD_LIMIT));
        let scratch = &mut Scratch {
            candidates: &mut [Candidate::EMPTY; 4],
            region: &mut Region::new(),
            trace: None,
        };
        moves.iter().fold(MoveState::at(start), |state, &desired| {
            let input =
                MoveInput { shape, rules: &rules, state: &state, desired: point(desired), bounds };
            move_shape(&Triangles(triangles), &input, scratch).state
        })
    }
    let states = [run::<f32>, run::<Fixed>].map(|run| run(triangles, motion, point(start), moves));
    for MoveState { centre, contacts, .. } in states {
        assert!(
            (centre - point(end)).is_within(millimetres(2)),
            "{centre:?} is not {:?}",
            point(end)
        );
        assert_eq!(contacts.flags, states[0].contacts.flags);
    }
    states[0].contacts
}

#[test]
fn a_fall_ends_a_skin_above_the_floor() {
    let contacts = check(&[FLOOR], Motion::Walk, [0, 5000, 0], &[[0, -90_000, 0]], [0, RESTING, 0]);
    assert_eq!(contacts.ground.normal.0.y, 1 << 14);
}

#[test]
fn a_fall_past_the_eaves_does_not_land_where_the_roof_would_go_on() {
    // The capsule ends 52 mm from the eaves, having just crossed the plane of the roof.
    let roof = [[-400, -511, -1000], [-1200, 89, 0], [-400, -511, 1000]];
    let contacts = check(&[roof], Motion::Walk, [0, 500, 0], &[[0, -299, 100]], [0, 201, 100]);
    assert!(!contacts.ground.is_some());
}

#[test]
fn a_wall_takes_only_what_goes_into_it() {
    for motion in [Motion::Walk, Motion::Slide] {
        let contacts = check(
            &[FLOOR, WALL],
            motion,
            [0, RESTING, 0],
            &[[3000, -10, 1000]],
            [590, RESTING, 1000],
        );
        assert_eq!(contacts.wall.normal.0.x, -(1 << 14));
    }
}

#[test]
fn a_shot_stops_where_it_first_touches() {
    check(&[WALL], Motion::Stop, [0, 2000, 0], &[[5900, 0, 5000]], [590, 2000, 500]);
}

#[test]
fn a_walker_climbs_a_step_at_its_full_pace() {
    check(
        &[FLOOR, RISER, TREAD],
        Motion::Walk,
        [0, RESTING, 0],
        &[[100, -3, 0]; 20],
        [2000, RESTING + 300, 0],
    );
}

#[test]
fn a_shape_in_the_floor_takes_the_shortest_way_out() {
    let contacts = check(&[FLOOR], Motion::Walk, [0, 700, 0], &[[0, -3, 0]], [0, RESTING, 0]);
    assert!(!contacts.flags.contains(MoveFlags::STUCK));
}
