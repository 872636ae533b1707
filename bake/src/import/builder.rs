//! Gathers what a reader finds into a [`Scene`], in metres with Y up and within the limits.

use std::collections::HashMap;
use std::path::Path;

use glam::{DAffine3, DMat3, DVec3};

use super::labels::{Label, Labels};
use super::marks::Marks;
use super::{Up, limits};
use crate::error::{Result, refuse};
use crate::{Face, Object, Scene};

/// A material of the source file.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Material {
    pub name: String,
    pub marks: Marks,
}

/// A scene in the making.
pub struct Builder {
    pub scene: Scene,
    pub scale: f64,
    pub up: Up,
    labels: Labels,
    /// The object that the next face starts. Objects without faces are never made.
    next_object: Option<(String, usize)>,
    materials: HashMap<Material, u32>,
    name_bytes: usize,
}

impl Builder {
    pub fn new(path: &Path, scale: f64, up: Up) -> Self {
        Self {
            scene: Scene { sources: vec![path.to_owned()], ..Scene::default() },
            scale,
            up,
            labels: Labels::default(),
            next_object: None,
            materials: HashMap::new(),
            name_bytes: 0,
        }
    }

    /// The file that is being read.
    pub fn path(&self) -> &Path {
        &self.scene.sources[0]
    }

    /// The file's name without its extension, for geometry that has no name of its own.
    pub fn file_stem(&self) -> String {
        self.path().file_stem().unwrap_or_default().to_string_lossy().into_owned()
    }

    /// From the file's units and axes to the scene's.
    pub fn to_metres(&self) -> DAffine3 {
        let axes = match self.up {
            Up::Y => DMat3::IDENTITY,
            Up::Z => DMat3::from_cols(DVec3::X, DVec3::NEG_Z, DVec3::Y),
        };
        DAffine3::from_mat3(axes * self.scale)
    }

    pub fn label(&mut self, label: Label) -> Result<usize> {
        limits::check(self.labels.all.len() + 1, 2 * limits::OBJECTS, "names")?;
        self.count_name(&label.name)?;
        self.labels.all.push(label);
        Ok(self.labels.all.len() - 1)
    }

    /// Puts the faces that follow in a new object.
    pub fn object(&mut self, name: &str, label: usize) -> Result<()> {
        self.count_name(name)?;
        self.next_object = Some((name.to_owned(), label));
        Ok(())
    }

    /// The index of a material, for [`Self::face`].
    pub fn material(&mut self, name: &str) -> Result<u32> {
        self.marked_material(Material { name: name.to_owned(), marks: Marks::default() })
    }

    pub fn marked_material(&mut self, material: Material) -> Result<u32> {
        if let Some(&index) = self.materials.get(&material) {
            return Ok(index);
        }
        let index = self.materials.len();
        limits::check(index + 1, limits::SURFACES, "materials")?;
        self.count_name(&material.name)?;
        self.materials.insert(material, index as u32);
        Ok(index as u32)
    }

    /// Adds a point given in the file's units and axes, and returns its index.
    pub fn vertex(&mut self, point: DVec3) -> Result<u32> {
        let metres = point * self.scale;
        if !metres.is_finite() {
            refuse!("a position is not finite: ({}, {}, {})", point.x, point.y, point.z);
        }
        limits::check(self.scene.vertices.len() + 1, limits::VERTICES, "vertices")?;
        let [x, y, z] = metres.to_array();
        // Adding zero turns -0 into 0, so that one place has one bit pattern.
        self.scene.vertices.push(match self.up {
            Up::Y => [x + 0.0, y + 0.0, z + 0.0],
            Up::Z => [x + 0.0, z + 0.0, -y + 0.0],
        });
        Ok(self.scene.vertices.len() as u32 - 1)
    }

    pub fn face(&mut self, corners: [u32; 3], material: u32) -> Result<()> {
        let index = self.scene.faces.len();
        limits::check(index + 1, limits::TRIANGLES, "triangles")?;
        let index = index as u32;
        if let Some((name, label)) = self.next_object.take() {
            limits::check(self.scene.objects.len() + 1, limits::OBJECTS, "objects")?;
            self.scene.objects.push(Object::new(name, index..index));
            self.labels.of_objects.push(label);
        }
        self.scene.objects.last_mut().expect("readers start an object first").faces.end = index + 1;
        self.scene.faces.push(Face { corners, surface: material });
        Ok(())
    }

    pub fn warn(&mut self, warning: String) {
        self.scene.warnings.push(warning);
    }

    pub fn finish(self) -> Result<(Scene, Labels, Vec<Material>)> {
        if self.scene.faces.is_empty() {
            refuse!("the file holds no triangles");
        }
        let mut materials: Vec<_> = self.materials.into_iter().collect();
        materials.sort_unstable_by_key(|&(_, index)| index);
        Ok((self.scene, self.labels, materials.into_iter().map(|(material, _)| material).collect()))
    }

    fn count_name(&mut self, name: &str) -> Result<()> {
        self.name_bytes += name.len();
        limits::check(self.name_bytes, limits::NAME_BYTES, "bytes of names")
    }
}
