//! Small spheres that the user placed, and the JSON file that holds them.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::motion::{Bone, Motion};
use super::place::Anchor;
use crate::error::{Error, Result, refuse};
use crate::fit::{LIMIT, check_range};

/// The longest file of spheres, in bytes.
const LONGEST_FILE: u64 = 1 << 20;

/// A small sphere placed by the user.
///
/// It is never moved, resized or dropped. A triangle that no sphere holds is listed under the one
/// that it leaves least, whose reach grows to hold it: rays still
/// find it, but it bumps nothing.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct EditedSphere {
    /// Its centre in the rest pose, in metres.
    #[serde(alias = "center")]
    pub centre: [f64; 3],
    /// Its radius, in metres.
    pub radius: f64,
    /// The name of the bone that it follows. Without one it stays still in the model.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub bone: Option<String>,
}

#[derive(Deserialize)]
struct SphereFile {
    spheres: Vec<EditedSphere>,
}

/// Reads a file such as `{"spheres": [{"centre": [0, 1.6, 0], "radius": 0.12, "bone": "head"}]}`.
pub fn read_spheres(path: impl AsRef<Path>) -> Result<Vec<EditedSphere>, Error> {
    read(path.as_ref()).map_err(|error| error.in_file(path))
}

fn read(path: &Path) -> Result<Vec<EditedSphere>> {
    let mut text = String::new();
    if File::open(path)?.take(LONGEST_FILE + 1).read_to_string(&mut text)? as u64 > LONGEST_FILE {
        refuse!("a file of spheres may be at most {LONGEST_FILE} bytes long");
    }
    match serde_json::from_str::<SphereFile>(text.trim_start_matches('\u{feff}')) {
        Ok(file) => Ok(file.spheres),
        Err(error) => refuse!("not a file of spheres: {error}"),
    }
}

pub(super) fn anchors(spheres: &[EditedSphere], motion: &Motion) -> Result<Vec<Anchor>> {
    let numbered = spheres.iter().zip(1..);
    numbered
        .map(|(sphere, n)| anchor(sphere, motion).map_err(|e| e.within(format_args!("sphere {n}"))))
        .collect()
}

fn anchor(sphere: &EditedSphere, motion: &Motion) -> Result<Anchor> {
    let (centre, radius) = (sphere.centre.into(), sphere.radius);
    check_range(&[centre])?;
    if !(radius > 0.0 && radius <= LIMIT) {
        refuse!("the radius must be above 0 and at most {LIMIT} m, not {radius}");
    }
    let bone = sphere.bone.as_deref().map_or(Ok(None), |name| bone_named(name, motion))?;
    Ok(Anchor { centre, bone, allowance: radius })
}

fn bone_named(name: &str, motion: &Motion) -> Result<Bone> {
    let Some(skin) = &motion.scene.skin else {
        refuse!("it follows the bone {name:?}, but the model has no skin");
    };
    let mut joints = motion.bones().into_iter().flatten();
    match joints.find(|&joint| skin.joints[usize::from(joint)].name == name) {
        None => refuse!("the model has no bone named {name:?} that a sphere can follow"),
        bone => Ok(bone),
    }
}
