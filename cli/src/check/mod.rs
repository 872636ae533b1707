//! `jostle check`: walks a character through all that it can reach, and says what goes wrong.

mod cost;
mod explore;
mod findings;
mod walker;

use anyhow::{Context, Result, bail};
use glam::DVec3;
use jostle::internal::mesh::Mesh;
use jostle::{Fixed, Level, Memory, Scalar, World};
use jostle_cli::crowd::{Body, Places};

use crate::fitting::Fitting;
use crate::loaded::{Loaded, place};
use crate::progress;
use crate::report::Report;
use crate::source::Input;
use crate::values::{self, Math};
pub use cost::triangles_in_reach;
use explore::{Map, explore};
use walker::{End, Walker};

/// How many places are tried as the default start, and the steps that each is given.
const CANDIDATES: usize = 24;
const TRIAL_STEPS: u64 = 10_000;
/// How much more a start counts with something overhead. Otherwise a flat roof beats any room.
const UNDER_COVER: usize = 4;
/// A level that is wider than this, in metres, may be too large to walk.
const VAST: f64 = 250.0;

#[derive(clap::Args)]
pub struct Check {
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    walk: Walk,
}

/// Who walks the level, from where, and for how long.
#[derive(clap::Args)]
pub struct Walk {
    /// Start with the character's lowest point here [default: a roomy place on the floor].
    #[arg(long, value_name = "X,Y,Z", value_parser = values::place, allow_hyphen_values = true)]
    at: Option<[f64; 3]>,
    /// How high the character jumps, in metres. At 0 it only walks.
    #[arg(long, value_name = "H", default_value_t = 0.0, value_parser = values::jump, allow_hyphen_values = true)]
    jump: f64,
    /// The character's shape.
    #[arg(long, value_name = "S", value_enum, default_value_t)]
    shape: Body,
    /// Stop exploring after this many steps of 1/60 s.
    #[arg(long, value_name = "N", default_value_t = 5_000_000, value_parser = clap::value_parser!(u64).range(1..=500_000_000), allow_hyphen_values = true)]
    steps: u64,
}

/// What a walk found.
pub struct Survey {
    /// The findings.
    pub report: Report,
    /// Every place where the character stood.
    pub places: Vec<DVec3>,
}

impl Check {
    pub fn run(self, math: Math) -> Result<Report> {
        Ok(self.walk.survey(&self.input.load(&Fitting::default())?, math)?.report)
    }
}

impl Walk {
    /// Explores a level.
    pub fn survey(&self, loaded: &Loaded, math: Math) -> Result<Survey> {
        let (level, name) = (loaded.level()?, loaded.path.display());
        let mesh = loaded.mesh().context("the level has no triangles")?;
        let map = progress::during((1, 1), format!("walking {name}"), || match math {
            Math::F32 => self.map::<f32>(level, &mesh),
            Math::Fixed => self.map::<Fixed>(level, &mesh),
        });
        let map = map.with_context(|| name.to_string())?;
        if !map.is_complete() {
            eprintln!(
                "warning: {name}: there is more to reach than {} steps cover; \
                 raise --steps, or check again --at another place",
                self.steps
            );
        }
        let report = findings::report(&map, &mesh, &loaded.source())
            .with("movable_objects_taken_as_open", loaded.movables().len());
        Ok(Survey { report, places: map.places })
    }

    fn map<S: Scalar>(&self, level: Level<'_>, mesh: &Mesh<'_>) -> Result<Map> {
        let mut memory = Memory::<S>::new();
        let mut walker = Walker::new(World::new(&mut memory), level, self.shape, self.jump)?;
        let start = match self.at {
            Some(at) => standing(&mut walker, at.into())?,
            None => match heart(mesh) {
                Some(heart) => roomy_start(&mut walker, &level, Some(heart))
                    .or_else(|_| roomy_start(&mut walker, &level, None))?,
                None => roomy_start(&mut walker, &level, None)?,
            },
        };
        explore(&mut walker, start, self.steps)
    }
}

/// Where a character that is put at a place comes to rest.
fn standing<S: Scalar>(walker: &mut Walker<'_, S>, at: DVec3) -> Result<DVec3> {
    match walker.drop_at(at)? {
        End::Stood(_) if walker.is_inside()? => bail!("the character has no room at {at}"),
        End::Stood(place) => Ok(place),
        End::Fell(_) => bail!("there is no floor under {at}; check --at, --scale and --up"),
    }
}

/// The median of a vast level's triangles, so that the steps are spent where its detail is.
fn heart(mesh: &Mesh<'_>) -> Option<[f64; 3]> {
    let size = place(mesh.bounds().max) - place(mesh.bounds().min);
    let mut centres: Vec<DVec3> =
        mesh.chunks().map(|chunk| place(chunk.large_sphere().0)).collect();
    let middle = centres.len() / 2;
    let median = |axis: usize| {
        centres.select_nth_unstable_by(middle, |a, b| a[axis].total_cmp(&b[axis])).1[axis]
    };
    (middle > 0 && size.x.max(size.z) > VAST).then(|| [0, 1, 2].map(median))
}

/// Of some seeded places on the floor, the one from which a short walk reaches the most.
fn roomy_start<S: Scalar>(
    walker: &mut Walker<'_, S>,
    level: &Level<'_>,
    near: Option<[f64; 3]>,
) -> Result<DVec3> {
    let (mut places, mut best) = (Places::new::<S>(level, near, 1), (0, None));
    for _ in 0..CANDIDATES {
        let Ok(place) = places.next(walker.world(), &[]) else { break };
        if let End::Stood(start) = walker.drop_at(place.map(S::to_f64).to_array().into())? {
            let weight = if walker.is_under_cover()? { UNDER_COVER } else { 1 };
            let score = weight * explore(walker, start, TRIAL_STEPS)?.places.len();
            best = if score > best.0 { (score, Some(start)) } else { best };
        }
    }
    best.1.context("found no floor with room for a character; check --scale and --up, or give --at")
}
