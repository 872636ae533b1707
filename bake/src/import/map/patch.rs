//! A Quake 3 patch as quads. Each three by three of its control points is a quadratic Bézier surface, which
//! shares its outer points with the next.

use glam::DVec3;

use super::brush::Polygons;
use crate::error::{Result, refuse};
use crate::import::limits;

/// About how far a quad may stray from the curve, in map units.
const TOLERANCE: f64 = 1.0;
/// The most pieces that one curve is cut into.
const MOST_PIECES: f64 = 16.0;

/// Rows of control points.
pub struct Patch(Vec<Vec<DVec3>>);

impl Patch {
    pub fn new(rows: Vec<Vec<DVec3>>) -> Result<Self> {
        let columns = rows.first().map_or(0, Vec::len);
        limits::check(
            rows.len().max(columns),
            limits::PATCH_POINTS,
            "control points along a patch",
        )?;
        let is_odd = |count: usize| count >= 3 && count % 2 == 1;
        if !(is_odd(rows.len()) && is_odd(columns) && rows.iter().all(|row| row.len() == columns)) {
            refuse!("a patch needs an odd number of control points each way, from 3 up");
        }
        Ok(Self(rows))
    }

    /// How many control points it has.
    pub fn size(&self) -> usize {
        self.0.len() * self.0[0].len()
    }

    pub fn surface(&self) -> Polygons {
        let columns = transposed(&self.0);
        let rows = transposed(&refined(&columns, &pieces(&columns)));
        let rows = refined(&rows, &pieces(&self.0));
        let width = rows[0].len();
        let firsts = (0..rows.len() - 1)
            .flat_map(|row| (0..width - 1).map(move |column| row * width + column));
        let quad = |first: usize| (0, vec![first, first + width, first + width + 1, first + 1]);
        Polygons { faces: firsts.map(quad).collect(), corners: rows.concat() }
    }
}

/// How many pieces each curve along the rows needs. Every row takes the same, so that no crack opens.
fn pieces(rows: &[Vec<DVec3>]) -> Vec<u32> {
    let of_curve = |at: usize| {
        let bends = rows.iter().map(|row| bend(row[at], row[at + 1], row[at + 2]));
        let twists = rows
            .windows(3)
            .step_by(2)
            .map(|three| twist([three[0][at], three[0][at + 2], three[2][at + 2], three[2][at]]));
        // Cutting into n pieces leaves 1/n² of either.
        (bends.chain(twists).fold(0.0, f64::max) / TOLERANCE).sqrt().ceil().clamp(1.0, MOST_PIECES)
            as u32
    };
    (0..rows[0].len() - 2).step_by(2).map(of_curve).collect()
}

/// How far a curve strays from its chord.
fn bend(start: DVec3, control: DVec3, end: DVec3) -> f64 {
    (control - start).reject_from_normalized((end - start).normalize_or_zero()).length() / 2.0
}

/// How far the saddle between four corners strays from two triangles.
fn twist([a, b, c, d]: [DVec3; 4]) -> f64 {
    (a - b + c - d).dot((c - a).cross(d - b).normalize_or_zero()).abs() / 4.0
}

/// Each row of control points as points on its curves.
fn refined(rows: &[Vec<DVec3>], pieces: &[u32]) -> Vec<Vec<DVec3>> {
    let refine = |row: &Vec<DVec3>| {
        let curves = row.windows(3).step_by(2).zip(pieces).flat_map(|(curve, &pieces)| {
            let at = |share: f64| {
                curve[0].lerp(curve[1], share).lerp(curve[1].lerp(curve[2], share), share)
            };
            (0..pieces).map(move |piece| at(f64::from(piece) / f64::from(pieces)))
        });
        curves.chain(row.last().copied()).collect()
    };
    rows.iter().map(refine).collect()
}

fn transposed(rows: &[Vec<DVec3>]) -> Vec<Vec<DVec3>> {
    (0..rows[0].len()).map(|column| rows.iter().map(|row| row[column]).collect()).collect()
}
