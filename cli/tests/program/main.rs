//! The `jostle` program, run as a user runs it.

mod baking;
mod checking;
mod commands;
mod corpus;
mod errors;
mod importing;
mod models;
mod support;
mod viewing;
