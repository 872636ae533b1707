//! Blobs that are cut off, damaged, misaligned or too new, and what the baker keeps.

use std::mem::offset_of;

use jostle::internal::mesh::{Mesh, NO_CHILD, Node};
use jostle::internal::{U32, blob as container};
use jostle::{Error, Filter, Level, Memory, MoverDef, World};
use jostle_bake::internal::Source;
use jostle_bake::{Blob, LevelOptions, bake_level};

use crate::casts::jumble;
use crate::stage::*;

fn small() -> Blob {
    blob(&scene(&[
        floor(),
        block([1.0, 0.0, 1.0], [2.0, 1.0, 2.0]),
        jumble(3, [0.0; 3])[1..90].to_vec(),
    ]))
}

/// The blob with one change, and with its checksum mended to match.
pub fn mended(blob: &Blob, change: impl FnOnce(&mut [u8])) -> Blob {
    let mut bytes = blob.to_vec();
    change(&mut bytes);
    let words: Vec<U32> =
        bytes.as_chunks().0.iter().map(|&word| U32::new(u32::from_le_bytes(word))).collect();
    bytes[12..16].copy_from_slice(&container::checksum(&words).to_le_bytes());
    Blob::from_bytes(&bytes)
}

#[test]
fn each_fault_has_its_own_error() {
    let (blob, load) = (small(), |bytes: &[u8]| Level::load(bytes).err());
    assert_eq!(load(&blob), None);
    assert!((0..blob.len()).all(|length| load(&blob[..length]) == Some(Error::CutOff)));
    assert_eq!(load(&Blob::from_bytes(&[&[0], &blob[..]].concat())[1..]), Some(Error::Misaligned));
    assert_eq!(load(&Blob::from_bytes(b"v 0 0 0\nv 1 0 0\nv 0 0 1\n")), Some(Error::NotABlob));
    assert_eq!(load(&mended(&blob, |bytes| bytes[4] += 1)), Some(Error::LaterVersion));
    for byte in 12..blob.len() {
        let mut bytes = blob.to_vec();
        bytes[byte] ^= 1 << (byte % 8);
        assert_eq!(load(&Blob::from_bytes(&bytes)), Some(Error::Damaged), "byte {byte}");
    }
}

#[test]
fn an_unknown_section_is_skipped_unless_it_is_required() {
    let blob = small();
    let at = blob.windows(4).position(|tag| tag == container::SOURCE).unwrap();
    let renamed = |tag: &[u8; 4]| {
        Level::load(&mended(&blob, |bytes| bytes[at..at + 4].copy_from_slice(tag))).err()
    };
    assert_eq!((renamed(b"next"), renamed(b"NEXT")), (None, Some(Error::LaterVersion)));
}

/// How many words the mesh has, and the byte at which the root of its tree starts.
fn root_of(blob: &Blob) -> (u32, usize) {
    let words = container::Blob::open(blob).unwrap().section(container::MESH).unwrap();
    let root = Mesh::new(words).unwrap().head.tree_at.get() as usize;
    (words.len() as u32, words[root..].as_ptr().addr() - blob.as_ptr().addr())
}

fn with_word(blob: &Blob, at: usize, word: u32) -> Blob {
    mended(blob, |bytes| bytes[at..][..4].copy_from_slice(&word.to_le_bytes()))
}

#[test]
fn a_tree_that_leads_anywhere_but_to_each_chunk_in_turn_is_refused() {
    let blob = small();
    let (words, root) = root_of(&blob);
    for lane in 0..8 {
        for child in (0..words).chain([NO_CHILD]) {
            let changed = with_word(&blob, root + offset_of!(Node, children) + 4 * lane, child);
            let expected = (changed != blob).then_some(Error::Damaged);
            assert_eq!(Level::load(&changed).err(), expected, "lane {lane} to {child}");
        }
    }
}

