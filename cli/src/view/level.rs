//! What the page shows of a level: its triangles, movable objects, grid, rooms and spheres.

use glam::DVec3;
use jostle::internal::mesh::Mesh;
use jostle::internal::rooms::{ROOMS, Wall};
use jostle::internal::{Point, records, words_for};
use serde_json::{Value, json};

use super::packed;
use super::triangles::{self, Triangle};
use crate::check::triangles_in_reach;
use crate::loaded::{Loaded, metres, place};

/// The contents of a verified level, measured from `origin`.
pub fn contents(loaded: &Loaded, origin: DVec3) -> Option<Value> {
    let mesh = loaded.mesh()?;
    let cost = |centre| triangles_in_reach(&mesh, centre);
    let mut triangles = triangles::of_mesh(&mesh, Point::ZERO, cost);
    let mut surfaces = triangles::surfaces(mesh.surfaces(), &loaded.source());
    let mut movables = Vec::new();
    for movable in loaded.movables() {
        let name = movable.source.objects.first().map_or("", String::as_str);
        movables.push(json!({"name": name, "id": movable.id, "first": triangles.len()}));
        let own = triangles::surfaces(movable.mesh.surfaces(), &movable.source);
        let indices: Vec<u32> =
            own.into_iter().map(|surface| index_in(&mut surfaces, surface)).collect();
        for triangle in triangles::of_mesh(&movable.mesh, movable.origin, cost) {
            triangles
                .push(Triangle { surface: *indices.get(triangle.surface as usize)?, ..triangle });
        }
    }
    let mut data = triangles::contents(loaded, &triangles, &surfaces, origin);
    data["movables"] = movables.into();

    let sphere = |(centre, radius): (Point, i32)| (place(centre), metres(radius));
    let large = mesh.chunks().map(|chunk| chunk.large_sphere());
    let small = mesh.chunks().flat_map(|c| (0..c.group_count()).map(move |i| c.small_sphere(i)));
    data["largeSpheres"] = packed::spheres(large.map(sphere), origin);

    let words = loaded.section(ROOMS).unwrap_or_default();
    let walls = records(words, 0, words.len() / words_for::<Wall>(1))?;
    let bounds = [mesh.bounds().min, mesh.bounds().max].map(place);
    let rooms =
        rooms(walls, bounds).into_iter().map(|room| room.map(|at| (at - origin).to_array()));
    data["level"] = json!({
        "smallSpheres": packed::spheres(small.map(sphere), origin),
        "lines": [lines(&mesh, 0, origin), lines(&mesh, 1, origin)],
        "rooms": rooms.collect::<Vec<_>>(),
    });
    Some(data)
}

/// The index of a surface in a table, to which it is added if need be.
fn index_in(surfaces: &mut Vec<Value>, surface: Value) -> u32 {
    let known = surfaces.iter().position(|known| *known == surface);
    known.unwrap_or_else(|| {
        surfaces.push(surface);
        surfaces.len() - 1
    }) as u32
}

/// Where the grid's lines cross X (0) or Z (1), with the level's two ends.
fn lines(mesh: &Mesh<'_>, which: usize, origin: DVec3) -> Vec<f64> {
    let (axis, along, frame) = (mesh.axis(which), 2 * which, &mesh.head.frame);
    let (start, end) = (place(frame.corner())[along], place(mesh.bounds().max)[along]);
    let code = metres(1) * f64::from(frame.shifts[along]).exp2();
    let lines = (0..axis.columns()).map(|column| start + f64::from(axis.start(column)) * code);
    lines.chain([end]).map(|line| line.min(end) - origin[along]).collect()
}

/// The box of each room, in order of number, cut off at the level's bounds.
fn rooms(walls: &[Wall], bounds: [DVec3; 2]) -> Vec<[DVec3; 2]> {
    // A wall comes before those below it, so one pass hands every box down.
    let (mut spaces, mut rooms) = (vec![bounds; walls.len()], vec![bounds; walls.len() + 1]);
    for (index, wall) in walls.iter().enumerate() {
        for (side, &child) in wall.sides.iter().enumerate() {
            let mut space = spaces[index];
            space[1 - side][usize::from(wall.axis)] = metres(wall.at.get());
            match child.checked_sub(Wall::ROOM) {
                Some(room) => rooms[usize::from(room)] = space,
                None => spaces[usize::from(child)] = space,
            }
        }
    }
    rooms
}
