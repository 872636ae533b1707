//! `jostle ray`.

use anyhow::{Result, ensure};
use glam::DVec3;
use jostle::model::{Form, Piece, Placed};
use jostle::{Filter, Fixed, Level, Memory, Model, Quat, Ray, Scalar, Vec3, World};
use serde_json::Value;

use crate::fitting::Fitting;
use crate::loaded::{Asset, Loaded};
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
    /// Which of a model's shapes it meets.
    #[arg(long, value_enum, default_value_t)]
    form: Target,
    #[command(flatten)]
    fitting: Fitting,
}

#[derive(Clone, Copy, Default, PartialEq, clap::ValueEnum)]
enum Target {
    #[default]
    Triangles,
    Hulls,
    Spheres,
}

impl RayCast {
    pub fn run(self, math: Math) -> Result<Report> {
        let loaded = self.input.load(&self.fitting)?;
        match (loaded.asset()?, math) {
            (Asset::Level(level), Math::F32) => self.at_level::<f32>(level, &loaded),
            (Asset::Level(level), Math::Fixed) => self.at_level::<Fixed>(level, &loaded),
            (Asset::Model(model), Math::F32) => self.at_model::<f32>(model, &loaded),
            (Asset::Model(model), Math::Fixed) => self.at_model::<Fixed>(model, &loaded),
        }
    }

    fn at_level<S: Scalar>(&self, level: Level<'_>, loaded: &Loaded) -> Result<Report> {
        let name = loaded.path.display();
        ensure!(self.form == Target::Triangles, "{name}: it is a level, and has only triangles");
        let mut memory = Memory::<S>::new();
        let mut world = World::new(&mut memory);
        world.attach(level, 0)?;
        for (gone, ray) in self.stretches::<S>() {
            let Some(hit) = world.ray(&ray, &Filter::ALL)? else { continue };
            return Ok(hit_at(gone + hit.distance.to_f64())
                .with("point", vector(hit.point))
                .with("normal", vector(hit.normal))
                .with("front", hit.front)
                .with("surface", hit.material)
                .with("triangle", hit.triangle)
                .with("object", loaded.source().objects.get(hit.object as usize).cloned()));
        }
        Ok(miss())
    }

    fn at_model<S: Scalar>(&self, model: Model<'_>, loaded: &Loaded) -> Result<Report> {
        let form = match self.form {
            Target::Triangles => Form::Triangles,
            Target::Hulls => Form::Hulls,
            Target::Spheres => Form::Spheres,
        };
        let placed = Placed::<S>::new(model, form, Vec3::default(), Quat::default())?;
        for (gone, ray) in self.stretches::<S>() {
            let Some(hit) = placed.ray(ray.from, ray.direction, ray.length)? else { continue };
            let distance = gone + hit.distance.to_f64();
            let object = loaded.mesh().zip(hit.triangle).map(|(mesh, index)| mesh.object(index));
            let bone = hit.bone.and_then(|bone| model.bone_name(bone.into()));
            let report = hit_at(distance)
                .with("point", self.along(distance).to_array().map(|part| rounded(part, 5)))
                .with("normal", vector(hit.normal))
                .with("inside", hit.inside)
                .with("surface", hit.triangle.map(|_| hit.material))
                .with("triangle", hit.triangle)
                .with(
                    "object",
                    object.and_then(|i| loaded.source().objects.get(i as usize).cloned()),
                )
                .with("bone", bone.map(String::from_utf8_lossy));
            return Ok(match hit.piece {
                Piece::Part(part) => report.with("part", part),
                Piece::Sphere { large, small } | Piece::Triangle { large, small, .. } => {
                    report.with("large_sphere", large).with("small_sphere", small)
                }
                _ => report,
            });
        }
        Ok(miss())
    }

    fn along(&self, distance: f64) -> DVec3 {
        DVec3::from(self.from) + DVec3::from(self.dir).normalize() * distance
    }

    /// The ray in lengths that the runtime takes, until it leaves the world, each after how far
    /// along it starts.
    fn stretches<S: Scalar>(&self) -> impl Iterator<Item = (f64, Ray<S>)> {
        (0..).map(|index| f64::from(index) * LONGEST).map_while(|gone| {
            let from = self.along(gone);
            (gone <= self.length && from.abs().max_element() <= LONGEST).then(|| {
                let length = S::from_f64((self.length - gone).min(LONGEST));
                (gone, Ray { from: in_type(from.into()), direction: in_type(self.dir), length })
            })
        })
    }
}

fn hit_at(distance: f64) -> Report {
    Report::default().with("hit", true).with("distance", rounded(distance, 5))
}

fn miss() -> Report {
    Report::default().with("hit", false).with("distance", Value::Null).with("normal", Value::Null)
}
