//! Driving one library's crowd through a script.

use jostle_oracle::{Point, Soup, TOLERANCE};

use crate::library::{Crowd, Loaded};
use crate::script::Script;

/// What one walk through a script gave.
#[derive(Default)]
pub struct Walk {
    /// Each step's time, in microseconds.
    pub times: Vec<f64>,
    /// The mean horizontal distance that a mover went.
    pub metres: f64,
    pub respawns: u32,
    /// Mover-steps that ended inside the level, and the deepest of them in metres.
    pub inside: u32,
    pub deepest: f64,
    pub hash: Option<u32>,
    /// Where the movers ended.
    pub ends: Vec<Point>,
}

/// Drives a new crowd through the script. The oracle runs afterwards, to leave the caches alone.
pub fn walk(level: &dyn Loaded, script: &Script, judge: Option<&Soup>) -> Walk {
    let mut walk = Walk::default();
    level.with_crowd(&script.starts, &mut |crowd| walk = drive(crowd, script, judge));
    walk
}

fn drive(crowd: &mut dyn Crowd, script: &Script, judge: Option<&Soup>) -> Walk {
    let mut places = script.starts.clone();
    let mut walk = Walk::default();
    let mut trail = Vec::new();
    for step in 0..script.steps {
        for (mover, place) in places.iter_mut().enumerate() {
            if script.is_outside(*place) {
                *place = script.starts[mover];
                crowd.place(mover, *place);
                walk.respawns += 1;
            }
        }
        walk.times.push(crowd.step(&script.walks(step, &places)).as_secs_f64() * 1e6);
        for (mover, place) in places.iter_mut().enumerate() {
            let [x, y, z] = crowd.feet(mover);
            walk.metres += (x - place[0]).hypot(z - place[2]) / script.starts.len() as f64;
            trail.extend(judge.map(|_| [x, y + f64::from(crowd.clearance()), z]));
            *place = [x, y, z];
        }
    }
    (walk.hash, walk.ends) = (crowd.hash(), places);
    if let Some(oracle) = judge {
        let body = crowd.body();
        for depth in trail.into_iter().map(|at| oracle.depth(&body, at)) {
            walk.inside += u32::from(depth > TOLERANCE);
            walk.deepest = walk.deepest.max(depth);
        }
    }
    walk
}
