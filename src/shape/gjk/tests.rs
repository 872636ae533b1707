//! Separation of every kind of shape, against the f64 oracle and plain geometry.

extern crate std;

use std::vec::Vec;

use jostle_oracle::signed_distance;

use super::*;
use crate::math::simd::{Four, FourPoints};
use crate::math::{
    Dir, Fixed, I32, METRE, Number, Point, Quat, Real, Rotation, Scalar, UnitQuat, Vec3,
};
use crate::shape::UprightSize;
use crate::shape::convex::Convex;

struct Dice(u64);

impl Dice {
    /// From -1 to 1.
    fn roll(&mut self) -> f64 {
        self.0 =
            self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (self.0 >> 11) as f64 / (1_u64 << 52) as f64 - 1.0
    }

    fn point(&mut self, size: f64) -> Point {
        [(); 3].map(|()| raw(self.roll() * size)).into()
    }

    /// Points on a sphere, which is the hardest case for the search from inside.
    fn ball(&mut self, count: usize, radius: f64) -> Vec<Point> {
        let on_sphere = |p: [f64; 3]| p.map(|part| raw(part * radius / dot(p, p).sqrt())).into();
        (0..count).map(|_| on_sphere(metres(self.point(1.0)))).collect()
    }

    fn rotation<S: Scalar>(&mut self) -> Rotation<S> {
        let [x, y, z] = [(); 3].map(|()| S::from_f64(self.roll() * 1.9));
        Rotation::new(UnitQuat::from_quat(Quat { x, y, z, w: S::from_f64(0.6) }).unwrap())
    }
}

fn raw(metres: f64) -> i32 {
    (metres * f64::from(METRE)).round() as i32
}

fn metres(point: Point) -> [f64; 3] {
    point.to_array().map(|part| f64::from(part) / f64::from(METRE))
}

fn dot(a: [f64; 3], b: [f64; 3]) -> f64 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

fn unit<S: Scalar>(direction: Dir<S>) -> [f64; 3] {
    direction.to_array().map(|part| f64::from(part.to_raw()) / f64::from(1 << 30))
}

fn fours(points: &[Point]) -> Vec<FourPoints> {
    let row =
        |four: &[Point], axis: usize| [0, 1, 2, 3].map(|i| I32::new(four[i].to_array()[axis]));
    points.chunks(4).map(|four| Four([0, 1, 2].map(|axis| row(four, axis)))).collect()
}

fn exact<S: Scalar>(a: &Convex<'_, S>, b: &Convex<'_, S>) -> (Dir<S>, S) {
    let found = separation(a, b, S::FARTHEST);
    (found.normal, found.distance)
}

fn flat<S: Scalar>(corners: [Point; 3]) -> Convex<'static, S> {
    Convex::triangle(corners)
}

fn upright<S: Scalar>(size: Point, centre: Point) -> Convex<'static, S> {
    let size = UprightSize { disc_radius: size.x, half_height: size.y, convex_radius: size.z };
    Convex::upright(size, centre)
}

fn put<'a, S: Scalar>(mut shape: Convex<'a, S>, turn: &'a Rotation<S>, by: Point) -> Convex<'a, S> {
    shape.place(turn, &by);
    shape
}

fn placed<S: Scalar>(points: &[Point], rotation: &Rotation<S>, by: Point) -> Vec<[f64; 3]> {
    let (rows, by) = (rotation.rows.to_array().map(unit::<S>), metres(by));
    points.iter().map(|&p| [0, 1, 2].map(|i| dot(rows[i], metres(p)) + by[i])).collect()
}

/// The true gap between two sets of points along a normal from the second to the first.
fn gap_along(normal: [f64; 3], a: &[[f64; 3]], b: &[[f64; 3]]) -> f64 {
    let most = |points: &[[f64; 3]], sign: f64| {
        points.iter().map(|&p| sign * dot(p, normal)).fold(f64::MIN, f64::max)
    };
    -most(a, -1.0) - most(b, 1.0)
}

