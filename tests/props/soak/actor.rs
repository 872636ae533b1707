//! One mover of a round: what it is, and what the game does to it.

use jostle::{Flags, Motion, Settings};

use super::Count;
use super::round::Crowd;
use super::verdict::Figure;
use crate::judge::{Lump, lumps};
use crate::support::*;

/// The upright shapes, and then the props.
pub const KINDS: [&str; 6] = ["sphere", "capsule", "cylinder", "box", "hulls", "spheres"];
pub const UPRIGHT_KINDS: usize = 3;

pub struct Actor<S: Scalar> {
    pub handle: Handle,
    pub kind: usize,
    pub body: Body<'static, S>,
    pub settings: Settings<S>,
    /// A prop's pieces in its own space, and how they are turned.
    pub lumps: Vec<Lump>,
    pub turn: DQuat,
    pub figure: Figure,
    pub up: DVec3,
    pub core: Figure,
    /// Where it was before this step, and the end of each piece since.
    pub path: Vec<DVec3>,
    /// Where its steps have ended since anything but still geometry last changed its course.
    pub held: Vec<DVec3>,
    pub count: Count,
    crowd: Crowd,
    /// Its usual speed, and the velocity that it keeps asking for.
    pace: f64,
    pub wish: Option<DVec3>,
    /// How far it is turned in each step.
    pub spin: Option<DQuat>,
    /// The steps between its changes of mind, on average.
    patience: usize,
}

impl<S: Scalar> Actor<S> {
    /// One that is not yet in a world. Many have the `radius` that the level's gaps just fit.
    pub fn new(dice: &mut Dice, kind: usize, radius: f64, crowd: Crowd) -> Self {
        let is_wild = crowd == Crowd::Wild;
        let body = match KINDS[kind] {
            "box" => Body::Box { half: vec3(DVec3::ZERO.map(|_| dice.scale(0.01, 1.0))) },
            "hulls" => Body::Model(model(dice.pick(&[&STOOL, &STONE])), Form::Hulls),
            "spheres" => Body::Model(model(dice.pick(&[&STOOL, &STONE])), Form::Spheres),
            _ if is_wild => Body::Upright(shape(dice, kind, radius)),
            _ => Body::Upright(sized(kind, radius, 4.5 * radius)),
        };
        let is_turned = kind >= UPRIGHT_KINDS && !dice.one_in(3);
        let turn = if is_turned { dice.turn() } else { DQuat::IDENTITY };
        let settings = if is_wild { settings(dice) } else { Settings::default() };
        Self {
            crowd,
            pace: match dice.below(32) {
                _ if !is_wild => dice.roll(1.0, 10.0),
                0 => dice.scale(60.0, 1000.0),
                1..4 => dice.scale(0.001, 1.0),
                4..10 => dice.scale(8.0, 60.0),
                _ => dice.roll(1.0, 8.0),
            },
            patience: dice.pick(&[3, 30, 60, 60, 200]),
            ..Self::steady(body, turn, settings)
        }
    }

    /// One that never changes its mind.
    pub fn steady(body: Body<'static, S>, turn: DQuat, settings: Settings<S>) -> Self {
        let name = match body {
            Body::Upright(Shape::Sphere { .. }) => "sphere",
            Body::Upright(Shape::Capsule { .. }) => "capsule",
            Body::Upright(_) => "cylinder",
            Body::Box { .. } => "box",
            Body::Model(_, Form::Hulls) => "hulls",
            _ => "spheres",
        };
        let (lumps, figure) = match body {
            Body::Upright(shape) => (Vec::new(), Figure::upright(shape)),
            _ => (lumps(&body), Figure::turned(&lumps(&body), turn)),
        };
        Self {
            handle: Handle::NULL,
            kind: KINDS.iter().position(|&it| it == name).unwrap(),
            body,
            settings,
            core: Figure::core(&lumps),
            lumps,
            turn,
            figure,
            up: DVec3::Y,
            path: Vec::new(),
            held: Vec::new(),
            count: Count::default(),
            crowd: Crowd::Steady,
            pace: 0.0,
            wish: None,
            spin: None,
            patience: usize::MAX,
        }
    }

    pub fn add(&mut self, world: &mut World<'_, S>, at: DVec3) -> Result<(), Error> {
        self.handle = if let Body::Upright(shape) = self.body {
            let mut def = MoverDef::at(vec3(at));
            (def.shape, def.settings) = (shape, self.settings);
            world.add_mover(&def)?
        } else {
            let mut def = PropDef::new(self.body, vec3(at));
            (def.rotation, def.settings) = (quat(self.turn), self.settings);
            world.add_prop(&def)?
        };
        Ok(())
    }

    /// Gives it its orders for the next step. It often makes for `goal`, so that crowds press.
    pub fn steer(&mut self, world: &mut World<'_, S>, dice: &mut Dice, goal: DVec3) {
        match self.crowd {
            Crowd::Wild if self.count.steps == 0 || dice.one_in(self.patience) => {
                self.change_mind(world, dice, goal);
                self.held.clear();
            }
            Crowd::Wild | Crowd::Steady => {}
            Crowd::Steering => {
                let course = self.wish.unwrap_or_else(|| dice.direction() * self.pace);
                self.wish = Some(DQuat::from_rotation_y(dice.roll(-0.1, 0.14)) * course);
                if dice.one_in(100) && world.ground(self.handle).is_some() {
                    world.add_velocity(self.handle, vec3(DVec3::Y * 5.0)).unwrap();
                }
                self.held.clear();
            }
            Crowd::Cornered => self.wish = Some(DVec3::new(0.8, 0.0, 0.6) * self.pace),
        }
        match self.wish.map(vec3) {
            Some(wish) if self.settings.motion == Motion::Slide => {
                world.set_velocity(self.handle, wish).unwrap();
            }
            Some(wish) if self.up != DVec3::Y => world.walk_along(self.handle, wish).unwrap(),
            Some(wish) => world.walk(self.handle, wish.x, wish.z).unwrap(),
            None => {}
        }
        if let Some(spin) = self.spin {
            world.set_rotation(self.handle, quat(spin * self.turn)).unwrap();
        }
    }

