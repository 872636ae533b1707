//! Seeded rays, casts and overlaps, against the independent f64 oracle.
//!
//! A cast that grazes may fairly go either way, so the oracle is asked twice: with a shape a little
//! fatter, which must hit no later than the runtime's, and a little thinner, which must hit no sooner.

use fastrand::Rng;
use jostle::{Filter, Hit, MoverDef, Ray, Scalar, Targets, World};
use jostle_bake::Scene;
use jostle_oracle::{Body, Soup};

use crate::crowds::{corpus, soup};
use crate::stage::*;

in_both!(
    casts_agree_with_the_oracle_in_made_levels,
    casts_agree_with_the_oracle_in_the_corpus,
    the_closest_hit_of_a_ray_is_the_first_of_all_its_hits
);

/// Baking moves a vertex by up to 0.22 mm, and the rest is for rounding.
const BAND: f64 = 0.0005;

fn casts_agree_with_the_oracle_in_made_levels<S: Scalar>() {
    judge::<S>(&jostle_cli::demo::scene(), [0.0, 2.0, 0.0], 1500);
    for (seed, centre) in [(1, [0.0; 3]), (2, [9000.0, -15_000.0, -12_000.0])] {
        judge::<S>(&scene(&[jumble(seed, centre)]), centre, 1500);
    }
}

fn casts_agree_with_the_oracle_in_the_corpus<S: Scalar>() {
    for (_, scene, start) in corpus() {
        judge::<S>(scene, *start, 600);
    }
}

/// With lanes, the closest hit is found by code of its own, which must give the same bits.
fn the_closest_hit_of_a_ray_is_the_first_of_all_its_hits<S: Scalar>() {
    let (mut world, mut random) = (empty_world::<S>(), Rng::with_seed(3));
    for user in 1..=2 {
        let triangles = jumble(user.into(), [0.0; 3]);
        let mut scene = scene(&triangles.chunks(400).map(<[_]>::to_vec).collect::<Vec<_>>());
        (scene.surfaces[1].one_way, scene.surfaces[2].layers) = (true, 2);
        world.attach(level(&scene), user).unwrap();
    }
    let places = std::iter::repeat_with(|| v(around(&mut random, [0.0; 3], 8.0)));
    let movers = places.take(1000).flat_map(|at| world.add_mover(&MoverDef::at(at)));
    assert_eq!(movers.take(12).count(), 12);
    let mut owners = std::collections::BTreeSet::new();
    for index in 0..6000 {
        let mut path =
            ray::<S>(around(&mut random, [0.0; 3], 12.0), around(&mut random, [0.0; 3], 1.0), 30.0);
        if index % 2 == 0 {
            path.direction = v(plain(path.direction).map(|part| part * 7.3));
        }
        let targets = [Targets::LEVELS, Filter::ALL.targets, Targets::MOVERS][index % 3];
        let mut filter = Filter::only(targets);
        filter.mask = [!0, 1, 2][index % 5 % 3];
        let mut first = [Hit::default()];
        let count = world.ray_all(&path, &filter, &mut first).unwrap();
        let hit = world.ray(&path, &filter).unwrap();
        assert_eq!(hit, (count > 0).then_some(first[0]), "{path:?}");
        owners.extend(hit.map(|hit| hit.handle));
    }
    assert!(owners.len() > 8, "{owners:?}");
}

/// Triangles from centimetres to hundreds of metres long, a third of them slivers.
pub fn jumble(seed: u64, centre: Point) -> Triangles {
    let mut random = Rng::with_seed(seed);
    let triangle = |index: i32| {
        let size = if index % 200 == 0 { 600.0 } else { 0.03 * 200_f64.powf(random.f64()) };
        let middle = around(&mut random, centre, 15.0);
        let (a, b) = (around(&mut random, middle, size), around(&mut random, middle, size));
        let between = [0, 1, 2].map(|axis| a[axis].midpoint(b[axis]));
        [a, b, around(&mut random, between, if index % 3 == 0 { 0.004 } else { size })]
    };
    (0..1200).map(triangle).collect()
}

pub fn around(random: &mut Rng, centre: Point, reach: f64) -> Point {
    centre.map(|part| part + reach * (2.0 * random.f64() - 1.0))
}

fn judge<S: Scalar>(scene: &Scene, centre: Point, count: usize) {
    let (world, soup, mut random) = (world_of::<S>(scene), soup(scene), Rng::with_seed(7));
    let mut hits = 0;
    for index in 0..count {
        let mut way = around(&mut random, [0.0; 3], 1.0);
        // Some run along a plane or an axis of the grid.
        (0..index % 7).skip(4).for_each(|turn| way[(index + turn) % 3] = 0.0);
        let from = around(&mut random, centre, 12.0).map(|part| (part * 1024.0).round() / 1024.0);
        let path = ray::<S>(from, way, 50.0);
        hits += usize::from(judge_ray(&world, &soup, &path));
        let radius = [0.03, 0.25, 1.5][index % 3];
        judge_sphere(&world, &soup, &Ray { length: S::from_f64(10.0), ..path }, radius);
        if index % 4 == 0 {
            judge_upright(&world, &soup, &Ray { length: S::from_f64(3.0), ..path }, index % 8 == 0);
        }
    }
    assert!(hits > count / 20, "only {hits} rays hit");
}

