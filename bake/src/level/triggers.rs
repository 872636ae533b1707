//! Storing the convex hull and the id of each trigger in a scene.

use bytemuck::Zeroable;
use glam::DVec3;
use jostle::internal::triggers::{MAX_TRIGGER_REACH, TriggerRecord};
use jostle::internal::{Four, I32, METRE, U32};

use crate::error::{Result, refuse};
use crate::fit::convex_part;
use crate::scene::bounds;
use crate::words::Words;
use crate::{Object, Role, Scene};

/// The section of triggers, unless the scene has none.
pub(super) fn section(scene: &Scene) -> Result<Option<Words>> {
    let is_trigger = |object: &&Object| object.role == Role::Trigger && !object.faces.is_empty();
    let objects: Vec<&Object> = scene.objects.iter().filter(is_trigger).collect();
    let mut words = Words::default();
    words.push(&[U32::new(objects.len() as u32)]);
    let table = words.push(&vec![TriggerRecord::zeroed(); objects.len()]);
    let record = |object: &&Object| {
        write(scene, object, &mut words)
            .map_err(|error| error.within(format_args!("trigger {:?}", object.name)))
    };
    let records = objects.iter().map(record).collect::<Result<Vec<_>>>()?;
    words.set(table, &records);
    Ok((!records.is_empty()).then_some(words))
}

fn write(scene: &Scene, object: &Object, words: &mut Words) -> Result<TriggerRecord> {
    let points = object.faces.clone().flat_map(|face| scene.corners(&scene.faces[face as usize]));
    let part = convex_part(&points.collect::<Vec<_>>())?;
    let corners: Vec<DVec3> = part
        .vertices
        .iter()
        .map(|&corner| (DVec3::from(corner) * f64::from(METRE)).round())
        .collect();
    let [min, max] = bounds(corners.iter().copied());
    let centre = min.midpoint(max).round();
    let bound =
        corners.iter().map(|corner| corner.distance(centre)).fold(0.0, f64::max).ceil() + 1.0;
    if bound > f64::from(MAX_TRIGGER_REACH) {
        let (reach, limit) = (bound / f64::from(METRE), MAX_TRIGGER_REACH / METRE);
        refuse!("it reaches {reach:.0} m from its middle, and a trigger may reach {limit} m");
    }
    let four = |some: &[DVec3]| {
        let offset = |lane: usize| some[lane.min(some.len() - 1)] - centre;
        Four([0, 1, 2].map(|axis| [0, 1, 2, 3].map(|lane| I32::new(offset(lane)[axis] as i32))))
    };
    let fours: Vec<Four<3>> = corners.chunks(4).map(four).collect();
    Ok(TriggerRecord {
        id: U32::new(object.value),
        centre: centre.to_array().map(|part| I32::new(part as i32)),
        bound: I32::new(bound as i32),
        corners_at: words.push(&fours),
        fours: U32::new(fours.len() as u32),
    })
}
