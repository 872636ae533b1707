//! TrenchBroom's layers and groups, and the entities that are left out of a compiled map.

use std::collections::HashMap;

use super::parse::Entity;

const OMIT: &str = "_tb_layer_omit_from_export";

/// Where an entity is among the layers.
pub struct Standing {
    /// The index of the layer or group that it is in, which comes before it.
    pub parent: Option<usize>,
    /// Why its own brushes are not compiled, if they are not.
    pub omitted: Option<&'static str>,
}

pub fn standings(entities: &[Entity]) -> Vec<Standing> {
    // The first entity is the world, which stands for the default layer.
    let is_default_omitted =
        entities.first().is_some_and(|world| world.get("_tb_id").is_none() && world.is_set(OMIT));
    let mut groups = HashMap::<&str, (usize, bool)>::new();
    let mut standings = Vec::new();
    for (index, entity) in entities.iter().enumerate() {
        let parent = entity
            .get("_tb_group")
            .or(entity.get("_tb_layer"))
            .and_then(|id| groups.get(id))
            .copied();
        let is_layer =
            entity.get("_tb_type").is_some_and(|kind| kind.eq_ignore_ascii_case("_tb_layer"));
        let is_hidden = entity.is_set(OMIT)
            || parent.map_or(is_default_omitted && !is_layer, |(_, is_hidden)| is_hidden);
        groups.extend(entity.get("_tb_id").map(|id| (id, (index, is_hidden))));
        let omitted = if is_hidden {
            Some("its layer is omitted from export")
        } else {
            entity.is_set("_omitbrushes").then_some("its entity has _omitbrushes")
        };
        standings.push(Standing { parent: parent.map(|(index, _)| index), omitted });
    }
    standings
}
