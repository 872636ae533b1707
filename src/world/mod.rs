//! The public face of the runtime. Each method checks its arguments and hands on to the scene, a query,
//! the step or a snapshot.

mod arenas;
mod baked;
mod characters;
mod contacts;
mod levels;
mod log;
mod memory;
mod movers;
mod props;
mod queries;
mod snapshots;
mod stepping;
mod storage;

#[cfg(feature = "c-abi")]
pub(crate) use arenas::{Arenas, Capacities};
#[cfg(feature = "c-abi")]
pub use memory::DEFAULT_CACHE;
pub use memory::Memory;
pub use storage::World;
