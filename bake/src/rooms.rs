//! Splits a level into rooms with planes across the axes, along its large walls and floors.
//!
//! Rooms only spare movers some tests, so any planes are correct. Good ones share out the floor
//! evenly, and lie where a wall already keeps movers from standing across them.

use glam::DVec3;
use jostle::internal::rooms::{MAX_ROOMS, Wall};
use jostle::internal::{I32, METRE};

use crate::Scene;
use crate::words::Words;

/// No plane comes nearer than this to the end of a room, in metres: movers would straddle it.
const LEAST_WIDTH: f64 = 2.0;
/// A plane goes this far under a floor, so that what stands there does not touch the room below.
const UNDER_FLOOR: f64 = 0.25;
/// A face whose normal is this near an axis, as a cosine, is a wall or floor across it.
const SQUARE: f64 = 0.99;
/// How many places along each axis are weighed.
const BINS: usize = 256;
/// What a plane through open space is worth, beside 1 more for one that is wall all over.
const OPEN_WORTH: f64 = 0.15;

/// What matters here of a triangle.
struct Face {
    centre: DVec3,
    bounds: [DVec3; 2],
    /// The axis that it lies across, if any.
    across: Option<usize>,
    area: f64,
    /// A guess at how many movers it draws.
    crowd: f64,
}

/// A leaf of the tree so far.
struct Room {
    faces: Vec<Face>,
    /// The planes around it, or infinity.
    limits: [DVec3; 2],
    /// The wall that leads here, and by which side.
    parent: Option<(usize, usize)>,
    cut: Option<Cut>,
}

#[derive(Clone, Copy)]
struct Cut {
    axis: usize,
    at: f64,
    worth: f64,
}

/// The faces whose centres are in one slice of a room.
#[derive(Clone, Copy, Default)]
struct Bin {
    crowd: f64,
    wall_area: f64,
    /// The area and the place of the largest wall.
    largest: (f64, f64),
}

/// The rooms of a scene that the level baker has accepted, as a section.
pub(crate) fn section(scene: &Scene) -> Words {
    let mut rooms = vec![Room::new(faces(scene), [DVec3::NEG_INFINITY, DVec3::INFINITY], None)];
    let mut walls: Vec<Wall> = Vec::new();
    while rooms.len() < MAX_ROOMS
        && let Some((index, cut)) =
            best((0..).zip(&rooms).filter_map(|(i, room)| Some((i, room.cut?))))
    {
        let room = rooms.remove(index);
        room.link(walls.len() as u8, &mut walls);
        rooms.extend(room.divide(cut, walls.len()));
        let at = I32::new((cut.at * f64::from(METRE)).round() as i32);
        walls.push(Wall { at, axis: cut.axis as u8, sides: [0; 2], padding: 0 });
    }
    for (code, room) in (Wall::ROOM..).zip(&rooms) {
        room.link(code, &mut walls);
    }
    let mut words = Words::default();
    words.push(&walls);
    words
}

fn best(cuts: impl Iterator<Item = (usize, Cut)>) -> Option<(usize, Cut)> {
    cuts.max_by(|a, b| a.1.worth.total_cmp(&b.1.worth))
}

fn faces(scene: &Scene) -> Vec<Face> {
    let solid = scene.objects.iter().filter(|o| o.collides() && o.movable.is_none());
    let face = |index: u32| {
        let [a, b, c] = scene.corners(&scene.faces[index as usize]).map(DVec3::from);
        let (normal, twice_area) = (b - a).cross(c - a).normalize_and_length();
        let axis = normal.abs().max_position();
        // Mostly floors. The root keeps a vast, plain ground from outweighing the town upon it.
        let crowd = twice_area.sqrt() * if normal.y > 0.7 { 1.0 } else { 0.02 };
        Face {
            centre: (a + b + c) / 3.0,
            bounds: [a.min(b).min(c), a.max(b).max(c)],
            across: (normal[axis].abs() > SQUARE).then_some(axis),
            area: twice_area / 2.0,
            crowd,
        }
    };
    solid.flat_map(|object| object.faces.clone()).map(face).filter(|face| face.area > 0.0).collect()
}

impl Room {
    fn new(faces: Vec<Face>, limits: [DVec3; 2], parent: Option<(usize, usize)>) -> Self {
        let boxes = faces.iter().map(|face| face.bounds);
        let cut = boxes.reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])]).and_then(|[min, max]| {
            let extent = [min.max(limits[0]), max.min(limits[1])];
            best((0..3).flat_map(|axis| cuts(&faces, extent, axis)).enumerate())
        });
        Self { faces, limits, parent, cut: cut.map(|(_, cut)| cut) }
    }

    /// Tells the wall that leads here what this room has become.
    fn link(&self, code: u8, walls: &mut [Wall]) {
        if let Some((wall, side)) = self.parent {
            walls[wall].sides[side] = code;
        }
    }

    fn divide(self, Cut { axis, at, .. }: Cut, wall: usize) -> [Self; 2] {
        let (lesser, greater) = self.faces.into_iter().partition(|face| face.centre[axis] < at);
        [(0, lesser), (1, greater)].map(|(side, faces)| {
            let mut limits = self.limits;
            limits[1 - side][axis] = at;
            Self::new(faces, limits, Some((wall, side)))
        })
    }
}

/// The planes across one axis of a room that would part some of its crowd.
fn cuts(faces: &[Face], [min, max]: [DVec3; 2], axis: usize) -> Vec<Cut> {
    let size = (max - min).max(DVec3::splat(LEAST_WIDTH));
    let step = size[axis] / BINS as f64;
    let mut bins = [Bin::default(); BINS];
    for face in faces {
        let bin = &mut bins[(((face.centre[axis] - min[axis]) / step) as usize).min(BINS - 1)];
        bin.crowd += face.crowd;
        if face.across == Some(axis) {
            bin.wall_area += face.area;
            if face.area > bin.largest.0 {
                bin.largest = (face.area, face.centre[axis]);
            }
        }
    }

    let total: f64 = bins.iter().map(|bin| bin.crowd).sum();
    // Thin slices of a room are straddled more than halves of its length are.
    let open = if axis == 1 { 0.0 } else { OPEN_WORTH * size[axis] / size.x.max(size.z) };
    let (mut cuts, mut lesser) = (Vec::new(), 0.0);
    for (index, bin) in bins.iter().enumerate() {
        let place =
            if bin.wall_area > 0.0 { bin.largest.1 } else { min[axis] + step * index as f64 };
        let at = if axis == 1 { place - UNDER_FLOOR } else { place };
        let headroom = if axis == 1 { 0.0 } else { LEAST_WIDTH };
        let walled = (bin.wall_area * size[axis] / size.element_product()).min(1.0);
        let worth = lesser * (total - lesser) / total * (open + walled);
        if worth > 0.0 && at - min[axis] >= LEAST_WIDTH && max[axis] - at >= headroom {
            cuts.push(Cut { axis, at, worth });
        }
        lesser += bin.crowd;
    }
    cuts
}
