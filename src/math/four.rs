//! Points and planes stored four abreast, as SIMD reads them.

use bytemuck::{Pod, Zeroable};

use super::stored::I32;

/// Four records of `ROWS` numbers each. A run of records is filled out by repeating its last.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(transparent)]
pub struct Four<const ROWS: usize>(pub [[I32; 4]; ROWS]);

/// Rows of X, Y and Z.
pub type FourPoints = Four<3>;
/// Rows of a unit normal's X, Y and Z as Q2.30, and of the distance from the origin along it.
pub type FourPlanes = Four<4>;
