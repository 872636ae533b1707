//! Looks a finished scene over: for coordinates out of range, and for what is likely a mistake.

use glam::DVec3;

use super::{Up, limits};
use crate::error::{Result, refuse};
use crate::{Object, Role, Scene};

/// A scene is likely too large when it is this thick, and most triangles are this long, in metres.
const HUGE: f64 = 25.0;
/// A character this long, in metres, is likely in centimetres.
const HUGE_CHARACTER: f64 = 50.0;
const TINY: f64 = 0.02;
/// A scene under this width may well be a door or a wall, which do stand on edge.
const LEVEL_WIDTH: f64 = 8.0;
/// The depth, over its height, under which a scene seems to stand on edge.
const THIN: f64 = 0.4;
const THIN_WITH_WALLS: f64 = 0.65;
/// A face looks along an axis when its normal is within 25° of it.
const ALONG_AXIS: f64 = 0.9;
const MAX_WARNINGS: usize = 50;

/// Totals over the faces that are not ignored.
struct Survey {
    min: DVec3,
    max: DVec3,
    /// Twice the area that looks along each axis.
    facing: DVec3,
    faces: usize,
    huge_faces: usize,
}

/// `up` is `None` for a format that has only one up axis.
pub fn review(scene: &mut Scene, up: Option<Up>) -> Result<()> {
    let (min, max) = (DVec3::INFINITY, DVec3::NEG_INFINITY);
    let mut survey = Survey { min, max, facing: DVec3::ZERO, faces: 0, huge_faces: 0 };
    let mut flat = Vec::new();
    for object in scene.objects.iter().filter(|object| object.role != Role::Ignored) {
        if !survey.add(scene, object)? {
            flat.push(format!(
                "{:?} has no area: all of its triangles are degenerate",
                object.name
            ));
        }
    }
    let doubts =
        [survey.doubt_scale(scene.skin.is_some()), up.and_then(|up| survey.doubt_axis(up))];
    scene.warnings.splice(..0, doubts.into_iter().flatten());
    scene.warnings.extend(flat);
    if let Some(more @ 2..) = scene.warnings.len().checked_sub(MAX_WARNINGS) {
        scene.warnings.truncate(MAX_WARNINGS);
        scene.warnings.push(format!("and {more} more warnings"));
    }
    Ok(())
}

impl Survey {
    /// Returns whether the object has any area.
    fn add(&mut self, scene: &Scene, object: &Object) -> Result<bool> {
        let mut has_area = false;
        for [a, b, c] in scene.triangles(object) {
            self.min = self.min.min(a).min(b).min(c);
            self.max = self.max.max(a).max(b).max(c);
            let normal = (b - a).cross(c - a).abs();
            let area = normal.length();
            if normal.max_element() > ALONG_AXIS * area {
                self.facing[normal.max_position()] += area;
            }
            has_area |= area > 0.0;
            let longest =
                a.distance_squared(b).max(b.distance_squared(c)).max(c.distance_squared(a));
            self.huge_faces += usize::from(longest > HUGE * HUGE);
        }
        self.faces += object.faces.len();
        let reach = self.max.max(-self.min).max_element();
        if reach > limits::COORDINATE {
            refuse!(
                "{:?} reaches {:?} m from the origin, past the limit of ±16,000 m: move it, or \
                 set the scale (0.01 for centimetres, 0.001 for millimetres)",
                object.name,
                reach as f32
            );
        }
        Ok(has_area)
    }

    fn doubt_scale(&self, skinned: bool) -> Option<String> {
        let size = self.max - self.min;
        let huge = size.min_element() > HUGE && 2 * self.huge_faces > self.faces
            || skinned && size.max_element() > HUGE_CHARACTER;
        let advice = match size.max_element() {
            _ if huge => "try 0.01 for centimetres, 0.0254 for inches or 0.03125 for Quake units",
            ..TINY => "it should be the metres in one unit of the file",
            _ => return None,
        };
        Some(format!("the scale may be wrong, as the scene measures {}: {advice}", metres(size)))
    }

    /// Most levels are wide and low, with more floor than wall. One on edge is thin and tall, and
    /// need not be as thin to be doubted if it has more wall than floor.
    fn doubt_axis(&self, up: Up) -> Option<String> {
        let size = self.max - self.min;
        let on_edge = size.x.min(size.y) > LEVEL_WIDTH
            && size.z < size.x
            && size.z < if self.facing.z > self.facing.y { THIN_WITH_WALLS } else { THIN } * size.y;
        let other = match up {
            Up::Y => "z",
            Up::Z => "y",
        };
        on_edge.then(|| {
            format!(
                "the up axis may be wrong, as the scene stands on edge ({}): try --up {other}",
                metres(size)
            )
        })
    }
}

fn metres(size: DVec3) -> String {
    let decimals = if size.max_element() < 1.0 { 4 } else { 1 };
    format!("{:.decimals$} × {:.decimals$} × {:.decimals$} m", size.x, size.y, size.z)
}
