//! A Rust program written against this release. It uses the stored sources, blobs and snapshots.

use jostle::model::{self, Bone, Counters, Form, Piece, Placed, Plane, Side, Stages, Verdict};
use jostle::{
    Body, Decal, DecalVertex, Error, EventKind, Filter, Fixed, Flags, Handle, Hit, InstanceDef,
    Level, Lines, MAX_LEVELS, MAX_MOVERS, Memory, Model, Motion, MoverDef, PropDef, Quat, Ray,
    Scalar, Settings, Shape, Targets, Vec3, World, include_blob,
};
use jostle_bake::emit::{Ids, c_array};
use jostle_bake::{
    Blob, EditedSphere, Face, FitOptions, ImportOptions, Influence, LevelOptions, ModelOptions,
    Project, Role, Scene, Surface, Transform, Up, bake_level, bake_model, import, read_spheres,
    write_whole,
};

static ROOM: &[u8] = include_blob!("room.blob");
static ARM: &[u8] = include_blob!("arm.blob");

#[test]
fn it_still_compiles_and_runs() -> Result<(), Error> {
    assert!(MAX_MOVERS.min(4 * MAX_LEVELS) >= 32);
    run::<f32>(include_bytes!("f32.snapshot"))?;
    run::<Fixed>(include_bytes!("fixed.snapshot"))
}

#[test]
fn it_still_bakes() -> Result<(), jostle_bake::Error> {
    let sources = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("releases/0.1");
    let file = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join("0.1.toml");
    write_whole(&file, b"up = 'y'\ntriggers.exit = { id = 7, objects = ['exit*'] }")?;
    let project = Project::load(&file)?;
    let mut room = import(sources.join("room.obj"), &project.options("room.obj"))?;
    assert!(room.objects.iter().any(|object| (object.role, object.value) == (Role::Trigger, 7)));
    assert!(Ids::of_project(&project).to_c().contains("TRIGGER_EXIT 7u"));
    room.surfaces[0] = Surface::new("stone", 3);
    assert!(Ids::of_scene(&room).to_rust().contains("SURFACE_STONE: u16 = 3"));
    let blob = Blob::from_bytes(&bake_level(&room, &LevelOptions::default())?);
    assert!(Level::load(&blob).is_ok() && c_array("room", &blob).contains("room_blob_size"));

    let mut options = ImportOptions::default();
    (options.scale, options.up) = (1.0, Up::Y);
    let arm = import(sources.join("arm.gltf"), &options)?;
    let skin = arm.skin.as_ref().unwrap();
    let pose: Vec<Transform> = skin.rest_pose();
    assert_eq!(skin.posed_vertices(&pose).len(), arm.vertices.len());
    assert!(matches!(skin.influences(0), [Influence { joint: 0 | 1, .. }, ..]));

    let (mut scene, mut options) = (Scene::default(), ModelOptions::default());
    scene.add("tile", 0, &[[[0.0; 3], [0.0, 0.0, 1.0], [1.0, 0.0, 0.0]]]).role = Role::Convex;
    assert_eq!(scene.faces, [Face { corners: [0, 1, 2], surface: 0 }]);
    let fit: &mut FitOptions = &mut options.fit;
    (fit.parts, fit.spheres) =
        (1, Some(vec![EditedSphere { centre: [0.0; 3], radius: 2.0, bone: None }]));
    assert_eq!(Model::load(&bake_model(&scene, &options)?).unwrap().part_count(), 1);
    let error = read_spheres(&file).unwrap_err();
    assert!(error.file() == Some(&file) && !error.cause().is_empty());
    Ok(())
}

