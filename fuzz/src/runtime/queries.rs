//! The queries of a game, of its world and of models that are in none.

use std::hint::black_box;

use jostle::model::{self, Form, Placed, Stages};
use jostle::{
    Body, Decal, DecalVertex, Error, Filter, Hit, InstanceDef, Lines, Ray, Scalar, Targets,
};

use crate::game::Game;

impl<'a, S: Scalar> Game<'a, S> {
    pub fn ask_world(&mut self) -> Result<(), Error> {
        let (from, handle) = (self.place(), self.handle());
        let (world, script) = (&self.world, &mut self.script);
        let ray = Ray { from, direction: script.vector(1.0), length: script.size(40.0) };
        let (filter, mut hits) = (Filter::only(Targets::all()), [Hit::default(); 3]);
        let hit = match script.below(9) {
            0 => world.ray(&ray, &filter)?,
            1 => world.ray_any(&ray, &filter).map(|_| None)?,
            2 => (world.ray_all(&ray, &filter, &mut hits)? > 0).then_some(hits[0]),
            3 => world.sphere_cast(&ray, script.size(1.0), &filter)?,
            4 => world.sweep(script.shape(), &ray, &filter)?,
            5 => (world.overlap(script.shape(), from, &filter, &mut hits)? > 0).then_some(hits[0]),
            6 => world.closest_point(from, ray.length, &filter)?,
            7 => world.draw(Lines::all(), from, ray.length, &mut |_, _, _| {}).map(|()| None)?,
            _ => {
                black_box(world.touching(handle).map(Iterator::count).ok());
                black_box(world.find_triggers(handle, 0).map(Iterator::count).ok());
                black_box((world.room(handle, from).ok(), world.rotation(handle).ok()));
                None
            }
        };
        let Some(hit) = hit else { return Ok(()) };
        self.focus = hit.point;
        black_box(world.hit_triangle(&hit));
        world.decal(&Decal::at(&hit, script.size(3.0)), &mut [DecalVertex::default(); 12]).map(drop)
    }

    pub fn ask_model(&mut self) -> Result<(), Error> {
        let [first, second] = [(); 2].map(|()| self.script.pick(&self.models));
        let pose = self.pose(first.bone_count());
        let (a, b) = (self.placed(first)?, self.placed(second)?);
        let a = if self.script.below(2) == 0 { a } else { a.posed(&pose) };
        let (point, script) = (self.place(), &mut self.script);
        let parts = [script.below(3), script.below(3)];
        match script.below(8) {
            0 => _ = black_box(model::overlap(&a, &b, Stages::default(), None)),
            1 => _ = black_box(model::contact(&a, &b, Stages::default(), None)),
            2 => {
                let shape = InstanceDef::solid(Body::Upright(script.shape()), point);
                let model = InstanceDef::solid(Body::Model(first, Form::Hulls), self.focus);
                black_box(shape.gap(&model, script.size(2.0))?);
            }
            3 => _ = black_box(a.ray(point, script.vector(1.0), script.size(10.0))?),
            4 => _ = black_box((a.contains(point)?, a.bounds(), a.small_spheres().last())),
            5 => _ = black_box((model::ellipsoids(&a, &b), model::near_parts(&a, &b))),
            6 => {
                black_box((model::layers(&a, &b, parts), model::vertices(&a, &b, parts)));
                black_box(model::part_contact(&a, &b, parts));
            }
            _ => {
                _ = black_box((first.part_corners::<S>(parts[0]).last(), first.bone_name(parts[1])))
            }
        }
        Ok(())
    }

    fn placed(&mut self, model: jostle::Model<'a>) -> Result<Placed<'a, S>, Error> {
        Placed::new(model, self.script.form(), self.place(), self.script.rotation())
    }
}
