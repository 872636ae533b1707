//! One step of a scene: platforms, pairs, moves, triggers and events, in that order. `run.rs` is the
//! outline.

mod bumps;
mod context;
mod events;
mod hooks;
mod moves;
mod overlaps;
mod pairs;
mod paths;
mod platforms;
mod props;
mod rest;
mod run;
mod touches;
mod triggers;

pub use context::{Hooks, StepMemory, Travel};
pub use events::{Event, EventKind, Events, StoredEvent};
pub use overlaps::{TriggerEntry, TriggerOverlaps};
pub use platforms::send_platform;
pub use props::set_pose;
pub use run::step;
