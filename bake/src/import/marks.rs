//! What an artist says about collision by `jostle_*` properties.

use std::rc::Rc;

use crate::Role;
use crate::error::{Result, refuse};

/// Properties from glTF extras or a map entity. Cheap to copy, as children inherit them.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Marks {
    pub role: Option<Role>,
    /// A trigger's name or id.
    pub trigger: Option<Rc<str>>,
    pub is_movable: Option<bool>,
    /// A movable object's name or id.
    pub movable: Option<Rc<str>>,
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
            ("movable", Some(false), _) | ("movable", _, "true" | "yes") => self.is_movable = flag,
            ("movable", ..) => (self.is_movable, self.movable) = (Some(true), Some(value.into())),
            ("surface", ..) => self.surface = Some(value.into()),
            ("layers", ..) => {
                let names = value.split(',').map(str::trim).filter(|name| !name.is_empty());
                self.layers = Some(names.map(String::from).collect());
            }
            ("one_way", Some(_), _) => self.one_way = flag,
            ("one_way", ..) => refuse!("{key} is {value:?}, not true or false"),
            _ => refuse!(
                "the property {key:?} is none of jostle_collide, jostle_trigger, jostle_movable, \
                 jostle_surface, jostle_layers and jostle_one_way"
            ),
        }
        Ok(())
    }

    /// These marks, with `outer` filling the gaps.
    pub fn or(&self, outer: &Self) -> Self {
        Self {
            role: self.role.or(outer.role),
            trigger: self.trigger.as_ref().or(outer.trigger.as_ref()).cloned(),
            is_movable: self.is_movable.or(outer.is_movable),
            movable: self.movable.as_ref().or(outer.movable.as_ref()).cloned(),
            surface: self.surface.as_ref().or(outer.surface.as_ref()).cloned(),
            layers: self.layers.as_ref().or(outer.layers.as_ref()).cloned(),
            one_way: self.one_way.or(outer.one_way),
        }
    }
}
