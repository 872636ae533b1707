//! Movers that the game keeps, and that take no slot in a world.

mod moving;
mod state;

pub use moving::Guest;
pub use state::Character;
