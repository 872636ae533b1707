//! Gives triggers and movable objects their ids.

use std::collections::{HashMap, HashSet};

use super::patterns::Lookup;
use crate::error::{Result, refuse};
use crate::project::IdEntry;

/// Something that needs an id.
pub struct Request<'a> {
    pub name: &'a str,
    /// The name or id that its property gives.
    pub wanted: Option<&'a str>,
    /// The id of the project's entry whose patterns match it.
    pub listed: Option<u32>,
    pub id: &'a mut u32,
}

/// Ids come from the project's table. Without one they count from 1, by name.
pub fn number(
    what: &str,
    requests: Vec<Request<'_>>,
    table: &Lookup<'_, IdEntry>,
    warnings: &mut Vec<String>,
) -> Result<()> {
    let given = |request: &Request<'_>| request.wanted?.parse::<u32>().ok();
    let taken: HashSet<u32> = requests.iter().filter_map(given).collect();
    let mut free = (1..).filter(|id| !taken.contains(id));
    let mut unlisted = HashMap::new();
    for request in requests {
        let listed = request.wanted.map_or(request.listed, |name| Some(table.find(name)?.id));
        let name = request.wanted.unwrap_or(request.name);
        *request.id = match given(&request).or(listed) {
            Some(id) => id,
            None if table.is_empty() => {
                *unlisted.entry(name).or_insert_with(|| free.next().unwrap_or(0))
            }
            None if request.wanted.is_some() => {
                refuse!("{:?}: the project file has no {what} {name:?}", request.name)
            }
            None => *unlisted.entry(name).or_insert_with(|| {
                warnings
                    .push(format!("the {what} {name:?} is not in the project file: its id is 0"));
                0
            }),
        };
    }
    Ok(())
}
