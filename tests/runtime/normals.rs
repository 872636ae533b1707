//! Baked normals: what the baker stores, what it leaves out of a small blob, and what `load`
//! refuses.

use std::collections::HashSet;
use std::mem::offset_of;

use glam::DVec3;
use jostle::internal::mesh::{Chunk, ChunkHead, Mesh, SLOTS};
use jostle::internal::{METRE, Point, UNIT_ONE, blob as container};
use jostle::{Error, Level};
use jostle_bake::{Blob, ImportOptions, LevelOptions, Scene, bake_level, import};

use crate::blobs::mended;
use crate::casts::jumble;
use crate::stage::{blob, block, floor, scene, strip};

fn mesh(blob: &Blob) -> Mesh<'_> {
    Mesh::new(container::Blob::open(blob).unwrap().section(container::MESH).unwrap()).unwrap()
}

fn small_blob(scene: &Scene) -> Blob {
    let mut options = LevelOptions::default();
    options.small = true;
    bake_level(scene, &options).unwrap()
}

fn vector(point: Point, one: i32) -> DVec3 {
    DVec3::from(point.map(f64::from).to_array()) / f64::from(one)
}

/// The corners, in metres, and the baked normal of each triangle of a blob that loads.
fn triangles(blob: &Blob) -> Vec<([DVec3; 3], Option<Point>)> {
    Level::load(blob).unwrap();
    let read = |chunk: Chunk<'_>, slot: usize| {
        let corners = chunk.triangle(slot, chunk.head.frame.corner())?.corners;
        Some((corners.points().map(|corner| vector(corner, METRE)), chunk.baked_normal(slot)))
    };
    let slots = |chunk| (0..SLOTS).filter_map(move |slot| read(chunk, slot));
    mesh(blob).chunks().flat_map(slots).collect()
}

fn distinct_normals(scene: &Scene) -> usize {
    triangles(&blob(scene)).iter().map(|(_, normal)| normal.unwrap()).collect::<HashSet<_>>().len()
}

fn assert_normals_are_true(blob: &Blob) {
    for ([a, b, c], normal) in triangles(blob) {
        let normal = vector(normal.unwrap(), UNIT_ONE);
        let Some(own) = (b - a).cross(c - a).try_normalize() else {
            assert_eq!(normal, DVec3::ZERO);
            continue;
        };
        let heights = DVec3::new(0.0, (b - a).dot(normal), (c - a).dot(normal));
        assert_near!(normal.length(), 1.0, 2e-9);
        assert_near!(normal.angle_between(own).to_degrees(), 0.0, 1.0);
        assert_near!(heights.max_element(), heights.min_element(), 0.000_250_001);
    }
}

#[test]
fn every_normal_is_true_to_its_triangle_however_long_or_thin() {
    let sliver = [[0.0; 3], [1000.0, 700.0, 900.0], [1000.0, 700.001, 900.0]];
    assert_normals_are_true(&blob(&scene(&[jumble(4, [5000.0, 0.0, -300.0]), vec![sliver]])));
}

#[test]
fn a_wire_has_a_zero_normal() {
    let wire = [[0.0; 3], [1.0, 0.0, 0.0], [0.5, 0.0001, 0.0]];
    assert_eq!(triangles(&blob(&scene(&[vec![wire]])))[0].1, Some(Point::ZERO));
}

#[test]
fn triangles_share_a_normal_only_within_a_quarter_millimetre_and_a_degree() {
    const STEP: f64 = 1.0 / 4096.0;
    // A flat floor of 1 m, and then a ramp that rises by one or two steps of the lattice.
    let ramp = |run: f64, rise: f64| {
        distinct_normals(&scene(&[strip(&[[-1.0, 0.0], [0.0, 0.0], [run, rise]], [0.0, 1.0])]))
    };
    assert_eq!([ramp(0.5, STEP), ramp(0.5, 2.0 * STEP)], [1, 2]);
    // These slopes are 0.90 and 1.19 degrees.
    assert_eq!([ramp(64.0 * STEP, STEP), ramp(48.0 * STEP, STEP)], [1, 2]);
    assert_eq!(distinct_normals(&scene(&[block([0.0; 3], [1.0; 3])])), 6);
}

