//! Rooms: the convex leaves of a small BSP tree over a level.
//!
//! Every plane lies across one axis, so a test is one integer comparison. The leaves fill all of
//! space, so two boxes that meet always share a room, whatever the planes are.

use bytemuck::{Pod, Zeroable};

use super::blob::Tag;
use crate::math::{Aabb, I32, Point, U32};

/// The optional section that holds the [`Wall`]s, root first. A level without it is one room.
pub const ROOMS: Tag = *b"room";
/// The most rooms in a level, so that a set of them is one `u32`.
pub const MAX_ROOMS: usize = 32;

/// A node of the tree.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Wall {
    /// Where the plane crosses its axis, in the units of a point. A point in it is on side 1.
    pub at: I32,
    /// 0, 1 or 2, for X, Y or Z.
    pub axis: u8,
    /// What lies on its lesser and its greater side: the index of a later wall, or
    /// [`Wall::ROOM`] plus the number of a room.
    pub sides: [u8; 2],
    /// Zero.
    pub padding: u8,
}

const _: () = assert!(size_of::<Wall>() == 8);

impl Wall {
    /// Marks a side as a room.
    pub const ROOM: u8 = MAX_ROOMS as u8;
}

/// The rooms of a level, read in place.
#[derive(Clone, Copy, Debug, Default)]
pub struct Rooms<'a> {
    walls: &'a [Wall],
}

impl<'a> Rooms<'a> {
    /// Reads a section, in constant time. No words make one room.
    pub fn new(words: &'a [U32]) -> Option<Self> {
        let walls: &[Wall] = bytemuck::try_cast_slice(words).ok()?;
        (walls.len() < MAX_ROOMS).then_some(Self { walls })
    }

    /// Whether the walls form one tree, in which each room appears once.
    pub fn is_sound(&self) -> bool {
        // There are as many walls and rooms to be claimed as there are sides. The root has no
        // parent.
        let mut orphan_rooms = u32::MAX >> (31 - self.walls.len() % MAX_ROOMS);
        let mut orphan_walls = orphan_rooms >> 1 & !1;
        for (index, wall) in self.walls.iter().enumerate() {
            if orphan_walls >> index & 1 != 0 || wall.axis >= 3 {
                return false;
            }
            for side in wall.sides {
                let orphans = if side < Wall::ROOM { &mut orphan_walls } else { &mut orphan_rooms };
                let bit = 1 << (side % Wall::ROOM);
                if side >= 2 * Wall::ROOM || *orphans & bit == 0 {
                    return false;
                }
                *orphans ^= bit;
            }
        }
        true
    }

    /// How many rooms there are: from 1 to 32.
    pub fn count(&self) -> u32 {
        self.walls.len() as u32 + 1
    }

    /// The number of the room that holds a point.
    pub fn at(&self, point: Point) -> u32 {
        self.touched(&Aabb { min: point, max: point }).trailing_zeros()
    }

    /// The rooms that a box touches, with bit `i` for room `i`. The set is never empty.
    pub fn touched(&self, bounds: &Aabb) -> u32 {
        // No wall is visited twice, so the search ends even in a damaged tree.
        let (mut reached, mut visited, mut rooms) = (1_u32, 0, 0_u32);
        while let index = (reached & !visited).trailing_zeros()
            && let Some(wall) = self.walls.get(index as usize)
        {
            visited |= 1 << (index % 32);
            for corner in [&bounds.min, &bounds.max] {
                let coordinate = corner.components()[usize::from(wall.axis).min(2)];
                let side = wall.sides[usize::from(coordinate >= wall.at.get())];
                let set = if side < Wall::ROOM { &mut reached } else { &mut rooms };
                *set |= 1 << (side % Wall::ROOM);
            }
        }
        rooms.max(1)
    }
}
