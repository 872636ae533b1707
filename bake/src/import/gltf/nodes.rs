//! The node hierarchy: checked to be a forest, and flattened without recursion.

use glam::{DAffine3, DMat4, DQuat, DVec3};

use super::document::{Document, Node, item};
use crate::error::{Result, refuse};
use crate::import::limits;
use crate::import::skin::{Local, unit_rotation};

/// All but `order` and `shown` are indexed as the document's nodes are.
pub struct Tree {
    pub parents: Vec<Option<usize>>,
    /// Whole matrices, which keep the shear of a turned node under a stretched parent.
    pub worlds: Vec<DAffine3>,
    /// Every node, parents first.
    pub order: Vec<usize>,
    /// Each node's place in `order`.
    pub ranks: Vec<usize>,
    /// The nodes of the default scene, parents first.
    pub shown: Vec<usize>,
}

impl Tree {
    pub fn new(document: &Document) -> Result<Self> {
        let parents = parents(document)?;
        let roots: Vec<usize> =
            (0..parents.len()).filter(|&node| parents[node].is_none()).collect();
        let order = descend(document, &roots)?;
        let mut worlds = vec![DAffine3::IDENTITY; parents.len()];
        let mut ranks = vec![usize::MAX; parents.len()];
        for (rank, &node) in order.iter().enumerate() {
            let local = local(&document.nodes[node]).matrix();
            worlds[node] = parents[node].map_or(local, |parent| worlds[parent] * local);
            ranks[node] = rank;
        }
        // Each node has one parent at most, so only a cycle can keep one from every root.
        if let Some(node) = ranks.iter().position(|&rank| rank == usize::MAX) {
            refuse!("the nodes at or above {:?} form a cycle", document.node_name(node));
        }
        let shown = match (document.scene, document.scenes.is_empty()) {
            (None, true) => order.clone(),
            (scene, _) => {
                let listed = &item(&document.scenes, scene.unwrap_or(0), "scene")?.nodes;
                let mut shown = descend(document, listed)?;
                // Some exporters list children too, and may put them before their parents.
                if listed.iter().any(|&node| parents[node].is_some()) {
                    shown.sort_unstable_by_key(|&node| ranks[node]);
                }
                shown
            }
        };
        Ok(Self { parents, worlds, order, ranks, shown })
    }
}

pub fn local(node: &Node) -> Local {
    match &node.matrix {
        Some(columns) => Local::Matrix(DAffine3::from_mat4(DMat4::from_cols_array(columns))),
        None => Local::Parts {
            translation: node.translation.as_deref().map_or(DVec3::ZERO, |&xyz| xyz.into()),
            rotation: node
                .rotation
                .as_deref()
                .map_or(DQuat::IDENTITY, |&q| unit_rotation(q.into())),
            scale: node.scale.as_deref().map_or(DVec3::ONE, |&xyz| xyz.into()),
        },
    }
}

fn parents(document: &Document) -> Result<Vec<Option<usize>>> {
    let mut parents = vec![None; document.nodes.len()];
    for (parent, node) in document.nodes.iter().enumerate() {
        for &child in &node.children {
            item(&document.nodes, child, "node")?;
            if parents[child].replace(parent).is_some() {
                let name = document.node_name(child);
                refuse!(
                    "{name:?} has two parents: nodes must form a tree, with no cycle or sharing"
                );
            }
        }
    }
    Ok(parents)
}

/// `roots` and all below them, depth first, each once.
fn descend(document: &Document, roots: &[usize]) -> Result<Vec<usize>> {
    let mut seen = vec![false; document.nodes.len()];
    let mut order = Vec::new();
    let mut stack: Vec<(usize, usize)> = roots.iter().rev().map(|&root| (root, 1)).collect();
    while let Some((index, depth)) = stack.pop() {
        let node = item(&document.nodes, index, "node")?;
        limits::check(depth, limits::NESTING, "levels of nesting")?;
        if !std::mem::replace(&mut seen[index], true) {
            order.push(index);
            stack.extend(node.children.iter().rev().map(|&child| (child, depth + 1)));
        }
    }
    Ok(order)
}