    /// Takes in where a step has left it, and says whether that turned it.
    pub fn follow(&mut self, world: &World<'_, S>) -> bool {
        self.held.push(world.at(self.handle));
        let has_turned = self.kind >= UPRIGHT_KINDS && world.turn(self.handle) != self.turn;
        if has_turned {
            self.turn = world.turn(self.handle);
            self.figure = Figure::turned(&self.lumps, self.turn);
        }
        has_turned
    }

    fn change_mind(&mut self, world: &mut World<'_, S>, dice: &mut Dice, goal: DVec3) {
        let (handle, toward) = (self.handle, (goal - self.path[0]).normalize_or_zero());
        match (dice.below(40), self.body) {
            (0..4, _) => self.wish = Some(DVec3::ZERO),
            (4..6, _) => self.wish = None,
            (6..9, _) => world.add_velocity(handle, vec3(DVec3::Y * dice.roll(0.0, 8.0))).unwrap(),
            (9, _) => {
                let knock = dice.direction() * dice.scale(1.0, 2000.0);
                world.add_velocity(handle, vec3(knock)).unwrap();
            }
            (10, _) => {
                self.settings = settings(dice);
                world.set_settings(handle, &self.settings).unwrap();
            }
            (11, Body::Upright(_)) => {
                let shape = shape(dice, self.kind, 0.4);
                match world.resize(handle, shape) {
                    Ok(()) => {
                        (self.body, self.figure) =
                            (Body::Upright(shape), Figure::along(shape, self.up))
                    }
                    Err(error) => assert_eq!(error, Error::Blocked),
                }
            }
            (12, Body::Upright(shape)) if KINDS[self.kind] != "cylinder" => {
                let any = dice.direction();
                match world.set_up(
                    handle,
                    vec3(dice.pick(&[DVec3::Y, DVec3::Y, -DVec3::Y, DVec3::X, any, any])),
                ) {
                    Ok(()) => {
                        self.up = plain(world.mover(handle).unwrap().up);
                        (self.figure, self.path[0]) =
                            (Figure::along(shape, self.up), world.at(handle));
                    }
                    Err(error) => assert_eq!(error, Error::Blocked),
                }
            }
            (13, Body::Upright(_)) => {
                let mut state = world.get_character(handle).unwrap();
                state.velocity = vec3(dice.direction() * self.pace);
                world.set_character(handle, &state).unwrap();
            }
            (12..20, _) => self.wish = Some(toward * self.pace),
            (20..24, _) => {
                self.wish = Some(dice.pick(&DVec3::AXES) * dice.pick(&[-self.pace, self.pace]));
            }
            _ => self.wish = Some(dice.direction() * self.pace),
        }
        self.spin = (self.kind >= UPRIGHT_KINDS && dice.one_in(4))
            .then(|| DQuat::from_axis_angle(dice.direction(), dice.scale(0.001, 1.0)));
    }
}

fn shape<S: Scalar>(dice: &mut Dice, kind: usize, radius: f64) -> Shape<S> {
    let (radius, slimness) = match dice.below(32) {
        0 => (dice.scale(0.002, 4.0), dice.scale(0.1, 40.0)),
        1..16 => (dice.scale(0.1, 1.0), dice.scale(1.0, 8.0)),
        _ => (radius, 4.5),
    };
    sized(kind, radius, (radius * slimness).max(0.004))
}

fn sized<S: Scalar>(kind: usize, radius: f64, height: f64) -> Shape<S> {
    match KINDS[kind] {
        "sphere" => sphere(radius),
        "capsule" => capsule(radius, height.max(2.0 * radius + 1e-4)),
        _ => cylinder(radius, height),
    }
}

fn settings<S: Scalar>(dice: &mut Dice) -> Settings<S> {
    let mut settings = Settings::default();
    if dice.one_in(3) {
        settings.motion = dice.pick(&[Motion::Slide, Motion::Slide, Motion::Bounce, Motion::Stop]);
    }
    settings.mass = S::from_f64(dice.scale(0.002, 9_000.0));
    if dice.one_in(2) {
        settings.flags.set(Flags::NO_SNAP, dice.one_in(4));
        settings.flags.set(Flags::BLOCK_ACTORS, !dice.one_in(4));
        let odd = dice.scale(0.1, 200.0) * dice.pick(&[-1.0, 0.0, 1.0]);
        settings.gravity = S::from_f64(dice.pick(&[10.0, 10.0, 30.0, odd]));
        settings.skin = S::from_f64(dice.scale(0.001, 0.3).clamp(0.002, 0.25));
        settings.step_height = S::from_f64(dice.scale(0.02, 2.0) - 0.02);
        settings.slope_limit = S::from_f64(dice.roll(0.0, 85.0));
        settings.snap = S::from_f64(dice.scale(0.02, 2.0) - 0.02);
        settings.bounce = S::from_f64(dice.roll(0.0, 1.2).min(1.0));
        settings.friction = S::from_f64(if dice.one_in(4) { dice.scale(0.01, 15.0) } else { 0.0 });
        for flag in [Flags::LAUNCH, Flags::BUMP_VELOCITY, Flags::MEET_HIT_MODELS] {
            settings.flags.set(flag, dice.one_in(5));
        }
    }
    settings
}
