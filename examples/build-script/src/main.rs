//! Casts a ray at the level that `build.rs` baked into this program.

use jostle::{Error, Filter, Level, Memory, Ray, Vec3, World};

include!(concat!(env!("OUT_DIR"), "/ids.rs"));

/// The runtime reads a blob in place, and `include_bytes!` alone does not align it.
#[repr(C, align(4))]
struct Aligned<Bytes: ?Sized>(Bytes);

static YARD: &Aligned<[u8]> = &Aligned(*include_bytes!(concat!(env!("OUT_DIR"), "/yard.blob")));

fn main() -> Result<(), Error> {
    let mut memory = Memory::<f32>::new();
    let mut world = World::new(&mut memory);
    world.attach(Level::load(&YARD.0)?, 0)?;

    let down = Vec3::new(0.0, -1.0, 0.0);
    let ray = Ray { from: Vec3::new(1.0, 10.0, 2.0), direction: down, length: 20.0 };
    match world.ray(&ray, &Filter::ALL)? {
        Some(hit) if hit.material == SURFACE_GRASS => println!("grass at {:.2} m", hit.distance),
        Some(hit) => println!("surface {} at {:.2} m", hit.material, hit.distance),
        None => println!("nothing"),
    }
    Ok(())
}
