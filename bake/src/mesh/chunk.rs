//! Writing one chunk, with the runtime's own code.

use jostle::internal::{Triangle, U32, Writer, chunk_words, write_chunk};

use super::cluster::Groups;
use super::normals;
use crate::words::Words;

/// Appends a chunk, and gives its offset.
pub(super) fn write(
    triangles: &[Triangle],
    members: &Groups,
    has_normals: bool,
    words: &mut Words,
) -> U32 {
    let gather = |group: &Vec<u32>| group.iter().map(|&index| triangles[index as usize]).collect();
    let groups: Vec<Vec<Triangle>> = members.iter().map(gather).collect();
    let mut room = [U32::new(0); chunk_words(8)];
    let mut writer = Writer::new(&mut room);
    write_chunk(&groups.iter().map(Vec::as_slice).collect::<Vec<_>>(), has_normals, &mut writer)
        .expect("a cluster fits a chunk");
    let at = words.push(writer.written());
    if has_normals {
        normals::write(triangles, members, words);
    }
    at
}
