//! What an object's name says, by the customs of Godot, Unreal and Blender, and by Jostle's own.

use std::borrow::Cow;

use super::patterns::{without_copy_number, without_number};
use crate::Role;

/// What a prefix or a suffix makes of an object.
#[derive(Clone, Copy)]
pub struct Custom {
    pub role: Role,
    pub reach: Reach,
}

/// What else it affects.
#[derive(Clone, Copy, PartialEq)]
pub enum Reach {
    Itself,
    AllBelow,
    /// It collides in place of the object that the rest of its name names.
    StandsIn,
}

/// Unreal's convex hull, box, capsule and sphere.
const PREFIXES: [&str; 4] = ["UCX_", "UBX_", "UCP_", "USP_"];
/// Godot's, each before any that it starts with. `occ`, `vehicle` and `wheel` leave a mesh as it is.
const SUFFIXES: [(&str, Role, Reach); 8] = [
    ("noimp", Role::Ignored, Reach::AllBelow),
    ("colonly", Role::Solid, Reach::StandsIn),
    ("convcolonly", Role::Convex, Reach::StandsIn),
    ("col", Role::Solid, Reach::Itself),
    ("convcol", Role::Convex, Reach::Itself),
    ("rigid", Role::Convex, Reach::Itself),
    ("navmesh", Role::Ignored, Reach::Itself),
    ("occonly", Role::Ignored, Reach::AllBelow),
];
/// Jostle's own take only a dash, so that a `gun_trigger` stays solid.
const TRIGGER: &str = "-trigger";
const MOVABLE: &str = "-movable";
/// The most bytes in the name of a Blender object.
const BLENDER_NAME: usize = 63;
/// What Blender names a new mesh.
const BLENDER_MESHES: [&str; 11] = [
    "Plane",
    "Cube",
    "Circle",
    "Sphere",
    "Icosphere",
    "Cylinder",
    "Cone",
    "Torus",
    "Grid",
    "Suzanne",
    "Mesh",
];

pub fn custom(name: &str) -> Option<Custom> {
    let name = without_movable(name);
    let by_suffix = split_at_suffix(&name).map(|(_, custom, _)| custom);
    match without_prefix(&name) {
        Some(_) if by_suffix.is_none_or(|custom| custom.role.collides()) => {
            Some(Custom { role: Role::Convex, reach: Reach::StandsIn })
        }
        _ => by_suffix,
    }
}

/// The names that a stand-in may mean, likeliest first. Its number may be its object's, or may only tell it
/// from other stand-ins.
pub fn names_meant(stand_in: &str) -> Vec<String> {
    let name = without_movable(stand_in);
    if let Some(object) = without_prefix(&name) {
        let (plain, copy) = object.split_at(without_copy_number(object).len());
        let unnumbered = without_number(plain, '_').unwrap_or(plain);
        return vec![object.into(), format!("{unnumbered}{copy}"), plain.into(), unnumbered.into()];
    }
    let meant = |(stem, _, ending)| vec![format!("{stem}{ending}"), String::from(stem)];
    split_at_suffix(&name).map(meant).unwrap_or_default()
}

pub fn is_movable(name: &str) -> bool {
    without_movable(name).len() < name.len()
}

/// A name without its `-movable`, which other suffixes may follow.
pub fn without_movable(name: &str) -> Cow<'_, str> {
    let parts = name
        .to_ascii_lowercase()
        .find(MOVABLE)
        .map(|at| (&name[..at], &name[at + MOVABLE.len()..]));
    match parts.filter(|(_, after)| !after.starts_with(char::is_alphabetic)) {
        Some((before, after)) => [before, after].concat().into(),
        None => name.into(),
    }
}

/// The object's own name, if this may be one of `Object_Mesh`, as Blender's older OBJ exporter wrote them.
pub fn blender_object(name: &str) -> Option<&str> {
    let splits = || {
        name.match_indices('_')
            .take_while(|&(at, _)| at <= BLENDER_NAME)
            .map(|(at, _)| (&name[..at], &name[at + 1..]))
    };
    let is_mesh = |&(object, mesh): &(&str, &str)| {
        let mesh = without_copy_number(mesh);
        mesh == without_copy_number(object)
            || BLENDER_MESHES.iter().any(|known| known.eq_ignore_ascii_case(mesh))
    };
    // Any other mesh's name shows only by following a suffix.
    let has_suffix = |name: &str| split_at_suffix(name).is_some();
    let after_suffix =
        || splits().find(|(object, _)| has_suffix(object)).filter(|_| !has_suffix(name));
    splits().find(is_mesh).or_else(after_suffix).map(|(object, _)| object)
}

fn without_prefix(name: &str) -> Option<&str> {
    let (prefix, rest) = name.split_at_checked(4)?;
    PREFIXES.iter().any(|known| known.eq_ignore_ascii_case(prefix)).then_some(rest)
}

/// What comes before a name's suffix, what that says, and what follows it.
fn split_at_suffix(name: &str) -> Option<(&str, Custom, &str)> {
    let lower = name.to_ascii_lowercase();
    let unnumbered =
        lower.trim_end_matches(|last: char| last.is_ascii_digit() || " _.".contains(last));
    if let Some(stem) = unnumbered.strip_suffix(TRIGGER) {
        let custom = Custom { role: Role::Trigger, reach: Reach::AllBelow };
        return Some((&name[..stem.len()], custom, &name[unnumbered.len()..]));
    }
    SUFFIXES.into_iter().find_map(|(suffix, role, reach)| {
        let at_end = unnumbered.strip_suffix(suffix).and_then(|rest| rest.strip_suffix(['-', '_']));
        let mut dollars = lower.match_indices('$').map(|(at, _)| at);
        let at = at_end
            .map(str::len)
            .or_else(|| dollars.find(|at| lower[at + 1..].starts_with(suffix)))?;
        Some((&name[..at], Custom { role, reach }, &name[at + 1 + suffix.len()..]))
    })
}
