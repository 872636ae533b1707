//! The libraries that are compared, and what each must do to take part.

mod bodies;
mod jostle;
mod jostle_crowd;
mod linked;
#[cfg(feature = "rapier")]
mod rapier;

use std::collections::HashMap;
use std::time::Duration;

use anyhow::Result;
use glam::DQuat;
use jostle_bake::Scene;
use jostle_oracle::Point;

pub use self::jostle::{number, vector};
pub use self::jostle_crowd::{Movers, add_trigger, instance};
use crate::setup::Setup;

/// One entrant. Jostle is two, one for each number type.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Library {
    Jostle,
    #[value(name = "jostle_fixed")]
    JostleFixed,
    Box3d,
    Jolt,
    #[cfg(feature = "rapier")]
    Rapier,
}

impl Library {
    /// Has the library build its form of a level.
    pub fn load(self, scene: &Scene) -> Result<Box<dyn Loaded>> {
        match self {
            Self::Jostle => jostle::load::<f32>(scene),
            Self::JostleFixed => jostle::load::<::jostle::Fixed>(scene),
            Self::Box3d => linked::load_box3d(Mesh::new(scene)),
            Self::Jolt => linked::load_jolt(&Mesh::new(scene)),
            #[cfg(feature = "rapier")]
            Self::Rapier => rapier::load(&Mesh::new(scene)),
        }
    }

    /// Has the library build a level as a game would at run time, if it takes part in that.
    pub fn build(self, mesh: &Mesh) -> Option<Result<Built>> {
        match self {
            Self::Jostle => Some(jostle::build::<f32>(mesh)),
            Self::JostleFixed => Some(jostle::build::<::jostle::Fixed>(mesh)),
            Self::Box3d => Some(
                linked::time_box3d_mesh(mesh)
                    .map(|microseconds| Built { microseconds, level: None }),
            ),
            _ => None,
        }
    }

    /// Its name in options and JSON.
    pub fn key(self) -> &'static str {
        self.names().0
    }

    /// Its name in tables.
    pub fn title(self) -> &'static str {
        self.names().1
    }

    pub fn is_peer(self) -> bool {
        !matches!(self, Self::Jostle | Self::JostleFixed)
    }

    fn names(self) -> (&'static str, &'static str) {
        match self {
            Self::Jostle => ("jostle", "Jostle f32"),
            Self::JostleFixed => ("jostle_fixed", "Jostle fixed"),
            Self::Box3d => ("box3d", "Box3D"),
            Self::Jolt => ("jolt", "Jolt"),
            #[cfg(feature = "rapier")]
            Self::Rapier => ("rapier", "Rapier"),
        }
    }
}

/// How long a level took to build, and Jostle's form of it.
pub struct Built {
    pub microseconds: f64,
    pub level: Option<Box<dyn Loaded>>,
}

/// A level in one library's form. Timed calls keep their own clock, so that they can leave out
/// the conversion of numbers to and from the benchmark's.
pub trait Loaded {
    /// The size of the level's data, if the library tells it.
    fn bytes(&self) -> Option<usize>;

    /// Finds the closest hit of each cast: a sphere's, or a ray's if `radius` is zero.
    fn cast(&self, casts: &[Cast], length: f32, radius: f32) -> (Duration, Vec<Hit>);

    /// Makes a [`CHARACTER`] or a prop at each start, and hands the crowd to `drive`.
    fn with_crowd(&self, setup: &Setup, drive: &mut dyn FnMut(&mut dyn Crowd));
}

/// Movers that collide with the level and each other.
pub trait Crowd {
    /// Puts a mover somewhere, at rest.
    fn place(&mut self, mover: usize, position: Point);

    /// Moves each mover for one step as its input asks, under gravity.
    fn step(&mut self, inputs: &[Input]) -> Duration;

    /// Where a character's feet are, or a prop's origin.
    fn position(&self, mover: usize) -> Point;

    fn rotation(&self, _mover: usize) -> DQuat {
        DQuat::IDENTITY
    }

    /// Jostle's hash of its state, by which a run can be matched with `jostle sim`.
    fn hash(&self) -> Option<u32> {
        None
    }

    /// How far above its feet a mover's capsule starts.
    fn clearance(&self) -> f32 {
        0.0
    }
}

/// What one mover is asked to do in one step, in m/s.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct Input {
    /// Along X and Z.
    pub velocity: [f32; 2],
    /// The speed at which it jumps if it is on the ground, or zero.
    pub jump: f32,
}

/// An upright capsule and how it walks. Metres, seconds and radians.
#[repr(C)]
pub struct Character {
    pub radius: f32,
    pub height: f32,
    pub step_height: f32,
    pub slope_limit: f32,
    /// How far down it follows the ground.
    pub snap: f32,
    pub gravity: f32,
    pub dt: f32,
}

/// Jostle's default character, which every peer is given too.
pub const CHARACTER: Character = Character {
    radius: 0.4,
    height: 1.8,
    step_height: 0.35,
    slope_limit: std::f32::consts::FRAC_PI_4,
    snap: 0.35,
    gravity: 10.0,
    dt: 1.0 / 60.0,
};

/// A start and a unit direction.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Cast {
    pub from: [f32; 3],
    pub direction: [f32; 3],
}

/// What a cast met. A miss has a negative distance.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Hit {
    pub distance: f32,
    pub normal: [f32; 3],
}

impl Hit {
    pub const MISS: Self = Self { distance: -1.0, normal: [0.0; 3] };

    pub fn is_miss(&self) -> bool {
        self.distance < 0.0
    }
}

/// A level as the peers take it: equal corners welded, so that they can find shared edges.
pub struct Mesh {
    vertices: Vec<[f32; 3]>,
    pub triangles: Vec<[u32; 3]>,
}

impl Mesh {
    pub fn new(scene: &Scene) -> Self {
        let mut vertices = Vec::new();
        let mut known = HashMap::new();
        let mut weld = |corner: Point| {
            // Adding zero turns -0.0 into 0.0.
            let corner = corner.map(|x| x as f32 + 0.0);
            *known.entry(corner.map(f32::to_bits)).or_insert_with(|| {
                vertices.push(corner);
                vertices.len() as u32 - 1
            })
        };
        let triangles = crate::level::solid_triangles(scene)
            .map(|triangle| triangle.map(&mut weld))
            .filter(|[a, b, c]| a != b && b != c && c != a)
            .collect();
        Self { vertices, triangles }
    }
}