/// Lanes read each side of a node's boxes as a float, and other processors as the code within it.
#[test]
fn a_side_in_the_tree_that_cuts_into_its_chunk_or_is_not_a_whole_code_is_refused() {
    let blob = small();
    let boxes = root_of(&blob).1 + offset_of!(Node, boxes);
    for index in 0..48 {
        let at = boxes + 4 * index;
        let side = f32::from_le_bytes(*blob[at..].first_chunk().unwrap());
        let load = |side: f32| Level::load(&with_word(&blob, at, side.to_bits())).err();
        for wrong in [side + 0.5, -side, side / 4.0, side * 4.0, f32::NAN] {
            assert_eq!(load(wrong), Some(Error::Damaged), "{side} to {wrong}");
        }
        // The first lane always has a child.
        if index % 8 == 0 {
            assert_eq!((load(side + 1.0), load(32_768.0)), (Some(Error::Damaged), None));
        }
    }
}

/// Debug builds also stop on any overflow, which the verifying load must rule out.
#[test]
fn a_changed_blob_that_still_verifies_is_safe_to_run() {
    let (blob, mut random, mut refused) = (small(), fastrand::Rng::with_seed(1), 0);
    for _ in 0..3000 {
        let changed = mended(&blob, |bytes| bytes[random.usize(16..bytes.len())] = random.u8(..));
        let Ok(level) = Level::load(&changed) else {
            refused += 1;
            continue;
        };
        let mut memory = Memory::<jostle::Fixed>::new();
        let mut world = World::new(&mut memory);
        world.attach(level, 0).unwrap();
        let mover = world.add_mover(&MoverDef::at(v([0.0, 0.5, 0.0]))).unwrap();
        world.walk(mover, jostle::Fixed::from_num(90), jostle::Fixed::from_num(80)).unwrap();
        world.step(dt()).unwrap();
        world
            .sphere_cast(
                &ray([-9.0, 5.0, -9.0], [1.0, -0.2, 1.0], 40.0),
                jostle::Fixed::from_num(3),
                &Filter::ALL,
            )
            .unwrap();
    }
    assert!((1000..2900).contains(&refused), "{refused}");
}

#[test]
fn baking_is_repeatable_and_drops_and_counts_degenerate_triangles() {
    let flat = vec![[[0.0; 3], [1.0, 1.0, 1.0], [3.0, 3.0, 3.0]], [[1.0, 2.0, 3.0]; 3]];
    let scene = scene(&[floor(), flat.clone()]);
    let source = Source::read(&blob(&scene)).unwrap();
    assert_eq!((source.triangles, source.kept, source.degenerate), (4, 2, 2));
    assert_eq!(small(), small());
    assert!(
        bake_level(&self::scene(&[flat]), &LevelOptions::default())
            .unwrap_err()
            .to_string()
            .contains("degenerate")
    );
}

#[test]
fn every_vertex_stays_within_a_quarter_millimetre_and_inside_its_spheres() {
    let triangles: Triangles = jumble(4, [5000.0, 0.0, -300.0])
        .into_iter()
        .filter(|it| distance(it[0], it[1]) < 20.0)
        .collect();
    let blob = blob(&scene(std::slice::from_ref(&triangles)));
    let mesh =
        Mesh::new(container::Blob::open(&blob).unwrap().section(container::MESH).unwrap()).unwrap();
    let (metres, mut count) = (
        |point: jostle::internal::Point| point.to_array().map(|part| f64::from(part) / 65536.0),
        0,
    );
    for (chunk, slot) in mesh.chunks().flat_map(|chunk| (0..64).map(move |slot| (chunk, slot))) {
        let Some(facet) = chunk.triangle(slot, chunk.head.frame.corner()) else {
            continue;
        };
        count += 1;
        for (corner, source) in facet
            .corners
            .points()
            .map(metres)
            .into_iter()
            .zip(triangles[mesh.source(facet.id) as usize])
        {
            assert!(distance(corner, source) < 0.00025);
            for (centre, radius) in [chunk.large_sphere(), chunk.small_sphere(slot / 8)] {
                assert!(distance(corner, metres(centre)) <= f64::from(radius) / 65536.0);
            }
        }
    }
    assert_eq!(count, triangles.len());
}
