//! Storing the parts and their tree. Corners are rounded first, and every plane is then put where
//! it clears the rounded corners.

use jostle::internal::model::{CutRecord, PartRecord, Table};
use jostle::internal::{Aabb, Four, I32, Point, U32};

use super::stored::{direction, point, stored, table, vector};
use crate::fit::{Part, PartNode, Plane};
use crate::words::Words;

/// The corners of each part, in stored units.
pub(super) struct Rounded {
    pub corners: Vec<Vec<Point>>,
    /// How far a part must reach past the hull of its corners to hold what it was fitted to.
    pub rounding: i32,
}

impl Rounded {
    pub fn new(parts: &[Part]) -> Self {
        let corners = parts.iter().map(|part| part.vertices.iter().copied().map(point).collect());
        let mut rounded = Self { corners: corners.collect(), rounding: 0 };
        let Aabb { min, max } = rounded.bounds();
        // A corner moves by under one unit, and a fit is true to a few millionths of its size.
        rounded.rounding = 1 + (vector(max - min).length() * 3e-6).ceil() as i32;
        rounded
    }

    pub fn bounds(&self) -> Aabb {
        let around = |&corner: &Point| Aabb::around(corner, [self.rounding; 3].into());
        self.corners.iter().flatten().map(around).reduce(Aabb::union).unwrap_or_default()
    }

    pub fn write(&self, parts: &[Part], words: &mut Words) -> Table {
        let records: Vec<_> = parts
            .iter()
            .enumerate()
            .map(|(index, part)| self.write_part(index, part, words))
            .collect();
        table(words, &records)
    }

    fn write_part(&self, index: usize, part: &Part, words: &mut Words) -> PartRecord {
        let corners = &self.corners[index];
        let mean = corners.iter().copied().map(vector).sum::<glam::DVec3>() / corners.len() as f64;
        let centre: Point = mean.to_array().map(|part| part.round() as i32).into();
        let offsets: Vec<[i32; 3]> =
            corners.iter().map(|&corner| (corner - centre).to_array()).collect();
        let bound =
            offsets.iter().map(|&offset| vector(offset.into()).length()).fold(0.0, f64::max);

        let row = |plane: &Plane| {
            let normal = direction(plane.normal);
            [normal.x, normal.y, normal.z, self.reach(1 << index, normal)]
        };
        let mut write =
            |planes: &[Plane]| table(words, &fours(&planes.iter().map(row).collect::<Vec<_>>()));
        let (mut layers, mut known) = ([Table::default(); 4], 0);
        let [bounds @ .., faces] = &mut layers;
        for (stored, layer) in bounds.iter_mut().zip(&part.layers[..part.layers.len() - 1]) {
            (*stored, known) = (write(&layer[known..]), layer.len());
        }
        *faces = write(part.planes());
        PartRecord {
            centre: stored(centre),
            bound: I32::new(bound as i32 + 1),
            corners: table(words, &fours(&offsets)),
            layers,
            corner_count: U32::new(corners.len() as u32),
            face_count: U32::new(part.planes().len() as u32),
        }
    }

    pub fn write_tree(&self, tree: &[PartNode], words: &mut Words) -> Table {
        let cut = |left_out: u32, normal: Point| CutRecord {
            normal: stored(normal),
            offset: I32::new(self.reach(left_out, normal)),
            parts: U32::new(left_out),
        };
        let sides = |node: &PartNode| {
            let (normal, [behind, before]) = (direction(node.plane.normal), node.parts);
            [cut(behind & !before, normal), cut(before & !behind, -normal)]
        };
        table(words, &tree.iter().flat_map(sides).collect::<Vec<_>>())
    }

    /// How far a set of parts reaches along a stored normal, rounded up.
    fn reach(&self, set: u32, normal: Point) -> i32 {
        let members = self.corners.iter().enumerate().filter(|(index, _)| set >> index & 1 != 0);
        let along = |corner: &Point| -> i64 {
            let pairs = corner.to_array().into_iter().zip(normal.to_array());
            pairs.map(|(a, b)| i64::from(a) * i64::from(b)).sum()
        };
        let most = members.flat_map(|(_, corners)| corners).map(along).max().unwrap_or(0);
        -(-most >> 30) as i32 + self.rounding
    }
}

/// Records four abreast, filled out with the last.
fn fours<const ROWS: usize>(records: &[[i32; ROWS]]) -> Vec<Four<ROWS>> {
    let four = |some: &[[i32; ROWS]]| {
        let row = |row| std::array::from_fn(|lane| I32::new(some[lane.min(some.len() - 1)][row]));
        Four(std::array::from_fn(row))
    };
    records.chunks(4).map(four).collect()
}
