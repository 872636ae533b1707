//! Cuts a polygon, concave or not, into triangles.

use glam::DVec3;

/// Fills `triangles` with n - 2 triples of indices into `corners`, wound as the polygon is.
///
/// Corners that add no area, being repeated or in line, may give degenerate triangles.
pub fn triangulate(corners: &[DVec3], triangles: &mut Vec<[usize; 3]>) {
    let area = |[a, b, c]: [usize; 3]| (corners[b] - corners[a]).cross(corners[c] - corners[a]);
    triangles.clear();
    triangles.extend((2..corners.len()).map(|i| [0, i - 1, i]));
    if corners.len() == 3 {
        return;
    }
    let normal: DVec3 = triangles.iter().map(|&triangle| area(triangle)).sum();
    // A fan is right unless part of it folds back. A polygon with no net area has no better cut.
    if normal == DVec3::ZERO || triangles.iter().all(|&triangle| area(triangle).dot(normal) > 0.0) {
        return;
    }
    let depth = normal.abs().max_position();
    let flat = corners.iter().map(|&p| p - corners[0]);
    let flat = flat.map(|p| [p[(depth + 1) % 3], p[(depth + 2) % 3]]);
    let mut indices: Vec<u32> = Vec::new();
    earcut::Earcut::new().earcut(flat, &[], &mut indices);

    triangles.clear();
    for ear in indices.as_chunks::<3>().0 {
        let [a, b, c] = ear.map(|index| index as usize);
        triangles.push(if area([a, b, c])[depth] * normal[depth] < 0.0 {
            [a, c, b]
        } else {
            [a, b, c]
        });
    }
    triangles.resize(corners.len() - 2, [0; 3]);
}