fn run<S: Scalar>(snapshot: &[u8]) -> Result<(), Error> {
    let (room, arm) = (Level::load(ROOM)?, Model::load(ARM)?);
    assert_eq!(room.id(), Level::load_trusted(ROOM)?.id());
    assert_eq!(arm.id(), Model::load_trusted(ARM)?.id());
    assert!(Level::load(ARM).is_err_and(|error| !error.message().is_empty()));
    close(room.bounds::<S>()[1].y, 4.0);

    let mut memory = Memory::<S, 64, 8, 10, 2>::new();
    let world = &mut World::new(&mut memory);
    world.restore(snapshot, &[room], &[arm])?;
    let hero = world.movers().next().unwrap();
    let level = world.mover(hero)?.ground.unwrap().handle;
    close(world.mover(hero)?.position.x, 2.0);
    assert!(world.room(level, v(0.0, 1.0, 0.0))? < room.room_count());

    let mut saved = vec![0; world.snapshot_size()];
    let (length, hash) = (world.save(&mut saved)?, world.hash());
    ask(world, hero)?;
    steer(world, hero)?;
    furnish(world, level, hero, arm)?;
    world.restore(&saved[..length], &[room], &[arm])?;
    assert_eq!(world.hash(), hash);
    test_models::<S>(arm)
}

fn v<S: Scalar>(x: f64, y: f64, z: f64) -> Vec3<S> {
    Vec3::new(x, y, z).map(S::from_f64)
}

#[track_caller]
fn close<S: Scalar>(found: S, expected: f64) {
    assert!((found.to_f64() - expected).abs() < 0.005, "{} is not {expected}", found.to_f64());
}

fn along_x<S: Scalar>(from: Vec3<S>) -> Ray<S> {
    Ray { from, direction: v(1.0, 0.0, 0.0), length: S::from_f64(20.0) }
}

fn ask<S: Scalar>(world: &World<'_, S>, hero: Handle) -> Result<(), Error> {
    let (ray, others) = (&along_x(v(0.0, 1.0, 0.0)), &Filter::ALL.ignoring(hero));
    let (half, mut hits) = (S::from_f64(0.5), [Hit::default(); 2]);
    assert_eq!(others.ignore, Handle::from_bits(hero.to_bits()).mover_bit());
    assert!(world.ray_any(ray, &Filter::only(Targets::MOVERS))?);
    assert_eq!(world.ray_all(ray, &Filter::ALL, &mut hits)?, 2);
    close(world.sphere_cast(ray, half, others)?.unwrap().distance, 4.5);
    let can = Shape::Cylinder { radius: half, height: half };
    close(world.sweep(can, ray, others)?.unwrap().distance, 4.5);
    assert_eq!(world.overlap(can, v(4.8, 1.0, 8.0), others, &mut hits)?, 1);
    close(world.closest_point(v(4.8, 2.0, 8.0), half, others)?.unwrap().distance, 0.2);

    let wall = world.ray(ray, others)?.unwrap();
    let statue = world.ray(&along_x(v(-2.0, 0.3, 4.05)), others)?.unwrap();
    close(world.hit_triangle(&statue).unwrap()[0].x, -0.2);
    let (mut vertices, mut lines) = ([DecalVertex::default(); 3], 0);
    assert!(world.decal(&Decal::at(&wall, half), &mut vertices)? >= 6);
    close(vertices[0].position.x, 5.0);
    world.draw(Lines::SHAPES | Lines::TRIANGLES, wall.point, half, &mut |_, _, _| lines += 1)?;
    assert!(lines > 0);
    Ok(())
}

fn steer<S: Scalar>(world: &mut World<'_, S>, hero: Handle) -> Result<(), Error> {
    let (half, mut settings): (S, Settings<S>) = (S::from_f64(0.5), world.settings(hero)?);
    (settings.motion, settings.gravity) = (Motion::Slide, S::from_f64(0.0));
    settings.flags |= Flags::IS_PLAYER;
    world.set_settings(hero, &settings)?;
    world.teleport(hero, v(3.0, 1.0, 0.0))?;
    world.resize(hero, Shape::Sphere { radius: half })?;
    world.set_velocity(hero, Vec3::ZERO)?;
    world.walk(hero, half, S::from_f64(0.0))?;
    world.add_velocity(hero, v(9.0, 0.0, 0.0))?;
    let mut end = Vec3::ZERO;
    world.step_traced(half, &mut |mover, at| end = if mover == hero { at } else { end })?;
    close(end.x, 4.49);
    assert!(world.events().any(|event| event.kind == EventKind::HitLevel && event.mover == hero));
    assert!(!world.events_overflowed());
    let other = world.add_mover(&MoverDef::at(v(-2.0, 0.01, 7.0)))?;
    world.step(half).map(|()| assert_ne!(other, Handle::NULL))
}

