//! Driving one library's crowd through a script, and judging where its movers went.

use glam::{DQuat, DVec3};
use jostle_oracle::{Body, Point, Soup, TOLERANCE};

use crate::library::{CHARACTER, Crowd, Loaded};
use crate::script::Script;
use crate::setup::{Block, Setup};

/// A mover that was asked to jump has done so if it rises this far in that step, in metres.
const TAKE_OFF: f64 = 0.04;

/// What one walk through a script gave.
#[derive(Default)]
pub struct Walk {
    /// Each step's time, in microseconds.
    pub times: Vec<f64>,
    /// The mean horizontal distance that a mover went, and the mean angle that it turned.
    pub metres: f64,
    pub radians: f64,
    pub jumps: u32,
    pub respawns: u32,
    /// Mover-steps that ended inside the level or a crate, and the deepest of them in metres.
    pub inside: u32,
    pub deepest: f64,
    pub hash: Option<u32>,
    /// Where the movers ended.
    pub ends: Vec<Point>,
}

/// Drives a new crowd through the script. The oracle runs afterwards, to leave the caches alone.
pub fn walk(level: &dyn Loaded, script: &Script, judge: Option<&Soup>) -> Walk {
    let mut walk = Walk::default();
    level.with_crowd(&script.setup, &mut |crowd| walk = drive(crowd, script, judge));
    walk
}

/// Does the same for a crowd that is made already.
pub fn drive(crowd: &mut dyn Crowd, script: &Script, judge: Option<&Soup>) -> Walk {
    let starts = &script.setup.starts;
    let (mut places, mut rotations) = (starts.clone(), vec![DQuat::IDENTITY; starts.len()]);
    let (mut walk, mut trail) = (Walk::default(), Vec::new());
    for step in 0..script.steps {
        for (mover, place) in places.iter_mut().enumerate() {
            if script.is_outside(*place) {
                *place = starts[mover];
                crowd.place(mover, *place);
                walk.respawns += 1;
            }
        }
        let inputs = script.inputs(step, &places);
        walk.times.push(crowd.step(&inputs).as_secs_f64() * 1e6);
        for (mover, input) in inputs.iter().enumerate() {
            let (place, rotation) = (crowd.position(mover), crowd.rotation(mover));
            let moved = DVec3::from(place) - DVec3::from(places[mover]);
            let turned = 2.0 * (rotation * rotations[mover].inverse()).xyz().length().asin();
            walk.metres += moved.x.hypot(moved.z) / starts.len() as f64;
            walk.radians += turned / starts.len() as f64;
            walk.jumps += u32::from(input.jump > 0.0 && moved.y > TAKE_OFF);
            (places[mover], rotations[mover]) = (place, rotation);
            trail.extend(judge.map(|_| (mover, place, rotation)));
        }
    }
    (walk.hash, walk.ends) = (crowd.hash(), places);
    if let Some(level) = judge {
        let crates = Soup::new(script.setup.crates.iter().flat_map(Block::triangles).collect());
        for (mover, place, rotation) in trail {
            let bodies = bodies(&script.setup, mover, rotation);
            let at = [place[0], place[1] + f64::from(crowd.clearance()), place[2]];
            let bodies = bodies.unwrap_or_else(|| vec![capsule(crowd.clearance())]);
            let depths =
                bodies.iter().map(|body| level.depth(body, at).max(crates.depth(body, at)));
            let depth = depths.fold(0.0, f64::max);
            walk.inside += u32::from(depth > TOLERANCE);
            walk.deepest = walk.deepest.max(depth);
        }
    }
    walk
}

/// The turned parts of a prop. A character has none.
fn bodies(setup: &Setup, mover: usize, rotation: DQuat) -> Option<Vec<Body>> {
    let turned = |corner: &Point| (rotation * DVec3::from(*corner)).to_array();
    let parts = setup.props.get(mover)?.parts.iter();
    Some(parts.map(|part| Body::Hull(part.iter().map(turned).collect())).collect())
}

/// The capsule that a library keeps out of the level.
fn capsule(clearance: f32) -> Body {
    Body::Capsule { radius: CHARACTER.radius.into(), height: (CHARACTER.height - clearance).into() }
}