fn along<S: Scalar>(path: &Ray<S>, gone: f64) -> Point {
    let (from, way) = (plain(path.from), plain(path.direction));
    [0, 1, 2].map(|axis| from[axis] + way[axis] * gone / distance(way, [0.0; 3]))
}

fn judge_ray<S: Scalar>(world: &World<'_, S>, soup: &Soup, path: &Ray<S>) -> bool {
    let (from, way) = (plain(path.from), plain(path.direction));
    let (got, want) = (world.ray(path, &Filter::ALL).unwrap(), soup.ray(from, way, 50.0));
    assert_eq!(world.ray_any(path, &Filter::ALL).unwrap(), got.is_some());
    let mut all = [Hit::default(); 64];
    let count = world.ray_all(path, &Filter::ALL, &mut all).unwrap().min(64);
    assert_eq!(all[..count].first().map(|hit| hit.distance), got.map(|hit| hit.distance));
    let mut triangles: Vec<u32> = all[..count].iter().map(|hit| hit.triangle).collect();
    triangles.sort_unstable();
    assert!(triangles.windows(2).all(|two| two[0] != two[1]), "a triangle came twice for {path:?}");

    let gone = got.map_or(50.0, |hit| hit.distance.to_f64());
    let speck = Body::Sphere { radius: 0.0 };
    assert!(
        got.is_none() || soup.gap(&speck, along(path, gone)) < BAND,
        "{path:?} hit nothing: {got:?}"
    );
    // It may have passed a rim that baking moved, and then so does some ray just beside it.
    let offsets = (0..6).map(|i| {
        [0, 1, 2].map(|axis| from[axis] + if axis == i / 2 { [BAND, -BAND][i % 2] } else { 0.0 })
    });
    let latest = offsets
        .map(|from| soup.ray(from, way, 51.0).map_or(51.0, |hit| hit.distance))
        .fold(0.0, f64::max);
    assert!(
        gone <= latest.max(want.map_or(50.0, |hit| hit.distance)) + BAND,
        "{path:?} went through {want:?}: {got:?}"
    );
    if let Some((got, want)) =
        got.zip(want).filter(|(got, want)| got.triangle as usize == want.triangle)
    {
        // The smaller a triangle, the more that baking turns it.
        let is_broad = [-0.05, 0.05].iter().all(|by| {
            (0..3).all(|axis| {
                let mut beside = from;
                beside[axis] += by;
                soup.ray(beside, way, 60.0).is_some_and(|hit| hit.triangle == want.triangle)
            })
        });
        assert!(!is_broad || distance(plain(got.normal), want.normal) < 0.01, "{got:?} {want:?}");
    }
    got.is_some()
}

fn judge_sphere<S: Scalar>(world: &World<'_, S>, soup: &Soup, path: &Ray<S>, radius: f64) {
    let got = world.sphere_cast(path, S::from_f64(radius), &Filter::ALL).unwrap();
    let gap = soup.gap(&Body::Sphere { radius: 0.0 }, plain(path.from)) - radius;
    if gap < BAND {
        return assert!(
            gap > -0.002 || got.is_some_and(|hit| hit.inside && hit.distance.to_f64() == 0.0),
            "{path:?} {got:?}"
        );
    }
    let [fat, thin] = [BAND, -BAND]
        .map(|by| soup.sphere_cast(plain(path.from), plain(path.direction), 10.0, radius + by));
    let [soonest, latest] = [fat, thin].map(|hit| hit.map_or(10.0, |hit| hit.distance));
    let gone = got.map_or(10.0, |hit| hit.distance.to_f64());
    assert!(
        (soonest - 1e-4..=latest + 1e-4).contains(&gone),
        "{path:?} {radius}: {got:?}, {fat:?}, {thin:?}"
    );
    if let Some(hit) = got {
        let (centre, normal) = (along(path, gone), plain(hit.normal));
        let touch = [0, 1, 2].map(|axis| centre[axis] - radius * normal[axis]);
        assert!(
            soup.gap(&Body::Sphere { radius: 0.0 }, touch) < 2.0 * BAND + 0.002 * radius,
            "{path:?} {hit:?}"
        );
        assert_near!(distance(touch, plain(hit.point)), 0.0, 0.002);
    }
}

fn judge_upright<S: Scalar>(world: &World<'_, S>, soup: &Soup, path: &Ray<S>, is_round: bool) {
    let (radius, height, from) = (0.4, 1.8, plain(path.from));
    let (shape, body) = if is_round {
        (capsule(radius, height), Body::Capsule { radius, height })
    } else {
        (cylinder(radius, height), Body::Cylinder { radius, height })
    };
    let overlaps = world.overlap(shape, path.from, &Filter::ALL, &mut []).unwrap() > 0;
    let gap = soup.gap(&body, from);
    assert!(
        if overlaps { gap < BAND } else { soup.depth(&body, from) < BAND },
        "{shape:?} at {from:?}"
    );
    if gap > BAND {
        let got = world.sweep(shape, path, &Filter::ALL).unwrap();
        let end = along(path, got.map_or(3.0, |hit| hit.distance.to_f64()));
        assert_eq!(soup.crosses(&body, from, end), None, "{shape:?} {path:?} {got:?}");
        assert!(got.is_none() || soup.gap(&body, end) < BAND, "{shape:?} {path:?} {got:?}");
    }
}
