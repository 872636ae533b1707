//! Finds the one object that each stand-in, such as `wall-colonly` or `UCX_wall`, collides in place of.

use std::borrow::Cow;
use std::collections::{BTreeMap, HashMap};

use glam::DVec3;

use super::labels::Labels;
use super::names::{self, Reach};
use crate::Scene;

pub struct StandIn<'a> {
    pub name: &'a str,
    /// Its own objects, and at least one that it replaces, as indices into the scene's.
    pub objects: Vec<usize>,
    pub replaced: Vec<usize>,
}

/// Something that the artist named, and that has geometry.
struct Thing<'a> {
    name: &'a str,
    objects: Vec<usize>,
    middle: DVec3,
}

/// The stand-ins that collide, and that name something. `things` are those of [`Labels::things`].
pub fn find<'a>(scene: &Scene, labels: &'a Labels, things: &[usize]) -> Vec<StandIn<'a>> {
    let stands_in = |name: &str| names::custom(name).is_some_and(|it| it.reach == Reach::StandsIn);
    if !labels.all.iter().any(|label| stands_in(&label.name)) {
        return Vec::new();
    }
    let (stand_ins, others): (Vec<_>, Vec<_>) =
        named_things(scene, labels, things).partition(|thing| stands_in(thing.name));
    let mut by_name = HashMap::<Cow<'_, str>, Vec<&Thing<'_>>>::new();
    for thing in &others {
        by_name.entry(names::without_movable(thing.name)).or_default().push(thing);
    }
    let pair = |Thing { name, objects, middle }: Thing<'a>| {
        let named =
            names::names_meant(name).iter().find_map(|meant| by_name.get(meant.as_str()))?;
        // Copies may all have one name, and a stand-in lies where its own is.
        let distance = |thing: &Thing<'_>| thing.middle.distance_squared(middle);
        let nearest = named.iter().min_by(|a, b| distance(a).total_cmp(&distance(b)))?;
        Some(StandIn { name, objects, replaced: nearest.objects.clone() })
    };
    stand_ins.into_iter().filter(|thing| thing.stops_anything(scene)).filter_map(pair).collect()
}

fn named_things<'a>(
    scene: &Scene,
    labels: &'a Labels,
    things: &[usize],
) -> impl Iterator<Item = Thing<'a>> {
    let mut members = BTreeMap::<usize, Vec<usize>>::new();
    for (object, &label) in labels.of_objects.iter().enumerate() {
        for label in labels.up_to_node(label).filter(|&label| labels.all[label].has_own_name()) {
            members.entry(things[label]).or_default().push(object);
        }
    }
    members.into_iter().map(|(thing, objects)| {
        let [min, max] = scene.bounds_of(&objects);
        Thing { name: &labels.all[thing].name, objects, middle: min.midpoint(max) }
    })
}

impl Thing<'_> {
    fn stops_anything(&self, scene: &Scene) -> bool {
        let objects = self.objects.iter().map(|&index| &scene.objects[index]);
        let mut triangles =
            objects.filter(|object| object.collides()).flat_map(|object| scene.triangles(object));
        triangles.any(|[a, b, c]| (b - a).cross(c - a) != DVec3::ZERO)
    }
}
