//! Merges a scene's glTF skins into one [`Skin`], and binds each vertex to it.

use std::collections::HashMap;

use glam::{DAffine3, DMat4};

use super::buffers::Buffers;
use super::document::item;
use super::mesh::Piece;
use super::nodes::{self, Tree};
use crate::error::{Result, refuse};
use crate::import::builder::Builder;
use crate::import::limits;
use crate::import::skin::{Influence, Joint, Rig, RigNode, Skin};

pub struct Rigging {
    pub skin: Skin,
    /// For each glTF skin in use, where its joints are in `skin`.
    joints_of_skins: HashMap<usize, Vec<u16>>,
    /// For each joint, from bind positions to rest positions, in the file's units.
    to_rest: Vec<DAffine3>,
    /// For each node, the nearest joint at or above it.
    carriers: Vec<Option<u16>>,
}

impl Rigging {
    /// `None` if no mesh of the scene is skinned.
    pub fn new(buffers: &Buffers<'_>, tree: &Tree, builder: &Builder) -> Result<Option<Self>> {
        let document = buffers.document;
        let shown = tree.shown.iter().map(|&node| &document.nodes[node]);
        let mut skins: Vec<usize> = shown.filter_map(|node| node.mesh.and(node.skin)).collect();
        skins.sort_unstable();
        skins.dedup();
        if skins.is_empty() {
            return Ok(None);
        }
        let rig_node = |&node: &usize| RigNode {
            parent: tree.parents[node].map(|parent| tree.ranks[parent]),
            local: nodes::local(&document.nodes[node]),
        };
        let nodes = tree.order.iter().map(rig_node).collect();
        let rig = Rig { nodes, to_metres: builder.to_metres(), scale: builder.scale };
        let mut rigging = Self {
            skin: Skin { rig, ..Skin::default() },
            joints_of_skins: HashMap::new(),
            to_rest: Vec::new(),
            carriers: vec![None; document.nodes.len()],
        };
        for skin in skins {
            rigging
                .add_skin(buffers, tree, skin)
                .map_err(|e| e.within(format_args!("skin {skin}")))?;
        }
        for &node in &tree.order {
            let inherited = tree.parents[node].and_then(|parent| rigging.carriers[parent]);
            rigging.carriers[node] = rigging.carriers[node].or(inherited);
        }
        Ok(Some(rigging))
    }

    fn add_skin(&mut self, buffers: &Buffers<'_>, tree: &Tree, index: usize) -> Result<()> {
        let document = buffers.document;
        let skin = item(&document.skins, index, "skin")?;
        limits::check(skin.joints.len(), limits::JOINTS, "joints")?;
        let matrices = skin.inverse_bind_matrices.map(|i| buffers.accessor::<16>(i)).transpose()?;
        let earlier = self.skin.joints.len();
        let mut places = Vec::new();
        for (i, &node) in skin.joints.iter().enumerate() {
            let world = *item(&tree.worlds, node, "node")?;
            let columns = matrices.as_ref().map(|all| all.get(i)).transpose()?;
            let in_file =
                columns.map_or(DMat4::IDENTITY, |columns| DMat4::from_cols_array(&columns));
            let in_file = DAffine3::from_mat4(in_file);
            let (rank, inverse_bind) = (tree.ranks[node], self.skin.rig.inverse_bind(in_file));
            let same = |joint: &Joint| joint.node == rank && joint.inverse_bind == inverse_bind;
            let known =
                self.carriers[node].and_then(|_| self.skin.joints[..earlier].iter().position(same));
            let place = known.unwrap_or(self.skin.joints.len());
            if known.is_none() {
                limits::check(place + 1, limits::JOINTS, "joints")?;
                let name = document.node_name(node);
                if !world.is_finite() {
                    refuse!("the transform of joint {name:?} is not finite");
                }
                let rest = self.skin.rig.joint_transform(world);
                self.skin.joints.push(Joint { name, rest, inverse_bind, node: rank });
                self.to_rest.push(world * in_file);
            }
            self.carriers[node].get_or_insert(place as u16);
            places.push(place as u16);
        }
        self.joints_of_skins.insert(index, places);
        Ok(())
    }

    pub fn is_joint(&self, node: usize, tree: &Tree) -> bool {
        self.carriers[node]
            .is_some_and(|joint| self.skin.joints[usize::from(joint)].node == tree.ranks[node])
    }

    /// Binds the scene's next vertex, and returns the transform that puts it at rest.
    ///
    /// As the specification asks, `world` is ignored for a vertex that has weights.
    pub fn bind(
        &mut self,
        node: usize,
        skin: Option<usize>,
        world: DAffine3,
        piece: &Piece,
        vertex: usize,
    ) -> Result<DAffine3> {
        let mut shares = self.shares(skin, piece, vertex)?;
        let (to_bind, to_rest) = if shares.is_empty() {
            let carrier = self.carriers[node].map(|j| (j, self.to_rest[usize::from(j)].inverse()));
            let carrier = carrier.filter(|(_, from_rest)| from_rest.is_finite());
            shares.extend(carrier.map(|(joint, _)| Influence { joint, weight: 1.0 }));
            (carrier.map_or(world, |(_, from_rest)| from_rest * world), world)
        } else {
            let share =
                |by: &Influence| DMat4::from(self.to_rest[usize::from(by.joint)]) * by.weight;
            (DAffine3::IDENTITY, DAffine3::from_mat4(shares.iter().map(share).sum()))
        };
        let skin = &mut self.skin;
        let bound =
            skin.rig.to_metres.transform_point3(to_bind.transform_point3(piece.positions[vertex]));
        limits::check(
            skin.influences.len() + shares.len(),
            limits::DEFORM_VALUES,
            "joint weights",
        )?;
        skin.bind_positions.push(bound.into());
        skin.influences.extend(shares);
        skin.influence_ends.push(skin.influences.len() as u32);
        Ok(to_rest)
    }

    /// A vertex's weights above zero: one for each joint, heaviest first, summing to 1.
    fn shares(&self, skin: Option<usize>, piece: &Piece, vertex: usize) -> Result<Vec<Influence>> {
        let Some(places) = skin.and_then(|skin| self.joints_of_skins.get(&skin)) else {
            return Ok(Vec::new());
        };
        let given =
            piece.influences.iter().flat_map(|set| set[vertex]).filter(|by| by.weight > 0.0);
        let total: f64 = given.clone().map(|by| by.weight).sum();
        let mut shares: Vec<Influence> = Vec::new();
        for Influence { joint, weight } in given {
            let joint = *item(places, joint.into(), "joint")?;
            match shares.iter_mut().find(|share| share.joint == joint) {
                Some(share) => share.weight += weight / total,
                None => shares.push(Influence { joint, weight: weight / total }),
            }
        }
        shares.sort_by(|a, b| b.weight.total_cmp(&a.weight));
        Ok(shares)
    }
}
