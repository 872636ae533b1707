//! What a brush is, by its entity's class and then by its textures and flags.

use super::parse::{Brush, Face};
use super::shaders::Shaders;
use crate::import::labels::Ruling;

/// What an entity's class makes of its brushes.
#[derive(Clone, Copy, PartialEq)]
pub enum Class {
    Trigger,
    /// They are only seen, or only guide a compiler.
    Hollow,
    /// A door, lift, train or button.
    Movable,
    /// Any other that the game makes solid.
    Wall,
    /// Part of the world, or unknown.
    Plain,
}

/// The classes that start with each of these.
const MOVABLE_CLASSES: [&str; 11] = [
    "func_door",
    "func_secret",
    "func_plat",
    "func_new_plat",
    "func_train",
    "func_tracktrain",
    "func_button",
    "func_rot_button",
    "func_rotating",
    "func_bobbing",
    "func_pendulum",
];
const HOLLOW_CLASSES: [&str; 7] = [
    "func_illusionary",
    "func_detail_illusionary",
    "func_areaportal",
    "func_viscluster",
    "func_water",
    "func_killbox",
    "func_monsterclip",
];
const WALL_CLASSES: [&str; 8] = [
    "func_wall",
    "func_static",
    "func_breakable",
    "func_explosive",
    "func_object",
    "func_conveyor",
    "func_episodegate",
    "func_bossgate",
];

/// The tool textures of Quake 2 and 3 that stop no player.
const HOLLOW_TOOLS: [&str; 10] = [
    "nodraw",
    "nodrawnonsolid",
    "nodrop",
    "donotenter",
    "clusterportal",
    "antiportal",
    "lightgrid",
    "monsterclip",
    "clip_mon",
    "ai_nosight",
];
/// The parameters of a shader that take away its solidity.
const HOLLOW_PARAMETERS: [&str; 7] =
    ["nonsolid", "nodrop", "donotenter", "clusterportal", "areaportal", "monsterclip", "botclip"];
const LIQUIDS: [&str; 4] = ["water", "slime", "lava", "fog"];

/// Quake 2's contents: solid, window and player clip; lava, slime and water; and aux, mist, area portal and
/// monster clip.
const STOPS_PLAYERS: u32 = 1 | 2 | 0x1_0000;
const LIQUID: u32 = 8 | 16 | 32;
const HOLLOW: u32 = 4 | 64 | 0x8000 | 0x2_0000;
const ORIGIN: u32 = 0x100_0000;
/// Its surface flags for hint and skip.
const HINT: u32 = 0x100 | 0x200;

/// What a face says of its brush.
#[derive(Clone, Copy, PartialEq)]
enum Contents {
    Solid,
    /// Quake 1's `skip`, which is unseen, and leaves it to the other faces.
    Skip,
    /// It leaves it to the other faces too, and stops nothing if they are all like it.
    Hint,
    Origin,
    Trigger,
    /// A liquid of Quake 1, which is solid in an entity that is.
    WorldLiquid,
    /// A liquid or fog of a later game.
    Liquid,
    Hollow,
}

impl Class {
    pub fn named(name: &str) -> Self {
        let name = name.to_ascii_lowercase();
        let kinds = [
            (&["trigger"][..], Self::Trigger),
            (&MOVABLE_CLASSES, Self::Movable),
            (&HOLLOW_CLASSES, Self::Hollow),
            (&WALL_CLASSES, Self::Wall),
        ];
        let found = kinds
            .into_iter()
            .find(|(starts, _)| starts.iter().any(|start| name.starts_with(start)));
        found.map_or(Self::Plain, |(_, class)| class)
    }
}

/// Whether a brush only marks the point that its entity turns about.
pub fn is_origin(brush: &Brush) -> bool {
    brush.faces.first().is_some_and(|face| contents(face, &Shaders::default()) == Contents::Origin)
}

