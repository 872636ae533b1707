//! Jostle, in either number type: baked with the default options, or built at run time.

use std::marker::PhantomData;
use std::time::{Duration, Instant};

use anyhow::Result;
use jostle::{Filter, Level, Memory, MeshDef, Ray, Scalar, Targets, Vec3, World};
use jostle_bake::{Blob, LevelOptions, Scene, bake_level};

use super::{Built, Cast, Crowd, Hit, Loaded, Mesh, Movers};
use crate::setup::Setup;
use crate::timing::timed;

pub const ACCEPTED: &str = "the benchmark makes only valid calls";
/// The capacities of a world with furniture or props. A bare crowd has the default ones.
const EVENTS: usize = 128;
const INSTANCES: usize = 128;

struct Baked<S>(Blob, PhantomData<S>);

pub fn load<S: Scalar + 'static>(scene: &Scene) -> Result<Box<dyn Loaded>> {
    Ok(Box::new(Baked::<S>(bake_level(scene, &LevelOptions::default())?, PhantomData)))
}

/// The time includes asking for the size and allocating, since Box3D's does.
pub fn build<S: Scalar + 'static>(mesh: &Mesh) -> Result<Built> {
    let vertices: Vec<Vec3<S>> = mesh.vertices.iter().map(|&vertex| vector(vertex)).collect();
    let (def, mut memory) = (MeshDef::new(&vertices, &mesh.triangles), Vec::new());
    let (length, microseconds) = timed(|| {
        memory = vec![0; def.words_needed()?];
        def.build_level(&mut memory).map(<[u8]>::len)
    });
    let bytes: Vec<u8> = memory.iter().flat_map(|word| word.to_ne_bytes()).take(length?).collect();
    Ok(Built {
        microseconds,
        level: Some(Box::new(Baked::<S>(Blob::from_bytes(&bytes), PhantomData))),
    })
}

impl<S: Scalar> Baked<S> {
    fn in_world<T>(&self, work: impl FnOnce(&mut World<'_, S>) -> T) -> T {
        let mut memory = Memory::<S>::new();
        let mut world = World::new(&mut memory);
        // Verifying the level would warm the caches for every batch, as no peer's are.
        world
            .attach(Level::load_trusted(&self.0).expect("a baked level loads"), 0)
            .expect(ACCEPTED);
        work(&mut world)
    }

    fn drive_in<'a>(
        &'a self,
        mut world: World<'a, S>,
        setup: &'a Setup,
        drive: &mut dyn FnMut(&mut dyn Crowd),
    ) {
        world.attach(Level::load(&self.0).expect("a baked level loads"), 0).expect(ACCEPTED);
        drive(&mut Movers::new(&mut world, setup).expect(ACCEPTED));
    }
}

impl<S: Scalar> Loaded for Baked<S> {
    fn bytes(&self) -> Option<usize> {
        Some(self.0.len())
    }

    fn cast(&self, casts: &[Cast], length: f32, radius: f32) -> (Duration, Vec<Hit>) {
        let ray = |cast: &Cast| Ray {
            from: vector(cast.from),
            direction: vector(cast.direction),
            length: number(length),
        };
        let rays: Vec<Ray<S>> = casts.iter().map(ray).collect();
        let (sphere, filter) =
            ((radius > 0.0).then(|| number(radius)), Filter::only(Targets::LEVELS));
        // Filled with something other than zeros, so that its pages are mapped before the clock starts.
        let mut found = vec![Some((number::<S>(length), Vec3::default())); rays.len()];
        let time = self.in_world(|world| {
            let start = Instant::now();
            for (ray, found) in rays.iter().zip(&mut found) {
                let hit = match sphere {
                    Some(radius) => world.sphere_cast(ray, radius, &filter),
                    None => world.ray(ray, &filter),
                };
                *found = hit.expect(ACCEPTED).map(|hit| (hit.distance, hit.normal));
            }
            start.elapsed()
        });
        let single = |x: S| x.to_f64() as f32;
        let hit = |(distance, normal): (S, Vec3<S>)| Hit {
            distance: single(distance),
            normal: normal.to_array().map(single),
        };
        (time, found.into_iter().map(|found| found.map_or(Hit::MISS, hit)).collect())
    }

    fn with_crowd(&self, setup: &Setup, drive: &mut dyn FnMut(&mut dyn Crowd)) {
        if setup.props.is_empty() && setup.crates.is_empty() {
            self.drive_in(World::new(&mut Memory::<S>::new()), setup, drive);
        } else {
            self.drive_in(World::new(&mut Memory::<S, EVENTS, INSTANCES>::new()), setup, drive);
        }
    }
}

pub fn number<S: Scalar>(value: impl Into<f64>) -> S {
    S::from_f64(value.into())
}

pub fn vector<S: Scalar>(parts: [impl Into<f64>; 3]) -> Vec3<S> {
    parts.map(number).into()
}
