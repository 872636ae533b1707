//! Two hulls of 32 vertices, in poses of which half overlap: yes or no, and the contact. Jostle
//! also runs with each stage switched off, on those hulls and on a pair of tables.

use std::hint::black_box;
use std::time::Instant;

use anyhow::Result;
use fastrand::Rng;
use jostle::model::{Counters, Form, Placed, Stages, contact, overlap};
use jostle::{Fixed, Model, Quat, Scalar};
use jostle_oracle::Point;
use serde_json::json;

use crate::level::Level;
use crate::library::Library;
use crate::models::{
    Hulls, STAGES, TABLE, counts, in_ball, length, on_sphere, stages_without, stone,
};
use crate::options::Options;
use crate::report::{Report, Table, figure};
use crate::timing::{BATCH, interleave, least_times};

/// Libraries may differ by this much in a depth, and about overlaps that are no deeper.
const BAND: f32 = 0.001;
const QUESTIONS: [&str; 2] = ["overlap", "contact"];

/// A position, and a rotation as a quaternion.
type Pose = (Point, [f64; 4]);

/// Two models, and where they are put.
struct Pairs {
    models: [Hulls; 2],
    poses: Vec<[Pose; 2]>,
}

/// Says for a pose whether the two overlap, and how deeply.
struct Entrant<'a> {
    key: String,
    overlap: Box<dyn Fn(usize) -> bool + 'a>,
    depth: Box<dyn Fn(usize) -> Option<f32> + 'a>,
    /// What each of Jostle's stages settled in saying whether they overlap.
    counters: Option<Counters>,
}

pub fn run(options: &Options, _: &[Level], report: &mut Report) -> Result<()> {
    let mut rng = Rng::with_seed(options.seed.into());
    let stones = [stone(&mut rng, [0.5, 0.4, 0.3])?, stone(&mut rng, [0.5; 3])?];
    let scenes = [("hulls", stones), ("tables", [TABLE.clone(), TABLE.clone()])];
    for (name, models) in scenes {
        let pairs = Pairs::new(models, poses(options), &mut rng)?;
        let entrants = entrants(&pairs, options)?;
        compare(&entrants, poses(options), report);
        measure(name, &entrants, options, report);
    }
    speedups(report);
    Ok(())
}

fn speedups(report: &mut Report) {
    for (library, suffix) in [(Library::Jostle, ""), (Library::JostleFixed, "_fixed")] {
        for question in QUESTIONS {
            let time = |key: &str| report.json["hulls"][key][format!("{question}_ns")].as_f64();
            if let (Some(peer), Some(own)) = (time("parry"), time(library.key())) {
                report.json["speedup"][format!("hull_{question}{suffix}")] = json!(peer / own);
            }
        }
    }
}

fn entrants<'a>(pairs: &'a Pairs, options: &Options) -> Result<Vec<Entrant<'a>>> {
    let mut entrants = Vec::new();
    for library in &options.libraries {
        match library {
            Library::Jostle => {
                entrants.push(pairs.jostle::<f32>(library.key().into(), Stages::default())?);
                // Only a world has rooms.
                for off in STAGES.into_iter().filter(|&stage| stage != "rooms") {
                    let stages = stages_without(off);
                    entrants.push(pairs.jostle::<f32>(format!("jostle_{off}_off"), stages)?);
                }
            }
            Library::JostleFixed => {
                entrants.push(pairs.jostle::<Fixed>(library.key().into(), Stages::default())?);
            }
            #[cfg(feature = "rapier")]
            Library::Rapier => entrants.extend(pairs.parry()),
            _ => {}
        }
    }
    Ok(entrants)
}

/// An even number: 20,000 with the default count of casts.
fn poses(options: &Options) -> usize {
    2 * options.casts.div_ceil(10) as usize
}

