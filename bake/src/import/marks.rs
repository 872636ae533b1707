//! What an artist says about collision in the source: `jostle_*` properties, and naming customs.

use std::rc::Rc;

use super::patterns::{without_copy_number, without_number};
use crate::Role;
use crate::error::{Result, refuse};

/// Properties from glTF extras or a map entity. Cheap to copy, as children inherit them.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Marks {
    pub role: Option<Role>,
    /// A trigger's name or id.
    pub trigger: Option<Rc<str>>,
    /// Stands in for the material's name.
    pub surface: Option<Rc<str>>,
    /// Names or bit numbers.
    pub layers: Option<Rc<[String]>>,
    pub one_way: Option<bool>,
}

impl Marks {
    /// Takes in one property, if it is Jostle's.
    pub fn set(&mut self, key: &str, value: &str) -> Result<()> {
        let (lower_key, value) = (key.trim().to_ascii_lowercase(), value.trim());
        let Some(property) = lower_key.strip_prefix("jostle_") else { return Ok(()) };
        let word = value.to_ascii_lowercase();
        let flag = match word.as_str() {
            "true" | "yes" | "1" | "1.0" => Some(true),
            "false" | "no" | "0" | "0.0" => Some(false),
            _ => None,
        };
        match (property, flag, word.as_str()) {
            ("collide", Some(true), _) | ("collide", _, "solid") => self.role = Some(Role::Solid),
            ("collide", Some(false), _) | ("collide", _, "none") => self.role = Some(Role::Ignored),
            ("collide", _, "convex") => self.role = Some(Role::Convex),
            ("collide", _, "trigger") => self.role = Some(Role::Trigger),
            ("collide", ..) => refuse!("{key} is {value:?}, not solid, convex, trigger or none"),
            ("trigger", ..) => {
                self.role.get_or_insert(Role::Trigger);
                self.trigger = Some(value.into());
            }
            ("surface", ..) => self.surface = Some(value.into()),
            ("layers", ..) => {
                let names = value.split(',').map(str::trim).filter(|name| !name.is_empty());
                self.layers = Some(names.map(String::from).collect());
            }
            ("one_way", Some(_), _) => self.one_way = flag,
            ("one_way", ..) => refuse!("{key} is {value:?}, not true or false"),
            _ => refuse!(
                "the property {key:?} is none of jostle_collide, jostle_trigger, jostle_surface, \
                 jostle_layers and jostle_one_way"
            ),
        }
        Ok(())
    }

    /// These marks, with `outer` filling the gaps.
    pub fn or(&self, outer: &Self) -> Self {
        Self {
            role: self.role.or(outer.role),
            trigger: self.trigger.as_ref().or(outer.trigger.as_ref()).cloned(),
            surface: self.surface.as_ref().or(outer.surface.as_ref()).cloned(),
            layers: self.layers.as_ref().or(outer.layers.as_ref()).cloned(),
            one_way: self.one_way.or(outer.one_way),
        }
    }
}

/// What a name says by Godot's or Unreal's custom.
pub struct Custom<'a> {
    pub role: Role,
    /// The names that the visible mesh may have, if this one collides in its place.
    pub replaces: [Option<&'a str>; 2],
}

/// Unreal's convex hull, box, capsule and sphere.
const PREFIXES: [&str; 4] = ["UCX_", "UBX_", "UCP_", "USP_"];

/// Each suffix, the characters that may come before it, its role, and whether it is a stand-in.
/// `trigger` is Jostle's own, and takes only a dash so that a `gun_trigger` stays solid.
const SUFFIXES: [(&str, &str, Role, bool); 6] = [
    ("col", "-_$", Role::Solid, false),
    ("colonly", "-_$", Role::Solid, true),
    ("convcol", "-_$", Role::Convex, false),
    ("convcolonly", "-_$", Role::Convex, true),
    ("noimp", "-_$", Role::Ignored, false),
    ("trigger", "-", Role::Trigger, false),
];

pub fn custom(name: &str) -> Option<Custom<'_>> {
    let name = without_copy_number(name);
    if let Some((prefix, mesh)) = name.split_at_checked(4)
        && PREFIXES.iter().any(|known| known.eq_ignore_ascii_case(prefix))
    {
        return Some(Custom {
            role: Role::Convex,
            replaces: [Some(mesh), without_number(mesh, '_')],
        });
    }
    let name = name.trim_end_matches(|last: char| last.is_ascii_digit() || " _.".contains(last));
    let (mesh, rest) = name.split_at(name.rfind(['-', '_', '$'])?);
    let (separator, suffix) = rest.split_at(1);
    let &(.., role, stand_in) = SUFFIXES.iter().find(|(known, separators, ..)| {
        known.eq_ignore_ascii_case(suffix) && separators.contains(separator)
    })?;
    Some(Custom { role, replaces: [stand_in.then_some(mesh), None] })
}
