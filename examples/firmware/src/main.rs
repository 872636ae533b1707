//! Walks a character up some stairs on a Cortex-M4F, and logs what it meets through `defmt`.
#![no_std]
#![no_main]

use cortex_m as _;
use cortex_m_rt::entry;
use defmt_semihosting as _;
use jostle::{Body, Error, Filter, InstanceDef, Level, Memory, MoverDef, Ray, Vec3, World};

/// The runtime reads a blob in place, and `include_bytes!` alone does not align it.
#[repr(C, align(4))]
struct Aligned<Bytes: ?Sized>(Bytes);

static STAIRS: &Aligned<[u8]> = &Aligned(*include_bytes!(concat!(env!("OUT_DIR"), "/stairs.blob")));

#[entry]
fn main() -> ! {
    // `entry` turns this into a `&'static mut`. A world is too large to make on a board's stack.
    static mut MEMORY: Memory<'static, f32> = Memory::new();

    let result = play(&mut World::new(MEMORY));
    defmt::info!("finished: {}", result);
    semihosting::process::exit(result.is_err().into())
}

fn play(world: &mut World<'static, f32>) -> Result<(), Error> {
    let level = Level::load(&STAIRS.0)?;
    world.attach(level, 0)?;
    let hero = world.add_mover(&MoverDef::at(Vec3::new(0.0, 1.0, 0.0)))?;
    defmt::info!("loaded {}", level);

    for step in 1..=180 {
        world.walk(hero, 3.0, 0.0)?;
        world.step(1.0 / 60.0)?;
        for event in world.events() {
            defmt::info!("step {=u32}: {}", step, event);
        }
    }
    let state = world.mover(hero)?;
    defmt::info!("{}", state);
    defmt::info!(
        "the hero is at {} mm",
        state.position.map(|metres| (metres * 1000.0 + 0.5) as i32)
    );

    let ray =
        Ray { from: Vec3::new(0.0, 0.1, 0.0), direction: Vec3::new(1.0, 0.0, 0.0), length: 9.0 };
    defmt::info!("the first step: {}", world.ray(&ray, &Filter::ALL)?);
    make_trouble(world)
}

/// Jostle logs these itself: a refused call, a full world, a full list of events, and a mover with no way out.
fn make_trouble(world: &mut World<'static, f32>) -> Result<(), Error> {
    world.step(-1.0).ok();
    while world.add_mover(&MoverDef::at(Vec3::new(0.0, 1.0, 0.0))).is_ok() {}
    world.step(1.0 / 60.0)?;
    let mover = world.movers().last().ok_or(Error::StaleHandle)?;
    let block = Body::Box { half: Vec3::new(9.0, 9.0, 9.0) };
    world.add_instance(&InstanceDef::solid(block, Vec3::new(50.0, 0.0, 0.0)))?;
    world.teleport(mover, Vec3::new(50.0, 0.0, 0.0))?;
    world.step(1.0 / 60.0)
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo<'_>) -> ! {
    defmt::error!("panicked");
    semihosting::process::exit(1)
}
