//! Jostle, in either number type: baked with the default options, and driven as `jostle sim` does.

use std::marker::PhantomData;
use std::time::{Duration, Instant};

use anyhow::Result;
use jostle::{Filter, Handle, Level, Memory, Ray, Scalar, Targets, Vec3, World};
use jostle_bake::{Blob, LevelOptions, Scene, bake_level};
use jostle_cli::crowd::{Body, dt};
use jostle_oracle::Point;

use super::{Cast, Crowd, Hit, Loaded};

const ACCEPTED: &str = "the benchmark makes only valid calls";

struct Baked<S>(Blob, PhantomData<S>);

struct Movers<'w, 'a, S: Scalar> {
    world: &'w mut World<'a, S>,
    handles: Vec<Handle>,
}

pub fn load<S: Scalar + 'static>(scene: &Scene) -> Result<Box<dyn Loaded>> {
    Ok(Box::new(Baked::<S>(bake_level(scene, &LevelOptions::default())?, PhantomData)))
}

impl<S: Scalar> Baked<S> {
    fn in_world<T>(&self, work: impl FnOnce(&mut World<'_, S>) -> T) -> T {
        let mut memory = Memory::<S>::new();
        let mut world = World::new(&mut memory);
        world.attach(Level::load(&self.0).expect("a baked level loads"), 0).expect(ACCEPTED);
        work(&mut world)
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

    fn with_crowd(&self, feet: &[Point], drive: &mut dyn FnMut(&mut dyn Crowd)) {
        self.in_world(|world| {
            let add = |&feet| world.add_mover(&Body::Capsule.at(vector(feet))).expect(ACCEPTED);
            let handles = feet.iter().map(add).collect();
            drive(&mut Movers { world, handles });
        });
    }
}

impl<S: Scalar> Crowd for Movers<'_, '_, S> {
    fn place(&mut self, mover: usize, feet: Point) {
        self.world.teleport(self.handles[mover], vector(feet)).expect(ACCEPTED);
        self.world.set_velocity(self.handles[mover], Vec3::default()).expect(ACCEPTED);
    }

    fn step(&mut self, walks: &[[f32; 2]]) -> Duration {
        let walks: Vec<[S; 2]> = walks.iter().map(|walk| walk.map(number)).collect();
        let (dt, start) = (dt(), Instant::now());
        for (&mover, &[x, z]) in self.handles.iter().zip(&walks) {
            self.world.walk(mover, x, z).expect(ACCEPTED);
        }
        self.world.step(dt).expect(ACCEPTED);
        start.elapsed()
    }

    fn feet(&self, mover: usize) -> Point {
        self.world.mover(self.handles[mover]).expect(ACCEPTED).position.to_array().map(S::to_f64)
    }

    fn hash(&self) -> Option<u32> {
        Some(self.world.hash())
    }
}

fn number<S: Scalar>(value: impl Into<f64>) -> S {
    S::from_f64(value.into())
}

fn vector<S: Scalar>(parts: [impl Into<f64>; 3]) -> Vec3<S> {
    parts.map(number).into()
}
