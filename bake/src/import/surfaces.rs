//! Turns materials into surfaces, by the project's table and each object's marks.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use super::builder::Material;
use super::limits;
use super::marks::Marks;
use super::patterns::Lookup;
use crate::error::{Result, refuse};
use crate::project::SurfaceEntry;
use crate::{Project, Scene, Surface};

struct Table<'a> {
    project: &'a Project,
    listed: Lookup<'a, SurfaceEntry>,
    /// Without a table, names count from 0 in the order of their first use.
    numbered: HashMap<String, u16>,
}

/// Fills the scene's surfaces. Its faces hold indices into `materials` until then.
pub fn assign(
    scene: &mut Scene,
    materials: &[Material],
    marks: &[Marks],
    project: &Project,
) -> Result<()> {
    let listed = Lookup::new(&project.keys.surfaces, |surface| &surface.materials);
    let mut table = Table { project, listed, numbered: HashMap::new() };
    let mut made: HashMap<(u32, Marks), u32> = HashMap::new();
    let mut warned = vec![false; materials.len()];
    for (object, marks) in scene.objects.iter().zip(marks) {
        let faces = &mut scene.faces[object.faces.start as usize..object.faces.end as usize];
        let marks =
            Marks { role: None, trigger: None, is_movable: None, movable: None, ..marks.clone() };
        for run in faces.chunk_by_mut(|a, b| a.surface == b.surface) {
            let index = run[0].surface;
            let material = &materials[index as usize];
            let surface = match made.entry((index, marks.clone())) {
                Entry::Occupied(known) => *known.get(),
                Entry::Vacant(new) => {
                    limits::check(scene.surfaces.len() + 1, limits::SURFACES, "surfaces")?;
                    let surface = table.surface(&material.name, &marks.or(&material.marks));
                    scene
                        .surfaces
                        .push(surface.map_err(|e| e.within(format_args!("{:?}", object.name)))?);
                    *new.insert(scene.surfaces.len() as u32 - 1)
                }
            };
            run.iter_mut().for_each(|face| face.surface = surface);

            let name = &scene.surfaces[surface as usize].name;
            if object.collides()
                && *name == material.name
                && !std::mem::replace(&mut warned[index as usize], true)
                && table.lacks(name)
            {
                scene.warnings.push(format!(
                    "{:?}: the material {name:?} is on no surface of the project file: its id is 0",
                    object.name
                ));
            }
        }
    }
    Ok(())
}

impl Table<'_> {
    fn surface(&mut self, material: &str, marks: &Marks) -> Result<Surface> {
        let name = marks.surface.as_deref().unwrap_or(material);
        if marks.surface.is_some() && self.lacks(name) {
            refuse!("the project file has no surface {name:?}");
        }
        let entry = self.listed.find(name);
        let next = if self.listed.is_empty() { self.numbered.len() as u16 } else { 0 };
        let id = entry.map_or_else(|| *self.numbered.entry(name.into()).or_insert(next), |e| e.id);
        let mut surface = Surface::new(name, id);
        if let Some(layers) = marks.layers.as_deref().or(entry.and_then(|e| e.layers.as_deref())) {
            surface.layers = self.project.keys.layer_mask(layers)?;
        }
        surface.one_way = marks.one_way.unwrap_or(entry.is_some_and(|entry| entry.one_way));
        Ok(surface)
    }

    fn lacks(&self, name: &str) -> bool {
        !name.is_empty() && !self.listed.is_empty() && self.listed.find(name).is_none()
    }
}
