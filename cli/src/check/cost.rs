//! What it costs to stand somewhere, as a count that is the same on every machine.

use glam::DVec3;
use jostle::internal::mesh::Mesh;
use jostle::internal::{Aabb, METRE, Point};

/// Half the box around the default character, with room for its skin and one stride.
const REACH: DVec3 = DVec3::new(0.5, 1.0, 0.5);
/// From its lowest point to its middle.
const MIDDLE: DVec3 = DVec3::new(0.0, 0.9, 0.0);

/// How many triangles a step must look at for a character whose lowest point is at `feet`.
pub fn triangles_in_reach(mesh: &Mesh<'_>, feet: DVec3) -> u32 {
    let mut count = 0;
    visit_in_reach(mesh, feet, |_| count += 1);
    count
}

/// The source object that most of those triangles belong to.
pub fn main_object(mesh: &Mesh<'_>, feet: DVec3) -> Option<u32> {
    let mut objects = Vec::new();
    visit_in_reach(mesh, feet, |id| objects.push(mesh.object(mesh.source(id))));
    objects.sort_unstable();
    objects.chunk_by(u32::eq).max_by_key(|run| run.len()).map(|run| run[0])
}

fn visit_in_reach(mesh: &Mesh<'_>, feet: DVec3, mut visit: impl FnMut(u32)) {
    let stored =
        |metres: DVec3| Point::from(metres.to_array().map(|part| (part * f64::from(METRE)) as i32));
    let middle = stored(feet + MIDDLE);
    let bounds = Aabb::around(middle, stored(REACH));
    mesh.near(&bounds, middle, u16::MAX, |triangle| visit(triangle.id));
}
