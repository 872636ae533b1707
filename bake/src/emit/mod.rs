//! Source code for a game to compile: a blob as a C array, and ids as C or Rust constants.
//!
//! A name from a user's file appears only as a plain identifier or an escaped string, never in a
//! comment.

mod ids;

use std::fmt::Write;

pub use ids::Ids;

const BANNER: &str = "Written by Jostle's baker. Bake again rather than edit it.";
const BYTES_PER_LINE: usize = 24;

/// C99 and C++ source that defines `blob` as the 4-byte aligned `const unsigned char NAME_blob[]`,
/// and its length as `const uint32_t NAME_blob_size`, both with C linkage.
///
/// `NAME` is `name` with underscores for what an identifier can't hold.
pub fn c_array(name: &str, blob: &[u8]) -> String {
    let name = match identifier(name) {
        name if name.starts_with(|first: char| first.is_ascii_alphabetic()) => {
            format!("{name}_blob")
        }
        name if name.is_empty() => "level_blob".to_owned(),
        name => format!("level_{name}_blob"),
    };
    let size = blob.len();
    let mut bytes = String::with_capacity(4 * size);
    for line in blob.chunks(BYTES_PER_LINE) {
        line.iter().for_each(|byte| write!(bytes, "{byte},").expect("a string takes any text"));
        bytes.push('\n');
    }
    format!(
        r#"/* {BANNER} */
#include <stdint.h>

#if defined(__GNUC__) || defined(__clang__)
#define JOSTLE_BLOB_ALIGNED __attribute__((aligned(4)))
#elif defined(_MSC_VER)
#define JOSTLE_BLOB_ALIGNED __declspec(align(4))
#elif defined(__cplusplus)
#define JOSTLE_BLOB_ALIGNED alignas(4)
#else
#define JOSTLE_BLOB_ALIGNED _Alignas(4)
#endif

#ifdef __cplusplus
extern "C" {{
#endif

JOSTLE_BLOB_ALIGNED extern const unsigned char {name}[{size}];
extern const uint32_t {name}_size;

const uint32_t {name}_size = {size}u;
JOSTLE_BLOB_ALIGNED const unsigned char {name}[{size}] = {{
{bytes}}};

#ifdef __cplusplus
}}
#endif

#undef JOSTLE_BLOB_ALIGNED
"#
    )
}

/// The letters and digits of `name`, with one underscore between runs of them. A letter outside
/// ASCII becomes its code: `é` is `u00e9`.
fn identifier(name: &str) -> String {
    let letter = |letter: char| match letter.is_ascii() {
        true => letter.to_string(),
        false => format!("u{:04x}", u32::from(letter)),
    };
    let words =
        name.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty());
    words.map(|word| word.chars().map(letter).collect()).collect::<Vec<String>>().join("_")
}
