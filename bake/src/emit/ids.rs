//! The ids of surfaces, layers, triggers and movable objects as constants.

use std::collections::{BTreeMap, BTreeSet};

use super::{BANNER, identifier};
use crate::{Project, Role, Scene};

/// Named ids, ready to be written as `SURFACE_*`, `LAYER_*`, `TRIGGER_*` and `MOVABLE_*` constants.
///
/// Names that would give the same identifier each get their id as a suffix.
#[derive(Clone, Debug)]
pub struct Ids {
    tables: [Table; 4],
}

#[derive(Clone, Debug)]
struct Table {
    kind: Kind,
    constants: Vec<Constant>,
}

#[derive(Clone, Copy, Debug)]
struct Kind {
    prefix: &'static str,
    rust_type: &'static str,
    meaning: &'static str,
}

#[derive(Clone, Debug)]
struct Constant {
    identifier: String,
    value: u32,
    name: String,
}

const SURFACE: Kind = Kind { prefix: "SURFACE", rust_type: "u16", meaning: "A surface's id" };
const LAYER: Kind = Kind { prefix: "LAYER", rust_type: "u16", meaning: "A layer's mask" };
const TRIGGER: Kind = Kind { prefix: "TRIGGER", rust_type: "u32", meaning: "A trigger's id" };
const MOVABLE: Kind =
    Kind { prefix: "MOVABLE", rust_type: "u32", meaning: "A movable object's id" };

impl Ids {
    /// The ids that all of a project's blobs share.
    pub fn of_project(project: &Project) -> Self {
        let surfaces =
            project.keys.surfaces.iter().map(|(name, surface)| (surface.id.into(), name));
        let layers = project.keys.layers.iter().map(|(name, bit)| (1 << bit, name));
        let triggers = project.keys.triggers.iter().map(|(name, trigger)| (trigger.id, name));
        let movables = project.keys.movables.iter().map(|(name, movable)| (movable.id, name));
        Self {
            tables: [
                SURFACE.table(surfaces),
                LAYER.table(layers),
                TRIGGER.table(triggers),
                MOVABLE.table(movables),
            ],
        }
    }

    /// The ids that one scene was given, for a game without a project file.
    pub fn of_scene(scene: &Scene) -> Self {
        let surfaces =
            scene.surfaces.iter().map(|surface| (surface.material.into(), &surface.name));
        let triggers = scene.objects.iter().filter(|object| object.role == Role::Trigger);
        let triggers = triggers.map(|trigger| (trigger.value, &trigger.name));
        let movables = scene.movables.iter().map(|movable| (movable.id, &movable.name));
        Self {
            tables: [
                SURFACE.table(surfaces),
                LAYER.table([]),
                TRIGGER.table(triggers),
                MOVABLE.table(movables),
            ],
        }
    }

    /// A C99 and C++ header. `SURFACE_LIST(X)` and its kin expand to `X(id, "name")` for each.
    pub fn to_c(&self) -> String {
        let mut code = format!("/* {BANNER} */\n#pragma once\n");
        for Table { kind: Kind { prefix, meaning, .. }, constants } in &self.tables {
            code += &format!("\n/* {meaning}. */\n");
            let mut list = format!("#define {prefix}_LIST(X)");
            for Constant { identifier, value, name } in constants {
                code += &format!("#define {identifier} {value}u\n");
                list += &format!(" \\\n    X({identifier}, \"{}\")", c_string(name));
            }
            code += &(list + "\n");
        }
        code
    }

    /// Rust items for `include!` or a module. `SURFACE_LIST` and its kin hold each id and name.
    pub fn to_rust(&self) -> String {
        const ITEM: &str = "#[allow(dead_code)]\npub const";
        let mut code = format!("// {BANNER}\n");
        for Table { kind: Kind { prefix, rust_type, meaning }, constants } in &self.tables {
            code += "\n";
            let mut list = String::new();
            for Constant { identifier, value, name } in constants {
                code += &format!("/// {meaning}.\n{ITEM} {identifier}: {rust_type} = {value};\n");
                list += &format!("    ({identifier}, \"{}\"),\n", name.escape_default());
            }
            code += &format!(
                "/// Each of those, and its name.\n#[rustfmt::skip]\n{ITEM} {prefix}_LIST"
            );
            code += &format!(": &[({rust_type}, &str)] = &[\n{list}];\n");
        }
        code
    }
}

impl Kind {
    /// One constant for each id, under the first name that it has.
    fn table<'a>(self, ids: impl IntoIterator<Item = (u32, &'a String)>) -> Table {
        let mut names = BTreeMap::new();
        let mut uses = BTreeMap::from([("LIST".to_owned(), 1), (String::new(), 1)]);
        for (value, name) in ids.into_iter().filter(|(_, name)| !name.is_empty()) {
            names.entry(value).or_insert_with(|| {
                let plain = identifier(name).to_ascii_uppercase();
                *uses.entry(plain.clone()).or_default() += 1;
                (plain, name.clone())
            });
        }
        let mut taken: BTreeSet<String> = uses.keys().cloned().collect();
        let constant = |(value, (mut own, name)): (u32, (String, String))| {
            if uses[&own] > 1 {
                while !taken.insert(own.clone()) {
                    own = identifier(&format!("{own}_{value}"));
                }
            }
            Constant { identifier: format!("{}_{own}", self.prefix), value, name }
        };
        Table { kind: self, constants: names.into_iter().map(constant).collect() }
    }
}

/// UTF-8 with all else than plain characters in octal, which rules out trigraphs too.
fn c_string(text: &str) -> String {
    let escape = |byte: u8| match byte.is_ascii_alphanumeric() || b" _-.".contains(&byte) {
        true => char::from(byte).to_string(),
        false => format!("\\{byte:03o}"),
    };
    text.bytes().map(escape).collect()
}
