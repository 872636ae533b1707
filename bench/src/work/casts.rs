//! Rays and sphere casts against the level: their time, and whether the hits agree.

use anyhow::Result;
use jostle_oracle::Soup;
use serde_json::{Map, json};

use crate::level::Level;
use crate::library::{Cast, Hit};
use crate::options::Options;
use crate::report::{Report, figure};
use crate::script;
use crate::timing::{BATCH, interleave, least_total};

/// Two hits agree when their distances are this close, in metres. Box3D's casts aim to overlap
/// by 5 mm, which is more along a slanted path.
const SAME_DISTANCE: f32 = 0.02;
/// Their normals must also lie along one line, to within this cosine (8°). Jolt gives a ray the
/// normal of the triangle's front, whichever side it met.
const SAME_NORMAL: f32 = 0.99;
/// The least share of Jostle's results that must agree with the oracle's. The rest graze an edge.
const LEAST_AGREEMENT: f64 = 0.99;

/// One kind of cast.
pub struct Kind {
    key: &'static str,
    casts: fn(&Level, &Options) -> Result<Vec<Cast>>,
    length: f32,
    radius: f32,
}

pub const RAY: Kind = Kind { key: "ray", casts: script::casts, length: 50.0, radius: 0.0 };
pub const SHORT_RAY: Kind = Kind { key: "ray_short", casts: script::drops, length: 2.0, ..RAY };
pub const SPHERE: Kind = Kind { key: "sphere_cast", length: 10.0, radius: 0.25, ..RAY };

pub fn run(kind: &Kind, options: &Options, levels: &[Level], report: &mut Report) -> Result<()> {
    for (index, level) in levels.iter().enumerate() {
        eprintln!("{}: {}", kind.key, level.name);
        let casts = (kind.casts)(level, options)?;
        let mut hits =
            vec![("oracle", casts.iter().map(|c| kind.judge(&level.oracle, c)).collect())];
        let times = interleave(&level.loaded, options.rounds, |(library, loaded), round| {
            let batches =
                casts.chunks(BATCH).map(|batch| loaded.cast(batch, kind.length, kind.radius));
            let (times, found): (Vec<_>, Vec<_>) = batches.unzip();
            if round == 0 {
                hits.push((library.key(), found.concat()));
            }
            Some(times.iter().map(|time| time.as_secs_f64() * 1e9).collect::<Vec<_>>())
        });
        for (((library, _), times), (key, own)) in level.loaded.iter().zip(times).zip(&hits[1..]) {
            let others = hits.iter().filter(|(other, _)| other != key);
            let agree: Map<_, _> = others
                .map(|(other, hits)| (other.to_string(), json!(agreement(own, hits))))
                .collect();
            report.level(index)[kind.key][key] = json!({
                "ns": least_total(&times) / casts.len() as f64,
                "hits": own.iter().filter(|hit| !hit.is_miss()).count(),
                "agree": agree,
            });
            if !library.is_peer() && agreement(own, &hits[0].1) < LEAST_AGREEMENT {
                report.fault(format!(
                    "{key}'s {} differs from the oracle's on {}",
                    kind.key, level.name
                ));
            }
        }
    }
    report.speedup(kind.key, "ns");
    let title = format!("{}: ns (share of results that agree with the oracle)", kind.key);
    report.tabulate(&title, kind.key, |of| {
        let share = of["agree"]["oracle"].as_f64().unwrap_or_default();
        format!("{} ({:.2}%)", figure(&of["ns"]), 100.0 * share)
    });
    Ok(())
}

impl Kind {
    fn judge(&self, oracle: &Soup, cast: &Cast) -> Hit {
        let (from, direction) = (cast.from.map(f64::from), cast.direction.map(f64::from));
        let hit = if self.radius > 0.0 {
            oracle.sphere_cast(from, direction, self.length.into(), self.radius.into())
        } else {
            oracle.ray(from, direction, self.length.into())
        };
        hit.map_or(Hit::MISS, |hit| Hit {
            distance: hit.distance as f32,
            normal: hit.normal.map(|x| x as f32),
        })
    }
}

/// The share of casts that both miss, or that both hit alike.
fn agreement(a: &[Hit], b: &[Hit]) -> f64 {
    let agree = |(a, b): &(&Hit, &Hit)| {
        if a.is_miss() || b.is_miss() {
            return a.is_miss() == b.is_miss();
        }
        let cosine: f32 = (0..3).map(|i| a.normal[i] * b.normal[i]).sum();
        (a.distance - b.distance).abs() <= SAME_DISTANCE && cosine.abs() >= SAME_NORMAL
    };
    a.iter().zip(b).filter(agree).count() as f64 / a.len() as f64
}
