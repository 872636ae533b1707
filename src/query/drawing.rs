//! Lines that show what the world holds, for a game to draw.

use super::view::Queries;
use crate::Error;
use crate::asset::mesh::Mesh;
use crate::math::{Aabb, METRE, Point, Scalar, Vec3, bits};
use crate::movement::{Contacts, StoredContact};
use crate::scene::Mover;
use crate::scene::checks::{MAX_REACH, checked_number, checked_place};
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
        let (scene, aabb) =
            (self.scene, Aabb::cube(&checked_place(near)?, checked_number(reach, 0, MAX_REACH)?));
        let pen = &mut Pen { wanted, line };
        for (_, mesh) in scene.levels.meshes() {
            pen.cells(mesh, &aabb);
            if wanted.contains(Lines::TRIANGLES) {
                mesh.near(&aabb, Point::ZERO, u16::MAX, |triangle| {
                    pen.triangle(Lines::TRIANGLES, triangle.corners.points())
                });
            }
        }
        for slot in bits(scene.sets.live).filter(|&slot| scene.mover(slot).aabb().overlaps(&aabb)) {
            let mover = scene.mover(slot);
            pen.contacts(mover);
            if !scene.is_prop(slot) {
                let (mut shape, frame) = (Convex::upright(mover.size, Point::ZERO), mover.frame());
                if let Some(frame) = &frame {
                    shape.place(frame, &Point::ZERO);
                }
                pen.outline(&shape, mover.state.centre);
            }
        }
        if let Some(instances) = self.instances.filter(|_| wanted.contains(Lines::SHAPES)) {
            instances.each_piece(scene, &aabb, &mut |shape, origin| pen.outline(shape, origin));
        }
        Ok(())
    }
}

impl<S: Scalar> Pen<'_, S> {
    fn draw(&mut self, kind: Lines, from: Point, to: Point) {
        if self.wanted.intersects(kind) && from != to {
            (self.line)(kind, from.metres(), to.metres());
        }
    }

    fn triangle(&mut self, kind: Lines, corners: [Point; 3]) {
        for from in 0..3 {
            self.draw(kind, corners[from], corners[(from + 1) % 3]);
        }
    }

    /// Traces a shape's farthest points around each of its axes, leaning a little each way. That
    /// gives a box's edges, a cylinder's rims, and rings around anything round.
    fn outline(&mut self, shape: &Convex<'_, S>, origin: Point) {
        /// The cosines of turns of 30 degrees, the first of 15, in thousandths.
        const COSINES: [i16; 12] =
            [966, 707, 259, -259, -707, -966, -966, -707, -259, 259, 707, 966];
        if let Some(corners) = shape.corners() {
            return self.triangle(Lines::SHAPES, corners.map(|corner| origin + corner));
        }
        for ring in 0..6 {
            let (axis, lean) = (ring / 2, if ring % 2 == 0 { -1 } else { 1 });
            let farthest = |turn: usize| {
                let parts = [COSINES[turn % 12].into(), COSINES[(turn + 3) % 12].into(), lean];
                let way = Vec3::new(0, 1, 2).map(|part| parts[(axis + part) % 3]);
                let way = shape.turned(Point::metres::<S>(way).normalize().0);
                origin + shape.support(way) + way.offset(S::from_raw(shape.radius))
            };
            (0..12).for_each(|turn| self.draw(Lines::SHAPES, farthest(turn), farthest(turn + 1)));
        }
    }

    fn contacts(&mut self, mover: &Mover) {
        let Contacts { ground, wall, ceiling, .. } = &mover.state.contacts;
        for contact in [ground, wall, ceiling].into_iter().filter(|&it| StoredContact::is_some(it))
        {
            let normal = contact.normal.direction::<S>();
            let touch = Separation { normal, distance: S::from_raw(mover.settings.skin.into()) };
            let offset = mover.size.metres::<S>().contact(&touch, S::ZERO).to_point();
            let place = mover.state.centre + mover.in_world::<S>(offset);
            self.draw(
                Lines::NORMALS,
                place,
                place + mover.in_world::<S>(normal.offset(S::from_raw(NORMAL))),
            );
            for axis in 0..3 {
                let mut arm = Point::ZERO;
                arm.components_mut()[axis] = ARM;
                self.draw(Lines::CONTACTS, place - arm, place + arm);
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
                    self.draw(Lines::CELLS, ends.min, ends.max);
                }
            }
        }
    }
}
