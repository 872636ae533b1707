//! The joints, weights and animations of a skinned model, and how they pose it.

use glam::{DAffine3, DQuat, DVec3, DVec4};

/// An affine transform as three rows: `p[i]` becomes `row[0] x + row[1] y + row[2] z + row[3]`.
pub type Transform = [[f64; 4]; 3];

/// What moves the vertices of a skinned model.
///
/// A *pose* is one model-space [`Transform`] for each joint. Vertex `v` of the scene is posed as
///
/// ```text
/// the sum, over influences(v), of
///     weight × pose[joint] × joints[joint].inverse_bind × bind_positions[v]
/// ```
///
/// which is what [`Skin::posed_vertices`] computes. A vertex without influences stays at its bind
/// position. The pose at rest gives `Scene::vertices`; these differ from the bind positions if the
/// model was not saved in the pose in which it was bound.
///
/// Scale and up axis are applied. Model space is in metres with Y up. A joint's own space is in
/// metres and keeps the axes it has in the file, so a pose holds no scale that the file lacks.
///
/// A mesh without weights that hangs from a joint, such as a sword, follows it with weight 1.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Skin {
    /// In the glTF skin's order. Those of any further skin follow, unless they are here already.
    pub joints: Vec<Joint>,
    /// Where each of the scene's vertices was when it was bound.
    pub bind_positions: Vec<[f64; 3]>,
    /// The file's animations, in its order.
    pub animations: Vec<Animation>,
    pub(super) influences: Vec<Influence>,
    /// Where each vertex's run of `influences` ends.
    pub(super) influence_ends: Vec<u32>,
    pub(super) rig: Rig,
}

/// A bone.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Joint {
    /// Its node's name, or `node N`.
    pub name: String,
    /// From its own space to model space, with no animation playing.
    pub rest: Transform,
    /// From bind positions to its own space.
    pub inverse_bind: Transform,
    /// An index into [`Rig::nodes`].
    pub(super) node: usize,
}

/// One joint's share of a vertex.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Influence {
    /// An index into [`Skin::joints`].
    pub joint: u16,
    /// Above zero. A vertex's weights sum to 1.
    pub weight: f64,
}

/// A motion of the joints, sampled by [`Skin::pose`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Animation {
    /// Its name in the file, or `animation N`.
    pub name: String,
    /// The times of all of its keys in seconds, rising, each once. The last is its length.
    pub times: Vec<f64>,
    pub(super) channels: Vec<Channel>,
}

/// The file's nodes, parents first, in the file's units.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Rig {
    pub nodes: Vec<RigNode>,
    pub to_metres: DAffine3,
    pub scale: f64,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct RigNode {
    pub parent: Option<usize>,
    pub local: Local,
}

/// A node's transform within its parent.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Local {
    Matrix(DAffine3),
    Parts { translation: DVec3, rotation: DQuat, scale: DVec3 },
}

