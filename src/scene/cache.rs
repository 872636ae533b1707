//! The neighbour lists: for each mover, the triangles of the levels and the static instances that are near
//! it and on its way.
//!
//! A list gives just what a search of the levels or the instances would, in the same order, so it saves
//! work and changes no bit. It is in no snapshot, and a world may have none.

use super::faces::each_face;
use super::instance::Role;
use super::instances::Instances;
use super::levels::Levels;
use super::mover::MAX_MOVERS;
use crate::math::{Aabb, Arithmetic, Point, bits, millimetres};
use crate::movement::{ListedFace, Obstacle};

/// A list reaches this far past what its mover needs, and as far as this many more moves would take it.
const MARGIN: i32 = millimetres(200);
const MOVES_AHEAD: i32 = 12;
/// The shortest list reaches a quarter as far.
const MOST_HALVINGS: u8 = 2;
/// A mover that goes farther than this in one move would leave a list too soon.
const LONGEST_MOVE: i32 = millimetres(500);
/// The most solid instances and triggers in a list.
const MOST_INSTANCES: usize = 16;

/// What one list is for.
#[derive(Clone, Copy)]
pub struct ListHead {
    aabb: Aabb,
    mask: u16,
    state: ListState,
    /// How many times its reach is halved. Where the triangles are small, only a short list fits.
    halvings: u8,
    /// The slots of its instances, and how many there were, which may be more than there is room for.
    instances: [u16; MOST_INSTANCES],
    instance_count: u16,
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
        halvings: 0,
        instances: [0; MOST_INSTANCES],
        instance_count: 0,
    };
}

pub struct Cache<'a, S: Arithmetic> {
    heads: &'a mut [ListHead],
    neighbours: &'a mut [ListedFace<S>],
    /// How many neighbours each list has room for.
    room: usize,
    /// The movers whose lists of instances are up to date.
    with_instances: u32,
}

impl<'a, S: Arithmetic> Cache<'a, S> {
    pub fn new(heads: &'a mut [ListHead], neighbours: &'a mut [ListedFace<S>]) -> Self {
        let room = neighbours.len().checked_div(heads.len()).unwrap_or(0);
        Self { heads, neighbours, room, with_instances: 0 }
    }

    pub fn is_on(&self) -> bool {
        self.room > 0
    }

    /// Forgets every list, since the levels have changed.
    pub fn clear(&mut self) {
        self.heads.fill(ListHead::EMPTY);
        self.forget_instances();
    }

    /// Forgets the instances in every list.
    pub fn forget_instances(&mut self) {
        self.with_instances = 0;
    }

    /// Forgets the instances in the lists that reach into an AABB.
    pub fn forget_instances_within(&mut self, aabb: &Aabb) {
        for slot in bits(self.with_instances) {
            if self.heads.get(slot).is_some_and(|head| head.aabb.overlaps(aabb)) {
                self.with_instances &= !bit(slot);
            }
        }
    }

    /// The slots of the instances in a mover's list, if that has all which overlap an AABB.
    pub fn instances(&self, slot: usize, within: &Aabb) -> Option<&[u16]> {
        let head = self.heads.get(slot).filter(|_| self.with_instances & bit(slot) != 0)?;
        head.instances.get(..head.instance_count.into()).filter(|_| head.aabb.contains(within))
    }

    /// Finds the instances for a mover's list, unless it has them.
    pub fn prepare_instances(&mut self, instances: &Instances<'_>, slot: usize) {
        let Some(head) = self.heads.get_mut(slot).filter(|_| self.with_instances & bit(slot) == 0)
        else {
            return;
        };
        self.with_instances |= bit(slot);
        head.instance_count = 0;
        for role in [Role::Solid, Role::Trigger] {
            instances.each_within(role, &head.aabb, &mut |found, _| {
                if let Some(listed) = head.instances.get_mut(usize::from(head.instance_count)) {
                    *listed = found as u16;
                }
                head.instance_count += 1;
            });
        }
    }

    /// The list of the mover in a slot, if it has all the triangles that overlap an AABB.
    pub fn list(&self, slot: usize, mask: u16, within: &Aabb) -> Option<&[ListedFace<S>]> {
        let head =
            self.heads.get(slot).filter(|head| head.mask == mask && head.aabb.contains(within))?;
        let ListState::Holds(count) = head.state else { return None };
        self.neighbours.get(slot * self.room..)?.get(..count.into())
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
        self.with_instances &= !bit(slot);
        let room =
            self.neighbours.get_mut(slot * self.room..).and_then(|rest| rest.get_mut(..self.room));
        let Some(room) = room else { return };
        let was_roomy =
            matches!(head.state, ListState::Holds(count) if usize::from(count) < room.len() / 2);
        let mut halvings = head.halvings.saturating_sub(was_roomy.into());
        loop {
            let ahead = needed.translated(stride.map(|part| (part * MOVES_AHEAD) >> halvings));
            let mut aabb = needed.union(ahead).expanded(Point::splat(MARGIN >> halvings));
            aabb.min.y = aabb.min.y.min(needed.min.y - depth);
            *head =
                ListHead { aabb, mask, state: fill(room, levels, &aabb, mask), halvings, ..*head };
            if head.state != ListState::Overflowed || halvings >= MOST_HALVINGS {
                return;
            }
            halvings += 1;
        }
    }
}

/// The set of one mover.
fn bit(slot: usize) -> u32 {
    1 << (slot % MAX_MOVERS)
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
    room: &mut [ListedFace<S>],
    levels: &Levels<'_>,
    aabb: &Aabb,
    mask: u16,
) -> ListState {
    let mut count = 0;
    for (owner, mesh) in levels.meshes() {
        each_face(owner, mesh, aabb, mask, &mut |obstacle: &Obstacle<'_, S>| {
            if let (Some(listed), Obstacle::Face(face)) = (room.get_mut(count), *obstacle) {
                *listed = ListedFace { aabb: face.corners.bounds(), face: *face };
            }
            count += 1;
        });
    }
    if count <= room.len() { ListState::Holds(count as u8) } else { ListState::Overflowed }
}
