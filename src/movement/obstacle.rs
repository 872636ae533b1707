//! What a move sees of the geometry around it: faces and convex pieces.

use crate::Handle;
use crate::math::simd::overlap_test;
use crate::math::{Aabb, Arithmetic, Corners, Dir, Number, Point, Vec3, bits};
use crate::shape::{Convex, Separation, UprightSize};

/// Geometry that a shape can be moved through.
pub trait Obstacles<S: Arithmetic> {
    /// Gives a visitor every obstacle whose AABB overlaps `within`. Any two obstacles always come in the
    /// same order, since the order decides the last bits of a move.
    fn search(&self, within: &Aabb, visitor: &mut dyn Visitor<S>);

    /// The same for a function.
    fn visit(&self, within: &Aabb, mut each: &mut dyn FnMut(&Obstacle<'_, S>)) {
        self.search(within, &mut each);
    }

    /// Gives `each` a convex piece again, which spares a move from keeping a copy of it.
    fn revisit(&self, key: PieceKey, each: &mut dyn FnMut(&Obstacle<'_, S>));
}

/// Takes the obstacles that a search finds.
pub trait Visitor<S: Arithmetic> {
    fn take(&mut self, obstacle: &Obstacle<'_, S>);

    /// Takes the faces of a list whose AABBs overlap `within`.
    fn take_listed(&mut self, list: &[ListedFace<S>], within: &Aabb) {
        each_overlapping(list, within, |face| self.take(&Obstacle::Face(face)));
    }
}

impl<S: Arithmetic, F: FnMut(&Obstacle<'_, S>)> Visitor<S> for F {
    fn take(&mut self, obstacle: &Obstacle<'_, S>) {
        self(obstacle);
    }
}

/// A face that is kept ready, with its AABB.
#[derive(Clone, Copy)]
pub struct ListedFace<S: Arithmetic> {
    pub aabb: Aabb,
    pub face: Face<S>,
}

impl<S: Arithmetic> ListedFace<S> {
    /// All zeros, to fill memory with.
    pub const EMPTY: Self =
        Self { aabb: Aabb { min: Point::ZERO, max: Point::ZERO }, face: Face::EMPTY };
}

/// Visits the faces of a list whose AABBs overlap another. The tests are made 32 at a time, ahead of the
/// visits, since a branch on each would be hard to predict.
pub(super) fn each_overlapping<S: Arithmetic>(
    list: &[ListedFace<S>],
    within: &Aabb,
    mut each: impl FnMut(&Face<S>),
) {
    let overlaps = overlap_test(within);
    for run in list.chunks(32) {
        let met =
            run.iter().rev().fold(0, |met, listed| 2 * met + u32::from(overlaps(&listed.aabb)));
        for listed in bits(met).filter_map(|index| run.get(index)) {
            each(&listed.face);
        }
    }
}

/// How an obstacle yields, from least to most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Class {
    /// A level or a solid instance. A mover is never inside one.
    Still,
    /// A platform, which may crush a mover against something still.
    Platform,
    /// Another mover. Movers touch each other with no skin between them.
    Mover,
}

/// What an obstacle belongs to.
#[derive(Clone, Copy, Debug)]
pub struct Source {
    pub owner: Handle,
    pub material: u16,
    pub class: Class,
    /// Whether it is a face of which only the front stops anything.
    pub one_way: bool,
}

impl Source {
    /// That of something which stops a mover from every side.
    pub const fn solid(owner: Handle, material: u16, class: Class) -> Self {
        Self { owner, material, class, one_way: false }
    }
}

/// A triangle.
#[derive(Clone, Copy, Debug)]
pub struct Face<S: Arithmetic> {
    pub corners: Corners<i32>,
    /// Out of its front, or zero if it has no area. Its corners' heights along this span at most
    /// [`FLATNESS`](super::plane::FLATNESS).
    pub normal: Dir<S>,
    pub source: Source,
    /// Names it among its owner's.
    pub piece: u32,
}

impl<S: Arithmetic> Face<S> {
    /// All zeros, to fill memory with.
    pub const EMPTY: Self = Self {
        corners: Corners::ZERO,
        normal: Vec3::ZERO,
        source: Source::solid(Handle::NULL, 0, Class::Still),
        piece: 0,
    };

    /// Its corners as offsets from a place, in metres.
    pub fn corners_from(&self, origin: Point) -> Corners<S> {
        self.corners.metres_from(origin)
    }
}

/// Names a face or a convex piece among some [`Obstacles`].
#[derive(Clone, Copy, Debug)]
pub struct PieceKey {
    pub owner: Handle,
    pub piece: u32,
}

/// What a square comes to rest on when it is lowered onto a convex piece.
pub enum Landing<S: Arithmetic> {
    /// It passes the piece by.
    Nothing,
    /// It is in the piece from the start.
    Inside,
    /// It goes down by the separation's distance, onto a surface with that normal.
    On(Separation<S>),
}

/// A convex solid. It is a trait so that a game links only the tests for the kinds that it has.
pub trait ConvexObstacle<S: Arithmetic> {
    fn source(&self) -> Source;

    fn key(&self) -> PieceKey;

    /// Its shape, about a place that this also gives.
    fn shape(&self) -> (Convex<'_, S>, Point);

    /// How far it reaches from a place in a direction.
    fn reach(&self, origin: Point, direction: Dir<S>) -> S;

    /// The separation of an upright from it. Any plane will do that is over `far` from the upright.
    fn separation_from_upright(&self, size: UprightSize, centre: Point, far: S) -> Separation<S>;

    /// The normal of the flat face that is most nearly in a direction, if it has any.
    fn face_toward(&self, direction: Dir<S>) -> Option<Dir<S>>;

    /// Lowers a level square onto it from `centre`, by up to `depth`.
    fn lower_square(&self, centre: Point, half_width: i32, depth: i32) -> Landing<S>;
}

/// One convex thing in a mover's way.
#[derive(Clone, Copy)]
pub enum Obstacle<'o, S: Arithmetic> {
    Face(&'o Face<S>),
    Convex(&'o dyn ConvexObstacle<S>),
}

impl<S: Arithmetic> Obstacle<'_, S> {
    pub fn source(&self) -> Source {
        match self {
            Self::Face(face) => face.source,
            Self::Convex(convex) => convex.source(),
        }
    }

    pub fn key(&self) -> PieceKey {
        match self {
            Self::Face(face) => PieceKey { owner: face.source.owner, piece: face.piece },
            Self::Convex(convex) => convex.key(),
        }
    }

    /// How far it reaches from a place in a direction.
    pub fn reach(&self, origin: Point, direction: Dir<S>) -> S {
        match self {
            Self::Face(face) => face.corners_from(origin).highest(&direction),
            Self::Convex(convex) => convex.reach(origin, direction),
        }
    }

    /// The normal of the flat face that is most nearly in a direction, if it has any.
    pub fn face_toward(&self, direction: Dir<S>) -> Option<Dir<S>> {
        match self {
            Self::Face(Face { normal, .. }) if *normal == Vec3::ZERO => None,
            Self::Face(Face { normal, .. }) => {
                Some(if direction.dot(*normal) < S::Unit::ZERO { -*normal } else { *normal })
            }
            Self::Convex(convex) => convex.face_toward(direction),
        }
    }
}