fn hulls<S: Scalar>() {
    let mut dice = Dice(1);
    for round in 0..3000 {
        let (count, spread) = ([4, 8, 32, 64][round % 4], [0.01, 0.6, 1.5][round % 3]);
        let (first, second) = (dice.ball(count, 1.0), dice.ball(count, 0.8));
        let (rotation, by) = (dice.rotation::<S>(), dice.point(spread));
        let (corners_a, corners_b) = (fours(&first), fours(&second));
        let a = put(Convex::hull(Point::ZERO, &corners_a, 2 * METRE, 0), &rotation, by);
        let b = Convex::hull(Point::ZERO, &corners_b, 2 * METRE, 0);
        let (normal, gap) = exact(&a, &b);
        let sets =
            (placed(&first, &rotation, by), second.into_iter().map(metres).collect::<Vec<_>>());
        let (truth, gap) = (signed_distance(&sets.0, &sets.1), gap.to_f64());
        assert!((gap - truth).abs() < 2e-4, "round {round}: {gap} is not {truth}");
        assert!((gap - gap_along(unit::<S>(normal), &sets.0, &sets.1)).abs() < 1e-4);
        // The middle of a few points on a sphere may lie outside them.
        for are_round in [false, count == 64] {
            let overlaps = penetration(&a, &b, None, are_round).is_some();
            assert!(truth.abs() < 1e-4 || overlaps == (truth < 0.0), "round {round}");
            let depth =
                penetration(&a, &b, Some(S::ZERO), are_round).map_or(0.0, |way| way.1.to_f64());
            assert!((depth + truth.min(0.0)).abs() < 2e-4, "round {round}: {depth} at {truth}");
        }
    }
}

#[test]
fn hulls_apart_and_deep_in_each_other_agree_with_the_oracle() {
    hulls::<f32>();
    hulls::<Fixed>();
}

#[test]
fn a_guess_is_never_wrong_and_is_nearly_always_made() {
    let (mut dice, mut guesses) = (Dice(6), [0; 2]);
    for round in 0..2000 {
        let size = [0.05, 1.0, 100.0][round % 3];
        let (first, second) = (dice.ball(32, size), dice.ball(32, size));
        let (rotation, by) = (dice.rotation::<f32>(), dice.ball(1, 1.75 * size)[0]);
        let (corners_a, corners_b, bound) = (fours(&first), fours(&second), raw(size) + 1);
        let a = put(Convex::hull(Point::ZERO, &corners_a, bound, 2), &rotation, by);
        let b = Convex::hull(Point::ZERO, &corners_b, bound, 2);
        if let Some(overlaps) = guess_overlap(&a, &b, 16) {
            let second: Vec<_> = second.into_iter().map(metres).collect();
            let truth = signed_distance(&placed(&first, &rotation, by), &second);
            assert!((truth < 0.0) == overlaps || truth.abs() < 3e-5, "round {round}: {truth}");
            assert_eq!(penetration(&a, &b, None, true).is_some(), overlaps, "round {round}");
            guesses[usize::from(overlaps)] += 1;
        }
    }
    assert!(guesses[0] > 200 && guesses[1] > 200 && guesses[0] + guesses[1] > 1900, "{guesses:?}");
}

fn long_triangles<S: Scalar>() {
    let mut dice = Dice(2);
    for round in 0..6000 {
        // A face, an edge or a corner of the triangle is at the origin.
        let (p, q) = (dice.point(500.0), dice.point([500.0, 0.3][round / 3 % 2]));
        let corners = [[p, q - p, -q], [p, -p, q], [Point::ZERO, p, q]][round % 3];
        let (points, rotation) = (dice.ball(8, 0.7), dice.rotation::<S>());
        let (stored, triangle) = (fours(&points), corners.map(metres));
        let hull = |by| put(Convex::hull(Point::ZERO, &stored, METRE, 0), &rotation, by);

        // The hull is brought to about 2 to 20 mm from it.
        let start = dice.point(2.0);
        let (normal, gap) = exact(&hull(start), &flat(corners));
        let truth = signed_distance(&placed(&points, &rotation, start), &triangle);
        assert!((gap.to_f64() - truth).abs() < 3e-4, "round {round}: {gap:?} is not {truth}");
        let wanted = 0.011 + 0.009 * dice.roll();
        let by = start + normal.offset(S::from_f64(wanted) - gap);
        let (normal, gap) = exact(&hull(by), &flat(corners));
        let (set, gap) = (placed(&points, &rotation, by), gap.to_f64());
        let truth = signed_distance(&set, &triangle);
        assert!(gap <= gap_along(unit::<S>(normal), &set, &triangle) + 2e-4, "round {round}");
        assert!((gap - truth).abs() < 3e-4, "round {round}: {gap} is not {truth}");
    }
}

