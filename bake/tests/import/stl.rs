//! STL, binary and text.

use crate::support::*;

fn cube() -> Vec<[[f64; 3]; 3]> {
    box_triangles([1.0; 3], [3.0; 3])
}

fn binary(header: &str, count: u32, triangles: &[[[f64; 3]; 3]]) -> Vec<u8> {
    let mut bytes = format!("{header:80}").into_bytes();
    bytes.extend(count.to_le_bytes());
    for triangle in triangles {
        let floats = [f64::NAN; 3].iter().chain(triangle.as_flattened());
        bytes.extend(floats.flat_map(|&x| (x as f32).to_le_bytes()).chain([0, 0]));
    }
    bytes
}

#[test]
fn binary_is_told_from_text_whatever_its_header_says() {
    for (header, count) in [("made by hand", 12), ("solid cube", 12), ("streamed", 0)] {
        assert_near(&[volume(&read("a.stl", binary(header, count, &cube())))], &[8.0], 1e-9);
    }
}

#[test]
fn each_solid_of_a_text_file_is_an_object() {
    let scene =
        read("a.stl", text_stl("left vertex", &cube()) + &text_stl("b", &cube()).to_uppercase());
    assert_eq!(
        (scene.objects[0].name.as_str(), scene.objects[1].name.as_str()),
        ("left vertex", "B")
    );
    assert_near(&[volume(&scene)], &[16.0], 1e-9);
}

#[test]
fn a_file_cut_anywhere_is_refused() {
    let (text, binary) = (text_stl("", &cube()[..2]), binary("solid", 2, &cube()[..2]));
    for whole in [text.trim_end().as_bytes(), &binary] {
        (1..whole.len()).for_each(|length| assert_refused("a.stl", &whole[..length], "cut off"));
    }
}

#[test]
fn faults_are_named() {
    assert_refused("a.stl", binary("", 1, &[[[f64::INFINITY; 3]; 3]]), "not finite");
    assert_refused("a.stl", binary("", u32::MAX, &cube()), "12 of its 4294967295 triangles");
    assert_refused("a.stl", text_stl("", &cube()).replace("3e0", "3,5"), "decimal comma");
    assert_refused("a.stl", text_stl("", &cube()).replacen("endfacet", "", 1), "endfacet");
}
