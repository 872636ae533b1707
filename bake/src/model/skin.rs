//! Storing a skin: its joints, and each vertex as places in the spaces of the joints that move it.

use std::collections::BTreeMap;

use glam::DVec3;
use jostle::internal::model::{
    InfluenceRecord, JointRecord, MAX_INFLUENCES, ModelHead, SkinnedTriangle,
};
use jostle::internal::{I32, METRE, U16, U32};

use super::stored::{point, stored, table, units};
use crate::error::{Result, refuse};
use crate::import::affine;
use crate::words::Words;
use crate::{Scene, Skin};

pub(super) struct SkinWriter<'a> {
    scene: &'a Scene,
    skin: &'a Skin,
    /// The most that rounding a place and its joint's transform moves it, in units.
    pub error: i32,
    influences: Vec<InfluenceRecord>,
    /// Where each distinct run of influences starts, by its bytes.
    vertices: BTreeMap<Vec<u8>, u32>,
    triangles: Vec<SkinnedTriangle>,
}

impl<'a> SkinWriter<'a> {
    pub fn new(scene: &'a Scene, skin: &'a Skin) -> Result<Self> {
        if skin.joints.len() >= usize::from(JointRecord::NONE) {
            refuse!("it has {} joints, and a model may have 65,534", skin.joints.len());
        }
        let [min, max] = scene.bounds().unwrap_or_default().map(DVec3::from);
        let mut error = 0.0_f64;
        for joint in &skin.joints {
            let rest = affine(&joint.rest);
            let farthest = [min, max].map(|corner| corner.distance(rest.translation));
            let shrinking = rest
                .matrix3
                .inverse()
                .to_cols_array()
                .iter()
                .fold(0.0, |most, part| part.abs().max(most));
            let place = (farthest[0].min(farthest[1]) + min.distance(max)) * shrinking;
            let scale =
                rest.matrix3.to_cols_array().iter().fold(0.0, |most, part| part.abs().max(most));
            let limit = f64::from(JointRecord::LIMIT / METRE);
            if !(rest.matrix3.inverse().is_finite() && place.max(scale) <= limit) {
                refuse!(
                    "joint {:?} is scaled too far to store: apply its scale in the source",
                    joint.name
                );
            }
            error = error.max(3.0 + 3.0 * scale + 2.0 * place);
        }
        let (influences, vertices, triangles) = Default::default();
        Ok(Self { scene, skin, error: error.ceil() as i32, influences, vertices, triangles })
    }

    /// Where a place of the rest pose is in a joint's space.
    pub fn at_rest(&self, joint: u16, place: [f64; 3]) -> [f64; 3] {
        affine(&self.skin.joints[usize::from(joint)].rest)
            .inverse()
            .transform_point3(place.into())
            .into()
    }

    /// Adds a face of the scene, and gives how many there now are.
    pub fn add_triangle(&mut self, source: u32) -> Result<usize> {
        let face = self.scene.faces[source as usize];
        let mut corners = [U32::new(0); 3];
        for (first, vertex) in corners.iter_mut().zip(face.corners) {
            let run = self.run(vertex as usize)?;
            let start =
                self.vertices.entry(bytemuck::cast_slice(&run).to_vec()).or_insert_with(|| {
                    self.influences.extend(&run);
                    (self.influences.len() - run.len()) as u32
                });
            *first = U32::new(*start);
        }
        let (source, surface) = (U32::new(source), U32::new(face.surface));
        self.triangles.push(SkinnedTriangle { corners, source, surface });
        Ok(self.triangles.len())
    }

    /// A vertex's influences, with weights above zero that sum exactly to one.
    fn run(&self, vertex: usize) -> Result<Vec<InfluenceRecord>> {
        let record = |place, joint, weight| InfluenceRecord {
            place: stored(point(place)),
            joint: U16::new(joint),
            weight: U16::new(weight),
        };
        let (bound, shares) = (self.skin.bind_positions[vertex], self.skin.influences(vertex));
        let (mut run, mut sum, mut given) = (Vec::new(), 0.0, 0);
        for share in shares {
            sum += share.weight;
            let so_far = (sum.min(1.0) * f64::from(InfluenceRecord::WHOLE)).round() as u16;
            let to_joint = affine(&self.skin.joints[usize::from(share.joint)].inverse_bind);
            if so_far > given {
                run.push(record(
                    to_joint.transform_point3(bound.into()).into(),
                    share.joint,
                    so_far - given,
                ));
            }
            given = so_far;
        }
        if run.len() > MAX_INFLUENCES {
            refuse!("{} joints move one vertex, and the most is {MAX_INFLUENCES}", run.len());
        }
        if run.is_empty() {
            run.push(record(bound, JointRecord::NONE, InfluenceRecord::WHOLE));
        }
        Ok(run)
    }

    pub fn write(self, head: &mut ModelHead, words: &mut Words) {
        let record = |joint: &crate::Joint| JointRecord {
            rest: joint.rest.map(|row| row.map(|part| I32::new(units(part)))),
            name: table(words, (joint.name.replace('\0', "\u{fffd}") + "\0").as_bytes()),
        };
        let joints: Vec<JointRecord> = self.skin.joints.iter().map(record).collect();
        head.joints = table(words, &joints);
        head.influences = table(words, &self.influences);
        head.skinned_triangles = table(words, &self.triangles);
    }
}
