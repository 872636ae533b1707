//! Reading numbers and vectors from the command line.

use jostle::{Scalar, Vec3};

/// The number type to run in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Math {
    /// 32-bit floating point.
    #[default]
    F32,
    /// Q16.16 fixed point.
    Fixed,
}

/// A number within ±`limit`.
pub fn number(text: &str, limit: f64, unit: &str) -> Result<f64, String> {
    match text.trim().parse::<f64>() {
        Ok(number) if number.abs() <= limit => Ok(number),
        Ok(number) if number.is_finite() => {
            Err(format!("{text} is past the limit of {limit} {unit}"))
        }
        _ => Err(format!("{text:?} is not a finite number")),
    }
}

fn three<'t>(text: &'t str, form: &str) -> Result<[&'t str; 3], String> {
    text.split(',')
        .collect::<Vec<_>>()
        .try_into()
        .map_err(|_| format!("expected three numbers, as {form}"))
}

fn vector(text: &str, limit: f64) -> Result<[f64; 3], String> {
    let [x, y, z] = three(text, "X,Y,Z")?.map(|part| number(part, limit, "m"));
    Ok([x?, y?, z?])
}

/// `X,Y,Z` within the world.
pub fn place(text: &str) -> Result<[f64; 3], String> {
    vector(text, 16_000.0)
}

/// `X,Y,Z` of any length but zero. It is scaled so that fixed point keeps as much of it as it can.
pub fn direction(text: &str) -> Result<[f64; 3], String> {
    let parts = vector(text, f64::MAX)?;
    let largest = parts.iter().fold(0.0, |largest, part| part.abs().max(largest));
    if largest > 0.0 {
        Ok(parts.map(|part| part / largest * 8192.0))
    } else {
        Err("a direction can't be zero".into())
    }
}

/// A length in metres.
pub fn length(text: &str) -> Result<f64, String> {
    let length = number(text, f64::MAX, "m")?;
    if length >= 0.0 { Ok(length) } else { Err("a length can't be negative".into()) }
}

/// The height of a jump, in metres.
pub fn jump(text: &str) -> Result<f64, String> {
    number(text, 100.0, "m").and_then(|_| length(text))
}

/// A speed in m/s.
pub fn speed(text: &str) -> Result<f64, String> {
    number(text, 2000.0, "m/s")
}

/// `VX,VZ,STEPS`.
pub fn walk(text: &str) -> Result<([f64; 2], u32), String> {
    let [x, z, steps] = three(text, "VX,VZ,STEPS")?;
    let steps =
        steps.trim().parse().map_err(|_| format!("{steps:?} is not a whole number of steps"))?;
    Ok(([speed(x)?, speed(z)?], steps))
}

/// The nearest vector in a number type.
pub fn in_type<S: Scalar>(vector: [f64; 3]) -> Vec3<S> {
    vector.map(S::from_f64).into()
}
