//! Storing the parts and their tree. Corners are rounded first, and every plane is then put where
//! it clears the rounded corners.

use jostle::format::model::{NodeRecord, PartRecord, Table};
use jostle::format::{Bounds, Four, I32, Point, U16, U32};

use super::{direction, point, stored, table, vector};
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
        let Bounds { min, max } = rounded.bounds();
        // A corner moves by under one unit, and a fit is true to a few millionths of its size.
        rounded.rounding = 1 + (vector(max - min).length() * 3e-6).ceil() as i32;
        rounded
    }

    pub fn bounds(&self) -> Bounds {
        let around = |&corner: &Point| Bounds::around(corner, [self.rounding; 3].into());
        self.corners.iter().flatten().map(around).reduce(Bounds::union).unwrap_or_default()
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

        let (mut planes, mut layers, mut known) = (Vec::new(), [0; 4], 0);
        for (number, layer) in part.layers.iter().enumerate() {
            let is_last = number + 1 == part.layers.len();
            let row = |plane: &Plane| {
                let normal = direction(plane.normal);
                [normal.x, normal.y, normal.z, self.reach(1 << index, normal)]
            };
            let added = fours(
                &layer[if is_last { 0 } else { known }..].iter().map(row).collect::<Vec<_>>(),
            );
            (layers[number], known) = (added.len() as u8, layer.len());
            planes.extend(added);
        }
        PartRecord {
            centre: stored(centre),
            bound: I32::new(bound as i32 + 1),
            corners_at: words.push(&fours(&offsets)),
            planes: table(words, &planes),
            layers,
            corners: corners.len() as u8,
            faces: part.planes().len() as u8,
            spare: U16::new(0),
        }
    }

    pub fn write_tree(&self, tree: &[PartNode], words: &mut Words) -> Table {
        let record = |node: &PartNode| {
            let (normal, [behind, before]) = (direction(node.plane.normal), node.parts);
            // A side that leaves nothing out has no reach of its own: the plane serves.
            let offset = super::units(node.plane.offset);
            let reach = |left_out: u32, way: Point, plane: i32| {
                I32::new(if left_out == 0 { plane } else { self.reach(left_out, way) })
            };
            NodeRecord {
                normal: stored(normal),
                reach: [
                    reach(before & !behind, -normal, -offset),
                    reach(behind & !before, normal, offset),
                ],
                parts: node.parts.map(U32::new),
                children: node.children.map(|child| U16::new(child.unwrap_or(0).into())),
            }
        };
        table(words, &tree.iter().map(record).collect::<Vec<_>>())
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
