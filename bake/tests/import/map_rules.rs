//! What collides in a Quake map.

use jostle_bake::Role::{Ignored, Solid, Trigger};
use jostle_bake::{ImportOptions, import};

use crate::support::*;

/// A map of a solid brush, and then the entities.
fn after_a_floor(entities: &str) -> String {
    entity("worldspawn", "", &cube_brush("floor")) + entities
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
        ("trigger_hurt", "", "*lava1", Trigger),
        ("trigger_hurt", "", "origin", Ignored),
        ("func_illusionary", "", "trigger", Ignored),
        ("func_illusionary_visblocker", "", "wood", Ignored),
        ("func_wall", "", "*water1", Solid),
        ("func_door", "", "common/trigger", Solid),
        ("func_static", "", "common/botclip", Ignored),
        ("func_group", "\"_omitbrushes\" \"0\"", "wood", Solid),
        ("func_group", "\"_omitbrushes\" \"1\" \"jostle_collide\" \"solid\"", "wood", Ignored),
        ("func_group", "\"_tb_id\" \"1\" \"_tb_layer_omit_from_export\" \"1\"", "wood", Ignored),
        ("func_wall", "\"_tb_layer\" \"1\"", "wood", Ignored),
        ("func_group", "\"_tb_id\" \"2\" \"_tb_name\" \"Plants\"", "wood", Ignored),
        ("func_wall", "\"_tb_group\" \"2\"", "wood", Ignored),
    ];
    let text = cases
        .map(|(class, properties, texture, _)| entity(class, properties, &cube_brush(texture)));
    let mut options = ImportOptions::default();
    options.exclude.push("plants".into());
    assert_eq!(
        roles(&read_with("a.map", text.concat(), &options).unwrap()),
        cases.map(|case| case.3)
    );
}

#[test]
fn the_names_of_later_games_textures_say_what_stops_a_player() {
    let hollow = "common/nodraw common/nodrawnonsolid common/donotenter common/clusterportal common/areaportal \
        common/nodrop common/lightgrid common/antiportal common/skip common/monsterclip textures/common/botclip \
        liquids/lavahell sfx/hellfog fogs/orange e1u1/water4 e2u3/skip mine/botclip1";
    let solid = "common/clip common/caulk common/weapclip common/full_clip common/cushion common/invisible \
        common/slick e1u1/clip special/skip nodraw water1 gothic/lavarock base/water_tower base/foghorn sky4";
    for (textures, role) in [(hollow, Ignored), (solid, Solid)] {
        for texture in textures.split(' ') {
            let scene =
                read("a.map", after_a_floor(&entity("func_group", "", &cube_brush(texture))));
            assert_eq!(roles(&scene), [Solid, role], "{texture}");
        }
    }
}

#[test]
fn quake_2s_flags_come_before_names_in_every_dialect() {
    let cases = [
        ("a 8 0 0", Ignored),
        ("a 16 0 0", Ignored),
        ("a 134217760 0 0", Ignored),
        ("a 4 0 0", Ignored),
        ("a 131072 128 0", Ignored),
        ("a 0 256 0", Ignored),
        ("a 16777216 0 0", Ignored),
        ("a 2 0 0", Solid),
        ("a 196608 128 0", Solid),
        ("a 134217728 0 0", Solid),
        ("a 536870912 0 0", Solid),
        ("a -2147483647 0 0", Solid),
        ("e1u1/water4 1 0 0", Solid),
    ];
    for placing in ["0 0 0 1 1", "[ 1 0 0 32 ] [ 0 1 0 32 ] 32 64 64"] {
        for (face, role) in cases {
            let (texture, flags) = face.split_once(' ').unwrap();
            let sides = cube_brush(texture)
                .concat()
                .replace("0 0 0 1 1\n", &format!("{placing} {flags}\n"));
            assert_eq!(
                roles(&read("a.map", after_a_floor(&entity("func_group", "", &[sides])))),
                [Solid, role],
                "{face}"
            );
        }
    }
}

