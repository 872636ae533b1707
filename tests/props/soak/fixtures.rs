//! What stands still in a round: its level, solid instances of each form, and one-way sheets.

use jostle::model::Form;
use jostle_oracle::{Body as Convex, Placed, Soup};

use super::levels::Arena;
use super::verdict::Figure;
use crate::judge::{lumps, spheres};
use crate::support::*;

/// The material of the one-way sheets, which no level has.
pub const ONE_WAY: u16 = 999;

/// A solid instance.
pub struct Instance {
    pub handle: Handle,
    pub position: DVec3,
    pub figure: Figure,
    turn: DQuat,
    /// The form of an arm, which can be posed.
    arm: Option<Form>,
}

/// A one-way triangle.
pub struct Sheet {
    pub corners: [DVec3; 3],
    pub front: DVec3,
    body: Convex,
}

impl Sheet {
    pub fn placed(&self) -> Placed<'_> {
        Placed { body: &self.body, at: [0.0; 3] }
    }
}

pub struct Fixtures<'a> {
    pub arena: &'a Arena,
    /// That arena's handle.
    pub level: Handle,
    pub instances: Vec<Instance>,
    pub sheets: Vec<Sheet>,
    sheet_soup: Soup,
}

impl<'a> Fixtures<'a> {
    pub fn new(arena: &'a Arena, level: Handle) -> Self {
        Self {
            arena,
            level,
            instances: Vec::new(),
            sheets: Vec::new(),
            sheet_soup: Soup::new(Vec::new()),
        }
    }

    /// Adds an instance, whose form follows from how many there are.
    pub fn add_instance<S: Scalar>(
        &mut self,
        world: &mut World<'_, S>,
        dice: &mut Dice,
        at: DVec3,
    ) {
        let (position, kind) = (plain(vec3::<S>(at)), self.instances.len() % 7);
        let turn =
            if dice.one_in(2) || kind == 1 || kind == 5 { DQuat::IDENTITY } else { dice.turn() };
        let body = match kind {
            1 => Body::Upright(cylinder(dice.scale(0.05, 1.0), dice.scale(0.1, 3.0))),
            2 => Body::Model(model(dice.pick(&[&STOOL, &STONE])), Form::Hulls),
            3 => Body::Model(model(&ARM), Form::Spheres),
            4 => Body::Model(model(&ARM), Form::Triangles),
            5 => Body::Upright(sphere(dice.scale(0.05, 1.0))),
            _ => Body::Box { half: vec3(DVec3::ZERO.map(|_| dice.scale(0.02, 2.0))) },
        };
        let (figure, arm) = match body {
            Body::Upright(shape) => (Figure::upright(shape), None),
            Body::Model(_, form) if kind != 2 => (arm::<S>(form, 0.0, turn), Some(form)),
            _ => (Figure::turned(&lumps(&body), turn), None),
        };
        let mut def = InstanceDef::solid(body, vec3(position));
        def.rotation = quat(turn);
        if let Ok(handle) = world.add_instance(&def) {
            self.instances.push(Instance { handle, position, figure, turn, arm });
        }
    }

    /// Bends the arms, unless a mover is in the way.
    pub fn pose<S: Scalar>(&mut self, world: &mut World<'_, S>, dice: &mut Dice) {
        for instance in &mut self.instances {
            let (Some(form), angle) = (instance.arm, dice.roll(0.0, 1.6)) else { continue };
            match world.set_pose(instance.handle, &bent(angle)) {
                Ok(_) => instance.figure = arm::<S>(form, angle, instance.turn),
                Err(error) => assert_eq!(error, Error::Blocked),
            }
        }
    }

    /// Adds a shelf, a ramp or a wall, in tiles.
    pub fn add_sheet(&mut self, dice: &mut Dice, at: DVec3) {
        let lean = dice.pick(&[0.0, 0.0, 0.4, std::f64::consts::FRAC_PI_2]);
        let turn = DQuat::from_rotation_y(dice.roll(0.0, 6.3)) * DQuat::from_rotation_x(lean);
        let (tiles, side) = (1 + dice.below(4), dice.roll(0.5, 2.0));
        for (x, z) in (0..tiles * tiles).map(|tile| (tile / tiles, tile % tiles)) {
            let corner = |[i, j]: [usize; 2]| {
                let flat = DVec3::new((x + i) as f64, 0.0, (z + j) as f64) * side;
                at + turn * (flat - DVec3::new(0.5, 0.0, 0.5) * side * tiles as f64)
            };
            let [a, b, c, d] = [[0, 0], [0, 1], [1, 1], [1, 0]].map(corner);
            for corners in [[a, b, c], [a, c, d]] {
                if corners.iter().all(|corner| corner.abs().max_element() < 16_000.0) {
                    let body = Convex::Hull(corners.map(Into::into).into());
                    self.sheets.push(Sheet { corners, front: turn * DVec3::Y, body });
                }
            }
        }
        self.sheet_soup = Soup::new(self.sheet_triangles());
    }

