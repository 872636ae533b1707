//! The convex hull that is stored in place of a convex object's own faces.

use glam::DVec3;

use crate::fit::{Triangle, area_vector, distance_to_triangle, hull_triangles};

pub(super) type Corners = [[f64; 3]; 3];

/// A mesh is its own hull if their areas and volumes differ by less than this share.
const SAME: f64 = 1e-5;
/// About the most faces that are searched for the one nearest to a triangle of the hull.
const SEARCHED: usize = 2_000;

/// The triangles of the hull of some numbered faces, each with the number of a face near it, for hits to
/// name. It is `None` if the faces are their own hull, or have none.
pub(super) fn in_place_of(faces: &[(u32, Corners)]) -> Option<Vec<(u32, Corners)>> {
    let mesh: Vec<Triangle> = faces.iter().map(|(_, corners)| corners.map(DVec3::from)).collect();
    let hull = hull_triangles(mesh.as_flattened());
    let inside = hull.first()?[0];
    let mut measures =
        area_and_volume(&mesh, inside).into_iter().zip(area_and_volume(&hull, inside));
    if measures.all(|(own, whole)| (own - whole).abs() <= SAME * whole) {
        return None;
    }
    let numbered = |triangle: Triangle| {
        let middle = triangle.iter().sum::<DVec3>() / 3.0;
        let searched = faces.iter().zip(&mesh).step_by(faces.len().div_ceil(SEARCHED));
        let distances =
            searched.map(|(&(index, _), &face)| (distance_to_triangle(middle, face), index));
        let (_, nearest) = distances.min_by(|a, b| a.0.total_cmp(&b.0))?;
        Some((nearest, triangle.map(Into::into)))
    };
    hull.into_iter().map(numbered).collect()
}

/// Each is a fixed multiple of the true one. `origin` is any point near the mesh.
fn area_and_volume(mesh: &[Triangle], origin: DVec3) -> [f64; 2] {
    let area = mesh.iter().map(|&triangle| area_vector(triangle).length());
    let volume = mesh.iter().map(|&triangle| area_vector(triangle).dot(triangle[0] - origin));
    [area.sum(), volume.sum::<f64>().abs()]
}
