//! One step of a scene: platforms, pairs, moves, triggers and events, in that order. `run.rs` is the
//! outline.

mod bodies;
mod bumps;
mod context;
mod events;
pub mod forces;
mod hooks;
mod instances;
mod moves;
mod overlaps;
mod pairs;
mod paths;
mod platforms;
mod props;
mod pushes;
mod rest;
mod run;
mod touches;
mod triggers;

pub use context::{Hooks, StepMemory, Trace, Travel};
pub use events::{Event, EventKind, Events, StoredEvent};
pub use overlaps::{TriggerEntry, TriggerOverlaps};
pub use platforms::{carrying_rules, send};
pub use props::set_pose;
pub use run::step;
