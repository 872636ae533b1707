//! Lines that show what the world holds, for a game to draw.

use super::view::Queries;
use crate::Error;
use crate::asset::mesh::Mesh;
use crate::math::{Aabb, Corners, METRE, Point, Scalar, Vec3, bits};
use crate::movement::{Contacts, StoredContact};
use crate::scene::Mover;
use crate::scene::checks::{MAX_REACH, placed, ranged};
use crate::shape::{Convex, Separation};

/// The length of a normal, and of each arm of the cross at a contact.
const NORMAL: i32 = METRE / 2;
const ARM: i32 = METRE / 16;

bitflags::bitflags! {
    /// The kinds of line that [`World::draw`](crate::World::draw) gives.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct Lines: u32 {
        /// The outlines of movers, instances and triggers.
        const SHAPES = 1;
        /// The edges of levels' triangles.
        const TRIANGLES = 1 << 1;
        /// The lines of levels' grids, at the height of the place asked about.
        const CELLS = 1 << 2;
        /// A cross where each mover met the ground, a wall or a ceiling.
        const CONTACTS = 1 << 3;
        /// The normal at each of those.
        const NORMALS = 1 << 4;
    }
}

/// Hands lines to the game.
struct Pen<'p, S> {
    /// What the places that it is given are offsets from.
    origin: Point,
    /// Where it is in the world.
    at: Point,
    wanted: Lines,
    line: &'p mut dyn FnMut(Lines, Vec3<S>, Vec3<S>),
}

impl<S: Scalar> Queries<'_, '_, S> {
    /// Gives `line` each line of the `wanted` kinds, for all that is within `reach` of a place.
    pub fn draw(
        &self,
        wanted: Lines,
        near: Vec3<S>,
        reach: S,
        line: &mut dyn FnMut(Lines, Vec3<S>, Vec3<S>),
    ) -> Result<(), Error> {
        let (scene, aabb) = (self.scene, Aabb::cube(&placed(near)?, ranged(reach, 0, MAX_REACH)?));
        let pen = &mut Pen { origin: Point::ZERO, at: Point::ZERO, wanted, line };
        for (_, mesh) in scene.levels.meshes() {
            pen.cells(mesh, &aabb);
            if wanted.contains(Lines::TRIANGLES) {
                mesh.near(&aabb, Point::ZERO, u16::MAX, |triangle| {
                    pen.triangle(Lines::TRIANGLES, &triangle.corners)
                });
            }
        }
        for slot in bits(scene.sets.live).filter(|&slot| scene.mover(slot).aabb().overlaps(&aabb)) {
            let mover = scene.mover(slot);
            pen.contacts(mover);
            if !scene.is_prop(slot) {
                let (mut shape, frame) = (Convex::upright(mover.size, Point::ZERO), mover.frame());
                frame.iter().for_each(|frame| shape.place(frame, &Point::ZERO));
                pen.outline(&shape, &mover.state.centre);
            }
        }
        if let Some(instances) = self.instances.filter(|_| wanted.contains(Lines::SHAPES)) {
            instances.each_piece(scene, &aabb, &mut |shape, origin| pen.outline(shape, &origin));
        }
        Ok(())
    }
}

impl<S: Scalar> Pen<'_, S> {
    /// Goes to a place, and draws a line of that kind unless this is the first place of a path.
    fn go(&mut self, index: usize, kind: Lines, to: &Point) {
        let to = self.origin + *to;
        if index != 0 && self.wanted.intersects(kind) && self.at != to {
            (self.line)(kind, self.at.metres(), to.metres());
        }
        self.at = to;
    }

    fn triangle(&mut self, kind: Lines, corners: &Corners<i32>) {
        for index in 0..4 {
            self.go(index, kind, &corners.point(if index == 3 { 0 } else { index }));
        }
    }

    /// Traces a shape's farthest points around each of its axes, leaning a little each way. That
    /// gives a box's edges, a cylinder's rims, and rings around anything round.
    fn outline(&mut self, shape: &Convex<'_, S>, origin: &Point) {
        /// The cosines of turns of 30 degrees, the first of 15, in thousandths.
        const COSINES: [i16; 16] =
            [966, 707, 259, -259, -707, -966, -966, -707, -259, 259, 707, 966, 966, 707, 259, -259];
        self.origin = *origin;
        if let Some(corners) = shape.corners() {
            return self.triangle(Lines::SHAPES, &corners.into());
        }
        for ring in 0..6 {
            for turn in 0..13 {
                let (cosine, sine) = (COSINES[turn].into(), COSINES[turn + 3].into());
                let parts = [cosine, sine, (ring as i32 & 1) * 2 - 1, cosine, sine];
                let Some(way) = parts.get(ring / 2..).and_then(<[_]>::first_chunk::<3>) else {
                    return;
                };
                let way = shape.turned(Point::from(*way).metres::<S>().normalize().0);
                self.go(
                    turn,
                    Lines::SHAPES,
                    &(shape.support(way) + way.offset(S::from_raw(shape.radius))),
                );
            }
        }
    }

    fn contacts(&mut self, mover: &Mover) {
        let Contacts { ground, wall, ceiling, .. } = &mover.state.contacts;
        for contact in [ground, wall, ceiling].into_iter().filter(|&it| StoredContact::is_some(it))
        {
            let normal = contact.normal.direction::<S>();
            let touch = Separation { normal, distance: S::from_raw(mover.settings.skin.into()) };
            let offset = mover.size.metres::<S>().contact(&touch, S::ZERO).to_point();
            self.origin = mover.state.centre + mover.in_world::<S>(offset);
            self.go(0, Lines::NORMALS, &Point::ZERO);
            self.go(1, Lines::NORMALS, &mover.in_world::<S>(normal.offset(S::from_raw(NORMAL))));
            for end in 0..6 {
                let mut arm = [0; 3];
                arm[end / 2] = if end % 2 == 0 { -ARM } else { ARM };
                self.go(end % 2, Lines::CONTACTS, &arm.into());
            }
        }
    }

    fn cells(&mut self, mesh: &Mesh<'_>, within: &Aabb) {
        let (frame, y) = (&mesh.head.frame, (within.min.y + within.max.y) >> 1);
        for which in 0..2 {
            let (lines, axis) = (mesh.axis(which), 2 * which);
            let mut ends = *within;
            (ends.min.y, ends.max.y) = (y, y);
            for column in 1..lines.columns() {
                let offset = lines.start(column).wrapping_shl(frame.shifts[axis].into());
                let at = frame.origin[axis].get().wrapping_add_unsigned(offset);
                (ends.min.components_mut()[axis], ends.max.components_mut()[axis]) = (at, at);
                if within.overlaps(&ends) {
                    self.go(0, Lines::CELLS, &ends.min);
                    self.go(1, Lines::CELLS, &ends.max);
                }
            }
        }
    }
}
