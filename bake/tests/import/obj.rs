//! Wavefront OBJ.

use std::f64::consts::TAU;

use glam::{DQuat, DVec3};
use jostle_bake::{ImportOptions, Up, import};

use crate::support::*;

const CORNERS: &str = "v 0 0 0\nv 1 0 0\nv 0 1 0\n";

fn polygon(points: &[DVec3]) -> String {
    let vertices: String = points.iter().map(|p| format!("v {} {} {}\n", p.x, p.y, p.z)).collect();
    let corners: String = (1..=points.len()).map(|corner| format!(" {corner}")).collect();
    format!("{vertices}f{corners}\n")
}

#[test]
fn a_star_in_any_plane_keeps_its_area_and_its_front() {
    for points in 3..20 {
        let turn = DQuat::from_scaled_axis(DVec3::new(1.0, 2.0, -0.5) * f64::from(points));
        let step = TAU / f64::from(2 * points);
        let corner = |i: i32| {
            let (y, x) = (step * f64::from(i)).sin_cos();
            turn * DVec3::new(x, y, 0.0) * if i % 2 == 0 { 5.0 } else { 1.0 }
        };
        let scene = read("star.obj", polygon(&(0..2 * points).map(corner).collect::<Vec<_>>()));
        assert_eq!(scene.faces.len() as i32, 2 * points - 2);
        let expected = f64::from(points) * 5.0 * step.sin();
        let front =
            triangles(&scene).map(|[a, b, c]| (b - a).cross(c - a).dot(turn * DVec3::Z) / 2.0);
        assert_near(&[area(&scene), front.sum()], &[expected; 2], 1e-9);
    }
}

#[test]
fn a_face_with_repeated_and_collinear_corners_counts_two_fewer_triangles_than_corners() {
    // A 4 × 4 square with a 2 × 2 hole, reached by a slit.
    let outline = [
        (0, 0),
        (2, 0),
        (4, 0),
        (4, 0),
        (4, 4),
        (0, 4),
        (0, 0),
        (1, 1),
        (1, 3),
        (3, 3),
        (3, 1),
        (1, 1),
    ];
    let scene =
        read("frame.obj", polygon(&outline.map(|(x, z)| DVec3::new(x.into(), 0.0, z.into()))));
    assert_eq!((scene.faces.len(), area(&scene)), (10, 12.0));
}

#[test]
fn indices_may_be_negative_continued_or_ahead_of_their_vertices() {
    let text = "f 1/1 2/1 3/1 4/1\nv 0 0 0 1\nv 2 0 0 1 0 0\nv 2 2 0 # note\nv 0 2 0\n\
        # C:\\models\\\nf -4//1 \\\n -3//1 \\ \n -2//1\nv 9 9 9\nl 1 5\n";
    let scene = read("a.obj", text);
    assert_eq!(area(&scene), 6.0);
    assert_eq!(scene.bounds(), Some([[0.0; 3], [2.0, 2.0, 0.0]]));
}

#[test]
fn objects_groups_and_materials_name_the_faces() {
    let face = "f 1 2 3\n";
    let text = format!(
        "{CORNERS}{face}o big hall\ng empty\ng floor\nusemtl Material #25\n{face}usemtl wood\n{face}\
         o shed # mine\nusemtl Material #25\n{face}"
    );
    let scene = read("yard.obj", text);
    let objects: Vec<_> =
        scene.objects.iter().map(|o| (o.name.as_str(), o.faces.clone())).collect();
    assert_eq!(objects, [("yard", 0..1), ("big hall/floor", 1..3), ("shed", 3..4)]);
    let surfaces = scene.faces.iter().map(|face| &scene.surfaces[face.surface as usize]);
    let surfaces: Vec<_> = surfaces.map(|s| (s.name.as_str(), s.material)).collect();
    assert_eq!(surfaces, [("", 0), ("Material #25", 1), ("wood", 2), ("Material #25", 1)]);
}

#[test]
fn faults_are_named_with_their_line() {
    for (tail, cause) in [
        ("v 1 nan 0\n", ":4: the number \"nan\" is not finite"),
        ("v 1 1e999 0\n", "not finite"),
        ("v 1 1.#INF 0\n", "not finite"),
        ("v 1,5 0 0\n", ":4: \"1,5\" has a decimal comma"),
        ("v 1 x 0\n", "not a number"),
        ("v\u{a0}1 0 0\n", "plain space"),
        ("v 1 2", "cut off"),
        ("f 1 2", "cut off"),
        ("f 1/1/1 2/2/2 3/", "cut off"),
        ("f 1 2 3 \\\n", "cut off"),
        ("v 1 1 1\nf 1 2 3", "cut off"),
        ("f 1 2 3\nv 1e", "cut off"),
        ("f 1 2 4\n", "vertex 4"),
        ("f 0 1 2\n", "no vertex 0"),
        ("f 1 2 -4\n", "no vertex -4"),
        ("f 1 2 3\n\0\0\0", "zero bytes"),
        ("", "no triangles"),
    ] {
        assert_refused("bad.obj", format!("{CORNERS}{tail}"), cause);
    }
    assert_refused("empty.obj", "", "is empty");
    assert_refused("level.fbx", CORNERS, "unknown format");
    let missing = import("nowhere.obj", &ImportOptions::default()).unwrap_err();
    assert_eq!(missing.to_string(), "nowhere.obj: no such file");
}

#[test]
fn a_scale_that_is_not_above_zero_is_refused() {
    for scale in [0.0, -1.0, f64::NAN, f64::INFINITY] {
        let error = read_with("a.obj", obj_box("a", [0.0; 3], [1.0; 3]), &options(scale, Up::Y));
        assert!(error.unwrap_err().cause().contains("scale"));
    }
}

#[test]
fn likely_mistakes_are_warned_of() {
    let warnings =
        |text: &str, scale, up| read_with("a.obj", text, &options(scale, up)).unwrap().warnings;
    let hall = obj_box("hall", [0.0; 3], [2000.0, 3000.0, 400.0]);
    assert_eq!(warnings(&hall, 0.01, Up::Z), [""; 0]);
    assert!(matches!(&warnings(&hall, 1.0, Up::Z)[..], [w] if w.contains("centimetres")));
    assert!(matches!(&warnings(&hall, 1e-6, Up::Z)[..], [w] if w.contains("scale may be wrong")));
    assert!(matches!(&warnings(&hall, 0.01, Up::Y)[..], [w] if w.contains("--up z")));

    let lines = hall + &"o wire\nf 1 2 2\n".repeat(60);
    let lines = warnings(&lines, 0.01, Up::Z);
    assert!(lines[0].starts_with("\"wire\" has no area"));
    assert_eq!(lines[50..], ["and 10 more warnings"]);
}
