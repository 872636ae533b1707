//! Reads the keys that move, turn and scale nodes.

use glam::{DVec3, DVec4};

use super::buffers::Buffers;
use super::document::{self, item, name_or_number};
use super::nodes::Tree;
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

/// `None` for a channel that moves no node.
fn channel(
    buffers: &Buffers<'_>,
    tree: &Tree,
    animation: &document::Animation,
    channel: &document::Channel,
) -> Result<Option<Channel>> {
    let (node, property) = match (channel.target.node, channel.target.path.as_str()) {
        (Some(node), "translation") => (node, Property::Translation),
        (Some(node), "rotation") => (node, Property::Rotation),
        (Some(node), "scale") => (node, Property::Scale),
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
