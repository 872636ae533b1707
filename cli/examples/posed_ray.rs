//! Casts one ray at the spheres of a posed model, for the viewer's tests.
//!
//! `posed_ray BLOB BONE` takes that bone 5 m along Z from where it rests, and prints how far a ray goes
//! from (9, 1, 5) along -X.

use anyhow::{Context, Result};
use jostle::internal::model::Shapes;
use jostle::internal::{METRE, blob};
use jostle::model::{Bone, Form, Placed};
use jostle::{Model, Quat, Vec3};
use jostle_bake::Blob;

fn main() -> Result<()> {
    let argument = |index| std::env::args().nth(index).context("usage: posed_ray BLOB BONE");
    let (bytes, moved) =
        (Blob::from_bytes(&std::fs::read(argument(1)?)?), argument(2)?.parse::<usize>()?);
    let model = Model::load(&bytes)?;
    let shapes =
        blob::Blob::open(&bytes)?.section(blob::MODEL).and_then(Shapes::new).context("no model")?;
    let at_rest = shapes
        .joints()
        .iter()
        .map(|joint| joint.rest.map(|row| row.map(|part| part.get() as f32 / METRE as f32)));
    let mut pose: Vec<_> = at_rest.map(|rows| Bone { rows }).collect();
    pose.get_mut(moved).context("no such bone")?.rows[2][3] += 5.0;

    let placed = Placed::new(model, Form::Spheres, Vec3::ZERO, Quat::default())?.posed(&pose);
    match placed.ray(Vec3::new(9.0, 1.0, 5.0), Vec3::new(-1.0, 0.0, 0.0), 20.0)? {
        Some(hit) => println!("{:.3}", hit.distance),
        None => println!("miss"),
    }
    Ok(())
}