    fn sheet_triangles(&self) -> Vec<jostle_oracle::Triangle> {
        self.sheets.iter().map(|sheet| sheet.corners.map(Into::into)).collect()
    }

    /// The sheets as a level.
    pub fn bake_sheets(&self, one_way: bool) -> Blob {
        let mut scene = Scene::default();
        scene.add("sheets", 0, &self.sheet_triangles());
        (scene.surfaces[0].one_way, scene.surfaces[0].material) = (one_way, ONE_WAY);
        level_blob(&scene)
    }

    /// The sheets that may be within `reach` of a body that goes along a path.
    pub fn sheets_near(&self, own: &Placed<'_>, path: DVec3, reach: f64) -> Vec<&Sheet> {
        let near =
            self.sheet_soup.around(own.body, own.at, (path + DVec3::from(own.at)).into(), reach);
        near.into_iter().map(|index| &self.sheets[index]).collect()
    }

    /// Whether something holds for any triangle, sheet or piece of an instance, of those that may be
    /// within `reach` of a body that goes along a path.
    pub fn any_near(
        &self,
        own: &Placed<'_>,
        path: DVec3,
        reach: f64,
        mut holds: impl FnMut(&Placed<'_>) -> bool,
    ) -> bool {
        let end = path + DVec3::from(own.at);
        let span = Figure::of(own.body).radius + path.length() + reach;
        let is_near = |it: &&Instance| it.position.distance(end) < it.figure.radius + span;
        let in_level = self.arena.soup.around(own.body, own.at, end.into(), reach);
        in_level.into_iter().any(|index| {
            let corners = clipped(self.arena.triangles[index], end, span + 2.0);
            !corners.is_empty() && holds(&Placed { body: &Convex::Hull(corners), at: [0.0; 3] })
        }) || self.sheets_near(own, path, reach).iter().any(|sheet| holds(&sheet.placed()))
            || self
                .instances
                .iter()
                .filter(is_near)
                .flat_map(|it| it.figure.at(it.position))
                .any(|it| holds(&it))
    }

    /// Whether a mover may be put at a place.
    pub fn has_room(&self, figure: &Figure, at: DVec3) -> bool {
        figure.is_clear(&self.arena.soup, at)
            && self
                .instances
                .iter()
                .all(|it| !figure.enters(&[at; 2], &it.figure, it.position, -0.002))
    }
}

/// [`ARM`] in a form, with its elbow bent by an angle.
fn arm<S: Scalar>(form: Form, angle: f64, turn: DQuat) -> Figure {
    if form == Form::Spheres {
        return Figure::turned(&spheres::<S>(model(&ARM), &bent(angle)), turn);
    }
    let triangle = |(index, face)| {
        let bend = DQuat::from_rotation_z(if index < 12 { 0.0 } else { angle });
        ARM_SCENE
            .corners(face)
            .map(|corner| turn * (bend * (DVec3::from(corner) - DVec3::X) + DVec3::X))
    };
    Figure::shell(ARM_SCENE.faces.iter().enumerate().map(triangle))
}

/// The part of a triangle within a cube. A normal is reported in 14 bits, which is too coarse for the far
/// corners of a vast one.
fn clipped(triangle: [[f64; 3]; 3], middle: DVec3, reach: f64) -> Vec<[f64; 3]> {
    let mut corners = triangle.map(DVec3::from).to_vec();
    for side in DVec3::AXES.into_iter().flat_map(|axis| [axis, -axis]) {
        let room = |corner: DVec3| reach - (corner - middle).dot(side);
        let edges = corners.iter().zip(corners.iter().cycle().skip(1));
        corners = edges
            .flat_map(|(&from, &to)| {
                let crossing = (room(from) * room(to) < 0.0)
                    .then(|| from.lerp(to, room(from) / (room(from) - room(to))));
                (room(from) >= 0.0).then_some(from).into_iter().chain(crossing)
            })
            .collect();
    }
    corners.into_iter().map(Into::into).collect()
}
