//! What a blob remembers of its source, for tools. The runtime skips this section.

use jostle::internal::{U32, blob, records};

use crate::Scene;
use crate::error::{Result, refuse};
use crate::words::Words;

/// Where the bounds and the names start, in words.
const BOUNDS_AT: usize = 5;
const NAMES_AT: usize = BOUNDS_AT + size_of::<[[f64; 3]; 2]>() / 4;

/// What a blob was baked from, and what became of it.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Source {
    /// The source's triangles, whatever became of them.
    pub triangles: u32,
    /// Those that collide.
    pub kept: u32,
    /// Those that were dropped for having no area.
    pub degenerate: u32,
    /// The least and greatest corner of all of them.
    pub bounds: [[f64; 3]; 2],
    /// The name of each object, if names were stored.
    pub objects: Vec<String>,
    /// The name of each surface, if names were stored.
    pub surfaces: Vec<String>,
}

impl Source {
    /// A scene with none of its triangles accounted for yet.
    pub(crate) fn of(scene: &Scene) -> Self {
        Self {
            triangles: scene.faces.len() as u32,
            bounds: scene.bounds().unwrap_or_default(),
            objects: scene.objects.iter().map(|object| object.name.clone()).collect(),
            surfaces: scene.surfaces.iter().map(|surface| surface.name.clone()).collect(),
            ..Self::default()
        }
    }

    pub(crate) fn check_something_collides(&self) -> Result<()> {
        let Self { triangles: all, degenerate, .. } = self;
        if self.kept == 0 {
            refuse!(
                "nothing in it collides: of its {all} triangles, {degenerate} are degenerate and the rest are left out"
            );
        }
        Ok(())
    }

    /// Five counts, the bounds as six `f64`s, and each name with a NUL after it.
    pub(crate) fn section(&self, with_names: bool) -> Words {
        let [objects, surfaces] =
            [&self.objects, &self.surfaces].map(|names| if with_names { &names[..] } else { &[] });
        let mut words = Words::default();
        words.push(
            &[
                self.triangles,
                self.kept,
                self.degenerate,
                objects.len() as u32,
                surfaces.len() as u32,
            ]
            .map(U32::new),
        );
        words.push(&self.bounds.map(|corner| corner.map(f64::to_le_bytes)));
        let names: String = objects
            .iter()
            .chain(surfaces)
            .map(|name| name.replace('\0', "\u{fffd}") + "\0")
            .collect();
        words.push(names.as_bytes());
        words
    }

    /// What an aligned blob says of its source, if it is a blob and says anything.
    pub fn read(bytes: &[u8]) -> Option<Self> {
        let words = blob::Blob::open(bytes).ok()?.section(blob::SOURCE)?;
        let [triangles, kept, degenerate, objects, surfaces] = words.first_chunk()?.map(U32::get);
        let bounds = records::<[[[u8; 8]; 3]; 2]>(words, BOUNDS_AT, 1)?[0]
            .map(|corner| corner.map(f64::from_le_bytes));
        let text: &[u8] = bytemuck::cast_slice(words.get(NAMES_AT..)?);
        let mut names =
            text.split(|&byte| byte == 0).map(|name| String::from_utf8_lossy(name).into_owned());
        let objects = names.by_ref().take(objects as usize).collect();
        let surfaces = names.take(surfaces as usize).collect();
        Some(Self { triangles, kept, degenerate, bounds, objects, surfaces })
    }
}
