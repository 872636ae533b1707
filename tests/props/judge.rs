//! Bodies as the f64 oracle sees them.

use jostle::model::Placed;
use jostle_oracle::{Soup, signed_distance};

use crate::support::*;

/// The hull of some points, grown by a radius, and the box around that.
#[derive(Clone, Debug)]
pub struct Lump(pub Vec<DVec3>, pub f64, pub [DVec3; 2]);

/// The convex pieces of a box, a sphere, a capsule or a model at rest, in its own space.
pub fn lumps<S: Scalar>(body: &Body<'_, S>) -> Vec<Lump> {
    let spine = |radius: S, height: f64| {
        let ends = [radius.to_f64(), height - radius.to_f64()].map(|y| DVec3::Y * y);
        vec![Lump::new(ends.to_vec(), radius.to_f64())]
    };
    match *body {
        Body::Box { half } => {
            let corner = |bits: usize| {
                plain(half) * DVec3::from([0, 1, 2].map(|i| [-1.0, 1.0][bits >> i & 1]))
            };
            vec![Lump::new((0..8).map(corner).collect(), 0.0)]
        }
        Body::Upright(Shape::Sphere { radius }) => spine(radius, 2.0 * radius.to_f64()),
        Body::Upright(Shape::Capsule { radius, height }) => spine(radius, height.to_f64()),
        Body::Model(model, Form::Spheres) => spheres::<S>(model, &[]),
        Body::Model(model, _) => {
            let part = |part| Lump::new(model.part_corners::<S>(part).map(plain).collect(), 0.0);
            (0..model.part_count()).map(part).collect()
        }
        _ => unreachable!("no test judges this body"),
    }
}

/// The small spheres of a model in a pose.
pub fn spheres<S: Scalar>(model: Model<'_>, pose: &[jostle::model::Bone<S>]) -> Vec<Lump> {
    let placed = Placed::new(model, Form::Spheres, vec3([0.0; 3]), Quat::default()).unwrap();
    placed
        .posed(pose)
        .small_spheres()
        .map(|(centre, radius)| Lump::new(vec![plain(centre)], radius.to_f64()))
        .collect()
}

pub fn placed(lumps: &[Lump], position: DVec3, turn: DQuat) -> Vec<Lump> {
    let place = |Lump(points, radius, _): &Lump| {
        Lump::new(points.iter().map(|&point| turn * point + position).collect(), *radius)
    };
    lumps.iter().map(place).collect()
}

pub fn soup(scene: &Scene) -> Soup {
    let solid = scene.objects.iter().filter(|object| object.role == Role::Solid);
    let faces = solid.flat_map(|object| object.faces.clone());
    Soup::new(faces.map(|face| scene.corners(&scene.faces[face as usize])).collect())
}

impl Lump {
    fn new(points: Vec<DVec3>, radius: f64) -> Self {
        let [min, max] =
            [DVec3::min, DVec3::max].map(|pick| points.iter().copied().fold(points[0], pick));
        Self(points, radius, [min - radius, max + radius])
    }

    pub fn points(&self) -> Vec<[f64; 3]> {
        self.0.iter().map(DVec3::to_array).collect()
    }

    /// How deep it is in a level. A round one is a sphere, or stands upright.
    pub fn depth_in_level(&self, soup: &Soup) -> f64 {
        let [min, max] = self.2;
        if self.1 == 0.0 {
            return soup.depth(&jostle_oracle::Body::Hull(self.points()), [0.0; 3]);
        }
        let body = jostle_oracle::Body::Capsule { radius: self.1, height: max.y - min.y };
        soup.depth(&body, self.0[0].with_y(min.y).to_array())
    }

    fn depth_in(&self, other: &Self) -> f64 {
        let ([min, max], [other_min, other_max]) = (self.2, other.2);
        if min.cmpgt(other_max).any() || other_min.cmpgt(max).any() {
            return 0.0;
        }
        self.1 + other.1 - signed_distance(&self.points(), &other.points())
    }
}

/// How deep some pieces are in a level, or in other pieces. It is zero when they are clear.
pub fn depth<'a>(own: &[Lump], soup: &Soup, others: impl IntoIterator<Item = &'a Lump>) -> f64 {
    let in_others =
        others.into_iter().flat_map(|other| own.iter().map(move |own| own.depth_in(other)));
    own.iter().map(|own| own.depth_in_level(soup)).chain(in_others).fold(0.0, f64::max)
}
