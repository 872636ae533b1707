//! The obstacles that wait while nearer ones, which may hide them, are given planes.

use super::obstacle::{Face, PieceKey};
use crate::math::{Arithmetic, Vec3};
use crate::shape::Separation;

/// An obstacle that was put by.
#[derive(Clone, Copy)]
pub enum Deferred<S: Arithmetic> {
    Face(Face<S>),
    Piece(PieceKey),
}

/// Such an obstacle, and the shape's separation from it, once that has been measured.
#[derive(Clone, Copy)]
pub struct Candidate<S: Arithmetic> {
    pub(super) obstacle: Deferred<S>,
    pub(super) nearest: Separation<S>,
    /// How many planes there were when it was put by. None of those hides it.
    known: u8,
}

impl<S: Arithmetic> Candidate<S> {
    /// All zeros, to fill memory with.
    pub const EMPTY: Self = Self {
        obstacle: Deferred::Face(Face::EMPTY),
        nearest: Separation { normal: Vec3::ZERO, distance: S::ZERO },
        known: 0,
    };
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

    pub fn is_empty(&self) -> bool {
        self.count == 0
    }

    pub fn has_measured(&self) -> bool {
        self.measured > 0
    }

    pub fn is_full(&self) -> bool {
        self.count >= self.slots.len()
    }

    /// Adds a face that is yet to be measured, if there is room.
    pub fn push_face(&mut self, face: &Face<S>, known: usize) {
        if let Some(slot) = self.slots.get_mut(self.count) {
            (slot.obstacle, slot.known) = (Deferred::Face(*face), known as u8);
            self.count += 1;
        }
    }

    /// Adds a piece that has been measured, if there is room.
    pub fn push_piece(&mut self, key: PieceKey, nearest: Separation<S>) {
        if let Some(unmeasured) = self.slots.get_mut(self.measured..=self.count) {
            if let [first, .., last] = unmeasured {
                core::mem::swap(first, last);
            }
            if let Some(slot) = unmeasured.first_mut() {
                *slot = Candidate { obstacle: Deferred::Piece(key), nearest, known: 0 };
            }
            (self.count, self.measured) = (self.count + 1, self.measured + 1);
        }
    }

    /// Measures each new face, and drops those that are given no separation.
    pub fn measure_faces(
        &mut self,
        mut measure: impl FnMut(&Face<S>, usize) -> Option<Separation<S>>,
    ) {
        for index in self.measured..self.count {
            let Some([free @ .., next]) = self.slots.get_mut(self.measured..=index) else { break };
            if let Deferred::Face(face) = &next.obstacle
                && let Some(nearest) = measure(face, next.known.into())
            {
                next.nearest = nearest;
                if let Some(slot) = free.first_mut() {
                    core::mem::swap(slot, next);
                }
                self.measured += 1;
            }
        }
        self.count = self.measured;
    }

    /// Drops the measured faces that something holds for.
    pub fn drop_faces(&mut self, is_dropped: impl Fn(&Face<S>) -> bool) {
        for index in (0..self.count).rev() {
            if let Some(Candidate { obstacle: Deferred::Face(face), .. }) = self.slots.get(index)
                && is_dropped(face)
            {
                self.remove(index);
            }
        }
    }

    /// The one with the least rank, and its index. All must have been measured.
    pub fn least(&self, rank: impl Fn(&Candidate<S>) -> S) -> Option<(usize, &Candidate<S>)> {
        let (last, others) = self.slots.get(..self.count)?.split_last()?;
        let (mut least, mut found) = (rank(last), (others.len(), last));
        for (index, other) in others.iter().enumerate() {
            if rank(other) < least {
                (least, found) = (rank(other), (index, other));
            }
        }
        Some(found)
    }

    /// Drops one that has been measured. The last takes its place.
    pub fn remove(&mut self, index: usize) {
        if let Some([dropped, .., last]) = self.slots.get_mut(index..self.count) {
            core::mem::swap(dropped, last);
        }
        (self.count, self.measured) = (self.count - 1, self.count - 1);
    }
}
