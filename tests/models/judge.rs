//! Holding the runtime's answers about seeded poses against the oracle's, on the same parts.

use jostle::model::{
    Contact, Counters, Form, Piece, Placed, Stages, Verdict, contact, ellipsoids, overlap,
};
use jostle::{Fixed, Scalar};
use jostle_oracle::{Point, signed_distance};

use crate::support::{Baked, DVec3, Dice, Place, plain};

/// Answers may differ where the gap is within this of zero, and depths by this much.
pub const BAND: f64 = 0.001;

/// What came up in a run of poses.
#[derive(Debug, Default)]
pub struct Tally {
    pub poses: u32,
    pub overlaps: u32,
    /// Overlaps in which no corner of either model is in the other.
    pub crossings: u32,
    pub worst_depth: f64,
    pub counters: Counters,
}

/// The corners of each part, in the world.
pub fn parts(baked: &Baked, place: Place) -> Vec<Vec<Point>> {
    let model = baked.model();
    let corners = |part| model.part_corners::<Fixed>(part).map(|c| place.apply(plain(c)).into());
    (0..model.part_count()).map(|part| corners(part).collect()).collect()
}

/// The least signed distance between two parts, or `enough` if that is less.
pub fn gap(a: &[Vec<Point>], b: &[Vec<Point>], enough: f64) -> f64 {
    let bounds = |part: &Vec<Point>| {
        let corners = part.iter().map(|&corner| DVec3::from(corner));
        corners.fold([DVec3::MAX, DVec3::MIN], |[min, max], p| [min.min(p), max.max(p)])
    };
    let (mut least, boxes) = (enough, b.iter().map(bounds).collect::<Vec<_>>());
    for first in a {
        let [min, max] = bounds(first);
        for (second, &[low, high]) in b.iter().zip(&boxes) {
            // The gap along an axis is never more than the signed distance.
            if (low - max).max(min - high).max_element() < least {
                least = least.min(signed_distance(first, second));
            }
        }
    }
    least
}

/// Judges poses in which the models' bounding spheres overlap, some of them 15 km out.
pub fn judge_poses(models: [&Baked; 2], count: u32, dice: &mut Dice, tally: &mut Tally) {
    let [(middle_a, radius_a), (middle_b, radius_b)] = models.map(Baked::ball);
    for round in 0..count {
        let at = dice.point() * if round % 8 == 0 { 15_000.0 } else { 10.0 };
        let apart = dice.point() * (radius_a + radius_b);
        let places = [dice.place(middle_a, at), dice.place(middle_b, at + apart)];
        let parts = [0, 1].map(|i| parts(models[i], places[i]));
        let truth = gap(&parts[0], &parts[1], 2.0 * BAND);
        let switch_off = round % 16 == 1;
        judge::<f32>(
            [0, 1].map(|i| models[i].at(Form::Hulls, places[i])),
            &parts,
            truth,
            switch_off,
            tally,
        );
        let [a, b] = [0, 1].map(|i| models[i].at::<Fixed>(Form::Hulls, places[i]));
        judge([a, b], &parts, truth, switch_off, tally);

        let holds_a_corner = |model: &Placed<'_, Fixed>, parts: &[Vec<Point>]| {
            parts
                .iter()
                .flatten()
                .any(|&corner| model.contains(crate::support::vec3(corner)).unwrap())
        };
        tally.poses += 1;
        tally.overlaps += u32::from(truth < 0.0);
        tally.crossings += u32::from(
            truth < -BAND && !holds_a_corner(&a, &parts[1]) && !holds_a_corner(&b, &parts[0]),
        );
    }
}

fn judge<S: Scalar>(
    [a, b]: [Placed<'_, S>; 2],
    parts: &[Vec<Vec<Point>>; 2],
    truth: f64,
    switch_off: bool,
    tally: &mut Tally,
) {
    let overlaps = overlap(&a, &b, Stages::default(), Some(&mut tally.counters));
    let found = contact(&a, &b, Stages::default(), None);
    assert!(truth.abs() < BAND || overlaps == (truth < 0.0), "{overlaps} at a gap of {truth}");
    assert!(truth.abs() < BAND || found.is_some() == overlaps, "{found:?} at a gap of {truth}");
    match ellipsoids(&a, &b) {
        Verdict::Not => assert!(truth > 0.0, "not, at a gap of {truth}"),
        Verdict::Certainly => assert!(truth < 0.0, "certainly, at a gap of {truth}"),
        Verdict::Perhaps => {}
    }
    if let Some(Contact { normal, depth, pieces, .. }) = found {
        let [Piece::Part(first), Piece::Part(second)] = pieces else { panic!("{pieces:?}") };
        let reach = |part: &[Point], way: DVec3| {
            part.iter().map(|&p| way.dot(p.into())).fold(f64::MIN, f64::max)
        };
        let way = plain(normal).normalize();
        let along =
            reach(&parts[0][usize::from(first)], way) + reach(&parts[1][usize::from(second)], -way);
        tally.worst_depth = tally.worst_depth.max((depth.to_f64() + truth).abs());
        assert!((depth.to_f64() + truth).abs() < BAND, "a depth of {depth:?} at a gap of {truth}");
        assert!((along + truth).abs() < BAND, "{along} along the normal at a gap of {truth}");
    }
    for stages in each_stage_off().into_iter().filter(|_| switch_off) {
        assert_eq!(overlap(&a, &b, stages, None), overlaps, "{stages:?}");
        assert_eq!(contact(&a, &b, stages, None), found, "{stages:?}");
    }
}

/// Each stage off in turn, and then all of them.
pub fn each_stage_off() -> [Stages; 5] {
    [0, 1, 2, 3, 4].map(|off| {
        let mut stages = Stages::default();
        [stages.ellipsoids, stages.tree, stages.layers, stages.vertices] =
            [0, 1, 2, 3].map(|stage| stage != off && off != 4);
        stages
    })
}

/// Every stage settled some pairs, and some hulls crossed only edge through edge.
pub fn assert_everything_came_up(tally: &Tally) {
    let Counters { ellipsoids, tree, layers, vertices, exact, .. } = tally.counters;
    println!("{tally:?}");
    assert!(
        [ellipsoids, tree, layers, vertices, exact].iter().all(|&count| count > tally.poses / 20)
    );
    assert!(tally.overlaps > tally.poses / 10 && tally.overlaps < tally.poses / 10 * 9);
    assert!(tally.crossings > tally.poses / 200);
}
