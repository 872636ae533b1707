//! What the `jostle` program shares with the project's tests and benchmark. It is not a stable
//! interface: the program's commands and flags are.
#![doc(hidden)]

pub mod crowd;
pub mod demo;
mod random;
pub mod steering;
