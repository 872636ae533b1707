//! The obstacles that wait while nearer ones, which may hide them, are given planes.

use super::obstacle::{Face, PieceKey};
use crate::math::Arithmetic;

/// An obstacle that was put by.
#[derive(Clone, Copy)]
pub enum Deferred<S: Arithmetic> {
    Face(Face<S>),
    Piece(PieceKey),
}

/// Such an obstacle, and how far away it is, once that has been measured.
#[derive(Clone, Copy)]
pub struct Candidate<S: Arithmetic> {
    pub(super) obstacle: Deferred<S>,
    pub(super) distance: S,
}

impl<S: Arithmetic> Candidate<S> {
    /// All zeros, to fill memory with.
    pub const EMPTY: Self = Self { obstacle: Deferred::Face(Face::EMPTY), distance: S::ZERO };
}

/// A list of candidates in borrowed memory. Those that have been measured come first.
pub struct Candidates<'c, S: Arithmetic> {
    slots: &'c mut [Candidate<S>],
    count: usize,
    measured: usize,
}

impl<'c, S: Arithmetic> Candidates<'c, S> {
    pub fn new(slots: &'c mut [Candidate<S>]) -> Self {
        Self { slots, count: 0, measured: 0 }
    }

    pub fn is_full(&self) -> bool {
        self.count >= self.slots.len()
    }

    /// Adds a face that is yet to be measured, if there is room.
    pub fn push_face(&mut self, face: &Face<S>) {
        if let Some(slot) = self.slots.get_mut(self.count) {
            slot.obstacle = Deferred::Face(*face);
            self.count += 1;
        }
    }

    /// Adds a piece that has been measured, if there is room.
    pub fn push_piece(&mut self, key: PieceKey, distance: S) {
        if let Some(unmeasured) = self.slots.get_mut(self.measured..=self.count) {
            if let [first, .., last] = unmeasured {
                *last = *first;
            }
            if let Some(slot) = unmeasured.first_mut() {
                *slot = Candidate { obstacle: Deferred::Piece(key), distance };
            }
            (self.count, self.measured) = (self.count + 1, self.measured + 1);
        }
    }

    /// Measures each new face, and drops those that are given no distance.
    pub fn measure_faces(&mut self, mut measure: impl FnMut(&Face<S>) -> Option<S>) {
        for index in self.measured..self.count {
            let Some(Candidate { obstacle: Deferred::Face(face), .. }) = self.slots.get(index)
            else {
                continue;
            };
            let Some(distance) = measure(face) else { continue };
            let candidate = Candidate { obstacle: Deferred::Face(*face), distance };
            if let Some(slot) = self.slots.get_mut(self.measured) {
                *slot = candidate;
                self.measured += 1;
            }
        }
        self.count = self.measured;
    }

    /// Takes out the nearest. All must have been measured.
    pub fn take_nearest(&mut self) -> Option<Candidate<S>> {
        let (last, others) = self.slots.get_mut(..self.count)?.split_last_mut()?;
        (self.count, self.measured) = (others.len(), others.len());
        let mut nearest = None;
        let mut least = last.distance;
        for other in others {
            if other.distance < least {
                (least, nearest) = (other.distance, Some(other));
            }
        }
        Some(nearest.map_or(*last, |nearest| core::mem::replace(nearest, *last)))
    }
}
