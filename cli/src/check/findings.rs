//! Turning a map of where a character can go into a short list of what to mend.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};

use glam::DVec3;
use jostle::internal::mesh::Mesh;
use jostle_bake::internal::Source;
use serde_json::{Value, json};

use super::cost::{main_object, triangles_in_reach};
use super::explore::{Map, SQUARE, flood};
use crate::report::{Report, rounded};

/// Falls in neighbouring cubes of this size, in metres, are one finding.
const SAME_FALL: f64 = 1.0;
/// How many costly places are listed, and how far apart they are.
const COSTLIEST: usize = 5;
const COSTLY_APART: f64 = 4.0;

/// The findings, nearest to the start first, and how much was covered.
pub fn report(map: &Map, mesh: &Mesh<'_>, source: &Source) -> Report {
    let object = |feet: DVec3| {
        let name = main_object(mesh, feet).and_then(|index| source.objects.get(index as usize));
        json!(name.filter(|name| !name.is_empty()))
    };
    let entries = map.entries();
    let (falls, traps) = (falls(map, &object), traps(map, &entries, &object));
    let mut stranded = vec![true; map.places.len()];
    let is_at_start = |&place: &usize| map.places[place].distance(map.places[0]) < SQUARE;
    flood(&entries, (0..map.places.len()).filter(is_at_start), &mut stranded);
    Report::default()
        .with("sound", falls.is_empty() && traps.is_empty())
        .with("complete", map.is_complete())
        .with("start", position(map.places[0]))
        .with("returns_to_start", !stranded[map.main_area(&entries)])
        .with("places", map.places.len())
        .with("steps", map.steps)
        .with("falls", falls)
        .with("traps", traps)
        .with("costliest", costliest(map, mesh, &object))
}

/// One finding for each hole or open edge.
fn falls(map: &Map, object: &dyn Fn(DVec3) -> Value) -> Vec<Value> {
    let cube = |lip: DVec3| (lip / SAME_FALL).to_array().map(|part| part.floor() as i32);
    let mut cubes = HashMap::<_, Vec<usize>>::new();
    for (index, &(_, lip)) in map.falls.iter().enumerate() {
        cubes.entry(cube(lip)).or_default().push(index);
    }
    let neighbours = |&(_, lip): &(usize, DVec3)| {
        let [x, y, z] = cube(lip);
        let around = (0..27).map(|i| [x + i % 3 - 1, y + i / 3 % 3 - 1, z + i / 9 - 1]);
        around.filter_map(|cube| cubes.get(&cube)).flatten().copied().collect()
    };
    let links: Vec<Vec<usize>> = map.falls.iter().map(neighbours).collect();
    let finding = |group: Vec<usize>| {
        let (from, lip) = map.falls[group[0]];
        let lips = group.iter().map(|&fall| map.falls[fall].1);
        let [min, max] = lips.fold([lip; 2], |[min, max], lip| [min.min(lip), max.max(lip)]);
        json!({
            "at": position(lip),
            "from": position(map.places[from]),
            "span": rounded(min.distance(max), 1),
            "object": object(map.places[from]),
        })
    };
    groups(&links, vec![true; links.len()]).map(finding).collect()
}

/// One finding for each trap, at its lowest place.
fn traps(map: &Map, entries: &[Vec<usize>], object: &dyn Fn(DVec3) -> Value) -> Vec<Value> {
    let trapped = map.trapped();
    let both_ways = map.exits.iter().zip(entries).map(|(to, from)| [&to[..], from].concat());
    let finding = |group: Vec<usize>| {
        let places = group.iter().map(|&place| map.places[place]);
        let square = |at: DVec3| [at.x, at.z].map(|part| (part / SQUARE).floor() as i32);
        let squares: HashSet<_> = places.clone().map(square).collect();
        let first = map.places[group[0]];
        let at = places.fold(first, |low, place| if place.y < low.y - 0.1 { place } else { low });
        let way_in = entries[group[0]].iter().find(|&&place| !trapped[place]);
        json!({
            "at": position(at),
            "from": way_in.map(|&place| position(map.places[place])),
            "square_metres": squares.len() as f64 * SQUARE * SQUARE,
            "object": object(at),
        })
    };
    groups(&both_ways.collect::<Vec<_>>(), trapped.clone()).map(finding).collect()
}

fn costliest(map: &Map, mesh: &Mesh<'_>, object: &dyn Fn(DVec3) -> Value) -> Vec<Value> {
    let mut costs: Vec<_> =
        map.places.iter().map(|&at| (triangles_in_reach(mesh, at), at)).collect();
    costs.sort_by_key(|&(count, _)| Reverse(count));
    let mut listed = Vec::new();
    while let Some(&(count, at)) = costs.first().filter(|_| listed.len() < COSTLIEST) {
        listed.push(json!({"at": position(at), "triangles": count, "object": object(at)}));
        costs.retain(|(_, other)| other.distance(at) >= COSTLY_APART);
    }
    listed
}

/// The open items, in sets that links join. Each set starts with its least.
fn groups(links: &[Vec<usize>], mut open: Vec<bool>) -> impl Iterator<Item = Vec<usize>> {
    (0..links.len()).map(move |seed| flood(links, [seed], &mut open)).filter(|set| !set.is_empty())
}

fn position(place: DVec3) -> Value {
    place.to_array().map(|part| rounded(part, 3)).into()
}