/// Holds each entrant's answers against the first's. Only Jostle's own are a fault.
fn compare(entrants: &[Entrant<'_>], poses: usize, report: &mut Report) {
    let Some((first, others)) = entrants.split_first() else { return };
    let depths: Vec<_> = (0..poses).map(&first.depth).collect();
    for entrant in others {
        let differs = |&pose: &usize| {
            let (own, other) = ((entrant.depth)(pose), depths[pose]);
            let (depth, other_depth) = (own.unwrap_or(0.0), other.unwrap_or(0.0));
            (depth - other_depth).abs() > BAND || (other_depth > BAND && !(entrant.overlap)(pose))
        };
        let count = (0..poses).filter(differs).count();
        if entrant.key == "parry" {
            report.json["hulls"]["parry"]["poses_that_differ"] = json!(count);
        } else if count > 0 {
            report.fault(format!("{} and {} differ on {count} poses", first.key, entrant.key));
        }
    }
}

fn measure(name: &str, entrants: &[Entrant<'_>], options: &Options, report: &mut Report) {
    let times = interleave(entrants, options.rounds, |entrant, _| {
        Some([
            nanoseconds(&entrant.overlap, poses(options)),
            nanoseconds(&entrant.depth, poses(options)),
        ])
    });
    let mut rows = vec![
        ["Library", "Overlap", "Contact", "Exact tests an overlap"].map(String::from).to_vec(),
    ];
    for (entrant, times) in entrants.iter().zip(times) {
        let mut row = vec![entrant.key.replace('_', " ")];
        for (index, question) in QUESTIONS.iter().enumerate() {
            let time = json!(
                least_times(&times, |both| &both[index]).iter().sum::<f64>()
                    / poses(options) as f64
            );
            row.push(figure(&time));
            report.json[name][&entrant.key][format!("{question}_ns")] = time;
        }
        let exact = entrant.counters.map(|all| f64::from(all.exact) / poses(options) as f64);
        row.push(figure(&json!(exact)));
        if let Some(counters) = entrant.counters {
            report.json[name][&entrant.key]["overlap_counters"] = counts(counters);
        }
        rows.push(row);
    }
    report.add_table(Table { title: format!("Two {name}, ns a pose"), rows });
}

/// The time of each batch of poses.
fn nanoseconds<T>(ask: &dyn Fn(usize) -> T, poses: usize) -> Vec<f64> {
    let batch = |first: usize| {
        let start = Instant::now();
        for pose in first..poses.min(first + BATCH) {
            black_box(ask(pose));
        }
        start.elapsed().as_secs_f64() * 1e9
    };
    (0..poses).step_by(BATCH).map(batch).collect()
}

impl Pairs {
    /// The bounding spheres overlap in every pose, as they would after a broad phase.
    fn new(models: [Hulls; 2], poses: usize, rng: &mut Rng) -> Result<Self> {
        let radius =
            |model: &Hulls| model.parts.iter().flatten().map(|p| length(p)).fold(0.0, f64::max);
        let reach: f64 = models.iter().map(radius).sum();
        let mut pairs = Self { models, poses: Vec::new() };
        let mut wanted = [poses / 2; 2];
        while wanted != [0; 2] {
            let (at, apart) = (in_ball::<3>(rng).map(|x| x * 10.0), in_ball::<3>(rng));
            let poses =
                [at, [0, 1, 2].map(|i| at[i] + apart[i] * reach)].map(|at| (at, on_sphere(rng)));
            let [a, b] = pairs.place::<f32>(poses)?;
            let left = &mut wanted[usize::from(overlap(&a, &b, Stages::default(), None))];
            pairs.poses.extend((*left > 0).then_some(poses));
            *left = left.saturating_sub(1);
        }
        rng.shuffle(&mut pairs.poses);
        Ok(pairs)
    }

    fn place<S: Scalar>(&self, poses: [Pose; 2]) -> Result<[Placed<'_, S>; 2]> {
        let place = |which: usize| {
            let (position, [x, y, z, w]) =
                (poses[which].0.map(S::from_f64), poses[which].1.map(S::from_f64));
            let model = Model::load_trusted(&self.models[which].blob)?;
            Placed::new(model, Form::Hulls, position.into(), Quat { x, y, z, w })
        };
        Ok([place(0)?, place(1)?])
    }

    fn jostle<S: Scalar>(&self, key: String, stages: Stages) -> Result<Entrant<'_>> {
        let placed = self.poses.iter().map(|&poses| self.place::<S>(poses));
        let placed: Vec<_> = placed.collect::<Result<_>>()?;
        let (same, mut counters) = (placed.clone(), Counters::default());
        for [a, b] in &placed {
            overlap(a, b, stages, Some(&mut counters));
        }
        Ok(Entrant {
            key,
            counters: Some(counters),
            overlap: Box::new(move |i| overlap(&same[i][0], &same[i][1], stages, None)),
            depth: Box::new(move |i| {
                let found = black_box(contact(&placed[i][0], &placed[i][1], stages, None));
                found.map(|contact| contact.depth.to_f64() as f32)
            }),
        })
    }

    /// Parry's routines for two convex shapes are called directly, to spare it its dispatcher.
    #[cfg(feature = "rapier")]
    fn parry(&self) -> Option<Entrant<'_>> {
        use rapier3d::parry::math::{Pose, Rotation, Vector};
        use rapier3d::parry::query::details::{
            contact_support_map_support_map, intersection_test_support_map_support_map,
        };
        use rapier3d::parry::shape::ConvexPolyhedron;

        let vector = |point: &Point| Vector::from_array(point.map(|part| part as f32));
        let hull = |parts: &[Vec<Point>]| match parts {
            [points] => {
                ConvexPolyhedron::from_convex_hull(&points.iter().map(vector).collect::<Vec<_>>())
            }
            _ => None,
        };
        let pose = |(at, turn): (Point, [f64; 4])| {
            Pose::from_parts(vector(&at), Rotation::from_array(turn.map(|part| part as f32)))
        };
        let (a, b) = (hull(&self.models[0].parts)?, hull(&self.models[1].parts)?);
        let poses: Vec<_> = self.poses.iter().map(|poses| poses.map(pose)).collect();
        let between = move |i: usize| poses[i][0].inv_mul(&poses[i][1]);
        let same = (between.clone(), a.clone(), b.clone());
        Some(Entrant {
            key: "parry".into(),
            counters: None,
            overlap: Box::new(move |i| {
                intersection_test_support_map_support_map(&same.0(i), &same.1, &same.2)
            }),
            depth: Box::new(move |i| {
                black_box(contact_support_map_support_map(&between(i), &a, &b, 0.0))
                    .map(|c| -c.dist)
            }),
        })
    }
}