#[test]
fn a_plane_truly_separates_a_hull_from_a_triangle_of_a_kilometre() {
    long_triangles::<f32>();
    long_triangles::<Fixed>();
}

fn resting<S: Scalar>() {
    let mut dice = Dice(3);
    for round in 0..3000 {
        let size = raw([0.1, 3.0, 500.0][round % 3]);
        let floor = [Point::new(-size, 0, 0), Point::new(size, 0, 0), Point::new(0, 0, size)];
        let yaw = Quat { y: S::from_f64(dice.roll()), ..Quat::default() };
        let rotation = Rotation::<S>::new(UnitQuat::from_quat(yaw).unwrap());
        let (half, gap) = (raw(0.5), 0.011 + 0.009 * dice.roll());
        let centre = Point { y: half + raw(gap), ..dice.point(0.3) };
        let cuboid = put(Convex::cuboid(Point::ZERO, Point::splat(half)), &rotation, centre);
        for shape in [cuboid, upright(Point::new(half, half, 0), centre)] {
            let (normal, found) = exact(&shape, &flat(floor));
            assert!((found.to_f64() - gap).abs() < 5e-5, "round {round}");
            assert!(normal.flat() == Vec3::ZERO && normal.y > S::Unit::ZERO, "{normal:?}");
        }
    }
}

#[test]
fn a_flat_base_over_the_edge_of_a_floor_triangle_gets_the_floors_normal() {
    resting::<f32>();
    resting::<Fixed>();
}

fn round_shapes<S: Scalar>() {
    let mut dice = Dice(4);
    for round in 0..3000 {
        let at = if round < 2 { Point::upward(round * METRE) } else { dice.point(2.0) };
        let [x, y, z] = metres(at);
        let (radius, half) = (raw(0.5), raw(0.8));
        let aside = x.hypot(z);
        let (out, up) = (aside - 1.0, y.abs() - 1.6);
        let cylinders = out.max(0.0).hypot(up.max(0.0)) + out.max(up).min(0.0);
        let capsules = aside.hypot(up.max(0.0)) - 1.0;
        let gap = |size| exact::<S>(&upright(size, at), &upright(size, Point::ZERO)).1.to_f64();
        let found = gap(Point::new(radius, half, 0));
        assert!(
            found < cylinders + 1e-4 && found > cylinders - 1e-3,
            "{at:?}: {found} {cylinders}"
        );
        let found = gap(Point::new(0, half, radius));
        assert!((found - capsules).abs() < 1e-4, "{at:?}: {found} is not {capsules}");
    }
}

#[test]
fn cylinders_and_capsules_agree_with_their_formulas() {
    round_shapes::<f32>();
    round_shapes::<Fixed>();
}

fn lattice<S: Scalar>() {
    let mut dice = Dice(5);
    for _ in 0..6000 {
        let mut point = || dice.point(1.4).map(|part| (part + METRE / 2) & -METRE);
        let (a, b) = ([(); 4].map(|()| point()), [(); 3].map(|()| point()));
        let stored = fours(&a);
        let hull = Convex::<S>::hull(Point::ZERO, &stored, 2 * METRE, 0);
        let gap = exact(&hull, &flat(b)).1.to_f64();
        let truth = signed_distance(&a.map(metres), &b.map(metres));
        assert!((gap - truth).abs() < 1e-4, "{a:?} {b:?}: {gap} is not {truth}");
    }
}

#[test]
fn flat_touching_and_symmetrical_shapes_agree_with_the_oracle() {
    lattice::<f32>();
    lattice::<Fixed>();
}
