//! `jostle ray`.

use anyhow::Result;
use jostle::{Filter, Fixed, Level, Memory, Ray, Scalar, World};
use jostle_bake::Source;
use serde_json::Value;

use crate::report::{Report, rounded, vector};
use crate::source::Input;
use crate::values::{self, Math, in_type};

/// The runtime's longest ray, in metres.
const LONGEST: f64 = 16_000.0;

#[derive(clap::Args)]
pub struct RayCast {
    #[command(flatten)]
    input: Input,
    /// Where it starts.
    #[arg(long, value_name = "X,Y,Z", value_parser = values::place, allow_hyphen_values = true)]
    from: [f64; 3],
    /// The way it goes, of any length.
    #[arg(long, value_name = "X,Y,Z", value_parser = values::direction, allow_hyphen_values = true)]
    dir: [f64; 3],
    /// How far it goes, in metres.
    #[arg(long, value_name = "L", value_parser = values::length, allow_hyphen_values = true)]
    length: f64,
}

impl RayCast {
    pub fn run(self, math: Math) -> Result<Report> {
        let blob = self.input.blob()?;
        let (level, source) = (self.input.level(&blob)?, Source::read(&blob).unwrap_or_default());
        match math {
            Math::F32 => self.cast::<f32>(level, &source),
            Math::Fixed => self.cast::<Fixed>(level, &source),
        }
    }

    /// A ray that is longer than the runtime takes is cast in stretches, until it leaves the world.
    fn cast<S: Scalar>(&self, level: Level<'_>, source: &Source) -> Result<Report> {
        let mut memory = Memory::<S>::new();
        let mut world = World::new(&mut memory);
        world.attach(level, 0)?;
        let (size, mut gone) = (self.dir.iter().map(|part| part * part).sum::<f64>().sqrt(), 0.0);
        loop {
            let from = [0, 1, 2].map(|axis| self.from[axis] + self.dir[axis] / size * gone);
            if gone > self.length || from.iter().any(|part| part.abs() > LONGEST) {
                return Ok(Report::default()
                    .with("hit", false)
                    .with("distance", Value::Null)
                    .with("normal", Value::Null));
            }
            let length = S::from_f64((self.length - gone).min(LONGEST));
            if let Some(hit) = world.ray(
                &Ray { from: in_type(from), direction: in_type(self.dir), length },
                &Filter::ALL,
            )? {
                return Ok(Report::default()
                    .with("hit", true)
                    .with("distance", rounded(gone + hit.distance.to_f64(), 5))
                    .with("point", vector(hit.point))
                    .with("normal", vector(hit.normal))
                    .with("front", hit.front)
                    .with("surface", hit.material)
                    .with("triangle", hit.triangle)
                    .with("object", source.objects.get(hit.object as usize).cloned()));
            }
            gone += LONGEST;
        }
    }
}
