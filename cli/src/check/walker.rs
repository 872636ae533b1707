//! One character in the real runtime, and the short moves that it tries.

use anyhow::Result;
use glam::{DVec2, DVec3, Vec3Swizzles};
use jostle::{Filter, Handle, Level, Ray, Scalar, Targets, Vec3, World};
use jostle_cli::crowd::{self, Body, STEPS_A_SECOND};

use crate::values::in_type;

/// Its pace, in m/s.
const SPEED: f64 = 5.0;
/// How far it goes in a step.
const STRIDE: f64 = SPEED / STEPS_A_SECOND as f64;
/// The most steps in the air: more than a fall through the whole world takes.
const LONGEST_FALL: u32 = 100 * STEPS_A_SECOND;
/// How far it follows a slope down, in strides that are short enough to find a narrow hole.
const DOWNHILL: (u32, f64) = (12, STRIDE / 2.0);
/// Ground whose normal leans less than this is level.
const LEVEL: f64 = 0.05;
/// How far above its lowest point it feels for the ground: nearer than any wall can be.
const ANKLES: f64 = 0.35;
/// The edge of the world, less what one move may cover.
const EDGE: f64 = 15_990.0;

/// How a move ended.
#[derive(Clone, Copy)]
pub enum End {
    /// At rest here.
    Stood(DVec3),
    /// Below the level. This is where it went down, at the height that it left from.
    Fell(DVec3),
}

/// A character in a level.
pub struct Walker<'a, S: Scalar> {
    world: World<'a, S>,
    mover: Handle,
    /// The height below which it has fallen out.
    bottom: f64,
    /// Its upward speed as it jumps.
    leap: f64,
    position: DVec3,
    is_grounded: bool,
    /// The steps that it has taken.
    pub steps: u64,
}

impl<'a, S: Scalar> Walker<'a, S> {
    /// The default character with that body, which jumps `jump` metres high.
    pub fn new(mut world: World<'a, S>, level: Level<'a>, body: Body, jump: f64) -> Result<Self> {
        world.attach(level, 0)?;
        let def = body.at(Vec3::<S>::default());
        let mover = world.add_mover(&def)?;
        let bottom = (level.bounds::<S>()[0].y.to_f64() - 2.0).max(-15_999.0);
        let leap = (2.0 * def.settings.gravity.to_f64() * jump).sqrt();
        Ok(Self { world, mover, bottom, leap, position: DVec3::ZERO, is_grounded: false, steps: 0 })
    }

    /// The world that it is in.
    pub fn world(&self) -> &World<'a, S> {
        &self.world
    }

    /// Whether the last step left it inside the level.
    pub fn is_inside(&self) -> Result<bool> {
        Ok(self.world.mover(self.mover)?.stuck)
    }

    /// Whether any of the level is above it.
    pub fn is_under_cover(&self) -> Result<bool> {
        let from = in_type((self.position + DVec3::Y * ANKLES).into());
        let up = Ray { from, direction: in_type([0.0, 1.0, 0.0]), length: S::from_f64(100.0) };
        Ok(self.world.ray(&up, &Filter::only(Targets::LEVELS))?.is_some())
    }

    /// Lets go of it at a place.
    pub fn drop_at(&mut self, place: DVec3) -> Result<End> {
        self.put(place)?;
        self.land(place, DVec2::ZERO)
    }

    /// Walks straight toward a place for as long as it would take to get there, and stops.
    pub fn walk(&mut self, from: DVec3, to: DVec2) -> Result<End> {
        self.put(from)?;
        let offset = to - from.xz();
        let strides = (offset.length() / STRIDE - 0.01).ceil();
        for _ in 0..strides as u32 {
            self.step(offset / strides)?;
        }
        self.land(from, DVec2::ZERO)
    }

    /// Jumps, if it can, and presses on toward a place and past it until it lands.
    pub fn jump(&mut self, from: DVec3, toward: DVec2) -> Result<Option<End>> {
        if self.leap == 0.0 {
            return Ok(None);
        }
        self.put(from)?;
        self.world.set_velocity(self.mover, in_type([0.0, self.leap, 0.0]))?;
        let stride = (toward - from.xz()).normalize_or_zero() * STRIDE;
        self.step(stride)?;
        self.land(from, stride).map(Some)
    }

    /// Follows the ground down, if it slopes or ends. From the lip of a hole, that leads in.
    pub fn go_downhill(&mut self, from: DVec3) -> Result<Option<End>> {
        if self.downhill(from)?.is_none() {
            return Ok(None);
        }
        self.put(from)?;
        for _ in 0..DOWNHILL.0 {
            let Some(down) = self.downhill(self.position)? else { break };
            self.step(down * DOWNHILL.1)?;
        }
        self.land(from, DVec2::ZERO).map(Some)
    }

    /// The way that leads off the nearest ground, unless that is straight below.
    fn downhill(&self, feet: DVec3) -> Result<Option<DVec2>> {
        let (ankles, level) = (feet + DVec3::Y * ANKLES, Filter::only(Targets::LEVELS));
        let nearest = self.world.closest_point(in_type(ankles.into()), S::from_f64(0.5), &level)?;
        let normal = nearest.map(|hit| wide(hit.normal));
        let slope = normal.filter(|normal| normal.y > -0.1 && normal.xz().length() > LEVEL);
        Ok(slope.map(|normal| normal.xz().normalize()))
    }

    /// Places it, and takes the step in which it finds the ground.
    fn put(&mut self, place: DVec3) -> Result<()> {
        self.world.teleport(self.mover, in_type(place.into()))?;
        self.world.set_velocity(self.mover, Vec3::default())?;
        self.step(DVec2::ZERO)
    }

    /// Steps until it is on the ground or below the level.
    fn land(&mut self, from: DVec3, stride: DVec2) -> Result<End> {
        let mut lip = self.position;
        for _ in 0..LONGEST_FALL {
            if self.position.y < self.bottom || self.position.xz().abs().max_element() > EDGE {
                return Ok(End::Fell(lip.with_y(from.y)));
            }
            if self.is_grounded {
                break;
            }
            self.step(stride)?;
            lip = if self.position.y > from.y - 1.0 { self.position } else { lip };
        }
        Ok(End::Stood(self.position))
    }

    fn step(&mut self, stride: DVec2) -> Result<()> {
        let velocity = stride * f64::from(STEPS_A_SECOND);
        self.world.walk(self.mover, S::from_f64(velocity.x), S::from_f64(velocity.y))?;
        self.world.step(crowd::dt())?;
        let state = self.world.mover(self.mover)?;
        self.position = wide(state.position);
        self.is_grounded = state.ground.is_some();
        self.steps += 1;
        Ok(())
    }
}

fn wide<S: Scalar>(vector: Vec3<S>) -> DVec3 {
    vector.map(S::to_f64).to_array().into()
}
