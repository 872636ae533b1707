//! The runtime with levels and upright movers, in both number types.

#[macro_use]
#[path = "../common/mod.rs"]
mod common;

/// Asserts that a number is within a tolerance of the right one.
macro_rules! assert_near {
    ($got:expr, $want:expr, $tolerance:expr $(, $($context:tt)+)?) => {{
        let (got, want): (f64, f64) = ($got, $want);
        let context = String::new() $(+ &format!($($context)+))?;
        assert!((got - want).abs() <= $tolerance, "{} is {got}, not {want} ± {} {context}", stringify!($got), $tolerance);
    }};
}

mod blobs;
mod building;
mod casts;
mod characters;
mod crowds;
mod drawing;
mod following;
mod meetings;
mod normals;
mod queries;
mod slopes;
mod snapshots;
mod stage;
mod steps;
mod walls;