fn furnish<'a, S: Scalar>(
    world: &mut World<'a, S>,
    level: Handle,
    hero: Handle,
    arm: Model<'a>,
) -> Result<(), Error> {
    let (half, cube) = (S::from_f64(0.5), Body::Box { half: v(0.5, 0.5, 0.5) });
    let porch = world.find_triggers(level, 1)?.next().unwrap();
    assert_eq!(world.touching(porch)?.count(), 1);

    let block = InstanceDef::solid(cube, v(-6.0, 0.5, 6.0));
    let bell =
        InstanceDef::trigger(Body::Upright(Shape::Sphere { radius: half }), v(-6.0, 1.2, 6.0));
    close(block.gap(&bell, half)?.unwrap().distance, 0.2);
    close(block.ray(&along_x(v(-9.0, 0.5, 6.0)))?.unwrap().distance, 2.5);
    let block = world.add_instance(&block)?;
    world.set_enabled(block, false)?;
    world.remove(block)?;

    let lift = world.add_platform(&PropDef::new(cube, v(8.0, 1.0, 0.0)))?;
    world.add_prop(&PropDef::new(Body::Model(arm, Form::Hulls), v(8.0, 1.0, 5.0)))?;
    world.move_platform(lift, v(8.0, 2.0, 0.0))?;
    let [x, y, z, w] = [0.0, 0.6, 0.0, 0.8].map(S::from_f64);
    world.set_rotation(lift, Quat { x, y, z, w })?;
    world.set_hit_model(hero, Some((arm, Form::Spheres)))?;
    world.set_stages(Stages::default());
    world.step(half)?;
    close(world.rotation(lift)?.y, 0.6);
    close(world.mover(lift)?.position.y, 2.0);
    assert_eq!(world.counters().vertices, 0);
    Ok(())
}

fn test_models<S: Scalar>(arm: Model<'_>) -> Result<(), Error> {
    let place = |x| Placed::<S>::new(arm, Form::Hulls, v(x, 0.0, 0.0), Quat::default());
    let (a, b, mut counters) = (&place(0.0)?, &place(0.3)?, Counters::default());
    assert!(arm.bone_count() == 2 && arm.bone_name(1).is_some() && arm.part_count() > 0);
    assert!(arm.part_corners::<S>(0).count() >= 4 && a.small_spheres().count() > 0);
    assert!(a.contains(v(0.0, 0.5, 0.0))? && a.bounds()[1].x > S::from_f64(0.19));
    assert!(model::overlap(a, b, Stages::default(), Some(&mut counters)));
    close(model::contact(a, b, Stages::default(), None).unwrap().depth, 0.1);
    close(model::part_contact(a, b, [0, 0]).unwrap().depth, 0.1);
    let stages =
        [model::ellipsoids(a, b), model::layers(a, b, [0, 0]), model::vertices(a, b, [0, 0])];
    assert!(!stages.contains(&Verdict::Not) && model::near_parts(a, b)[0] & 1 == 1);

    let rows = [[1.0, 0.0, 0.0, 2.0], [0.0, 1.0, 0.0, 0.0], [0.0, 0.0, 1.0, 0.0]];
    let pose = [Bone { rows: rows.map(|row| row.map(S::from_f64)) }; 2];
    let posed = Placed::new(arm, Form::Triangles, Vec3::ZERO, Quat::default())?.posed(&pose);
    let hit = posed.ray(v(0.0, 0.5, 0.05), v(1.0, 0.0, 0.0), S::from_f64(9.0))?.unwrap();
    assert!(matches!(hit.piece, Piece::Triangle { .. }));
    close(posed.triangle(hit.piece).unwrap()[0].x, 1.8);
    let plane = Plane { normal: v(0.0, 1.0, 0.0), offset: S::from_f64(1.0) };
    assert_eq!(plane.side(v(0.0, 2.0, 0.0))?, Side::Before);
    Ok(())
}
