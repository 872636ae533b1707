//! The geometry of Quake maps.

use std::f64::consts::TAU;

use glam::DVec3;
use jostle_bake::Role::{Solid, Trigger};
use jostle_bake::{Up, import};

use crate::support::*;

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
    let mut sides = [cube_brush("a"), cube_brush("\"b c\"")].concat();
    sides.push(side([[0.0, 0.0, 99.0], [0.0, 1.0, 99.0], [1.0, 0.0, 99.0]], "above"));
    sides.push(side([[0.0, 0.0, 128.0], [0.0, 1.0, 128.0], [1.0, 0.0, 127.0]], "on_an_edge"));
    sides.push(side([[1.0; 3]; 3], "no_plane"));
    let scene = read("a.map", entity("worldspawn", "", &sides).replace('\n', " "));
    assert_eq!(scene.faces.len(), 12);
    assert_near(&[volume(&scene)], &[64_f64.powi(3)], 1e-6);
}

#[test]
fn faults_are_named() {
    let whole = entity("worldspawn", "", &cube_brush("a"));
    (1..whole.len() - 1).for_each(|length| assert_refused("a.map", &whole[..length], "cut off"));
    assert_refused(
        "a.map",
        entity("worldspawn", "", &cube_brush("a")[1..]),
        ":4: a brush of \"worldspawn 0\" is not closed",
    );
    assert_refused("a.map", whole.replace("64", "64,5"), "decimal comma");
    assert_refused("a.map", whole.replace("64", "inf"), "not finite");
    assert_refused(
        "a.map",
        entity("worldspawn", "", &["brushDef3\n".into()]),
        "\"brushDef3\" is no brush",
    );
    let even = patch("a", &[[[0.0; 3]; 3]; 2]);
    assert_refused(
        "a.map",
        entity("worldspawn", "", &[even]) + &whole,
        "odd number of control points",
    );
    let external = "{\n\"classname\" \"misc_external_map\"\n\"_external_map\" \"b.map\"\n}\n";
    assert_refused("a.map", whole.clone() + external, "the external map \"b.map\" is missing");

    let mut sides = cube_brush("a");
    sides.push(side([[0.0, 0.0, -9.0], [0.0, 1.0, -9.0], [1.0, 0.0, -9.0]], "below"));
    let scene = read("a.map", whole + &entity("func_wall", "", &sides));
    assert!(
        scene.warnings.iter().any(|w| w.contains("\"func_wall 1\"") && w.contains("no volume"))
    );
}

fn patch<const N: usize>(texture: &str, rows: &[[[f64; 3]; N]]) -> String {
    let row = |row: &[[f64; 3]; N]| {
        format!("( {})\n", row.map(|[x, y, z]| format!("( {x} {y} {z} 0 0 ) ")).concat())
    };
    let points: String = rows.iter().map(row).collect();
    format!("patchDef2\n{{\n{texture}\n( {} {N} 0 0 0 )\n(\n{points})\n}}\n", rows.len())
}

#[test]
fn a_patch_follows_its_curves_and_faces_the_way_that_the_compiler_has_it() {
    // Two troughs side by side, each z = (x - 128)² / 64 from its own left edge.
    let rows = [(0.0, 256.0), (128.0, -256.0), (256.0, 256.0), (384.0, -256.0), (512.0, 256.0)];
    let rows = rows.map(|(x, z)| [0.0, 50.0, 100.0].map(|y| [x, y, z]));
    let scene = read("a.map", entity("worldspawn", "", &[patch("a", &rows)]));
    let height = |at: DVec3| at.y - (at.x.rem_euclid(256.0) - 128.0).powi(2) / 64.0;
    for [a, b, c] in triangles(&scene) {
        assert_near(&[a, b, c].map(height), &[0.0; 3], 1e-9);
        assert!((0.0..=1.0).contains(&height((a + b + c) / 3.0)) && (b - a).cross(c - a).y > 0.0);
    }
    let shadow = triangles(&scene).map(|[a, b, c]| (b - a).cross(c - a).y / 2.0);
    assert_near(&[shadow.sum()], &[512.0 * 100.0], 1e-6);
}

#[test]
fn a_brush_primitive_is_a_brush() {
    let sides = cube_brush("TEXTURE")
        .concat()
        .replace("TEXTURE 0 0 0 1 1", "( ( 0.5 0 0 ) ( 0 0.5 0 ) ) a/b 0 0 0");
    let scene = read("a.map", entity("worldspawn", "", &[format!("brushDef\n{{\n{sides}}}\n")]));
    assert_near(&[volume(&scene)], &[64_f64.powi(3)], 1e-6);
    assert_eq!(scene.surfaces[0].name, "a/b");
}

#[test]
fn an_external_map_is_scaled_turned_and_moved_and_takes_its_class() {
    let placed = |keys: &str| {
        let text = format!(
            "{{\n\"classname\" \"misc_external_map\"\n\"_external_map\" \"Parts\\B.MAP\"\n{keys}\n}}\n"
        );
        saved("a.map", text, |path| {
            std::fs::create_dir(path.with_file_name("parts")).unwrap();
            let prefab = entity("worldspawn", "", &cube_brush("a"))
                + &entity("func_group", "\"_omitbrushes\" \"1\"", &cube_brush("a"));
            std::fs::write(path.with_file_name("parts/b.map"), prefab).unwrap();
            import(path, &options(1.0, Up::Z)).unwrap()
        })
    };
    // In the map's own axes, Z is up and Y is the scene's -Z.
    for (keys, [min, max]) in [
        (r#""origin" "1 2 3" "_external_map_scale" "0.5""#, [[1.0, 2.0, 3.0], [33.0, 34.0, 35.0]]),
        (
            r#""_external_map_angle" "90" "_external_map_scale" "2 1 -1""#,
            [[-64.0, 0.0, -64.0], [0.0, 128.0, 0.0]],
        ),
        (r#""_external_map_angles" "90 0 0""#, [[0.0, 0.0, -64.0], [64.0, 64.0, 0.0]]),
        (
            r#""_external_map_angles" "0 90 90" "_external_map_scale" "1 2 3""#,
            [[0.0; 3], [192.0, 64.0, 128.0]],
        ),
    ] {
        let scene = placed(keys);
        let expected = [min[0], min[2], -max[1], max[0], max[2], -min[1]];
        assert_near(scene.bounds().unwrap().as_flattened(), &expected, 1e-9);
        assert_near(
            &[volume(&scene)],
            &[(DVec3::from(max) - DVec3::from(min)).element_product()],
            1e-6,
        );
        assert!(scene.sources[1].ends_with("parts/b.map"));
    }
    assert_eq!(placed(r#""_external_map_classname" "func_door""#).movables.len(), 1);
}
