//! The neighbour lists: for each mover, the triangles of the levels that are near it and on its way.
//!
//! A list gives just the faces that a search of the levels would, in the same order, so it saves work
//! and changes no bit. It is in no snapshot, and a world may have none.

use super::faces::{each_face, each_face_near};
use super::levels::Levels;
use crate::math::{Aabb, Arithmetic, Point, millimetres};
use crate::movement::{Face, Obstacle};

/// A list reaches this far past what its mover needs, and as far as this many more moves would take it.
const MARGIN: i32 = millimetres(200);
const MOVES_AHEAD: i32 = 12;
/// A mover that goes farther than this in one move would leave a list too soon.
const LONGEST_MOVE: i32 = millimetres(500);

/// One triangle in a list.
#[derive(Clone, Copy)]
pub struct Neighbour<S: Arithmetic> {
    aabb: Aabb,
    face: Face<S>,
}

impl<S: Arithmetic> Neighbour<S> {
    /// All zeros, to fill memory with.
    pub const EMPTY: Self =
        Self { aabb: Aabb { min: Point::ZERO, max: Point::ZERO }, face: Face::EMPTY };
}

/// What one list is for.
#[derive(Clone, Copy)]
pub struct ListHead {
    aabb: Aabb,
    mask: u16,
    state: ListState,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum ListState {
    Stale,
    /// There were more triangles than it has room for.
    Overflowed,
    Holds(u8),
}

impl ListHead {
    /// All zeros, to fill memory with.
    pub const EMPTY: Self = Self {
        aabb: Aabb { min: Point::ZERO, max: Point::ZERO },
        mask: 0,
        state: ListState::Stale,
    };
}

/// All the triangles whose AABBs overlap another.
#[derive(Clone, Copy)]
pub struct NeighbourList<'l, S: Arithmetic> {
    aabb: &'l Aabb,
    neighbours: &'l [Neighbour<S>],
}

pub struct Cache<'a, S: Arithmetic> {
    heads: &'a mut [ListHead],
    neighbours: &'a mut [Neighbour<S>],
    /// How many neighbours each list has room for.
    room: usize,
}

impl<'a, S: Arithmetic> Cache<'a, S> {
    pub fn new(heads: &'a mut [ListHead], neighbours: &'a mut [Neighbour<S>]) -> Self {
        let room = neighbours.len().checked_div(heads.len()).unwrap_or(0);
        Self { heads, neighbours, room }
    }

    pub fn is_on(&self) -> bool {
        self.room > 0
    }

    /// Forgets every list, since the levels have changed.
    pub fn clear(&mut self) {
        self.heads.fill(ListHead::EMPTY);
    }

    /// The list of the mover in a slot, if it has a useful one.
    pub fn list(&self, slot: usize, mask: u16) -> Option<NeighbourList<'_, S>> {
        let head = self.heads.get(slot).filter(|head| head.mask == mask)?;
        let ListState::Holds(count) = head.state else { return None };
        let neighbours = self.neighbours.get(slot * self.room..)?.get(..count.into())?;
        Some(NeighbourList { aabb: &head.aabb, neighbours })
    }

    /// Fills a mover's list anew, unless it holds all that the mover is about to need.
    pub fn prepare(&mut self, levels: &Levels<'_>, slot: usize, mask: u16, forecast: &Forecast) {
        let (Some(head), Forecast { needed, stride, depth }) = (self.heads.get_mut(slot), forecast)
        else {
            return;
        };
        let is_valid =
            head.state != ListState::Stale && head.mask == mask && head.aabb.contains(needed);
        if is_valid || !stride.is_within(LONGEST_MOVE) {
            return;
        }
        let room =
            self.neighbours.get_mut(slot * self.room..).and_then(|rest| rest.get_mut(..self.room));
        let Some(room) = room else { return };
        // Where the triangles are small, a list that reaches less far may still fit.
        for shortening in [1, 3] {
            let ahead = needed.translated(stride.map(|part| part * MOVES_AHEAD / shortening));
            let mut aabb = needed.union(ahead).expanded(Point::splat(MARGIN / shortening));
            aabb.min.y = aabb.min.y.min(needed.min.y - depth);
            *head = ListHead { aabb, mask, state: fill(room, levels, &aabb, mask) };
            if head.state != ListState::Overflowed {
                break;
            }
        }
    }
}

/// What a mover is about to look at.
pub struct Forecast {
    pub needed: Aabb,
    /// The move that it is about to make.
    pub stride: Point,
    /// How much farther it may look down for ground.
    pub depth: i32,
}

fn fill<S: Arithmetic>(
    room: &mut [Neighbour<S>],
    levels: &Levels<'_>,
    aabb: &Aabb,
    mask: u16,
) -> ListState {
    let mut count = 0;
    for (owner, mesh) in levels.meshes() {
        each_face(owner, mesh, aabb, mask, &mut |face, aabb| {
            if let Some(neighbour) = room.get_mut(count) {
                *neighbour = Neighbour { aabb: *aabb, face: *face };
            }
            count += 1;
        });
    }
    if count <= room.len() { ListState::Holds(count as u8) } else { ListState::Overflowed }
}

/// Visits the faces of the levels whose AABBs overlap another, from a list if that holds them all.
pub fn visit_levels<S: Arithmetic>(
    levels: &Levels<'_>,
    list: Option<NeighbourList<'_, S>>,
    within: &Aabb,
    mask: u16,
    each: &mut dyn FnMut(&Obstacle<'_, S>),
) {
    let Some(list) = list.filter(|list| list.aabb.contains(within)) else {
        return levels
            .meshes()
            .for_each(|(owner, mesh)| each_face_near(owner, mesh, within, mask, each));
    };
    for neighbour in list.neighbours.iter().filter(|neighbour| neighbour.aabb.overlaps(within)) {
        each(&Obstacle::Face(&neighbour.face));
    }
}
