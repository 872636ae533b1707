//! Drives the static library of each number type from C. It needs only Rust and a C compiler.

mod crowd;
mod harness;
mod header;
mod recipes;
mod releases;
mod support;
