//! Reads the keys that move, turn and scale nodes, and finds the animations that a skin can't follow.

use glam::{DVec3, DVec4};

use super::buffers::Buffers;
use super::document::{self, Document, item, name_or_number};
use super::nodes::Tree;
use super::rigging::Rigging;
use crate::error::{Result, refuse};
use crate::import::skin::{Animation, Blend, Channel, Property};

pub fn read_all(buffers: &Buffers<'_>, tree: &Tree) -> Result<Vec<Animation>> {
    let read = |(index, json): (usize, &document::Animation)| {
        let name = name_or_number(&json.name, "animation", index);
        let channels =
            json.channels.iter().map(|one| channel(buffers, tree, json, one).transpose());
        let channels = channels.flatten().collect::<Result<Vec<_>>>();
        let channels = channels.map_err(|error| error.within(format_args!("{name:?}")))?;
        let mut times: Vec<f64> =
            channels.iter().flat_map(|one| one.times.iter().copied()).collect();
        times.sort_by(f64::total_cmp);
        times.dedup();
        times.shrink_to_fit();
        Ok(Animation { name, times, channels })
    };
    buffers.document.animations.iter().enumerate().map(read).collect()
}

/// A warning for each animation that moves a mesh other than by the joints of a skin.
pub fn unfollowed(document: &Document, tree: &Tree, rigging: Option<&Rigging>) -> Vec<String> {
    // Whether each node moves a mesh that has no weights, with no joint between them.
    let mut moves_a_mesh = vec![false; document.nodes.len()];
    for &index in
        tree.shown.iter().rev().filter(|&&node| !rigging.is_some_and(|it| it.is_joint(node, tree)))
    {
        let node = &document.nodes[index];
        moves_a_mesh[index] |= node.mesh.is_some() && node.skin.is_none();
        if let Some(parent) = tree.parents[index] {
            moves_a_mesh[parent] |=
                moves_a_mesh[index] && !rigging.is_some_and(|it| it.is_joint(parent, tree));
        }
    }
    let has_morphs = |node: usize| {
        let mesh = document.nodes.get(node).and_then(|node| document.meshes.get(node.mesh?));
        let mut targets =
            mesh.into_iter().flat_map(|mesh| &mesh.primitives).flat_map(|it| &it.targets);
        targets.any(|target| target.position.is_some())
    };
    let fault = |channel: &document::Channel| match channel.target.node_and_property()? {
        (node, "weights") if has_morphs(node) => {
            Some(format!("morphs {:?}", document.node_name(node)))
        }
        (node, "translation" | "rotation" | "scale") if *moves_a_mesh.get(node)? => {
            Some(format!("moves {:?}, which is no bone", document.node_name(node)))
        }
        _ => None,
    };
    let warning = |(index, animation): (usize, &document::Animation)| {
        let (name, fault) = (
            name_or_number(&animation.name, "animation", index),
            animation.channels.iter().find_map(fault)?,
        );
        Some(format!(
            "the fit can't follow the animation {name:?}, since it {fault}: a model follows only the bones of a skin"
        ))
    };
    document.animations.iter().enumerate().filter_map(warning).collect()
}

/// `None` for a channel that moves no node.
fn channel(
    buffers: &Buffers<'_>,
    tree: &Tree,
    animation: &document::Animation,
    channel: &document::Channel,
) -> Result<Option<Channel>> {
    let (node, property) = match channel.target.node_and_property() {
        Some((node, "translation")) => (node, Property::Translation),
        Some((node, "rotation")) => (node, Property::Rotation),
        Some((node, "scale")) => (node, Property::Scale),
        _ => return Ok(None),
    };
    let sampler = item(&animation.samplers, channel.sampler, "sampler")?;
    let (blend, values_per_key) = match sampler.interpolation.as_deref() {
        None | Some("LINEAR") => (Blend::Linear, 1),
        Some("STEP") => (Blend::Step, 1),
        Some("CUBICSPLINE") => (Blend::Cubic, 3),
        Some(other) => refuse!("the interpolation {other:?} is unknown"),
    };
    let input = buffers.accessor::<1>(sampler.input)?;
    let count = input.count.saturating_mul(values_per_key);
    buffers.count_deform_values(count)?;
    let times: Vec<f64> = (0..input.count).map(|i| Ok(input.get(i)?[0])).collect::<Result<_>>()?;
    if times.is_empty() || !times.is_sorted() {
        refuse!("the times of its keys are missing or out of order");
    }
    let values = if property == Property::Rotation {
        let output = buffers.accessor::<4>(sampler.output)?;
        (0..count).map(|i| output.get(i).map(DVec4::from)).collect::<Result<_>>()?
    } else {
        let output = buffers.accessor::<3>(sampler.output)?;
        (0..count).map(|i| Ok(DVec3::from(output.get(i)?).extend(0.0))).collect::<Result<_>>()?
    };
    Ok(Some(Channel { node: *item(&tree.ranks, node, "node")?, property, blend, times, values }))
}
