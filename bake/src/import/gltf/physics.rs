//! The physics shapes that Godot exports, as triangles.

use std::f64::consts::{FRAC_PI_2, TAU};

use glam::{DVec2, DVec3};

use super::buffers::Buffers;
use super::document::{Document, Node, item};
use super::mesh::{self, Piece};
use super::nodes::Tree;
use super::omi::{Measures, Shape, Use};
use crate::Role;
use crate::error::{Result, refuse};
use crate::import::builder::{Builder, Material};
use crate::import::limits;

/// The sides of a round shape. They lie within 1% of its radius from the true surface.
const SIDES: u32 = 24;
const DEFAULT_RADIUS: f64 = 0.5;

/// The shapes on a node, each with its role.
pub fn shapes_on<'a>(
    document: &'a Document,
    tree: &Tree,
    node: usize,
) -> Result<Vec<(&'a Shape, Role)>> {
    let body_of = |node: usize| document.nodes[node].extensions.body.as_deref();
    let (body, old) = (body_of(node), document.nodes[node].extensions.collider.as_ref());
    let in_trigger =
        body.or_else(|| body_of(tree.parents[node]?)).is_some_and(|body| body.kind == "trigger");
    let uses = [
        (body.and_then(|body| body.collider.as_ref()).or(old), in_trigger),
        (body.and_then(|body| body.trigger.as_ref()), true),
    ];
    let with_role = |(index, is_trigger): (usize, bool)| {
        let shape = item(&document.extensions.physics.shapes, index, "physics shape")?;
        Ok(match shape.kind.as_str() {
            _ if is_trigger || shape.measures().is_trigger => (shape, Role::Trigger),
            "trimesh" => (shape, Role::Solid),
            _ => (shape, Role::Convex),
        })
    };
    let used = uses
        .into_iter()
        .filter_map(|(used, is_trigger)| Some((used.and_then(Use::shape)?, is_trigger)));
    used.map(with_role).collect()
}

/// Godot puts each shape on a node of its own, below the body that the artist named.
pub fn name(document: &Document, tree: &Tree, node: usize) -> String {
    let body =
        tree.parents[node].filter(|&parent| document.nodes[parent].extensions.body.is_some());
    document.node_name(body.unwrap_or(node))
}

/// A shape's triangles, about its node's origin.
pub fn pieces(
    buffers: &Buffers<'_>,
    shape: &Shape,
    materials: &[Material],
    builder: &mut Builder,
) -> Result<Vec<Piece>> {
    let Measures { size, radius, radius_bottom, radius_top, height, mesh, .. } = *shape.measures();
    let [bottom, top] =
        [radius_bottom, radius_top].map(|end| end.or(radius).unwrap_or(DEFAULT_RADIUS));
    let (positions, triangles) = match (shape.kind.as_str(), mesh) {
        ("box", _) => cuboid(size.map_or(DVec3::ONE, DVec3::from)),
        ("sphere", _) => revolved(&capsule(bottom, top, 0.0)),
        // With one radius, as Godot writes it, the height takes in both ends.
        ("capsule", _) if radius.is_some() => {
            revolved(&capsule(bottom, top, (height.unwrap_or(2.0) - bottom - top).max(0.0)))
        }
        ("capsule", _) => revolved(&capsule(bottom, top, height.unwrap_or(1.0))),
        ("cylinder", _) => {
            let half = height.unwrap_or(2.0) / 2.0;
            revolved(&[[0.0, -half], [bottom, -half], [top, half], [0.0, half]].map(DVec2::from))
        }
        ("convex" | "hull" | "trimesh", Some(mesh)) => {
            let mesh = item(&buffers.document.meshes, mesh, "mesh")?;
            limits::check(
                mesh::count_triangles(buffers.document, mesh)?,
                limits::TRIANGLES,
                "triangles",
            )?;
            return mesh::read(buffers, &Node::default(), mesh, materials, builder);
        }
        (kind, _) => {
            refuse!("its physics shape is of the type {kind:?}, which is unknown or lacks its mesh")
        }
    };
    Ok(vec![Piece {
        positions,
        triangles,
        material: builder.material("")?,
        influences: Vec::new(),
    }])
}

fn cuboid(size: DVec3) -> (Vec<DVec3>, Vec<[u32; 3]>) {
    const QUADS: [[u32; 4]; 6] =
        [[0, 4, 6, 2], [1, 3, 7, 5], [0, 1, 5, 4], [2, 6, 7, 3], [0, 2, 3, 1], [4, 5, 7, 6]];
    let corner =
        |index: u32| size * DVec3::from([0, 1, 2].map(|axis| f64::from(index >> axis & 1) - 0.5));
    (
        (0..8).map(corner).collect(),
        QUADS.iter().flat_map(|&[a, b, c, d]| [[a, b, c], [a, c, d]]).collect(),
    )
}

/// The outline of two half spheres whose centres are `apart`, as radii and heights from the bottom up.
fn capsule(bottom: f64, top: f64, apart: f64) -> Vec<DVec2> {
    let quarter = (0..=SIDES / 4).map(|step| FRAC_PI_2 * f64::from(step) / f64::from(SIDES / 4));
    let end = |angle: f64, radius: f64| {
        DVec2::new(radius * libm::sin(angle), radius * libm::cos(angle) + apart / 2.0)
    };
    let lower = quarter.clone().map(|angle| end(angle, bottom) * DVec2::new(1.0, -1.0));
    let mut outline: Vec<DVec2> = lower.chain(quarter.rev().map(|angle| end(angle, top))).collect();
    outline.dedup_by(|a, b| a.abs_diff_eq(*b, 1e-9));
    outline
}

/// The surface that an outline sweeps about Y. The outline starts and ends on that axis.
fn revolved(outline: &[DVec2]) -> (Vec<DVec3>, Vec<[u32; 3]>) {
    let ring = |&DVec2 { x: radius, y }: &DVec2| {
        let angles = (0..SIDES).map(|side| TAU * f64::from(side) / f64::from(SIDES));
        angles.map(move |angle| DVec3::new(radius * libm::cos(angle), y, radius * libm::sin(angle)))
    };
    let (bands, mut triangles) = (outline.len() as u32 - 1, Vec::new());
    for band in 0..bands {
        for side in 0..SIDES {
            let [a, b] = [side, (side + 1) % SIDES].map(|side| band * SIDES + side);
            triangles.extend((band > 0).then_some([a, b + SIDES, b]));
            triangles.extend((band + 1 < bands).then_some([a, a + SIDES, b + SIDES]));
        }
    }
    (outline.iter().flat_map(ring).collect(), triangles)
}
