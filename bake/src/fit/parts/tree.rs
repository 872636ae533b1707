//! The BSP tree over a model's parts.

use glam::DVec3;

use crate::fit::geometry::{least, span};
use crate::fit::{MAX_PARTS, Part, PartNode, Plane};

/// The extent of every part along one direction.
struct Shadows {
    normal: DVec3,
    spans: Vec<[f64; 2]>,
}

/// Divides the largest set of parts first, by planes parallel to their faces. Neighbours overlap a
/// little, so a part may cross a plane by up to `slack` and still count as on one side.
pub fn part_tree(parts: &[Part], slack: f64) -> Vec<PartNode> {
    let clouds: Vec<Vec<DVec3>> = parts.iter().map(Part::points).collect();
    let normals =
        DVec3::AXES.into_iter().chain(parts.iter().flat_map(Part::planes).map(Plane::direction));
    let shadows: Vec<Shadows> = normals
        .map(|normal| Shadows {
            normal,
            spans: clouds.iter().map(|cloud| span(cloud, normal)).collect(),
        })
        .collect();

    let mut nodes: Vec<PartNode> = Vec::new();
    let mut waiting = vec![(u32::MAX >> (MAX_PARTS - parts.len()), None::<(usize, usize)>)];
    while nodes.len() < MAX_PARTS - 1
        && let Some(largest) = least(0..waiting.len(), |&i| -f64::from(waiting[i].0.count_ones()))
    {
        let (set, parent) = waiting.remove(largest);
        let Some(node) = best_node(&shadows, set, slack) else { continue };
        if let Some((parent, side)) = parent {
            nodes[parent].children[side] = Some(nodes.len() as u8);
        }
        waiting.extend([0, 1].map(|side| (node.parts[side], Some((nodes.len(), side)))));
        nodes.push(node);
    }
    nodes
}

/// The most even division that leaves a part out of each side, and of those the cleanest.
fn best_node(shadows: &[Shadows], set: u32, slack: f64) -> Option<PartNode> {
    let nodes = shadows.iter().flat_map(|shadows| {
        members(set).map(move |part| divide(shadows, set, shadows.spans[part][1], slack))
    });
    least(nodes.filter(|node| !node.parts.contains(&set)), |node| {
        let [behind, before] = node.parts.map(u32::count_ones);
        f64::from(behind * behind + before * before) + node.slack / slack
    })
}

fn divide(shadows: &Shadows, set: u32, offset: f64, slack: f64) -> PartNode {
    let mut node = PartNode { plane: Plane::new(shadows.normal, offset), ..PartNode::default() };
    for part in members(set) {
        let [low, high] = shadows.spans[part];
        let (side, crossing) =
            if high - offset <= offset - low { (0, high - offset) } else { (1, offset - low) };
        node.parts[side] |= 1 << part;
        if crossing <= slack {
            node.slack = node.slack.max(crossing);
        } else {
            node.parts[1 - side] |= 1 << part;
        }
    }
    node
}

fn members(set: u32) -> impl Iterator<Item = usize> {
    (0..MAX_PARTS).filter(move |part| set >> part & 1 == 1)
}