#[test]
fn the_largest_triangle_gives_the_shared_normal() {
    let tilted_first = strip(&[[-0.5, 1.0 / 4096.0], [0.0, 0.0], [1.0, 0.0]], [0.0, 1.0]);
    for (_, normal) in triangles(&blob(&scene(&[tilted_first]))) {
        assert_eq!(normal, Some(Point::new(0, UNIT_ONE, 0)));
    }
}

#[test]
fn a_small_blob_has_the_same_triangles_and_no_normals() {
    let scene = scene(&[floor(), jumble(3, [0.0; 3])]);
    let mut expected = triangles(&blob(&scene));
    expected.iter_mut().for_each(|(_, normal)| *normal = None);
    assert_eq!(triangles(&small_blob(&scene)), expected);
}

/// The byte of a blob at which its first chunk starts, and that at which the chunk ends.
fn first_chunk(blob: &Blob) -> (usize, usize) {
    let chunk = mesh(blob).chunks().next().unwrap();
    let start = std::ptr::from_ref(chunk.head).addr() - blob.as_ptr().addr();
    (start, start + 4 * (chunk.end() - chunk.at) as usize)
}

#[test]
fn a_normal_that_is_not_true_to_its_triangle_is_refused() {
    // One level triangle of that size, whose normal is replaced.
    let load = |size: f64, normal: [f64; 3]| {
        let blob = blob(&scene(&[vec![[[0.0; 3], [0.0, 0.0, size], [size, 0.0, 0.0]]]]));
        let stored = normal.map(|part| ((part * f64::from(UNIT_ONE)).round() as i32).to_le_bytes());
        let end = first_chunk(&blob).1;
        let replace =
            |bytes: &mut [u8]| bytes[end - 12..end].copy_from_slice(stored.as_flattened());
        Level::load(&mended(&blob, replace)).err()
    };
    let tilted = |sine: f64| [sine, (1.0 - sine * sine).sqrt(), 0.0];
    assert_eq!([load(1.0, tilted(0.000_24)), load(0.01, tilted(0.017))], [None; 2]);
    for (size, normal) in [
        (1.0, tilted(0.000_26)),
        (1.0, tilted(-0.000_26)),
        (0.01, tilted(0.018)),
        (1.0, [0.0, -1.0, 0.0]),
        (1.0, [0.0, 0.999_999, 0.0]),
        (1.0, [0.0, 1.000_001, 0.0]),
        (1.0, [0.0; 3]),
        (1.0, [-2.0; 3]),
    ] {
        assert_eq!(load(size, normal), Some(Error::Damaged), "{normal:?} at {size} m");
    }
}

#[test]
fn any_other_index_or_flag_is_refused() {
    // Two triangles that face different ways: eight indices, and then two normals.
    let up = [[0.0; 3], [0.0, 0.0, 1.0], [1.0, 0.0, 0.0]];
    let blob = blob(&scene(&[vec![up, [[0.0; 3], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]]]]));
    let (start, end) = first_chunk(&blob);
    for at in [start + offset_of!(ChunkHead, flags), end - 32, end - 31] {
        for byte in 0..=u8::MAX {
            let loaded = Level::load(&mended(&blob, |bytes| bytes[at] = byte)).err();
            assert_eq!(loaded, (byte != blob[at]).then_some(Error::Damaged), "{byte} at {at}");
        }
    }
}

#[test]
fn version_one_has_no_normals() {
    let load = |blob: Blob| Level::load(&mended(&blob, |bytes| bytes[4] = 1)).err();
    let scene = scene(&[floor()]);
    assert_eq!((load(small_blob(&scene)), load(blob(&scene))), (None, Some(Error::Damaged)));
}

#[test]
fn real_levels_have_true_normals_and_keep_to_their_bytes() {
    let Some(corpus) = jostle_oracle::corpus() else { return };
    let mut budgeted = 0;
    for level in jostle_oracle::listed_levels(&corpus) {
        let mut options = ImportOptions::default();
        options.scale = level.scale;
        let scene = import(&level.path, &options).unwrap();
        let full = blob(&scene);
        assert_normals_are_true(&full);
        let name = level.path.file_stem().unwrap().to_str().unwrap();
        if ["dungeon", "undulating", "zdm2"].contains(&name) {
            let each = |blob: &Blob| blob.len() as f64 / scene.faces.len() as f64;
            let (full, small) = (each(&full), each(&small_blob(&scene)));
            assert!(full <= 36.0 && small <= 24.0, "{name}: {full} and {small} bytes a triangle");
            budgeted += 1;
        }
    }
    assert_eq!(budgeted, 3);
}
