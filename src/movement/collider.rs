//! The pieces of a box or a model, as obstacles.

use super::obstacle::{ConvexObstacle, Face, Landing, Obstacle, PieceKey, Source};
use crate::math::{Aabb, Arithmetic, Corners, Dir, Point, Vec3};
use crate::model::{Ball, Collider, ConvexPiece};
use crate::shape::{Convex, OrientedBox, Separation, Triangle, UprightSize, separation};

/// Which pieces of a collider are wanted.
#[derive(Clone, Copy)]
pub enum Wanted<'w> {
    /// Those whose AABBs may overlap this one, and whose surfaces are on a layer of the mask.
    Within(&'w Aabb, u16),
    /// The one with this index.
    Piece(u32),
}

/// Gives `each` some pieces of a collider. A triangle's own material takes the place of the source's.
pub fn visit_pieces<S: Arithmetic>(
    collider: &Collider<'_, S>,
    source: Source,
    wanted: Wanted<'_>,
    each: &mut dyn FnMut(&Obstacle<'_, S>),
) {
    let position = collider.position();
    let mut give = |piece: &ConvexPiece<'_, S>| match (piece.shape.corners(), piece.surface) {
        (Some(corners), Some(surface)) => {
            let corners = Corners::from(corners.map(|corner| corner + position));
            let (material, one_way) = (surface.material.get(), surface.is_one_way());
            let (normal, source) =
                (Triangle::<S>::normal_of(&corners), Source { material, one_way, ..source });
            each(&Obstacle::Face(&Face { corners, normal, source, piece: piece.index }));
        }
        _ => each(&Obstacle::Convex(&PieceObstacle {
            piece,
            position,
            cuboid: collider.oriented_box(),
            source,
        })),
    };
    match wanted {
        Wanted::Piece(index) => give(&collider.piece(index, position)),
        Wanted::Within(..) if !collider.is_compound() => give(&collider.piece(0, position)),
        Wanted::Within(aabb, mask) => {
            collider.each_piece_near(position, &Ball::around::<S>(aabb, position), mask, &mut give);
        }
    }
}

/// A convex piece, about the origin of its collider.
struct PieceObstacle<'p, S: Arithmetic> {
    piece: &'p ConvexPiece<'p, S>,
    position: Point,
    /// The same, if it is a box.
    cuboid: Option<OrientedBox<S>>,
    source: Source,
}

impl<S: Arithmetic> ConvexObstacle<S> for PieceObstacle<'_, S> {
    fn source(&self) -> Source {
        self.source
    }

    fn key(&self) -> PieceKey {
        PieceKey { owner: self.source.owner, piece: self.piece.index }
    }

    fn shape(&self) -> (Convex<'_, S>, Point) {
        (self.piece.shape, self.position)
    }

    fn reach(&self, origin: Point, direction: Dir<S>) -> S {
        (self.position - origin).height::<S>(direction)
            + self
                .cuboid
                .map_or_else(|| self.piece.shape.reach(direction), |cuboid| cuboid.reach(direction))
    }

    fn separation_from_upright(&self, size: UprightSize, centre: Point, far: S) -> Separation<S> {
        let centre = centre - self.position;
        let (upright, offset) = (size.metres(), centre.metres());
        let closed_form = self.cuboid.and_then(|cuboid| {
            cuboid
                .level_separation(&upright, offset)
                .or_else(|| cuboid.face_separation(&upright, offset, far))
        });
        closed_form
            .unwrap_or_else(|| separation(&Convex::upright(size, centre), &self.piece.shape, far))
    }

    fn face_toward(&self, direction: Dir<S>) -> Option<Dir<S>> {
        self.piece.face_toward(direction)
    }

    fn lower_square(&self, centre: Point, half_width: i32, depth: i32) -> Landing<S> {
        let extent = Point::new(half_width, 0, half_width);
        let square = Convex::cuboid(centre - self.position, extent);
        match self.piece.cast(&square, Vec3::DOWN, S::from_raw(depth)) {
            None => Landing::Nothing,
            Some(impact) if impact.inside => Landing::Inside,
            Some(impact) => {
                Landing::On(Separation { normal: impact.normal, distance: impact.distance })
            }
        }
    }
}
