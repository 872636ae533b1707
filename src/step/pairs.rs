//! Which pairs of movers are near enough to be worth a test.

use super::context::Step;
use crate::math::{Scalar, bits};
use crate::scene::Flags;
use crate::spatial::Bands;

/// What two movers do when they overlap.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Meeting {
    Touch,
    Bump,
}

impl<S: Scalar> Step<'_, '_, S> {
    /// Gives each mover of a set those of the others that it meets in that way, and whose squares overlap
    /// its own. `extra` says how much farther than its body a mover's square reaches. Gives the set of
    /// those that have any.
    pub fn find_pairs(
        &mut self,
        set: u32,
        meeting: Meeting,
        extra: impl Fn(&Self, usize) -> i32,
    ) -> u32 {
        let (mut bands, mut paired) = (Bands::default(), 0);
        for j in bits(set) {
            let second = self.scene.mover(j);
            let (reach, mut near) = (self.scene.reach(second) + extra(self, j), 0);
            if second.has(Flags::COLLIDE_ACTORS) {
                for i in bits(bands.insert(j, second.state.centre, reach)) {
                    let first = self.scene.mover(i);
                    let is_near = (first.state.centre - second.state.centre)
                        .flat()
                        .is_within(reach + self.travel(i).reach);
                    if is_near
                        && first.notices(i, second, j)
                        && first.blocks(second) == (meeting == Meeting::Bump)
                    {
                        near |= 1 << i;
                    }
                }
            }
            self.change_travel(j, |travel| (travel.reach, travel.near) = (reach, near));
            for i in bits(near) {
                self.change_travel(i, |travel| travel.near |= 1 << j);
                paired |= 1 << i | 1 << j;
            }
        }
        paired
    }
}
