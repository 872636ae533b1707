//! A mesh's primitives as triangles, in the mesh's own space.

use glam::DVec3;

use super::buffers::Buffers;
use super::document::{Document, Mesh, Node, Primitive, item};
use crate::error::{Result, refuse};
use crate::import::Influence;
use crate::import::builder::{Builder, Material};

pub const DRACO: &str = "its meshes are compressed with Draco, which is not read: export it again \
    without compression (in Blender, untick Data > Compression), or with meshopt instead";

const TRIANGLES: u32 = 4;
const STRIP: u32 = 5;
const FAN: u32 = 6;

/// One primitive, with only the vertices that its triangles use.
pub struct Piece {
    pub positions: Vec<DVec3>,
    pub triangles: Vec<[u32; 3]>,
    pub material: u32,
    /// A list for each `JOINTS_n`, with four for each position. Joints count within the node's skin.
    pub influences: Vec<Vec<[Influence; 4]>>,
}

pub fn count_triangles(document: &Document, mesh: &Mesh) -> Result<usize> {
    mesh.primitives.iter().try_fold(0_usize, |sum, primitive| {
        Ok(sum.saturating_add(triangles_in(document, primitive)?))
    })
}

/// Points, lines and primitives without positions have none.
fn triangles_in(document: &Document, primitive: &Primitive) -> Result<usize> {
    let Some(&positions) = primitive.attributes.get("POSITION") else { return Ok(0) };
    let corners = document.accessor(primitive.indices.unwrap_or(positions))?.count;
    Ok(match primitive.mode.unwrap_or(TRIANGLES) {
        ..TRIANGLES => 0,
        TRIANGLES => corners / 3,
        STRIP | FAN => corners.saturating_sub(2),
        mode => refuse!("primitive mode {mode} is unknown"),
    })
}

pub fn read(
    buffers: &Buffers<'_>,
    node: &Node,
    mesh: &Mesh,
    materials: &[Material],
    builder: &mut Builder,
) -> Result<Vec<Piece>> {
    let document = buffers.document;
    let mut pieces = Vec::new();
    for primitive in &mesh.primitives {
        let count = triangles_in(document, primitive)?;
        if count == 0 {
            continue;
        }
        let stored = document.accessor(primitive.attributes["POSITION"])?.buffer_view.is_some();
        if primitive.extensions.draco.is_some() && !stored {
            refuse!("{DRACO}");
        }
        let mut triangles = triangles(buffers, primitive, count)?;
        let used = renumber(triangles.as_flattened_mut());
        let weights = node.weights.as_ref().unwrap_or(&mesh.weights);
        let material = match primitive.material {
            Some(index) => builder.marked_material(item(materials, index, "material")?.clone())?,
            None => builder.material("")?,
        };
        pieces.push(Piece {
            positions: positions(buffers, primitive, weights, &used)?,
            triangles,
            material,
            influences: node
                .skin
                .map_or(Ok(Vec::new()), |_| influences(buffers, primitive, &used))?,
        });
    }
    Ok(pieces)
}

fn triangles(buffers: &Buffers<'_>, primitive: &Primitive, count: usize) -> Result<Vec<[u32; 3]>> {
    let indices = primitive.indices.map(|indices| buffers.accessor::<1>(indices)).transpose()?;
    let vertex =
        |i: usize| indices.as_ref().map_or(Ok(i as u32), |all| all.get(i).map(|[v]| v as u32));
    let triangle = |i: usize| {
        let [a, b, c] = match primitive.mode {
            Some(STRIP) => [i, i + 1 + i % 2, i + 2 - i % 2],
            Some(FAN) => [i + 1, i + 2, 0],
            _ => [3 * i, 3 * i + 1, 3 * i + 2],
        };
        Ok([vertex(a)?, vertex(b)?, vertex(c)?])
    };
    (0..count).map(triangle).collect()
}

/// Numbers the vertices in use from 0, and returns their old numbers. Many primitives may each
/// use a little of one large array.
fn renumber(corners: &mut [u32]) -> Vec<usize> {
    let mut used = corners.to_vec();
    used.sort_unstable();
    used.dedup();
    if used.last().is_some_and(|&last| last as usize >= used.len()) {
        for corner in corners {
            *corner = used.partition_point(|old| old < corner) as u32;
        }
    }
    used.into_iter().map(|old| old as usize).collect()
}

/// With morph targets applied at their default weights.
fn positions(
    buffers: &Buffers<'_>,
    primitive: &Primitive,
    weights: &[f64],
    used: &[usize],
) -> Result<Vec<DVec3>> {
    let base = buffers.accessor::<3>(primitive.attributes["POSITION"])?;
    let mut positions: Vec<DVec3> =
        used.iter().map(|&vertex| base.get(vertex).map(DVec3::from)).collect::<Result<_>>()?;
    buffers.count_deform_values(primitive.targets.len())?;
    for (target, &weight) in primitive.targets.iter().zip(weights) {
        let Some(offsets) = target.position.filter(|_| weight != 0.0) else { continue };
        buffers.count_deform_values(used.len())?;
        let offsets = buffers.accessor::<3>(offsets)?;
        for (position, &vertex) in positions.iter_mut().zip(used) {
            *position += DVec3::from(offsets.get(vertex)?) * weight;
        }
    }
    Ok(positions)
}

fn influences(
    buffers: &Buffers<'_>,
    primitive: &Primitive,
    used: &[usize],
) -> Result<Vec<Vec<[Influence; 4]>>> {
    let attribute = |name: &str, set: usize| primitive.attributes.get(&format!("{name}_{set}"));
    let sets = (0..).map_while(|set| attribute("JOINTS", set).zip(attribute("WEIGHTS", set)));
    sets.map(|(&joints, &weights)| {
        buffers.count_deform_values(4 * used.len())?;
        let (joints, weights) = (buffers.accessor::<4>(joints)?, buffers.accessor::<4>(weights)?);
        let four = |&vertex: &usize| {
            let (joints, weights) = (joints.get(vertex)?, weights.get(vertex)?);
            Ok([0, 1, 2, 3].map(|i| Influence { joint: joints[i] as u16, weight: weights[i] }))
        };
        used.iter().map(four).collect()
    })
    .collect()
}
