//! Lines that show what the world holds, for a game to draw.

use super::World;
use super::definition::{MAX_REACH, ranged, take_bounded};
use super::mover::Mover;
use super::movers::PlainContact;
use crate::Error;
use crate::asset::mesh::Mesh;
use crate::math::{Aabb, Corners, METRE, Point, Scalar, Vec3, WORLD_LIMIT, bits};
use crate::shape::{Convex, Separation, Upright};

/// The length of a normal, and of each arm of the cross at a contact.
const NORMAL: i32 = METRE / 2;
const ARM: i32 = METRE / 16;

bitflags::bitflags! {
    /// The kinds of line that [`World::draw`] gives.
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
pub(super) struct Pen<'p, S> {
    /// What the places that it is given are offsets from.
    origin: Point,
    /// Where it is in the world.
    at: Point,
    wanted: Lines,
    line: &'p mut dyn FnMut(Lines, Vec3<S>, Vec3<S>),
}

impl<S: Scalar> World<'_, S> {
    /// Gives `line` the kind and the two ends of each line of the `wanted` kinds, for all that is
    /// within `reach` of a place along each axis. `reach` is up to 128 m.
    pub fn draw(
        &self,
        wanted: Lines,
        near: Vec3<S>,
        reach: S,
        line: &mut dyn FnMut(Lines, Vec3<S>, Vec3<S>),
    ) -> Result<(), Error> {
        let pen = &mut Pen { origin: Point::ZERO, at: Point::ZERO, wanted, line };
        take_bounded(&near, WORLD_LIMIT, &mut pen.at)?;
        let bounds = Aabb::around(pen.at, Point::splat(ranged(reach, 0, MAX_REACH)?));
        let contents = &self.contents;
        for (_, level) in contents.solid_levels() {
            pen.cells(&level.mesh, &bounds);
            if wanted.contains(Lines::TRIANGLES) {
                level.mesh.near(&bounds, Point::ZERO, u16::MAX, &mut |facet| {
                    pen.triangle(Lines::TRIANGLES, &facet.corners)
                });
            }
        }
        for slot in bits(contents.core.sets.movers) {
            let mover = contents.mover(slot);
            if !mover.bounds().overlaps(&bounds) {
                continue;
            }
            pen.contacts(mover);
            if !contents.is_prop(slot) {
                pen.outline(&Convex::upright(mover.size), &mover.centre);
            }
        }
        if let Some(props) = contents.props
            && wanted.contains(Lines::SHAPES)
        {
            props.draw(contents, &bounds, pen);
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
    pub(super) fn outline(&mut self, shape: &Convex<'_, S>, origin: &Point) {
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
                let way = shape
                    .turned(bytemuck::must_cast_ref::<_, Point>(way).metres::<S>().normalize().0);
                self.go(
                    turn,
                    Lines::SHAPES,
                    &(shape.support(way) + way.offset(S::from_raw(shape.radius))),
                );
            }
        }
    }

    fn contacts(&mut self, mover: &Mover) {
        for which in 0..3 {
            let mut contact = PlainContact::<S>::default();
            if !mover.contact(which, &mut contact) {
                continue;
            }
            let touch = Separation {
                normal: contact.normal.map(S::to_unit),
                distance: S::from_raw(mover.skin.into()),
            };
            self.origin =
                mover.centre + Upright::<S>::new(mover.size).contact(&touch, S::ZERO).to_point();
            self.go(0, Lines::NORMALS, &Point::ZERO);
            self.go(1, Lines::NORMALS, &touch.normal.offset(S::from_raw(NORMAL)));
            for end in 0..6 {
                let mut arm = [0; 3];
                arm[end / 2] = if end % 2 == 0 { -ARM } else { ARM };
                self.go(end % 2, Lines::CONTACTS, bytemuck::must_cast_ref(&arm));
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
