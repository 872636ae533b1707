//! What a world stores: levels, movers, instances and poses, and the optional cache of what is near each
//! mover. It also says what all that is to a move, as [`SceneObstacles`].

mod admission;
mod attaching;
mod baked;
mod blockers;
mod bodies;
mod bounds;
mod cache;
pub mod checks;
mod colliders;
mod definition;
mod faces;
mod hooks;
mod instance;
mod instances;
mod levels;
mod lookup;
mod mover;
mod movers;
mod moving;
mod obstacles;
mod partners;
mod placing;
mod poses;
mod settings;
mod state;
mod storage;
mod stored_settings;
mod targets;
mod turning;

pub use blockers::Blockers;
pub use bodies::{Body, InstanceDef, PropDef};
pub use cache::{Cache, Forecast, ListHead};
#[cfg(feature = "c-abi")]
pub use definition::CHARACTER;
pub use definition::{MoverDef, Shape};
pub use instance::{
    Anchor, Baked, Instance, InstanceShape, Itinerary, MAX_HALF, MAX_PROP_RADIUS, Role,
};
pub use instances::Instances;
pub use levels::{LevelSlot, Levels, MAX_LEVELS};
pub use lookup::within_world;
pub use mover::{LastStep, MAX_MOVERS, Mover, MoverSets, NO_SLOT, Party};
pub use partners::{Partners, slots_after};
pub use settings::{Flags, Settings};
pub use state::{Contact, MoverState};
pub use storage::{Object, Scene, SceneObstacles, ShapeHooks};
pub use stored_settings::StoredSettings;
pub use targets::Targets;
