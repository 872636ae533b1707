//! The project file: how a game's sources are read, and the ids that all of its blobs share.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::Deserialize;

use crate::error::{Error, Result, refuse};
use crate::import::patterns::Patterns;
use crate::import::{limits, text};
use crate::{ImportOptions, Up};

/// Layers are the bits of a `u16`.
const LAYER_BITS: u32 = u16::BITS;

/// A game's project file, in TOML. `docs/baking.md` describes its keys.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Project {
    pub(crate) path: PathBuf,
    pub(crate) keys: Keys,
}

/// What the file says. It is private, so that no project is made without being checked.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Keys {
    scale: Option<f64>,
    up: Option<Up>,
    include: Vec<String>,
    exclude: Vec<String>,
    only_marked: bool,
    sources: Vec<Source>,
    /// Each layer's bit.
    pub(crate) layers: BTreeMap<String, u32>,
    pub(crate) surfaces: BTreeMap<String, SurfaceEntry>,
    pub(crate) triggers: BTreeMap<String, IdEntry>,
    pub(crate) movables: BTreeMap<String, IdEntry>,
}

/// Settings that replace the project's own for some files.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
struct Source {
    files: Vec<String>,
    scale: Option<f64>,
    up: Option<Up>,
    include: Option<Vec<String>>,
    exclude: Option<Vec<String>>,
    only_marked: Option<bool>,
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct SurfaceEntry {
    pub id: u16,
    #[serde(default)]
    pub materials: Vec<String>,
    pub layers: Option<Vec<String>>,
    #[serde(default)]
    pub one_way: bool,
}

/// A trigger or a movable object.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct IdEntry {
    pub id: u32,
    #[serde(default)]
    pub objects: Vec<String>,
}

impl Project {
    /// Reads and checks a project file. An unknown key is an error, since it is usually a typo.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = path.as_ref();
        let keys = Keys::parse(path).and_then(Keys::checked);
        Ok(Self { path: path.to_owned(), keys: keys.map_err(|error| error.in_file(path))? })
    }

    /// The options with which this project reads `source`.
    pub fn options(&self, source: impl AsRef<Path>) -> ImportOptions {
        let (keys, defaults) = (&self.keys, ImportOptions::default());
        let mut options = ImportOptions {
            scale: keys.scale.unwrap_or(defaults.scale),
            up: keys.up.unwrap_or(defaults.up),
            include: keys.include.clone(),
            exclude: keys.exclude.clone(),
            only_marked: keys.only_marked,
            project: Some(self.clone()),
        };
        let source = std::path::absolute(&source).unwrap_or_else(|_| source.as_ref().to_owned());
        for own in keys.sources.iter().filter(|own| own.files.iter().any(|p| ends_with(&source, p)))
        {
            options.scale = own.scale.unwrap_or(options.scale);
            options.up = own.up.unwrap_or(options.up);
            options.include = own.include.clone().unwrap_or(options.include);
            options.exclude = own.exclude.clone().unwrap_or(options.exclude);
            options.only_marked = own.only_marked.unwrap_or(options.only_marked);
        }
        options
    }
}

impl Keys {
    /// The bits of some layers, each given by its name or by the number of its bit.
    pub(crate) fn layer_mask(&self, layers: &[String]) -> Result<u16> {
        layers.iter().try_fold(0, |mask, name| {
            match self.layers.get(name).copied().or_else(|| name.parse().ok()) {
                Some(bit @ ..LAYER_BITS) => Ok(mask | 1 << bit),
                _ => refuse!("the layer {name:?} is not among the project file's [layers]"),
            }
        })
    }

    fn parse(path: &Path) -> Result<Self> {
        limits::check(limits::check_file(path)?, limits::PROJECT_BYTES, "bytes in a project file")?;
        let text = text::decode(&std::fs::read(path)?).replace("\r\n", "\n").replace('\r', "\n");
        toml::from_str(&text).map_err(|error| {
            let before = &text.as_bytes()[..error.span().map_or(0, |span| span.start)];
            let number = before.split(|&byte| byte == b'\n').count();
            let line = text.lines().nth(number - 1).unwrap_or_default().trim();
            let cause = match text::has_decimal_comma(line.as_bytes()) {
                true => "write a decimal point, not a decimal comma",
                false => error.message(),
            };
            Error::new(format!("{cause}, in {}", text::quote(line))).on_line(number)
        })
    }

    fn checked(self) -> Result<Self> {
        let scales = self.sources.iter().map(|source| source.scale).chain([self.scale]);
        scales.flatten().try_for_each(limits::check_scale)?;
        if let Some((name, bit)) = self.layers.iter().find(|&(_, &bit)| bit >= LAYER_BITS) {
            refuse!("the layer {name:?} has bit {bit}, but bits go from 0 to 15");
        }
        check_distinct("layers", self.layers.iter().map(|(name, &bit)| (name, bit)))?;
        check_distinct("surfaces", self.surfaces.iter().map(|(name, s)| (name, s.id.into())))?;
        check_distinct("triggers", self.triggers.iter().map(|(name, t)| (name, t.id)))?;
        check_distinct("movables", self.movables.iter().map(|(name, m)| (name, m.id)))?;
        for (name, surface) in &self.surfaces {
            self.layer_mask(surface.layers.as_deref().unwrap_or_default())
                .map_err(|error| error.within(format_args!("surface {name:?}")))?;
        }
        Ok(self)
    }
}

fn check_distinct<'a>(what: &str, ids: impl Iterator<Item = (&'a String, u32)>) -> Result<()> {
    let mut names = BTreeMap::new();
    for (name, id) in ids {
        if let Some(other) = names.insert(id, name) {
            refuse!("the {what} {other:?} and {name:?} both have the number {id}");
        }
    }
    Ok(())
}

/// Whether the last parts of `path` match those of a pattern such as `levels/*.map`.
fn ends_with(path: &Path, pattern: &str) -> bool {
    let mut parts = path.iter().rev();
    pattern.rsplit(['/', '\\']).filter(|&part| part != ".").all(|wanted| {
        parts.next().is_some_and(|part| Patterns::new([wanted]).matches(&part.to_string_lossy()))
    })
}
