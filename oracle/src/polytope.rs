//! How deep the origin lies in a convex set, found by growing a polytope inside the set.
//!
//! Corners are rounded to integers, so that which side of a face a point is on has an exact
//! answer. Boxes at rest on floors give many coplanar points, and those tear a polytope in floats.

use crate::vector::Vector;

/// The search ends when its two bounds are this close.
const PRECISION: f64 = 1e-6;
/// Coordinates stay within this, so that a product of three of their differences fits an `i128`.
const GRID: f64 = (1u64 << 39) as f64;

type Corner = [i128; 3];

struct Face {
    corners: [Corner; 3],
    /// Points outward, and is exact.
    normal: Corner,
    /// How far behind the face the origin is, in grid units.
    offset: f64,
}

/// The distance from the origin to the outside of the set, or none if it is not inside.
pub(crate) fn depth(support: &dyn Fn(Vector) -> Vector) -> Option<f64> {
    let reach = |axis: Vector| support(axis).length().max(support(-axis).length());
    let scale = GRID / Vector::AXES.map(reach).into_iter().fold(PRECISION, f64::max);
    let corner = |way: Vector| (support(way) * scale).0.map(|x| x.round() as i128);
    let mut faces = tetrahedron(corner)?;
    loop {
        let nearest = faces.iter().min_by(|a, b| a.offset.total_cmp(&b.offset))?;
        let outward = to_vector(nearest.normal).unit()?;
        let point = corner(outward);
        let at_most = outward.dot(to_vector(point));
        if at_most <= 0.0 {
            return None;
        }
        if at_most - nearest.offset <= PRECISION * scale || !nearest.sees(point) {
            return (nearest.offset > 0.0).then_some(at_most / scale);
        }
        grow(&mut faces, point);
    }
}

/// Any tetrahedron in the set, or none if the set is flat.
fn tetrahedron(corner: impl Fn(Vector) -> Corner) -> Option<Vec<Face>> {
    let ends = |way: Vector| [corner(way), corner(-way)];
    let size = |v: Corner| v.map(i128::abs).into_iter().max();
    let [a, b] = Vector::AXES.map(ends).into_iter().max_by_key(|&[a, b]| size(minus(b, a)))?;
    let around = Vector::AXES.into_iter().flat_map(|axis| ends(axis.cross(to_vector(minus(b, a)))));
    let c = around.max_by_key(|&c| size(cross(minus(b, a), minus(c, a))))?;
    let base = Face::new([a, b, c]);
    let d = ends(to_vector(base.normal)).into_iter().max_by_key(|&d| base.height(d).abs())?;
    let [a, b] = if base.sees(d) { [b, a] } else { [a, b] };
    (base.height(d) != 0)
        .then(|| [[a, b, c], [b, a, d], [c, b, d], [a, c, d]].map(Face::new).into())
}

/// Replaces the faces that see `point` with a cone from their outline to it.
fn grow(faces: &mut Vec<Face>, point: Corner) {
    let edges: Vec<_> = faces
        .extract_if(.., |face| face.sees(point))
        .flat_map(|Face { corners: [a, b, c], .. }| [(a, b), (b, c), (c, a)])
        .collect();
    let outline = edges.iter().filter(|&&(a, b)| !edges.contains(&(b, a)));
    faces.extend(outline.map(|&(a, b)| Face::new([a, b, point])));
}

impl Face {
    fn new(corners @ [a, b, c]: [Corner; 3]) -> Self {
        let normal = cross(minus(b, a), minus(c, a));
        Self { corners, normal, offset: dot(normal, a) as f64 / to_vector(normal).length() }
    }

    fn height(&self, point: Corner) -> i128 {
        dot(self.normal, minus(point, self.corners[0]))
    }

    fn sees(&self, point: Corner) -> bool {
        self.height(point) > 0
    }
}

fn to_vector(corner: Corner) -> Vector {
    Vector(corner.map(|x| x as f64))
}

fn minus(a: Corner, b: Corner) -> Corner {
    [a[0] - b[0], a[1] - b[1], a[2] - b[2]]
}

fn dot(a: Corner, b: Corner) -> i128 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

fn cross(a: Corner, b: Corner) -> Corner {
    [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]]
}
