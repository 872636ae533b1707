//! The levels: those that a folder's `levels.tsv` lists, or the demo's.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use jostle::{Memory, Scalar, World};
use jostle_bake::{Blob, ImportOptions, LevelOptions, Role, Scene, Up, bake_level};
use jostle_oracle::{Point, Soup, Triangle};

use crate::library::{Library, Loaded};
use crate::options::Options;

/// A level, ready in each chosen library and in the oracle.
pub struct Level {
    pub name: String,
    pub scene: Scene,
    /// Baked with the default options.
    pub blob: Blob,
    /// The crowd and the casts start near here, or anywhere.
    pub start: Option<Point>,
    pub oracle: Soup,
    pub loaded: Vec<(Library, Box<dyn Loaded>)>,
}

/// A row of `levels.tsv`.
struct Row {
    file: PathBuf,
    import: ImportOptions,
    start: Point,
}

/// Loads the levels that the options choose.
pub fn load_all(options: &Options) -> Result<Vec<Level>> {
    let Some(folder) = &options.folder else {
        ensure!(options.levels.is_empty(), "--levels needs a folder");
        return Ok(vec![Level::new("demo", jostle_cli::demo::scene(), None, &options.libraries)?]);
    };
    let table = folder.join("levels.tsv");
    let mut rows = read_table(&table).with_context(|| table.display().to_string())?;
    for name in &options.levels {
        ensure!(rows.iter().any(|row| row.name() == *name), "{} has no {name}", table.display());
    }
    rows.retain(|row| options.levels.is_empty() || options.levels.contains(&row.name()));
    let load = |row: &Row| {
        let scene = jostle_bake::import(folder.join(&row.file), &row.import)?;
        Level::new(&row.name(), all_still(scene), Some(row.start), &options.libraries)
    };
    rows.iter().map(load).collect()
}

/// Makes doors and lifts part of the still geometry, so that every library meets the same triangles.
fn all_still(mut scene: Scene) -> Scene {
    scene.movables.clear();
    for object in &mut scene.objects {
        object.movable = None;
    }
    scene
}

/// The triangles that collide.
pub fn solid_triangles(scene: &Scene) -> impl Iterator<Item = Triangle> {
    let solid = scene.objects.iter().filter(|o| matches!(o.role, Role::Solid | Role::Convex));
    solid.flat_map(|o| o.faces.clone()).map(|face| scene.corners(&scene.faces[face as usize]))
}

impl Level {
    pub fn new(name: &str, scene: Scene, start: Option<Point>, by: &[Library]) -> Result<Self> {
        let load = |&library: &Library| {
            let failure = || format!("{} could not load {name}", library.title());
            Ok((library, library.load(&scene).with_context(failure)?))
        };
        let loaded = by.iter().map(load).collect::<Result<_>>()?;
        let oracle = Soup::new(solid_triangles(&scene).collect());
        let blob = bake_level(&scene, &LevelOptions::default())?;
        Ok(Self { name: name.into(), scene, blob, start, oracle, loaded })
    }

    /// The level in each chosen number type of Jostle.
    pub fn in_jostle(&self) -> Vec<(Library, &dyn Loaded)> {
        let own = self.loaded.iter().filter(|(library, _)| !library.is_peer());
        own.map(|(library, loaded)| (*library, &**loaded)).collect()
    }

    /// Calls `work` with a world that holds only this level.
    pub fn in_world<S: Scalar, T>(
        &self,
        work: impl FnOnce(&mut World<'_, S>, &jostle::Level<'_>) -> Result<T>,
    ) -> Result<T> {
        let baked = jostle::Level::load(&self.blob)?;
        let mut memory = Memory::<S>::new();
        let mut world = World::new(&mut memory);
        world.attach(baked, 0)?;
        work(&mut world, &baked).with_context(|| self.name.clone())
    }
}

fn read_table(path: &Path) -> Result<Vec<Row>> {
    let text = std::fs::read_to_string(path)?;
    let lines = (1..).zip(text.trim_start_matches('\u{feff}').lines());
    let mut lines = lines.filter(|(_, line)| !line.trim().is_empty());
    let header = lines.next().context("the file is empty")?.1;
    let rows = lines
        .map(|(number, line)| Row::parse(header, line).with_context(|| format!("line {number}")))
        .collect::<Result<Vec<_>>>()?;
    ensure!(!rows.is_empty(), "it lists no levels");
    Ok(rows)
}

impl Row {
    fn parse(header: &str, line: &str) -> Result<Self> {
        let field = |name: &str| {
            let mut fields = header.split('\t').zip(line.split('\t'));
            let found = fields.find(|(column, _)| column.trim() == name);
            found.map(|(_, field)| field.trim()).with_context(|| format!("it has no `{name}`"))
        };
        let number = |text: &str| {
            let number = text.trim().parse::<f64>().ok().filter(|number| number.is_finite());
            number.with_context(|| format!("`{text}` is not a finite number"))
        };
        let mut import = ImportOptions::default();
        import.scale = number(field("scale")?)?;
        import.up = match field("up")? {
            "y" => Up::Y,
            "z" => Up::Z,
            other => bail!("`up` is `{other}`, not y or z"),
        };
        let start = field("start")?.split(',').map(number).collect::<Result<Vec<_>>>()?;
        let start = start.try_into().ok().context("`start` is not X,Y,Z")?;
        Ok(Self { file: field("file")?.into(), import, start })
    }

    fn name(&self) -> String {
        self.file.file_stem().unwrap_or_default().to_string_lossy().into()
    }
}
