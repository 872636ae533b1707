//! Seeded cases, held against methods that share nothing with the oracle's.

use jostle_oracle::{Body, Point, Soup, Triangle, signed_distance};

use crate::{CYLINDER, SPHERE, assert_near, bodies};

struct Random(u64);

impl Random {
    /// A point with each coordinate within `reach` of `centre`'s.
    fn near(&mut self, centre: Point, reach: f64) -> Point {
        centre.map(|x| {
            self.0 = self.0.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
            x + reach * ((self.0 >> 11) as f64 / (1u64 << 52) as f64 - 1.0)
        })
    }

    fn points<const N: usize>(&mut self, centre: Point, reach: f64) -> [Point; N] {
        [(); N].map(|()| self.near(centre, reach))
    }
}

fn minus(a: Point, b: Point) -> Point {
    [0, 1, 2].map(|i| a[i] - b[i])
}

fn dot(a: Point, b: Point) -> f64 {
    (0..3).map(|i| a[i] * b[i]).sum()
}

fn cross(a: Point, b: Point) -> Point {
    [0, 1, 2].map(|i| a[(i + 1) % 3] * b[(i + 2) % 3] - a[(i + 2) % 3] * b[(i + 1) % 3])
}

/// The signed distance as the widest separation over every axis that a pair of features can give.
fn by_every_axis(a: &[Point], b: &[Point]) -> f64 {
    let pairs = |p: &[Point], q: &[Point]| -> Vec<Point> {
        p.iter().flat_map(|&p| q.iter().map(move |&q| minus(p, q))).collect()
    };
    let (edges, between) = ([pairs(a, a), pairs(b, b)].concat(), pairs(a, b));
    let mut axes = between.clone();
    for &edge in &edges {
        axes.extend(edges.iter().map(|&other| cross(edge, other)));
        axes.extend(between.iter().map(|&join| cross(edge, cross(join, edge))));
    }
    let separation = |axis: &Point| {
        between.iter().map(|&p| dot(p, *axis)).fold(f64::MAX, f64::min) / dot(*axis, *axis).sqrt()
    };
    axes.iter().filter(|&&axis| dot(axis, axis) > 0.0).map(separation).fold(f64::MIN, f64::max)
}

#[test]
fn convex_sets_agree_with_a_search_of_every_axis() {
    let mut random = Random(1);
    let mut overlapping = 0;
    for case in 0..900 {
        let centre = random.near([0.0; 3], 1.0);
        let (mut a, mut b) = (random.points::<5>([0.0; 3], 1.0), random.points::<4>(centre, 1.0));
        match case % 3 {
            // Points on a lattice repeat, line up and share planes.
            1 => a.iter_mut().chain(&mut b).for_each(|p| *p = p.map(|x| (2.0 * x).round() / 2.0)),
            // A needle 2 km long.
            2 => {
                b[0] = random.near(centre, 1000.0);
                b[1] = minus(centre, b[0]);
            }
            _ => {}
        }
        let expected = by_every_axis(&a, &b);
        overlapping += usize::from(expected < 0.0);
        assert_near(signed_distance(&a, &b), expected);
    }
    assert!((200..700).contains(&overlapping), "{overlapping}");
}

#[test]
fn a_cylinder_agrees_with_a_prism_of_many_sides() {
    let rim = (0..1000).map(|i| (f64::from(i) * std::f64::consts::TAU / 1000.0).sin_cos());
    let prism: Vec<_> = rim.flat_map(|(x, z)| [0.0, 1.8].map(|y| [0.4 * x, y, 0.4 * z])).collect();
    let mut random = Random(2);
    for _ in 0..2000 {
        let triangle = random.points([0.0, 0.9, 0.0], 2.0);
        let soup = Soup::new(vec![triangle]);
        let found = soup.gap(&CYLINDER, [0.0; 3]) - soup.depth(&CYLINDER, [0.0; 3]);
        assert_near(found, signed_distance(&prism, &triangle));
    }
}

#[test]
fn a_cast_sphere_stops_where_a_moving_one_first_touches() {
    let mut random = Random(3);
    let mut hits = 0;
    for _ in 0..3000 {
        let soup = Soup::new(vec![random.points([0.0; 3], 1.0)]);
        let (from, to) = (random.near([0.0, 3.0, 0.0], 1.0), random.near([0.0, -3.0, 0.0], 1.0));
        let path = minus(to, from);
        let length = dot(path, path).sqrt();
        let place = |t: f64| [0, 1, 2].map(|i| from[i] + path[i] * t / length - [0.0, 0.4, 0.0][i]);
        let hit = soup.sphere_cast(from, path, length, 0.4);
        let stop = place(hit.map_or(length, |hit| hit.distance));
        assert_eq!(soup.crosses(&SPHERE, place(0.0), stop), None);
        if hit.is_some() {
            hits += 1;
            assert_near(soup.gap(&SPHERE, stop) + soup.depth(&SPHERE, stop), 0.0);
        }
    }
    assert!((1000..2900).contains(&hits), "{hits}");
}

#[test]
fn the_index_agrees_with_a_loop_over_every_triangle() {
    let mut random = Random(4);
    let middle = [7000.0, 0.0, -7000.0];
    let triangles: Vec<Triangle> = (0..200)
        .map(|i| {
            let centre = random.near(middle, 6.0);
            random.points(centre, if i % 100 == 0 { 1000.0 } else { 1.0 })
        })
        .collect();
    let each: Vec<_> = triangles.iter().map(|&triangle| Soup::new(vec![triangle])).collect();
    let soup = Soup::new(triangles.clone());
    for body in bodies().iter().cycle().take(200) {
        let from = random.near(middle, 7.0);
        let (to, way) = (random.near(from, 1.0), random.near([0.0; 3], 1.0));
        let least = |of: &dyn Fn(&Soup) -> f64| each.iter().map(of).fold(f64::MAX, f64::min);
        let signed = |soup: &Soup| soup.gap(body, from) - soup.depth(body, from);
        let ray = |soup: &Soup| soup.ray(from, way, 9.0).map_or(9.0, |hit| hit.distance);
        let cast = |soup: &Soup| soup.sphere_cast(from, way, 9.0, 0.25).map_or(9.0, |h| h.distance);
        assert_near(signed(&soup), least(&signed));
        assert_eq!((ray(&soup), cast(&soup)), (least(&ray), least(&cast)));
        let crossed = each.iter().position(|one| one.crosses(body, from, to).is_some());
        assert_eq!(soup.crosses(body, from, to), crossed);
        // This loop uses no boxes at all.
        if let Body::Hull(points) = body {
            let placed: Vec<_> = points.iter().map(|&p| minus(p, from.map(|x| -x))).collect();
            let distances = triangles.iter().map(|triangle| signed_distance(&placed, triangle));
            assert_near(signed(&soup), distances.fold(f64::MAX, f64::min));
        }
    }
}
