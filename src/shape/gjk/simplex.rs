//! Up to four points, cut down to the corner, edge or face that is nearest the origin.

use super::{cross, height, product};
use crate::math::{Point, Vec3};

/// The newest point comes first.
#[derive(Default)]
pub struct Simplex {
    points: [Point; 4],
    count: usize,
}

impl Simplex {
    #[inline]
    pub fn has(&self, point: Point) -> bool {
        self.points.iter().take(self.count).any(|known| *known == point)
    }

    /// Its points, if they enclose the origin. They then have some volume.
    pub fn tetrahedron(&self) -> Option<&[Point; 4]> {
        (self.count == 4).then_some(&self.points)
    }

    /// Adds a point that is nearer the origin, and keeps the feature that is then nearest. Gives the
    /// way from that to the origin, which is zero if the origin is on it, or none if it is enclosed.
    #[inline(never)]
    pub fn add(&mut self, point: Point) -> Option<Vec3<i64>> {
        let ([p, q, r, _], count) = (self.points, self.count.min(3));
        let edges = [p - point, q - point, r - point];
        // The nearest feature has the new point as a corner. `pull` is how strongly the origin draws
        // it along each edge, and bit `j` of `leans[i]` is whether it still does along edge `j` once
        // the nearest point of edge `i` is reached.
        let mut pull = [0; 3];
        for i in 0..count {
            pull[i] = -edges[i].exact_dot(point);
        }
        if pull.iter().all(|&pull| pull <= 0) {
            (self.points[0], self.count) = (point, 1);
            return Some((-point).map(i64::from));
        }
        let mut leans = [0_u8; 3];
        for i in 0..count {
            let square = edges[i].exact_dot(edges[i]);
            for j in (0..3).filter(|&j| j < count && j != i).map(|j: usize| j.min(2)) {
                let shared = product(pull[i], edges[i].exact_dot(edges[j]));
                leans[i] |= u8::from(product(pull[j], square) > shared) << j;
            }
            if pull[i] > 0 && leans[i] == 0 {
                (self.points[0], self.points[1], self.count) = (point, point + edges[i], 2);
                return Some(cross(&shortened(cross(&point, &edges[i])), &edges[i]));
            }
        }
        for (i, j, other) in [(0, 1, 2), (1, 2, 0), (2, 0, 1)] {
            if leans[i] >> j & leans[j] >> i & 1 == 0 {
                continue;
            }
            let normal = cross(&edges[i], &edges[j]);
            let origin_side = -height(normal, point).signum() as i32;
            let other_side =
                if count == 3 { height(normal, edges[other]).signum() as i32 } else { 0 };
            if other_side == 0 || other_side == -origin_side {
                self.points = [point, point + edges[i], point + edges[j], point];
                self.count = 3;
                return Some(if origin_side < 0 { -normal } else { normal });
            }
        }
        self.points = [point, p, q, r];
        self.count = count + 1;
        None
    }
}

/// Nearly the same direction, in 31 bits.
#[inline]
fn shortened(v: Vec3<i64>) -> Point {
    let spread = v.x.unsigned_abs() | v.y.unsigned_abs() | v.z.unsigned_abs();
    let excess = 34_u32.saturating_sub(spread.leading_zeros());
    v.map(|part| (part >> excess) as i32)
}
