//! Gathers the objects that move together into the scene's movable objects.

use std::collections::BTreeMap;

use glam::DVec3;

use super::labels::Labels;
use super::names;
use super::numbering::{self, Request};
use super::verdicts::{Rules, Verdict};
use crate::error::Result;
use crate::{Movable, Scene};

/// `objects` has, for each of the scene's, the label of any thing that it moves with, and its own verdict.
pub fn gather(
    scene: &mut Scene,
    objects: &[(Option<usize>, &Verdict)],
    labels: &Labels,
    verdicts: &[Verdict],
    rules: &Rules<'_>,
) -> Result<()> {
    let mut members = BTreeMap::<usize, Vec<usize>>::new();
    for (object, (thing, _)) in
        objects.iter().enumerate().filter(|&(object, _)| scene.objects[object].collides())
    {
        thing.inspect(|&thing| members.entry(thing).or_default().push(object));
    }
    for (&thing, parts) in &members {
        let (label, index) = (&labels.all[thing], scene.movables.len() as u32);
        parts.iter().for_each(|&object| scene.objects[object].movable = Some(index));
        let origin = origin(label.origin, scene.bounds_of(parts));
        scene.movables.push(Movable::new(names::without_movable(&label.name), 0, origin.into()));
    }
    let requests = scene.movables.iter_mut().zip(&members).map(|(movable, (&thing, parts))| {
        // What is said of the thing itself comes first, and then what is said of its mesh.
        let (own, (_, inner)) = (&verdicts[thing], objects[parts[0]]);
        Request {
            name: &movable.name,
            wanted: own.marks.movable.as_deref().or(inner.marks.movable.as_deref()),
            listed: own.listed_movable.or(inner.listed_movable),
            id: &mut movable.id,
        }
    });
    numbering::number("movable object", requests.collect(), &rules.movables, &mut scene.warnings)
}

/// The origin that the file gives, unless that is out of reach, or else the middle.
fn origin(given: Option<DVec3>, [min, max]: [DVec3; 2]) -> DVec3 {
    let is_in_reach =
        |&origin: &DVec3| (max - origin).max(origin - min).max_element() < Movable::REACH;
    given.filter(is_in_reach).unwrap_or(min.midpoint(max))
}
