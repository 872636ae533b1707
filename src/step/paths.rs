//! The paths that movers take in a step, as far as touches between movers need them.

use crate::math::{Arithmetic, Point, millimetres, ratio};
use crate::movement::PathPoint;

/// A path that strays less than this from a straight line is taken for one.
const STRAIGHT: i32 = millimetres(20);
/// The end of a step, in the ticks that waypoints are timed in.
pub const END: u16 = 1 << 15;

/// A place where a mover's path bent.
#[derive(Clone, Copy)]
pub struct Waypoint {
    pub centre: Point,
    /// When the mover was there.
    pub time: u16,
    pub slot: u8,
}

/// The bends of all the paths of a step, each path's in order. Any more are cut straight across.
pub type Waypoints = heapless::Vec<Waypoint, 12, u8>;

/// One mover's path as it is made.
pub struct Path {
    /// The end of its latest piece.
    last: Waypoint,
    /// The offset to there from its start, or from its latest waypoint.
    run: Point,
    /// The length of the whole desired move.
    span: i32,
}

impl Path {
    /// For a mover that has come to a place by `run`.
    pub fn new(slot: usize, centre: Point, run: Point, desired: Point) -> Self {
        Self { last: Waypoint { centre, time: 0, slot: slot as u8 }, run, span: desired.max_abs() }
    }

    pub fn end(&self) -> Point {
        self.last.centre
    }

    /// Adds a piece. If the path bends where that starts, the place is added to any waypoints.
    pub fn extend<S: Arithmetic>(&mut self, point: PathPoint, waypoints: Option<&mut Waypoints>) {
        let piece = point.centre - self.last.centre;
        if let Some(waypoints) = waypoints {
            let (direction, ahead) = (self.run.metres::<S>().normalize().0, piece.metres::<S>());
            let strays = ahead.cross(direction).max_abs().max(-ahead.dot(direction));
            if strays.to_raw() > STRAIGHT && waypoints.push(self.last).is_ok() {
                self.run = Point::ZERO;
            }
            let left = S::scale_raw(END.into(), ratio::<S>(point.remaining.max_abs(), self.span));
            self.last.time = self.last.time.max(END.saturating_sub(left as u16));
        }
        self.run += piece;
        self.last.centre = point.centre;
    }
}
