//! Storing each movable object of a scene as a small model of its own.

use bytemuck::Zeroable;
use glam::DVec3;
use jostle::internal::mesh::VERTEX_SHIFT;
use jostle::internal::movables::MovableRecord;
use jostle::internal::{I32, METRE, Triangle, U32, WORLD_LIMIT};

use crate::error::{Result, refuse};
use crate::mesh::{self, Convex, Layout};
use crate::model::bake_shell;
use crate::words::Words;
use crate::{Blob, Movable, Object, Scene, Source, Surface};

/// The section of movable objects, unless the scene has none. It counts their faces in `source`.
pub(super) fn section(scene: &Scene, names: bool, source: &mut Source) -> Result<Option<Words>> {
    let mut members = vec![Vec::new(); scene.movables.len()];
    for object in scene.objects.iter().filter(|object| object.collides()) {
        object.movable.inspect(|&index| members[index as usize].push(object));
    }
    let mut baked = Vec::new();
    for (movable, objects) in scene.movables.iter().zip(&members) {
        let one = bake(scene, movable, objects, names, source);
        baked.extend(
            one.map_err(|error| error.within(format_args!("movable object {:?}", movable.name)))?,
        );
    }
    let mut words = Words::default();
    words.push(&[U32::new(baked.len() as u32)]);
    let table = words.push(&vec![MovableRecord::zeroed(); baked.len()]);
    let place = |(record, model): &(MovableRecord, Blob)| MovableRecord {
        model_at: words.push(model),
        ..*record
    };
    let records: Vec<_> = baked.iter().map(place).collect();
    words.set(table, &records);
    Ok((!records.is_empty()).then_some(words))
}

/// Its record and its model, unless it has no triangles.
fn bake(
    scene: &Scene,
    movable: &Movable,
    objects: &[&Object],
    names: bool,
    source: &mut Source,
) -> Result<Option<(MovableRecord, Blob)>> {
    // On the lattice of vertices, so that its corners are where they would be if it were still.
    let steps = f64::from(METRE >> VERTEX_SHIFT);
    let origin = (DVec3::from(movable.origin) * steps).round() / steps;
    if !origin.is_finite() || origin.abs().max_element() > f64::from(WORLD_LIMIT / METRE) {
        refuse!("its origin is not finite, or is past 16,000 m");
    }
    let corners = objects.iter().flat_map(|object| scene.triangles(object)).flatten();
    let reach = corners.map(|corner| (corner - origin).abs().max_element()).fold(0.0, f64::max);
    if reach > Movable::REACH {
        refuse!(
            "it reaches {reach:.0} m from its origin, and may reach {} m; is the scale right?",
            Movable::REACH
        );
    }
    let mut triangles = mesh::snap(scene, objects.iter().copied(), origin, Convex::AsHull, source)?;
    if triangles.is_empty() {
        return Ok(None);
    }
    let surfaces = own_surfaces(scene, &mut triangles);
    let layout = Layout { surfaces: &surfaces, objects: &[], cell_size: 1.0, has_normals: false };
    let own_names = Source {
        objects: vec![movable.name.clone()],
        surfaces: surfaces.iter().map(|surface| surface.name.clone()).collect(),
        ..Source::default()
    };
    let model = bake_shell(mesh::section(&triangles, &layout)?, own_names.section(names))?;
    let origin = origin.to_array().map(|metres| I32::new((metres * f64::from(METRE)) as i32));
    Ok(Some((MovableRecord { id: U32::new(movable.id), origin, model_at: U32::new(0) }, model)))
}

/// The surfaces that some triangles use, which are given their indices among these.
fn own_surfaces(scene: &Scene, triangles: &mut [Triangle]) -> Vec<Surface> {
    let mut used: Vec<u16> = triangles.iter().map(|triangle| triangle.surface).collect();
    used.sort_unstable();
    used.dedup();
    for triangle in triangles {
        triangle.surface = used.partition_point(|&index| index < triangle.surface) as u16;
    }
    used.into_iter().map(|index| scene.surfaces[usize::from(index)].clone()).collect()
}
