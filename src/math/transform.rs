//! Where something rigid is, and how it is turned.

use super::point::Point;
use super::rotation::{Rotation, UnitQuat};
use super::scalar::Arithmetic;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Transform {
    pub position: Point,
    pub rotation: UnitQuat,
}

impl Transform {
    /// How far a point goes that is fixed to something which moves from here to another transform.
    pub fn carries<S: Arithmetic>(&self, to: &Self, point: Point) -> Point {
        let mut offset = point - self.position;
        if self.rotation != to.rotation {
            let local = Rotation::<S>::new(self.rotation).undo(offset.metres::<S>());
            offset = Rotation::<S>::new(to.rotation).apply(local).to_point();
        }
        to.position - point + offset
    }
}
