//! The oracle's word on a mover's place and path.

use jostle_oracle::{Body as Convex, Placed, Soup, signed_distance};

use crate::judge::{Lump, placed};
use crate::support::*;

/// The radius of the ball that stands for a prop while it turns.
const CORE: f64 = 0.002;
/// A mover is put this far from the level at least, which is more than baking and `f32` can take.
const CLEAR: f64 = 0.002;

/// A mover or an instance as the oracle sees it: convex bodies, each at an offset from its position.
#[derive(Clone, Debug, Default)]
pub struct Figure {
    bodies: Vec<(Convex, DVec3)>,
    /// No point of it is farther than this from its position.
    pub radius: f64,
}

impl Figure {
    fn new(bodies: Vec<(Convex, DVec3)>) -> Self {
        let reach = |(body, offset): &(Convex, DVec3)| match body {
            Convex::Sphere { radius } => (offset + DVec3::Y * radius).length() + radius,
            Convex::Capsule { radius, height } | Convex::Cylinder { radius, height } => {
                radius.hypot(*height)
            }
            Convex::Hull(points) => {
                points.iter().map(|&point| DVec3::from(point).length()).fold(0.0, f64::max)
            }
        };
        Self { radius: bodies.iter().map(reach).fold(0.0, f64::max), bodies }
    }

    pub fn of(body: &Convex) -> Self {
        Self::new(vec![(body.clone(), DVec3::ZERO)])
    }

    pub fn shell(triangles: impl Iterator<Item = [DVec3; 3]>) -> Self {
        Self::new(
            triangles.map(|it| (Convex::Hull(it.map(Into::into).into()), DVec3::ZERO)).collect(),
        )
    }

    pub fn upright<S: Scalar>(shape: Shape<S>) -> Self {
        let body = match shape {
            Shape::Sphere { radius } => Convex::Sphere { radius: radius.to_f64() },
            Shape::Capsule { radius, height } => {
                Convex::Capsule { radius: radius.to_f64(), height: height.to_f64() }
            }
            Shape::Cylinder { radius, height } => {
                Convex::Cylinder { radius: radius.to_f64(), height: height.to_f64() }
            }
            _ => unreachable!("the soak makes no other shape"),
        };
        Self::new(vec![(body, DVec3::ZERO)])
    }

    /// A sphere or a capsule with any up. The oracle's capsules stand along Y, so this one is a row of spheres.
    pub fn along<S: Scalar>(shape: Shape<S>, up: DVec3) -> Self {
        let (radius, length) = match shape {
            Shape::Sphere { radius } if up != DVec3::Y => (radius.to_f64(), 0.0),
            Shape::Capsule { radius, height } if up != DVec3::Y => {
                (radius.to_f64(), height.to_f64() - 2.0 * radius.to_f64())
            }
            _ => return Self::upright(shape),
        };
        // The dips between them are under 5 mm deep.
        let gaps = (length / (radius.sqrt() / 5.0).min(radius)).ceil().max(1.0);
        let sphere = |index| {
            let centre = up.normalize() * (radius + length * f64::from(index) / gaps);
            (Convex::Sphere { radius }, centre - DVec3::Y * radius)
        };
        Self::new((0..=gaps as u32).map(sphere).collect())
    }

    /// A prop made of hulls or of spheres.
    pub fn turned(lumps: &[Lump], turn: DQuat) -> Self {
        let piece = |lump: Lump| match lump.0[..] {
            [centre] => (Convex::Sphere { radius: lump.1 }, centre - DVec3::Y * lump.1),
            _ => (Convex::Hull(lump.0.iter().map(DVec3::to_array).collect()), DVec3::ZERO),
        };
        Self::new(placed(lumps, DVec3::ZERO, turn).into_iter().map(piece).collect())
    }

    /// What a prop covers however it is turned: a ball at its origin, or nothing if it is hollow
    /// there. The trace doesn't say how far a prop had turned at each point of its path.
    pub fn core(lumps: &[Lump]) -> Self {
        let holds = |lump: &Lump| {
            let points: Vec<_> = lump.0.iter().map(DVec3::to_array).collect();
            signed_distance(&points, &[[0.0; 3]]) - lump.1 < -CORE
        };
        let ball = (Convex::Sphere { radius: CORE }, DVec3::NEG_Y * CORE);
        Self::new(lumps.iter().any(holds).then_some(ball).into_iter().collect())
    }

    pub fn is_clear(&self, soup: &Soup, at: DVec3) -> bool {
        self.bodies.iter().all(|(body, offset)| soup.is_clear(body, (at + offset).into(), CLEAR))
    }

    /// The first piece of a path that goes into or through a triangle, ends included, and that
    /// triangle.
    pub fn crossing(&self, soup: &Soup, path: &[DVec3]) -> Option<([DVec3; 2], usize)> {
        path.array_windows().find_map(|&[from, to]| {
            let crosses = |(body, offset): &(Convex, DVec3)| {
                soup.crosses(body, (from + offset).into(), (to + offset).into())
            };
            Some(([from, to], self.bodies.iter().find_map(crosses)?))
        })
    }

    /// Its bodies, with its position at a place.
    pub fn at(&self, place: DVec3) -> impl Iterator<Item = Placed<'_>> {
        self.bodies.iter().map(move |(body, offset)| Placed { body, at: (place + offset).into() })
    }

    /// Whether a path takes it over `depth` into another figure at a place.
    pub fn enters(&self, path: &[DVec3], other: &Self, place: DVec3, depth: f64) -> bool {
        let reach = self.radius + other.radius - depth;
        path.array_windows().any(|&[from, to]| {
            let enters = |own: Placed<'_>| {
                other.at(place).any(|theirs| own.enters((to - from).into(), &theirs, depth))
            };
            from.distance(place) < reach + from.distance(to) && self.at(from).any(enters)
        })
    }
}

#[test]
fn every_figure_is_caught_two_millimetres_into_a_wall_and_on_its_far_side() {
    use crate::judge::{lumps, soup};

    let soup = soup(&floor_with(&[[[5.0, 0.0, -5.0], [5.001, 4.0, 5.0]]]));
    let plank = lumps::<f32>(&Body::Box { half: vec3([0.1, 0.1, 0.5]) });
    let quarter = DQuat::from_rotation_y(std::f64::consts::FRAC_PI_2);
    let figures = [
        (Figure::upright(sphere::<f32>(0.3)), 0.3),
        (Figure::upright(capsule::<f32>(0.4, 1.8)), 0.4),
        (Figure::upright(cylinder::<f32>(0.02, 0.02)), 0.02),
        (Figure::turned(&plank, quarter), 0.5),
        (Figure::turned(&lumps::<f32>(&Body::Model(model(&STOOL), Form::Hulls)), quarter), 0.3),
        (Figure::core(&plank), CORE),
    ];
    for (figure, reach) in figures {
        let to = |x| figure.crossing(&soup, &[3.0, 4.0, x].map(|x| DVec3::new(x, 1.0, 0.0)));
        assert_eq!(to(5.0 - reach), None, "{figure:?}");
        assert!(to(5.002 - reach).is_some() && to(7.0).is_some(), "{figure:?}");
    }
}
