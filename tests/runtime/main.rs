//! The runtime with levels and upright movers, in both number types.

/// Makes an f32 test and a fixed-point test of each generic function.
macro_rules! in_both {
    ($($test:ident),* $(,)?) => {
        mod in_f32 {
            $(#[test] fn $test() { super::$test::<f32>() })*
        }
        mod in_fixed {
            $(#[test] fn $test() { super::$test::<jostle::Fixed>() })*
        }
    };
}

/// Asserts that a number is within a tolerance of the right one.
macro_rules! assert_near {
    ($got:expr, $want:expr, $tolerance:expr $(, $($context:tt)+)?) => {{
        let (got, want): (f64, f64) = ($got, $want);
        let context = String::new() $(+ &format!($($context)+))?;
        assert!((got - want).abs() <= $tolerance, "{} is {got}, not {want} ± {} {context}", stringify!($got), $tolerance);
    }};
}

mod blobs;
mod casts;
mod characters;
mod crowds;
mod drawing;
mod meetings;
mod queries;
mod slopes;
mod snapshots;
mod stage;
mod steps;
mod walls;