#[test]
fn a_brush_of_several_textures_goes_by_its_liquid_or_its_first() {
    for (first, others, role) in [
        ("common/nodraw", "sfx/flame", Ignored),
        ("base/glass", "common/nodraw", Solid),
        ("common/caulk", "liquids/calm", Ignored),
        ("skip", "hint", Ignored),
        ("skip", "stone", Solid),
        ("hint", "stone", Solid),
        ("stone", "*water", Solid),
    ] {
        let sides = cube_brush(others).concat().replacen(others, first, 1);
        let scene = read("a.map", after_a_floor(&entity("func_group", "", &[sides])));
        assert_eq!(roles(&scene), [Solid, role], "{first}, {others}");
    }
}

#[test]
fn the_games_shader_scripts_come_before_names() {
    let script = "textures/a/beam // light\n{\n surfaceparm NONSOLID\n { map a.tga }\n}\n\
        textures/a/bars { surfaceparm nonsolid surfaceparm playerclip }\n\
        /* frozen */ textures/liquids/ice{\n{ surfaceparm water }\n}\ntextures/a/goo { surfaceparm slime }";
    let cases =
        [("a/Beam", Ignored), ("a/bars", Solid), ("liquids/ice", Solid), ("a/goo", Ignored)];
    let game = tempfile::tempdir().unwrap();
    let text = cases.map(|(texture, _)| entity("func_group", "", &cube_brush(texture))).concat();
    for (file, text) in [("scripts/a.shader", script), ("maps/a.map", &text)] {
        std::fs::create_dir(game.path().join(file).parent().unwrap()).unwrap();
        std::fs::write(game.path().join(file), text).unwrap();
    }
    let scene = import(game.path().join("maps/a.map"), &ImportOptions::default()).unwrap();
    assert_eq!(roles(&scene), cases.map(|case| case.1));
    assert!(scene.sources[1].ends_with("scripts/a.shader"));
}

#[test]
fn an_omitted_default_layer_takes_its_groups_and_spares_other_layers() {
    let cases = [
        ("worldspawn", r#""_tb_layer_omit_from_export" "1""#, Ignored),
        ("func_group", r#""_tb_type" "_tb_layer" "_tb_id" "1""#, Solid),
        ("func_group", r#""_tb_type" "_tb_group" "_tb_id" "2""#, Ignored),
        ("func_group", r#""_tb_type" "_tb_group" "_tb_id" "3" "_tb_layer" "1""#, Solid),
        ("trigger_once", r#""_tb_group" "2" "jostle_trigger" "4""#, Ignored),
        ("func_wall", r#""_tb_group" "3""#, Solid),
    ];
    let text = cases.map(|(class, keys, _)| entity(class, keys, &cube_brush("a"))).concat();
    assert_eq!(roles(&read("a.map", text)), cases.map(|case| case.2));
}

#[test]
fn a_project_makes_surfaces_and_triggers_of_what_stops_no_player() {
    let project = "[layers]\nwater = 2\n[surfaces.any]\nid = 1\nmaterials = ['*']\n\
        [surfaces.pool]\nid = 7\nmaterials = ['liquids/calm*', 'fern']\nlayers = ['water']\n\
        [triggers.burn]\nid = 9\nobjects = ['*lava*']";
    let pool = cube_brush("common/nodraw").concat().replacen("common/nodraw", "liquids/calm", 1);
    let brushes = [
        ("func_group", vec![pool], Solid),
        ("func_group", cube_brush("*lava1"), Trigger),
        ("func_group", cube_brush("lavarock"), Solid),
        ("func_group", cube_brush("hint"), Ignored),
        ("func_illusionary", cube_brush("fern"), Ignored),
    ];
    let text: String = brushes.iter().map(|(class, sides, _)| entity(class, "", sides)).collect();
    let scene = read_in_project("a.map", &text, project).unwrap();
    assert_eq!((roles(&scene), scene.objects[1].value), (brushes.map(|brush| brush.2).to_vec(), 9));
    for face in &scene.faces[..12] {
        let surface = &scene.surfaces[face.surface as usize];
        assert_eq!((surface.material, surface.layers), (7, 1 << 2));
    }
}
