//! Lines that show what the world holds, for a game to draw.

use super::World;
use super::definition::{MAX_REACH, placed, ranged};
use super::mover::Mover;
use crate::Error;
use crate::asset::mesh::Mesh;
use crate::math::lanes::COARSE_MAX;
use crate::math::{Bounds, Dir, METRE, Point, Real, Scalar, Vec3, bits, thousandths};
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
        let (contents, centre) = (&self.contents, placed(near)?);
        let (bounds, pen) = (
            Bounds::around(centre, Point::splat(ranged(reach, 0, MAX_REACH)?)),
            &mut Pen { wanted, line },
        );
        for (_, level) in contents.solid_levels() {
            pen.cells(&level.mesh, &bounds);
            if wanted.contains(Lines::TRIANGLES) {
                level.mesh.near(&bounds, Point::ZERO, u16::MAX, &mut |facet| {
                    pen.triangle(Lines::TRIANGLES, facet.corners.points())
                });
            }
        }
        for slot in bits(contents.core.sets.movers)
            .filter(|&slot| contents.mover(slot).bounds().meets(&bounds))
        {
            let mover = contents.mover(slot);
            pen.contacts(mover);
            if !contents.is_prop(slot) {
                pen.outline(&Convex::upright(mover.size), mover.centre);
            }
        }
        if let Some(props) = contents.props.filter(|_| wanted.contains(Lines::SHAPES)) {
            props.draw(contents, &bounds, pen);
        }
        Ok(())
    }
}

impl<S: Scalar> Pen<'_, S> {
    #[inline(never)]
    fn line(&mut self, kind: Lines, from: Point, to: Point) {
        if self.wanted.contains(kind) && from != to {
            (self.line)(kind, from.metres(), to.metres());
        }
    }

    #[inline(never)]
    fn triangle(&mut self, kind: Lines, [a, b, c]: [Point; 3]) {
        self.line(kind, a, b);
        self.line(kind, b, c);
        self.line(kind, c, a);
    }

    /// Traces a shape's farthest points around each of its axes, leaning a little each way. That
    /// gives a box's edges, a cylinder's rims, and rings around anything round.
    #[inline(never)]
    pub(super) fn outline(&mut self, shape: &Convex<'_, S>, origin: Point) {
        /// The cosines of twelve even turns, the first of 15 degrees, in thousandths.
        const COSINES: [i16; 12] =
            [966, 707, 259, -259, -707, -966, -966, -707, -259, 259, 707, 966];
        if let Some(corners) = shape.corners() {
            return self.triangle(Lines::SHAPES, corners.map(|corner| corner + origin));
        }
        let mut from = Point::ZERO;
        for index in 0..6 * 13 {
            let (ring, turn) = (index / 13, index % 13);
            let mut parts =
                [COSINES[turn % 12], COSINES[(turn + 9) % 12], if ring % 2 == 0 { 1 } else { -1 }];
            parts.swap(2, (ring / 2) % 3);
            let way: Dir<S> = shape.turned(
                Vec3::from(parts).map(|part| Real::from_raw(i32::from(part) * thousandths(1))),
            );
            let to = origin + shape.support(way) + way.offset(S::from_raw(shape.radius));
            self.line(Lines::SHAPES, if turn == 0 { to } else { from }, to);
            from = to;
        }
    }

    #[inline(never)]
    fn contacts(&mut self, mover: &Mover) {
        for normal in [mover.met.ground, mover.met.hits()[0], mover.met.hits()[1]]
            .iter()
            .filter_map(|normal| normal.get::<S>())
        {
            let touch = Separation {
                normal: normal.map(S::to_unit),
                distance: S::from_raw(mover.skin.into()),
            };
            let at =
                mover.centre + Upright::<S>::new(mover.size).contact(&touch, S::ZERO).to_point();
            self.line(Lines::NORMALS, at, at + touch.normal.offset(S::from_raw(NORMAL)));
            for arm in &[Point::new(ARM, 0, 0), Point::new(0, ARM, 0), Point::new(0, 0, ARM)] {
                self.line(Lines::CONTACTS, at - *arm, at + *arm);
            }
        }
    }

    #[inline(never)]
    fn cells(&mut self, mesh: &Mesh<'_>, within: &Bounds) {
        let (Bounds { min, max }, y) = (*within, within.min.y.midpoint(within.max.y));
        for which in 0..2 {
            let axis = mesh.axis(which);
            for column in 1..axis.columns() {
                let Point { x, z, .. } =
                    mesh.head.frame.decode([[axis.start(column), 0]; 3], COARSE_MAX).min;
                let (from, to) = if which == 0 {
                    (Point::new(x, y, min.z), Point::new(x, y, max.z))
                } else {
                    (Point::new(min.x, y, z), Point::new(max.x, y, z))
                };
                if within.holds(&Bounds { min: from, max: to }) {
                    self.line(Lines::CELLS, from, to);
                }
            }
        }
    }
}
