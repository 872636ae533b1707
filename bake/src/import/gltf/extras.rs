//! The `jostle_*` properties in a node's, mesh's or material's `extras`.

use serde_json::value::RawValue;
use serde_json::{Map, Value};

use crate::error::Result;
use crate::import::limits;
use crate::import::marks::Marks;

/// Left unparsed, since most extras belong to other tools.
pub type Extras = Option<Box<RawValue>>;

pub fn marks(extras: &Extras, owner: &str) -> Result<Marks> {
    let mut marks = Marks::default();
    let json = extras.as_ref().map_or("", |raw| raw.get());
    if json.as_bytes().windows(8).any(|start| start.eq_ignore_ascii_case(b"\"jostle_")) {
        let set_all = |marks: &mut Marks| {
            limits::check(json.len(), limits::PROJECT_BYTES, "bytes of extras")?;
            let properties: Map<String, Value> = serde_json::from_str(json).unwrap_or_default();
            properties.iter().try_for_each(|(key, value)| marks.set(key, &as_text(value)))
        };
        set_all(&mut marks).map_err(|error| error.within(format_args!("{owner:?}")))?;
    }
    Ok(marks)
}

/// Blender's custom properties are floats unless the artist says otherwise, so 7.0 is 7.
fn as_text(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Array(items) => items.iter().map(as_text).collect::<Vec<_>>().join(","),
        other => other.as_f64().map_or_else(|| other.to_string(), |number| number.to_string()),
    }
}
