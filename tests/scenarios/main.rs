//! Scenes from small games, each with a result that follows from its geometry. Each stands for a rule of
//! `docs/movers.md`, and is tried with other shapes, obstacles and step rates, in both number types.

#[macro_use]
#[path = "../common/mod.rs"]
mod common;
#[path = "../common/meshes.rs"]
mod meshes;
#[allow(dead_code, unused_imports, reason = "the tests of props use the rest")]
#[path = "../props/support.rs"]
mod support;

mod animated;
mod blocking;
mod carrying;
mod characters;
mod contacts;
mod doors;
mod events;
mod ground;
mod history;
mod inside;
mod racing;
mod reports;
mod stage;
mod up;
mod wedges;
