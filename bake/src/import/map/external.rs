//! The maps that `misc_external_map` entities place in another, as ericw-tools' compiler reads them.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use glam::{DAffine3, DMat3, DVec3};

use super::layers;
use super::parse::{self, Brush, Entity};
use crate::error::{Result, refuse};
use crate::import::builder::Builder;
use crate::import::{files, limits};

/// An external map where an entity puts it.
pub struct Placed {
    /// Those of all of its entities. They take the class of the one that places them.
    pub brushes: Rc<[Brush]>,
    pub transform: DAffine3,
    pub path: PathBuf,
}

/// The external maps that have been read.
#[derive(Default)]
pub struct Externals(HashMap<PathBuf, Rc<[Brush]>>);

/// An entity's class, which for an external map is the one that it becomes.
pub fn class_name(entity: &Entity) -> &str {
    let own = entity.get("classname").unwrap_or("entity");
    entity.get("_external_map_classname").filter(|_| is_external(entity)).unwrap_or(own)
}

pub fn is_external(entity: &Entity) -> bool {
    entity.get("classname").is_some_and(|class| class.eq_ignore_ascii_case("misc_external_map"))
}

impl Externals {
    pub fn place(&mut self, entity: &Entity, builder: &mut Builder) -> Result<Placed> {
        let Some(name) = entity.get("_external_map") else {
            refuse!("a misc_external_map has no _external_map");
        };
        // It is named from the map's own folder, or from the game's above that.
        let map = std::path::absolute(builder.path())?;
        let Some(path) =
            map.ancestors().skip(1).take(2).find_map(|folder| files::find(folder, name))
        else {
            refuse!("the external map {name:?} is missing");
        };
        if !self.0.contains_key(&path) {
            let brushes = read(&path).map_err(|error| error.in_file(&path))?;
            self.0.insert(path.clone(), brushes);
            builder.scene.sources.push(path.clone());
        }
        Ok(Placed { brushes: self.0[&path].clone(), transform: transform(entity)?, path })
    }
}

/// As in the compiler, any external maps that it names in turn are not read.
fn read(path: &Path) -> Result<Rc<[Brush]>> {
    limits::check_file(path)?;
    let entities = parse::entities(&std::fs::read(path)?)?;
    let compiled =
        layers::standings(&entities).into_iter().map(|standing| standing.omitted.is_none());
    Ok(entities
        .into_iter()
        .zip(compiled)
        .filter(|&(_, is_compiled)| is_compiled)
        .flat_map(|(entity, _)| entity.brushes)
        .collect())
}

/// It is scaled, turned by its roll, pitch and yaw in that order, and then moved.
fn transform(entity: &Entity) -> Result<DAffine3> {
    let scale = match entity.numbers("_external_map_scale")?[..] {
        [x, y, z] => DVec3::new(x, y, z),
        [] | [0.0] => DVec3::ONE,
        [all] => DVec3::splat(all),
        _ => refuse!("_external_map_scale must be one number or three"),
    };
    let only_yaw = DVec3::Y * entity.numbers("_external_map_angle")?.first().unwrap_or(&0.0);
    let angles = entity.point("_external_map_angles")?.filter(|&angles| angles != DVec3::ZERO);
    let [pitch, yaw, roll] = angles.unwrap_or(only_yaw).to_array();
    let turn = about(2, yaw) * about(1, pitch) * about(0, roll);
    let origin = entity.point("origin")?.unwrap_or_default();
    Ok(DAffine3::from_mat3_translation(turn * DMat3::from_diagonal(scale), origin))
}

/// A turn about an axis, with the same bits on every machine.
fn about(axis: usize, degrees: f64) -> DMat3 {
    let (sin, cos) = libm::sincos(degrees.to_radians());
    let (first, second) = ((axis + 1) % 3, (axis + 2) % 3);
    let mut turn = DMat3::IDENTITY;
    *turn.col_mut(first) = DVec3::AXES[first] * cos + DVec3::AXES[second] * sin;
    *turn.col_mut(second) = DVec3::AXES[second] * cos - DVec3::AXES[first] * sin;
    turn
}
