//! Calls with bad arguments in the middle of play. Each is refused, and changes nothing.

use jostle::{Character, ContactKind, MeshDef, Settings};

use crate::support::*;

pub fn make_bad_calls<S: Scalar>(
    world: &mut World<'_, S>,
    mover: Handle,
    instance: Option<Handle>,
) {
    let (hash, nobody, dt) = (world.hash(), Handle::NULL, S::from_f64(DT));
    let (up, far) = (vec3::<S>(DVec3::Y), vec3::<S>(DVec3::X * 17_000.0));
    let (settings, mut lost, mut sound) =
        (Settings::default(), Character::at(far), Character::at(up));
    let mut rough = settings;
    rough.friction = S::from_f64(-1.0);
    let build = |vertices: &[Vec3<S>], last| {
        MeshDef::new(vertices, &[[0, 1, last]]).build_level(&mut [0; 999]).map(drop)
    };
    let results = [
        world.set_up(mover, Vec3::default()),
        world.set_up(nobody, up),
        world.walk_along(mover, far),
        world.walk_along(nobody, up),
        world.set_carried_velocity(mover, far),
        world.set_settings(mover, &rough),
        world.move_instance(instance.unwrap_or(nobody), far, None),
        world.move_instance(mover, up, None),
        world.position(nobody).map(drop),
        world.get_character(nobody).map(drop),
        world.set_character(mover, &lost),
        world.set_character(nobody, &sound),
        world.move_character(&mut lost, &settings, &Filter::ALL, dt).map(drop),
        world.move_character(&mut sound, &rough, &Filter::ALL, dt).map(drop),
        world.move_character(&mut sound, &settings, &Filter::ALL, -dt).map(drop),
        world.character_contact(&lost, &settings, ContactKind::Wall).map(drop),
        world.character_tread(&sound, &rough).map(drop),
        world.contact(nobody, ContactKind::Ground).map(drop),
        world.tread(nobody).map(drop),
        build(&[up, -up, far], 2),
        build(&[up, -up, up], 3),
    ];
    assert!(results.iter().all(Result::is_err), "{results:?}");
    assert_eq!((world.hash(), sound), (hash, Character::at(up)));
}
