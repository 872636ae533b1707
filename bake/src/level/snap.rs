//! From source faces to the triangles that are stored: on the vertex lattice, none too long, and
//! none degenerate.

use jostle::internal::mesh::{MAX_EDGE, VERTEX_SHIFT};
use jostle::internal::{Aabb, METRE, Point, Triangle, WORLD_LIMIT};

use crate::{Error, Role, Scene, Source};

type Corners = [[f64; 3]; 3];

/// A triangle that is flat on the lattice is still kept, as a wire, if it was this wide in metres.
const LEAST_WIDTH: f64 = 1e-5;
/// The most triangles that splitting long edges may add.
const MAX_ADDED: usize = 1 << 22;

/// The box around some of the triangles.
pub(super) fn bounds(triangles: &[Triangle], which: &[u32]) -> Aabb {
    which
        .iter()
        .map(|&index| triangles[index as usize].aabb())
        .reduce(Aabb::union)
        .unwrap_or_default()
}

pub(super) fn snap(scene: &Scene) -> Result<(Vec<Triangle>, Source), Error> {
    check(scene)?;
    let (mut triangles, mut source) = (Vec::with_capacity(scene.faces.len()), Source::of(scene));
    for object in
        scene.objects.iter().filter(|object| matches!(object.role, Role::Solid | Role::Convex))
    {
        for index in object.faces.clone() {
            let face = &scene.faces[index as usize];
            let corners = scene.corners(face);
            if is_degenerate(corners) {
                source.degenerate += 1;
                continue;
            }
            source.kept += 1;
            split(corners, |piece| {
                let corners = piece.map(on_lattice);
                triangles.push(Triangle { corners, source: index, surface: face.surface as u16 });
            });
            if triangles.len() > scene.faces.len() + MAX_ADDED {
                return Err(Error::new(
                    "too many of its triangles are over 1,024 m long; is the scale right?",
                ));
            }
        }
    }
    if triangles.is_empty() && !scene.objects.iter().any(|object| object.role == Role::Trigger) {
        let (all, degenerate) = (source.triangles, source.degenerate);
        return Err(Error::new(format!(
            "nothing in it collides: of its {all} triangles, {degenerate} are degenerate and the rest are left out"
        )));
    }
    Ok((triangles, source))
}

/// A scene may have been made by code, so nothing about it is taken on trust.
fn check(scene: &Scene) -> Result<(), Error> {
    let (limit, mut next) = (f64::from(WORLD_LIMIT / METRE), 0);
    for object in &scene.objects {
        let refuse = |cause: &str| Err(Error::new(format!("object {:?} {cause}", object.name)));
        let faces = scene.faces.get(object.faces.start as usize..object.faces.end as usize);
        let Some(faces) = faces.filter(|_| object.faces.start == next) else {
            return refuse("does not name the next run of the scene's faces");
        };
        next = object.faces.end;
        for face in faces {
            if face.surface as usize >= scene.surfaces.len()
                || face.corners.iter().any(|&i| i as usize >= scene.vertices.len())
            {
                return refuse("names a vertex or surface that the scene lacks");
            }
            if object.role != Role::Ignored
                && !scene.corners(face).as_flattened().iter().all(|part| part.abs() <= limit)
            {
                return refuse("has a coordinate that is not finite, or is past 16,000 m");
            }
        }
    }
    if next as usize == scene.faces.len() {
        Ok(())
    } else {
        Err(Error::new("some faces belong to no object"))
    }
}

fn on_lattice(corner: [f64; 3]) -> Point {
    let steps = f64::from(METRE >> VERTEX_SHIFT);
    corner.map(|metres| ((metres * steps).round() as i32) << VERTEX_SHIFT).into()
}

fn cross(corners: Corners) -> [f64; 3] {
    let [u, v] = [1, 2].map(|to| [0, 1, 2].map(|i| corners[to][i] - corners[0][i]));
    [u[1] * v[2] - u[2] * v[1], u[2] * v[0] - u[0] * v[2], u[0] * v[1] - u[1] * v[0]]
}

/// The longest that the edge from corner `from` is along any axis.
fn edge(corners: Corners, from: usize) -> f64 {
    (0..3).map(|i| (corners[(from + 1) % 3][i] - corners[from][i]).abs()).fold(0.0, f64::max)
}

fn longest_edge(corners: Corners) -> usize {
    (0..3).max_by(|&a, &b| edge(corners, a).total_cmp(&edge(corners, b))).unwrap_or(0)
}

fn is_degenerate(corners: Corners) -> bool {
    let length = edge(corners, longest_edge(corners));
    let twice_area = cross(corners).iter().map(|part| part * part).sum::<f64>().sqrt();
    let snapped = corners
        .map(|corner| on_lattice(corner).to_array().map(|units| f64::from(units >> VERTEX_SHIFT)));
    let collapses = cross(snapped) == [0.0; 3];
    twice_area <= length * length * 1e-7
        || (collapses && (length < 1e-3 || twice_area < length * LEAST_WIDTH))
}

/// Halves edges until none is too long. An edge's neighbour halves it at the same places, so no
/// crack opens between them.
fn split(corners: Corners, mut keep: impl FnMut(Corners)) {
    let limit = f64::from(MAX_EDGE / METRE - 1);
    let (mut next, mut waiting) = (Some(corners), Vec::new());
    while let Some(piece) = next.take().or_else(|| waiting.pop()) {
        let from = longest_edge(piece);
        if edge(piece, from) <= limit {
            keep(piece);
        } else {
            let [a, b, c] = [0, 1, 2].map(|i| piece[(from + i) % 3]);
            let middle = [0, 1, 2].map(|i| f64::midpoint(a[i], b[i]));
            waiting.extend([[a, middle, c], [middle, b, c]]);
        }
    }
}
