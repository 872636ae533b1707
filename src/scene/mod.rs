//! What a world stores: levels, movers, instances and poses, and the optional cache of what is near each
//! mover. It also says what all that is to a move, as [`SceneObstacles`].

mod bodies;
mod cache;
pub mod checks;
mod colliders;
mod definition;
mod faces;
mod instance;
mod instances;
mod levels;
mod mover;
mod movers;
mod obstacles;
mod placing;
mod poses;
mod settings;
mod state;
mod storage;

pub use bodies::{Body, InstanceDef, PropDef};
pub use cache::{Cache, Forecast, ListHead};
#[cfg(feature = "c-abi")]
pub use definition::CHARACTER;
pub use definition::{MoverDef, Shape};
pub use instance::{Anchor, Instance, InstanceShape, MAX_HALF, MAX_PROP_RADIUS, Role};
pub use instances::Instances;
pub use levels::{LevelSlot, Levels, MAX_LEVELS};
pub use mover::{MAX_MOVERS, Mover, MoverSets, Party};
pub use obstacles::{Blockers, SceneObstacles};
pub use settings::{Flags, Settings, StoredSettings};
pub use state::{Contact, MoverState};
pub use storage::{Scene, within_world};