/// The keys of one property of one node.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Channel {
    pub node: usize,
    pub property: Property,
    pub blend: Blend,
    pub times: Vec<f64>,
    /// One for each time; for a cubic spline three: tangent in, value, tangent out.
    pub values: Vec<DVec4>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Property {
    Translation,
    Rotation,
    Scale,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Blend {
    Step,
    Linear,
    Cubic,
}

impl Skin {
    /// The joints that move a vertex of the scene, heaviest first.
    pub fn influences(&self, vertex: usize) -> &[Influence] {
        let start = vertex.checked_sub(1).map_or(0, |before| self.influence_ends[before]);
        &self.influences[start as usize..self.influence_ends[vertex] as usize]
    }

    /// The pose with no animation playing.
    pub fn rest_pose(&self) -> Vec<Transform> {
        self.joints.iter().map(|joint| joint.rest).collect()
    }

    /// The pose `time` seconds into one of this skin's animations, which holds still past its ends.
    pub fn pose(&self, animation: &Animation, time: f64) -> Vec<Transform> {
        let mut locals: Vec<Local> = self.rig.nodes.iter().map(|node| node.local).collect();
        for channel in &animation.channels {
            locals[channel.node].set(channel.property, channel.sample(time));
        }
        let mut worlds: Vec<DAffine3> = Vec::with_capacity(locals.len());
        for (node, local) in self.rig.nodes.iter().zip(locals) {
            worlds.push(node.parent.map_or(local.matrix(), |i| worlds[i] * local.matrix()));
        }
        self.joints.iter().map(|joint| self.rig.joint_transform(worlds[joint.node])).collect()
    }

    /// Where each of the scene's vertices is in `pose`, which has a transform for every joint.
    pub fn posed_vertices(&self, pose: &[Transform]) -> Vec<[f64; 3]> {
        let moves = self.joints.iter().zip(pose);
        let moves: Vec<_> =
            moves.map(|(joint, to)| affine(to) * affine(&joint.inverse_bind)).collect();
        let posed = |(vertex, &bound): (usize, &[f64; 3])| {
            let share = |by: &Influence| {
                moves[usize::from(by.joint)].transform_point3(bound.into()) * by.weight
            };
            match self.influences(vertex) {
                [] => bound,
                influences => influences.iter().map(share).sum::<DVec3>().into(),
            }
        };
        self.bind_positions.iter().enumerate().map(posed).collect()
    }
}

impl Rig {
    /// A joint's transform as a pose holds it, from its node's in the file.
    pub fn joint_transform(&self, world: DAffine3) -> Transform {
        rows(self.to_metres * world * DAffine3::from_scale(DVec3::splat(self.scale.recip())))
    }

    /// An inverse bind matrix to go with [`Self::joint_transform`].
    pub fn inverse_bind(&self, in_file: DAffine3) -> Transform {
        rows(DAffine3::from_scale(DVec3::splat(self.scale)) * in_file * self.to_metres.inverse())
    }
}

impl Local {
    pub fn matrix(self) -> DAffine3 {
        match self {
            Self::Matrix(matrix) => matrix,
            Self::Parts { translation, rotation, scale } => {
                DAffine3::from_scale_rotation_translation(scale, rotation, translation)
            }
        }
    }

    fn set(&mut self, property: Property, value: DVec4) {
        if let Self::Matrix(matrix) = *self {
            let (scale, rotation, translation) = matrix.to_scale_rotation_translation();
            *self = Self::Parts { translation, rotation, scale };
        }
        if let Self::Parts { translation, rotation, scale } = self {
            match property {
                Property::Translation => *translation = value.truncate(),
                Property::Rotation => *rotation = unit_rotation(value),
                Property::Scale => *scale = value.truncate(),
            }
        }
    }
}

impl Channel {
    fn sample(&self, time: f64) -> DVec4 {
        let value = |key: usize| match self.blend {
            Blend::Cubic => self.values[3 * key + 1],
            _ => self.values[key],
        };
        let next = self.times.partition_point(|&key| key <= time);
        let last = next.saturating_sub(1);
        if next == 0 || next == self.times.len() {
            return value(last);
        }
        let span = self.times[next] - self.times[last];
        let t = (time - self.times[last]) / span;
        let (from, to) = (value(last), value(next));
        match (self.blend, self.property) {
            (Blend::Step, _) => from,
            (Blend::Linear, Property::Rotation) => {
                unit_rotation(from).slerp(unit_rotation(to), t).into()
            }
            (Blend::Linear, _) => from.lerp(to, t),
            (Blend::Cubic, _) => {
                let (leaving, arriving) = (self.values[3 * last + 2], self.values[3 * next]);
                let tangents = (leaving * (1.0 - t) - arriving * t) * (span * t * (1.0 - t));
                from.lerp(to, t * t * (3.0 - 2.0 * t)) + tangents
            }
        }
    }
}

/// Files round their quaternions, and one that is not of unit length would also scale.
pub(super) fn unit_rotation(xyzw: DVec4) -> DQuat {
    DQuat::from_vec4(xyzw.normalize_or(DVec4::W))
}

fn rows(transform: DAffine3) -> Transform {
    [0, 1, 2].map(|row| transform.to_cols_array_2d().map(|column| column[row]))
}

pub(crate) fn affine(rows: &Transform) -> DAffine3 {
    DAffine3::from_cols_array_2d(&[0, 1, 2, 3].map(|column| rows.map(|row| row[column])))
}
