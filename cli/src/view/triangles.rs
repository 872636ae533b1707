//! The triangles that a page draws, with what names them.

use glam::DVec3;
use jostle::internal::Point;
use jostle::internal::mesh::{Mesh, SLOTS, SurfaceRecord};
use jostle_bake::internal::Source;
use serde_json::{Value, json};

use super::packed;
use crate::loaded::{Loaded, place};

/// A triangle of a blob.
pub struct Triangle {
    /// In metres.
    pub corners: [DVec3; 3],
    /// Its index in the source file.
    pub source: u32,
    /// Its index in the table of surfaces.
    pub surface: u32,
    /// How many triangles are tested where it is.
    pub cost: u32,
}

/// Every triangle of a mesh whose origin is at a place. `cost` is given each one's centre.
pub fn of_mesh(mesh: &Mesh<'_>, origin: Point, cost: impl Fn(DVec3) -> u32) -> Vec<Triangle> {
    let slots = mesh.chunks().flat_map(|chunk| (0..SLOTS).map(move |slot| (chunk, slot)));
    slots
        .filter_map(|(chunk, slot)| {
            let facet = chunk.triangle(slot, origin + chunk.head.frame.corner())?;
            let corners = facet.corners.points().map(place);
            let cost = cost(corners.iter().sum::<DVec3>() / 3.0);
            Some(Triangle {
                corners,
                source: chunk.source(slot)?,
                surface: facet.surface.into(),
                cost,
            })
        })
        .collect()
}

/// The page's `triangles`, `objects` and `surfaces`.
pub fn contents(
    loaded: &Loaded,
    triangles: &[Triangle],
    surfaces: &[Value],
    origin: DVec3,
) -> Value {
    let source = loaded.source();
    // A skinned model does not record where its objects start.
    let firsts = loaded.mesh().map_or(&[][..], |mesh| mesh.objects());
    let objects = firsts.iter().enumerate().map(|(index, first)| {
        json!({"name": source.objects.get(index).map_or("", String::as_str), "first": first.get()})
    });
    json!({
        "triangles": {
            "corners": packed::points(triangles.iter().flat_map(|t| t.corners), origin),
            "sources": packed::integers(triangles.iter().map(|t| t.source)),
            "surfaces": packed::integers(triangles.iter().map(|t| t.surface)),
            "costs": packed::integers(triangles.iter().map(|t| t.cost)),
        },
        "objects": objects.collect::<Value>(),
        "surfaces": surfaces,
    })
}

/// A table of surfaces, with the names that its source gave them.
pub fn surfaces(surfaces: &[SurfaceRecord], source: &Source) -> Vec<Value> {
    let surfaces = surfaces.iter().enumerate().map(|(index, surface)| {
        json!({
            "name": source.surfaces.get(index).map_or("", String::as_str),
            "id": surface.material.get(),
            "layers": surface.layers.get(),
            "oneWay": surface.is_one_way(),
        })
    });
    surfaces.collect()
}
