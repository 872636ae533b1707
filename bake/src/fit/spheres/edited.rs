//! Small spheres that the user placed, and the JSON file that holds them.

use std::collections::{HashMap, HashSet};
use std::fs::File;
use std::io::Read;
use std::path::Path;

use glam::DVec3;
use serde::{Deserialize, Serialize};

use super::motion::{Bone, Motion};
use super::place::Anchor;
use crate::Scene;
use crate::error::{Error, Result, refuse};
use crate::fit::{LIMIT, check_range};
use crate::import::text;
use crate::scene::bounds;

/// The longest file of spheres, in bytes.
const LONGEST_FILE: u64 = 1 << 20;
/// Spheres miss a mesh if they leave a gap of this share of its diagonal.
const FAR: f64 = 0.1;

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
    ///
    /// Where several bones have one name, the second is `name#2`, and so on.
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
    let mut bytes = Vec::new();
    if File::open(path)?.take(LONGEST_FILE + 1).read_to_end(&mut bytes)? as u64 > LONGEST_FILE {
        refuse!("a file of spheres may be at most {LONGEST_FILE} bytes long");
    }
    match serde_json::from_str::<SphereFile>(&text::decode(&bytes)) {
        Ok(file) => Ok(file.spheres),
        Err(error) => refuse!("not a file of spheres: {error}"),
    }
}

/// A warning if some spheres miss the mesh of a scene, as those of another model or scale do.
pub fn review_spheres(scene: &Scene, spheres: &[EditedSphere]) -> Option<String> {
    let objects = scene.objects.iter().filter(|object| object.collides());
    let corners = objects.flat_map(|object| scene.triangles(object)).flatten();
    let [min, max] = bounds(corners.clone());
    let gap =
        |sphere: &EditedSphere, point: DVec3| point.distance(sphere.centre.into()) - sphere.radius;
    let is_far = |gap: f64| gap > FAR * min.distance(max);

    let uncovered =
        corners.map(|corner| spheres.iter().map(|it| gap(it, corner)).fold(f64::MAX, f64::min));
    let uncovered = uncovered.fold(0.0, f64::max);
    let strays = spheres
        .iter()
        .zip(1..)
        .filter(|(it, _)| is_far(gap(it, DVec3::from(it.centre).max(min).min(max))));
    let strays: Vec<String> = strays.map(|(_, number): (_, u32)| number.to_string()).collect();
    let fault = match &strays[..] {
        _ if is_far(uncovered) => {
            format!("the spheres miss the mesh, part of which is {uncovered:.3} m from them all")
        }
        [] => return None,
        [one] => format!("sphere {one} misses the mesh"),
        several => format!("spheres {} miss the mesh", several.join(", ")),
    };
    Some(fault + ": were they made for another model, scale or up axis?")
}

/// What a file of spheres calls each of some bones: its name, with a number if an earlier bone has that.
pub fn bone_labels(names: &[impl AsRef<str>]) -> Vec<String> {
    let own: HashSet<&str> = names.iter().map(AsRef::as_ref).collect();
    let mut counts = HashMap::new();
    let label = |name| loop {
        let count = counts.entry(name).and_modify(|count| *count += 1).or_insert(1);
        let numbered = format!("{name}#{count}");
        match count {
            1 => break String::from(name),
            _ if !own.contains(numbered.as_str()) => break numbered,
            _ => {}
        }
    };
    names.iter().map(AsRef::as_ref).map(label).collect()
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
    let labels = bone_labels(&skin.joints.iter().map(|joint| &joint.name).collect::<Vec<_>>());
    match motion.bones().into_iter().flatten().find(|&joint| labels[usize::from(joint)] == name) {
        None => refuse!("the model has no bone named {name:?} that a sphere can follow"),
        bone => Ok(bone),
    }
}
