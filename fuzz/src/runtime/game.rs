//! A game that adds, steers and steps things as a script says.

use jostle::model::Bone;
use jostle::{
    Body, Error, Filter, Handle, InstanceDef, Level, Model, MoverDef, PropDef, Scalar, Vec3, World,
};

use crate::script::Script;

pub struct Game<'a, S: Scalar> {
    pub world: World<'a, S>,
    pub level: Level<'a>,
    pub models: [Model<'a>; 3],
    pub script: Script<'a>,
    /// The level's, and then all that were given since.
    pub handles: Vec<Handle>,
    /// The last place where something was put or met. Most places are chosen near it.
    pub focus: Vec3<S>,
}

impl<'a, S: Scalar> Game<'a, S> {
    pub fn new(
        mut world: World<'a, S>,
        level: Level<'a>,
        models: [Model<'a>; 3],
        script: Script<'a>,
    ) -> Self {
        let handles = world.attach(level, 0).into_iter().collect();
        let mut game = Self { world, level, models, script, handles, focus: Vec3::default() };
        game.focus = game.anywhere();
        game
    }

    /// Plays until only `left` bytes of the script are left.
    pub fn play(&mut self, left: usize) {
        while self.script.0.len() > left {
            // Any call may be refused.
            let _ = match self.script.below(8) {
                0 | 1 => self.add(),
                2 | 3 => self.steer(),
                4 | 5 => self.step(),
                6 => self.ask_world(),
                _ => self.ask_model(),
            };
        }
    }

    /// In the box around the level.
    fn anywhere(&mut self) -> Vec3<S> {
        let [min, max] = self.level.bounds::<S>().map(|corner| corner.to_array().map(S::to_f64));
        let mut part =
            |i: usize| min[i] + (max[i] - min[i]) * f64::from(self.script.byte()) / 255.0;
        [0, 1, 2].map(|axis| S::from_f64(part(axis).clamp(-16_000.0, 16_000.0))).into()
    }

    pub fn place(&mut self) -> Vec3<S> {
        if self.script.below(4) == 3 {
            return self.anywhere();
        }
        let [focus, offset] = [self.focus, self.script.vector(1.5)].map(Vec3::to_array);
        let part = |i: usize| (focus[i].to_f64() + offset[i].to_f64()).clamp(-16_000.0, 16_000.0);
        [0, 1, 2].map(|axis| S::from_f64(part(axis))).into()
    }

    pub fn handle(&mut self) -> Handle {
        if self.handles.is_empty() { Handle::NULL } else { self.script.pick(&self.handles) }
    }

    pub fn pose(&mut self, bones: usize) -> Vec<Bone<S>> {
        let [one, zero] = [1.0, 0.0].map(S::from_f64);
        let (Vec3 { x, y, z }, shift) = (self.script.vector(1.0), self.script.size(1.0));
        let bone = Bone { rows: [[x, y, z, shift], [zero, one, zero, y], [z, zero, one, zero]] };
        vec![bone; bones.min(256)]
    }

    fn body(&mut self) -> Body<'a, S> {
        match self.script.below(6) {
            0 => Body::Box { half: [(); 3].map(|()| self.script.size(1.0)).into() },
            1 => Body::Upright(self.script.shape()),
            _ => Body::Model(self.script.pick(&self.models), self.script.form()),
        }
    }

    fn add(&mut self) -> Result<(), Error> {
        let (kind, position) = (self.script.below(8), self.place());
        let handle = match kind {
            0..3 => {
                let mut def = MoverDef::at(position);
                (def.shape, def.velocity) = (self.script.shape(), self.script.vector(10.0));
                self.world.add_mover(&def)
            }
            3..6 => {
                let mut def = PropDef::new(self.body(), position);
                (def.rotation, def.velocity) = (self.script.rotation(), self.script.vector(10.0));
                if kind == 5 { self.world.add_platform(&def) } else { self.world.add_prop(&def) }
            }
            _ => {
                let mut def = InstanceDef::solid(self.body(), position);
                (def.rotation, def.trigger) = (self.script.rotation(), self.script.below(4) == 0);
                self.world.add_instance(&def)
            }
        }?;
        self.handles.push(handle);
        self.focus = position;
        Ok(())
    }

    fn steer(&mut self) -> Result<(), Error> {
        let (handle, place) = (self.handle(), self.place());
        let (world, script) = (&mut self.world, &mut self.script);
        match script.below(17) {
            0 => world.set_velocity(handle, script.vector(60.0)),
            1 => world.set_carried_velocity(handle, script.vector(60.0)),
            2 => world.add_velocity(handle, script.vector(10.0)),
            3 => world.teleport(handle, place),
            4 => world.move_platform(handle, place),
            5 => world.set_rotation(handle, script.rotation()),
            6 => world.resize(handle, script.shape()),
            7 => world.set_hit_model(handle, Some((script.pick(&self.models), script.form()))),
            8 => world.set_enabled(handle, script.below(2) == 0),
            9 => {
                let level = self.handles[0];
                world.add_triggers(level).and_then(|_| world.add_movables(level))?;
                self.handles.extend(world.find_movables(level, 1)?);
                Ok(())
            }
            10 => world.remove(handle),
            11 => {
                let bones = script.pick(&self.models).bone_count();
                let pose = self.pose(bones);
                self.world.set_pose(handle, &pose).map(drop)
            }
            12 => world.set_up(handle, script.vector(1.0)),
            13 => world.move_instance(handle, place, Some(script.rotation())),
            14 => {
                let (mut character, settings) =
                    (world.get_character(handle)?, world.settings(handle)?);
                character.velocity = script.vector(60.0);
                world.move_character(&mut character, &settings, &Filter::ALL, script.size(0.1))?;
                world.set_character(handle, &character)
            }
            _ => {
                let mut settings = world.settings(handle)?;
                script.meddle(&mut settings);
                world.set_settings(handle, &settings)
            }
        }
    }

    fn step(&mut self) -> Result<(), Error> {
        let dt = self.script.pick(&[1.0 / 60.0, 1.0 / 60.0, 0.1, 1.0, 2e-5, 0.0]);
        for _ in 0..=self.script.below(3) {
            self.world.step(S::from_f64(dt))?;
        }
        for mover in self.world.movers() {
            std::hint::black_box(self.world.mover(mover).expect("a listed mover has a state"));
            std::hint::black_box(self.world.tread(mover)?);
        }
        for event in self.world.events() {
            std::hint::black_box(self.world.event_contact(&event)?);
        }
        Ok(())
    }
}
