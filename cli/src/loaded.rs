//! A blob in memory, and the files that it came from.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use jostle::internal::blob::{self, Tag};
use jostle::internal::mesh::Mesh;
use jostle::internal::model::Shapes;
use jostle::internal::movables::{MovableRecord, Movables};
use jostle::internal::{METRE, Point, U32};
use jostle::{Error, Level, Model};
use jostle_bake::Blob;
use jostle_bake::internal::Source;

/// A blob that was read or baked.
pub struct Loaded {
    /// Its bytes, not yet verified.
    pub blob: Blob,
    /// The file that the user named.
    pub path: PathBuf,
    /// Every file that was read.
    pub sources: Vec<PathBuf>,
}

/// What a sound blob holds.
#[derive(Clone, Copy)]
pub enum Asset<'a> {
    Level(Level<'a>),
    Model(Model<'a>),
}

/// A movable object of a level.
pub struct Movable<'a> {
    pub id: u32,
    pub origin: Point,
    /// Its triangles, as offsets from there.
    pub mesh: Mesh<'a>,
    /// Has its name as the one object's, and the names of its surfaces.
    pub source: Source,
}

impl Loaded {
    /// The level or the model, verified.
    pub fn asset(&self) -> Result<Asset<'_>> {
        match self.section(blob::MODEL) {
            Some(_) => Model::load(&self.blob).map(Asset::Model),
            None => Level::load(&self.blob).and_then(|level| match self.stored_movables() {
                Some(movables) if movables.is_sound() => Ok(Asset::Level(level)),
                _ => Err(Error::Damaged),
            }),
        }
        .with_context(|| self.path.display().to_string())
    }

    /// The level, verified.
    pub fn level(&self) -> Result<Level<'_>> {
        match self.asset()? {
            Asset::Level(level) => Ok(level),
            Asset::Model(_) => {
                bail!("{}: it is a model, and a character needs a level", self.path.display())
            }
        }
    }

    /// What it remembers of its source.
    pub fn source(&self) -> Source {
        Source::read(&self.blob).unwrap_or_default()
    }

    /// The words of a section.
    pub fn section(&self, tag: Tag) -> Option<&[U32]> {
        blob::Blob::open(&self.blob).ok()?.section(tag)
    }

    /// The triangles of a level or a rigid model.
    pub fn mesh(&self) -> Option<Mesh<'_>> {
        Mesh::new(self.section(blob::MESH)?)
    }

    /// The movable objects of a verified level.
    pub fn movables(&self) -> Vec<Movable<'_>> {
        let Some(stored) = self.stored_movables() else { return Vec::new() };
        let movable = |record: &MovableRecord| {
            let model = stored.bytes(record);
            let mesh = Mesh::new(blob::Blob::open(model).ok()?.section(blob::MESH)?)?;
            let source = Source::read(model).unwrap_or_default();
            Some(Movable { id: record.id.get(), origin: record.origin(), mesh, source })
        };
        stored.records().iter().filter_map(movable).collect()
    }

    fn stored_movables(&self) -> Option<Movables<'_>> {
        Some(Movables::new(&blob::Blob::open(&self.blob).ok()?))
    }

    /// The shapes of a model.
    pub fn shapes(&self) -> Option<Shapes<'_>> {
        Shapes::new(self.section(blob::MODEL)?)
    }

    /// Refuses outputs that would replace a source, or each other. A slip of the shell's completion
    /// must not cost the artist a file.
    pub fn check_outputs<'p>(&self, outputs: impl IntoIterator<Item = &'p PathBuf>) -> Result<()> {
        let mut taken: Vec<PathBuf> = self.sources.iter().map(|source| real_path(source)).collect();
        for output in outputs {
            let (real, name) = (real_path(output), output.display());
            if taken.contains(&real) {
                bail!("{name}: it is a source or another output, and would be overwritten");
            }
            taken.push(real);
        }
        Ok(())
    }
}

fn real_path(path: &Path) -> PathBuf {
    path.canonicalize().or_else(|_| std::path::absolute(path)).unwrap_or_else(|_| path.to_owned())
}

/// A stored length in metres.
pub fn metres(units: i32) -> f64 {
    f64::from(units) / f64::from(METRE)
}

/// A stored point in metres.
pub fn place(point: Point) -> glam::DVec3 {
    point.to_array().map(metres).into()
}
