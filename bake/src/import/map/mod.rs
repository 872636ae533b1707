//! Quake `.map`, standard and Valve 220: each brush becomes an object, named for its entity.

mod brush;
mod parse;

use std::collections::HashMap;
use std::path::Path;

use super::builder::{Builder, Label};
use super::marks::Marks;
use super::{Up, polygon};
use crate::Role;
use crate::error::{Result, refuse};
use parse::{Brush, Entity};

/// Entities whose brushes are only seen, or only guide a compiler.
const HOLLOW_CLASSES: [&str; 4] =
    ["func_illusionary", "func_detail_illusionary", "func_areaportal", "func_water"];
const HOLLOW_TEXTURES: [&str; 4] = ["hint", "hintskip", "origin", "areaportal"];
const TRIGGER_TEXTURES: [&str; 2] = ["trigger", "aaatrigger"];

pub fn read(path: &Path, builder: &mut Builder) -> Result<()> {
    builder.up = Up::Z;
    // The labels of TrenchBroom's layers and groups, by their `_tb_id`.
    let mut groups = HashMap::new();
    parse::for_each_entity(path, |entity| {
        let (name, label) =
            label_entity(&entity, &groups, builder).map_err(|e| e.on_line(entity.line))?;
        if let Some(id) = entity.get("_tb_id") {
            groups.insert(id.to_owned(), label);
        }
        entity.brushes.iter().try_for_each(|brush| {
            add_brush(brush, &name, label, builder).map_err(|error| error.on_line(brush.line))
        })
    })
}

/// Patterns match an entity by its name, its class, or the layer or group that it is in.
fn label_entity(
    entity: &Entity,
    groups: &HashMap<String, usize>,
    builder: &mut Builder,
) -> Result<(String, usize)> {
    let class = entity.get("classname").unwrap_or("entity");
    let name = ["targetname", "_tb_name", "name"].iter().find_map(|key| entity.get(key));
    let name = name.map_or_else(|| format!("{class} {}", entity.number), String::from);
    let group = entity.get("_tb_group").or(entity.get("_tb_layer")).and_then(|id| groups.get(id));
    let mut marks = Marks::default();
    entity.properties.iter().try_for_each(|(key, value)| marks.set(key, value))?;

    let lower = class.to_ascii_lowercase();
    let role = lower.starts_with("trigger").then_some(Role::Trigger);
    let role = role.or(HOLLOW_CLASSES.contains(&lower.as_str()).then_some(Role::Ignored));
    if entity.get("_tb_layer_omit_from_export") == Some("1") {
        marks.role = Some(Role::Ignored);
    }
    let class = builder.label(Label { role, ..Label::new(class, group.copied()) })?;
    let label = builder.label(Label::new(&name, Some(class)).marked(marks))?;
    Ok((name, label))
}

fn add_brush(brush: &Brush, name: &str, label: usize, builder: &mut Builder) -> Result<()> {
    let planes: Vec<_> = brush.sides.iter().map(|side| side.points).collect();
    let Some(solid) = brush::solid(&planes) else {
        refuse!(
            "a brush of {name:?} is not closed: its {} planes leave it open on a side",
            planes.len()
        );
    };
    if solid.faces.len() < 4 {
        builder.warn(format!(
            "the brush of {name:?} on line {} has no volume, and was left out",
            brush.line
        ));
        return Ok(());
    }
    let label = builder.label(Label { role: role_by_texture(brush), ..Label::part("", label) })?;
    builder.object(name, label)?;
    let first = builder.scene.vertices.len() as u32;
    solid.corners.iter().try_for_each(|&corner| builder.vertex(corner).map(drop))?;
    let mut triangles = Vec::new();
    for (side, outline) in &solid.faces {
        let material = builder.material(&brush.sides[*side].texture)?;
        let points: Vec<_> = outline.iter().map(|&corner| solid.corners[corner]).collect();
        polygon::triangulate(&points, &mut triangles);
        for triangle in &triangles {
            builder.face(triangle.map(|i| first + outline[i] as u32), material)?;
        }
    }
    Ok(())
}

/// Clip brushes need no rule: they are solid, and their texture's name finds their surface.
fn role_by_texture(brush: &Brush) -> Option<Role> {
    let names = || brush.sides.iter().filter_map(|side| side.texture.rsplit(['/', '\\']).next());
    let among = |known: &[&str], name: &str| known.iter().any(|k| k.eq_ignore_ascii_case(name));
    let liquid = |name: &str| name.starts_with(['*', '!']);
    if names().all(|name| among(&TRIGGER_TEXTURES, name)) {
        Some(Role::Trigger)
    } else if names().any(|name| liquid(name) || among(&HOLLOW_TEXTURES, name))
        && names()
            .all(|name| liquid(name) || among(&HOLLOW_TEXTURES, name) || among(&["skip"], name))
    {
        Some(Role::Ignored)
    } else {
        None
    }
}
