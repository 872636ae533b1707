//! Movers that the game keeps, and that take no slot in a world.

mod moving;
mod state;

pub use moving::{move_character, with_obstacles};
pub use state::Character;
