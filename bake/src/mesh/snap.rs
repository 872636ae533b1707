//! From source faces to the triangles that are stored: on the vertex lattice, none too long, and
//! none degenerate.

use glam::DVec3;
use jostle::internal::mesh::{MAX_EDGE, VERTEX_SHIFT};
use jostle::internal::{Aabb, METRE, Point, Triangle, WORLD_LIMIT};

use super::hull::{self, Corners};
use crate::error::refuse;
use crate::{Error, Object, Role, Scene, Source};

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

/// What is stored of an object that is marked convex.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Convex {
    AsHull,
    /// A model has its hull as a part.
    AsDrawn,
}

/// The triangles of some objects of a checked scene, as offsets from `origin`. It counts their faces in
/// `source`.
pub(crate) fn snap<'a>(
    scene: &Scene,
    objects: impl Iterator<Item = &'a Object>,
    origin: DVec3,
    convex: Convex,
    source: &mut Source,
) -> Result<Vec<Triangle>, Error> {
    let mut triangles = Vec::new();
    let offsets = |corners: [DVec3; 3]| corners.map(|corner| (corner - origin).to_array());
    let mut store = |(index, corners): (u32, Corners)| {
        let surface = scene.faces[index as usize].surface as u16;
        split(corners, |piece| {
            triangles.push(Triangle { corners: piece.map(on_lattice), source: index, surface });
        });
        if triangles.len() > scene.faces.len() + MAX_ADDED {
            refuse!("too many of its triangles are over 1,024 m long; is the scale right?");
        }
        Ok(())
    };
    for object in objects {
        let faces = object.faces.clone().zip(scene.triangles(object).map(offsets));
        let mut stored: Vec<_> = faces.filter(|&(_, corners)| !is_degenerate(corners)).collect();
        source.kept += stored.len() as u32;
        source.degenerate += (object.faces.len() - stored.len()) as u32;
        if object.role == Role::Convex
            && convex == Convex::AsHull
            && let Some(hull) = hull::in_place_of(&stored)
        {
            stored = hull.into_iter().filter(|&(_, corners)| !is_degenerate(corners)).collect();
        }
        stored.into_iter().try_for_each(&mut store)?;
    }
    Ok(triangles)
}

/// A scene may have been made by code, so nothing about it is taken on trust.
pub(crate) fn check(scene: &Scene) -> Result<(), Error> {
    let (limit, mut next) = (f64::from(WORLD_LIMIT / METRE), 0);
    for object in &scene.objects {
        let refuse = |cause: &str| Err(Error::new(format!("object {:?} {cause}", object.name)));
        let faces = scene.faces.get(object.faces.start as usize..object.faces.end as usize);
        let Some(faces) = faces.filter(|_| object.faces.start == next) else {
            return refuse("does not name the next run of the scene's faces");
        };
        next = object.faces.end;
        if object.movable.is_some_and(|index| index as usize >= scene.movables.len()) {
            return refuse("names a movable object that the scene lacks");
        }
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
