//! A Rust program written against this release. It uses the items that 0.1 lacks, and the stored files.

use jostle::{
    Character, Collision, ContactKind, Decal, Error, EventKind, Filter, Fixed, Flags, Handle,
    Level, Memory, MeshDef, Model, MoverDef, MoverState, Ray, Scalar, Settings, Surface, Tread,
    Vec3, World, include_blob,
};
use jostle_bake::{ImportOptions, LevelOptions, Movable, bake_level, import};

static ROOM: &[u8] = include_blob!("room.blob");
static ARM: &[u8] = include_blob!("arm.blob");

#[test]
fn it_still_compiles_and_runs() -> Result<(), Error> {
    run::<f32>(include_bytes!("f32.snapshot"))?;
    run::<Fixed>(include_bytes!("fixed.snapshot"))
}

#[test]
fn it_still_bakes() -> Result<(), jostle_bake::Error> {
    let sources = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("releases/0.2");
    let mut room = import(sources.join("room.obj"), &ImportOptions::default())?;
    assert!(room.model_warnings.is_empty() && room.objects[0].why_left_out.is_none());
    assert_eq!((room.objects[4].movable, room.movables[0].id), (Some(0), 1));

    room.objects[2].movable = Some(1);
    room.movables.push(Movable::new("shelf", 2, [-6.0, 1.2, 0.0]));
    let mut options = LevelOptions::default();
    let whole = bake_level(&room, &options)?;
    options.small = true;
    assert!(bake_level(&room, &options)?.len() < whole.len());
    Ok(())
}

fn v<S: Scalar>(x: f64, y: f64, z: f64) -> Vec3<S> {
    Vec3::new(x, y, z).map(S::from_f64)
}

#[track_caller]
fn close<S: Scalar>(found: S, expected: f64) {
    assert!((found.to_f64() - expected).abs() < 0.005, "{} is not {expected}", found.to_f64());
}

fn run<S: Scalar>(snapshot: &[u8]) -> Result<(), Error> {
    let vertices = [v::<S>(20.0, 2.0, 0.0), v(20.0, 2.0, 9.0), v(29.0, 2.0, 0.0)];
    let mut mesh = MeshDef::new(&vertices, &[[0, 1, 2]]);
    (mesh.materials, mesh.surfaces) = (&[7], &[Surface { material: 7, layers: 1, one_way: true }]);
    let mut words = vec![0; mesh.words_needed()?];
    let deck = Level::load(mesh.build_level(&mut words)?)?;

    let mut memory = Memory::<S, 64, 8, 10, 2, 6, 16>::new();
    let world = &mut World::new(&mut memory);
    world.restore(snapshot, &[Level::load(ROOM)?], &[Model::load(ARM)?])?;
    let [hero, jumper, fly] = world.movers().collect::<Vec<_>>()[..] else { panic!() };
    close(world.mover(jumper)?.carried_velocity.z, 1.0);
    close(world.mover(fly)?.up.x, -1.0);
    let room = world.mover(hero)?.ground.unwrap().handle;
    assert_eq!(world.add_movables(room)?, 0);
    let hatch = world.find_movables(room, 1)?.next().unwrap();
    world.move_instance(hatch, v(0.0, 3.0, -6.0), None)?;

    world.attach(deck, 0)?;
    land(world)?;
    close(world.position(hatch)?.y, 3.0);
    move_a_twin(world, hero)?;
    world.set_carried_velocity(jumper, Vec3::ZERO)?;
    world.set_up(fly, v(0.0, 1.0, 0.0))?;
    world.walk_along(fly, v(0.0, 9.0, 1.0))?;
    close(world.mover(fly)?.velocity.y, 0.0);

    let ray = Ray { from: v(0.0, 1.0, 9.0), direction: v(1.0, 0.0, 0.0), length: S::from_f64(9.0) };
    assert!(!Decal::at(&world.ray(&ray, &Filter::ALL)?.unwrap(), S::from_f64(0.5)).onto_skin);
    Ok(())
}

fn land<S: Scalar>(world: &mut World<'_, S>) -> Result<(), Error> {
    let mut def = MoverDef::at(v(22.0, 2.06, 2.0));
    def.settings.flags |= Flags::LAUNCH | Flags::BUMP_VELOCITY | Flags::MEET_HIT_MODELS;
    def.settings.friction = S::from_f64(0.5);
    let kart = world.add_mover(&def)?;
    world.step(S::from_f64(0.1))?;
    let MoverState { moved, ground_velocity, on_steep_ground, .. } = world.mover(kart)?;
    close(moved.y, -0.05);
    assert!(ground_velocity == Vec3::ZERO && !on_steep_ground);
    let landing = world.events().find(|it| (it.kind, it.mover) == (EventKind::Landed, kart));
    let Collision { hit, speed, .. } = world.event_contact(&landing.unwrap())?.unwrap();
    close(speed, 1.0);
    assert_eq!(hit.material, 7);
    assert_eq!(world.contact(kart, ContactKind::Ceiling)?, None);
    let Tread { normal, stepped, .. } = world.tread(kart)?.unwrap();
    close(normal.y, 1.0);
    close(stepped, 0.0);
    Ok(())
}

fn move_a_twin<S: Scalar>(world: &mut World<'_, S>, hero: Handle) -> Result<(), Error> {
    let (mut twin, settings) = (world.get_character(hero)?, Settings::default());
    assert_eq!(twin.up, Character::at(Vec3::ZERO).up);
    twin.velocity.x = S::from_f64(40.0);
    world.move_character(&mut twin, &settings, &Filter::ALL.ignoring(hero), S::from_f64(0.1))?;
    close(world.character_contact(&twin, &settings, ContactKind::Wall)?.unwrap().hit.point.x, 5.0);
    assert!(world.character_tread(&twin, &settings)?.is_some());
    world.set_character(hero, &twin)?;
    close(world.position(hero)?.x, 4.59);
    assert!(world.contact(hero, ContactKind::Ground)?.is_some());
    Ok(())
}
