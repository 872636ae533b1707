//! Quake maps.

use std::f64::consts::TAU;

use jostle_bake::Role::{Ignored, Solid, Trigger};
use jostle_bake::{ImportOptions, Up, import};

use crate::support::*;

/// The planes of a cube from 0 to 64.
fn cube(texture: &str) -> Vec<String> {
    let planes = box_triangles([0.0; 3], [64.0; 3]).into_iter().step_by(2);
    planes.map(|[a, b, c]| side([a, c, b], texture)).collect()
}

fn side(clockwise: [[f64; 3]; 3], texture: &str) -> String {
    let points = clockwise.map(|[x, y, z]| format!("( {x} {y} {z} ) ")).concat();
    format!("{points}{texture} 0 0 0 1 1\n")
}

fn entity(class: &str, properties: &str, sides: &[String]) -> String {
    format!("{{\n\"classname\" \"{class}\"\n{properties}\n{{\n{}}}\n}}\n", sides.concat())
}

#[test]
fn both_dialects_give_their_known_volumes_with_z_up() {
    for file in ["standard.map", "valve.map"] {
        let scene = import(data(file), &options(1.0 / 32.0, Up::Y)).unwrap();
        let volumes = [0, 1, 2, 3].map(|object| volume(&only(&scene, object)) * 32_f64.powi(3));
        // A slab, half a box, a corner of a cube, and a box.
        let expected =
            [256.0 * 128.0 * 16.5, 96.0 * 64.0 * 32.0 / 2.0, 48_f64.powi(3) / 6.0, 65536.0];
        assert_near(&volumes, &expected, 1e-6);
        assert_eq!(scene.bounds(), Some([[0.0, -16.5 / 32.0, -4.0], [8.0, 2.0, 0.0]]));
        assert_eq!(roles(&scene), [Solid, Solid, Solid, Trigger]);
        assert_eq!((scene.objects[3].name.as_str(), scene.objects[3].value), ("exit", 1));
        assert_eq!((scene.faces.len(), scene.warnings.len()), (12 + 8 + 4 + 12, 0));
    }
}

#[test]
fn a_cone_far_from_the_origin_has_one_tip() {
    let at = |x: f64, y: f64, z: f64| [30_000.0 + x, y - 20_000.0, z];
    let rim = |i: i32| (TAU * f64::from(i) / 24.0).sin_cos();
    let rim = |i: i32| at(100.0 * rim(i).1, 100.0 * rim(i).0, 0.0);
    let mut sides: Vec<_> =
        (0..24).map(|i| side([rim(i + 1), rim(i), at(0.0, 0.0, 90.0)], "a")).collect();
    sides.push(side([rim(0), rim(8), rim(16)], "a"));
    let scene =
        read_with("a.map", entity("worldspawn", "", &sides), &options(0.01, Up::Z)).unwrap();
    assert_eq!((scene.vertices.len(), scene.faces.len()), (25, 24 + 22));
    assert_near(&[volume(&scene)], &[12.0 * (TAU / 24.0).sin() * 0.9 / 3.0], 1e-6);
}

#[test]
fn repeated_idle_and_degenerate_planes_add_no_faces() {
    let mut sides = [cube("a"), cube("\"b c\"")].concat();
    sides.push(side([[0.0, 0.0, 99.0], [0.0, 1.0, 99.0], [1.0, 0.0, 99.0]], "above"));
    sides.push(side([[0.0, 0.0, 128.0], [0.0, 1.0, 128.0], [1.0, 0.0, 127.0]], "on_an_edge"));
    sides.push(side([[1.0; 3]; 3], "no_plane"));
    let scene = read("a.map", entity("worldspawn", "", &sides).replace('\n', " "));
    assert_eq!(scene.faces.len(), 12);
    assert_near(&[volume(&scene)], &[64_f64.powi(3)], 1e-6);
}

#[test]
fn classes_textures_and_layers_say_what_collides() {
    let cases = [
        ("worldspawn", "", "skip", Solid),
        ("func_door", "\"message\" \"two\nlines\"", "wood", Solid),
        ("func_illusionary", "", "wood", Ignored),
        ("func_group", "", "*water1", Ignored),
        ("func_group", "\"jostle_trigger\" \"5\"", "*water1", Trigger),
        ("func_group", "", "common/HINT", Ignored),
        ("func_group", "", "AAATRIGGER", Trigger),
        ("trigger_hurt", "", "wood", Trigger),
        ("func_group", "\"_tb_id\" \"1\" \"_tb_layer_omit_from_export\" \"1\"", "wood", Ignored),
        ("func_wall", "\"_tb_layer\" \"1\"", "wood", Ignored),
        ("func_group", "\"_tb_id\" \"2\" \"_tb_name\" \"Plants\"", "wood", Ignored),
        ("func_wall", "\"_tb_group\" \"2\"", "wood", Ignored),
    ];
    let text =
        cases.map(|(class, properties, texture, _)| entity(class, properties, &cube(texture)));
    let mut options = ImportOptions::default();
    options.exclude.push("plants".into());
    assert_eq!(
        roles(&read_with("a.map", text.concat(), &options).unwrap()),
        cases.map(|case| case.3)
    );
}

#[test]
fn faults_are_named() {
    let whole = entity("worldspawn", "", &cube("a"));
    (1..whole.len() - 1).for_each(|length| assert_refused("a.map", &whole[..length], "cut off"));
    assert_refused(
        "a.map",
        entity("worldspawn", "", &cube("a")[1..]),
        ":4: a brush of \"worldspawn 0\" is not closed",
    );
    assert_refused("a.map", whole.replace("64", "64,5"), "decimal comma");
    assert_refused("a.map", whole.replace("64", "inf"), "not finite");
    assert_refused("a.map", entity("worldspawn", "", &["patchDef2\n".into()]), "Quake 3");

    let mut sides = cube("a");
    sides.push(side([[0.0, 0.0, -9.0], [0.0, 1.0, -9.0], [1.0, 0.0, -9.0]], "below"));
    let scene = read("a.map", whole + &entity("func_wall", "", &sides));
    assert!(
        scene.warnings.iter().any(|w| w.contains("\"func_wall 1\"") && w.contains("no volume"))
    );
}
