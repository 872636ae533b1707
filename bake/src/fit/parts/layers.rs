//! The nested bounds of a part, from a box down to its own faces.

use glam::DVec3;

use super::polyhedron::{Polygon, Polyhedron, size};
use super::quickhull::NOISE;
use crate::fit::geometry::{greatest, meetings, span};
use crate::fit::{Part, Plane};

/// How many planes the layers between the box and the faces have. One is made only for a part with
/// twice as many faces: otherwise it would cost more than it saves.
const MIDDLE_LAYERS: [usize; 2] = [14, 30];

/// A hull of at most 64 vertices as a finished part.
pub(super) fn layered(hull: &Polyhedron) -> Part {
    let own: Vec<Plane> = hull.faces.iter().map(|face| face.plane).collect();
    let slop = 4.0 * NOISE * size(&hull.vertices);
    let mut planes = tightest_box(hull).to_vec();
    let mut faces: Vec<&Polygon> = hull.faces.iter().collect();
    let mut layers = Vec::new();
    if let Some(paired) = as_box(hull, &planes) {
        faces = paired;
    } else {
        layers.push(planes.clone());
        for count in MIDDLE_LAYERS.into_iter().filter(|count| 2 * count <= own.len()) {
            while planes.len() < count {
                planes.push(deepest_cut(&planes, &own, slop));
            }
            layers.push(planes.clone());
        }
    }
    layers.push(faces.iter().map(|face| face.plane).collect());
    Part {
        vertices: hull.vertices.iter().map(DVec3::to_array).collect(),
        faces: faces.iter().map(|face| face.corners.iter().map(|&i| i as u8).collect()).collect(),
        layers,
    }
}

/// The least box that lies flat on a face of the hull and along an edge of that face, as three
/// pairs of opposite planes.
pub(super) fn tightest_box(hull: &Polyhedron) -> [Plane; 6] {
    let frames = hull.faces.iter().flat_map(|Polygon { corners, plane, .. }| {
        corners.iter().zip(corners.iter().cycle().skip(1)).filter_map(|(&a, &b)| {
            let up = plane.direction();
            let across = up.cross(hull.vertices[b] - hull.vertices[a]).try_normalize()?;
            Some([up, across, up.cross(across)])
        })
    });
    let volume = |axes: &[DVec3; 3]| -> f64 {
        axes.iter().map(|&axis| span(&hull.vertices, axis)).map(|[low, high]| high - low).product()
    };
    let [x, y, z] = greatest([DVec3::AXES].into_iter().chain(frames), |axes| -volume(axes));
    [x, -x, y, -y, z, -z].map(|normal| Plane::supporting(normal, &hull.vertices))
}

/// The hull's faces in the order of the box's sides, if it is that box.
fn as_box<'a>(hull: &'a Polyhedron, sides: &[Plane]) -> Option<Vec<&'a Polygon>> {
    let facing = |side: &Plane| {
        hull.faces.iter().find(|face| face.plane.direction().abs_diff_eq(side.direction(), NOISE))
    };
    sides.iter().map(facing).collect::<Option<_>>().filter(|_| hull.faces.len() == 6)
}

/// The face that cuts most from the corners of the region behind `planes`.
fn deepest_cut(planes: &[Plane], faces: &[Plane], slop: f64) -> Plane {
    let is_corner = |p: &DVec3| planes.iter().all(|plane| plane.height(*p) <= slop);
    let corners: Vec<DVec3> = meetings(planes).filter(is_corner).collect();
    let unused = faces.iter().filter(|face| !planes.contains(face));
    *greatest(unused, |face| span(&corners, face.direction())[1] - face.offset)
}