/// What a brush is, unless it is solid, and the face that makes it so.
///
/// Clip brushes need no rule: they are solid, and their texture's name finds their surface.
pub fn ruling<'a>(brush: &'a Brush, class: Class, shaders: &Shaders) -> Option<(Ruling, &'a Face)> {
    let faces: Vec<_> = brush.faces.iter().map(|face| (contents(face, shaders), face)).collect();
    // A pool is often unseen on all but one side. Otherwise the first face that says anything decides.
    let rank = |contents| match contents {
        Contents::Liquid => 0,
        Contents::Hint => 2,
        Contents::Skip => 3,
        _ => 1,
    };
    let &(contents, face) = faces.iter().min_by_key(|&&(contents, _)| rank(contents))?;
    let ruling = match (class, contents) {
        (_, Contents::Origin) => Ruling::Omitted("it only marks its entity's origin"),
        (Class::Trigger, _) => Ruling::Trigger,
        (Class::Hollow, _) => Ruling::HollowClass,
        (Class::Plain, _) if faces.iter().all(|&(each, _)| each == Contents::Trigger) => {
            Ruling::Trigger
        }
        (Class::Plain, Contents::WorldLiquid)
        | (_, Contents::Liquid | Contents::Hollow | Contents::Hint) => Ruling::HollowTexture,
        _ => return None,
    };
    Some((ruling, face))
}

fn contents(face: &Face, shaders: &Shaders) -> Contents {
    let path = face.texture.to_ascii_lowercase().replace('\\', "/");
    let path = path.strip_prefix("textures/").unwrap_or(&path);
    let (folder, name) = path.rsplit_once('/').unwrap_or(("", path));
    let is_tool_folder = matches!(folder.as_bytes(), b"common" | [b'e', b'1'..=b'3', b'u', _]);
    let by_name = match name {
        "origin" => Some(Contents::Origin),
        "hint" | "hintskip" | "hintlocal" => Some(Contents::Hint),
        "skip" if is_tool_folder => Some(Contents::Hint),
        "trigger" | "aaatrigger" => Some(Contents::Trigger),
        "areaportal" => Some(Contents::Hollow),
        _ if name.starts_with(['*', '!']) => Some(Contents::WorldLiquid),
        _ => None,
    };
    let by_script = || shaders.parameters(path).map(by_parameters);
    by_name.or_else(by_script).or_else(|| by_flags(face)).unwrap_or(match name {
        "skip" => Contents::Skip,
        _ if is_usual_liquid(folder, name, is_tool_folder) => Contents::Liquid,
        _ if is_tool_folder && HOLLOW_TOOLS.contains(&name) => Contents::Hollow,
        _ if !folder.is_empty() && name.starts_with("botclip") => Contents::Hollow,
        _ => Contents::Solid,
    })
}

fn by_parameters(parameters: &[String]) -> Contents {
    let has =
        |known: &[&str]| parameters.iter().any(|parameter| known.contains(&parameter.as_str()));
    let kinds = [
        (&["playerclip"][..], Contents::Solid),
        (&LIQUIDS, Contents::Liquid),
        (&HOLLOW_PARAMETERS, Contents::Hollow),
    ];
    kinds
        .into_iter()
        .find(|(known, _)| has(known))
        .map_or(Contents::Solid, |(_, contents)| contents)
}

fn by_flags(face: &Face) -> Option<Contents> {
    let kinds = [
        (face.surface_flags & HINT, Contents::Hint),
        (face.contents & ORIGIN, Contents::Origin),
        (face.contents & STOPS_PLAYERS, Contents::Solid),
        (face.contents & LIQUID, Contents::Liquid),
        (face.contents & HOLLOW, Contents::Hollow),
    ];
    kinds.into_iter().find(|&(bits, _)| bits != 0).map(|(_, contents)| contents)
}

/// Whether a texture that has no script or flags is named as the liquids and fogs of Quake 2 and 3 are. A
/// `lavarock` or a `water_tower` is not.
fn is_usual_liquid(folder: &str, name: &str, is_tool_folder: bool) -> bool {
    let is_numbered = |rest: &str| rest.starts_with(|next: char| next.is_ascii_digit());
    let rest =
        LIQUIDS.iter().find_map(|liquid| name.strip_prefix(liquid)).filter(|_| !folder.is_empty());
    folder.contains("liquids")
        || folder == "fogs"
        || folder.starts_with("sfx") && name.contains("fog")
        || rest.is_some_and(|rest| {
            rest.is_empty() || is_numbered(rest) || is_tool_folder && rest == "caulk"
        })
}
