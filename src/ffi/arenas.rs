//! Laying a world's arenas out in the game's memory. Each is made where it lies: a board's stack
//! could not hold a world on its way there.

use super::Real;
use crate::Error;
use crate::status::require;
use crate::world::parts::{Arenas, Core, Held, Instance, Joint, Scratch, StoredEvent};

/// The bytes that a world always takes, and those for each unit of its capacities.
pub(super) struct Sizes {
    pub fixed: usize,
    pub event: usize,
    pub instance: usize,
    pub scratch: usize,
    pub joint: usize,
}

pub(super) const SIZES: Sizes = Sizes {
    fixed: size_of::<Core<'_>>() + size_of::<Scratch<Real>>() + align_of::<Held<Real>>() - 4,
    event: size_of::<StoredEvent>(),
    instance: size_of::<Instance<'_>>(),
    scratch: size_of::<Held<Real>>(),
    joint: size_of::<Joint<Real>>(),
};

// The parts that hold pointers go first, so that only held triangles, in SIMD lanes, need padding.
const _: () = assert!(align_of::<(Scratch<Real>, StoredEvent, Joint<Real>)>() == 4);

/// The capacities of a world.
#[derive(Clone, Copy, Default)]
pub(super) struct Capacities {
    pub events: usize,
    pub instances: usize,
    pub scratch: usize,
    pub joints: usize,
}

impl Capacities {
    /// The bytes that they take, if a world can have them.
    pub(super) fn bytes(&self) -> Result<usize, Error> {
        let Self { events, instances, scratch, joints } = *self;
        require(Arenas::<Real>::allow(events, instances, scratch, joints), Error::OutOfRange)?;
        Ok(SIZES.fixed
            + SIZES.event * events
            + SIZES.instance * instances
            + SIZES.scratch * scratch
            + SIZES.joint * joints)
    }

    /// Empty arenas in [`Self::bytes`] of zeros that are aligned for a pointer.
    pub(super) unsafe fn carve(&self, mut memory: *mut u8) -> Arenas<'static, Real> {
        // SAFETY: the parts are laid end to end within what the caller promised, and each is empty
        // when all its bytes are zero.
        unsafe {
            let core = &mut take::<Core<'static>>(&mut memory, 1)[0];
            let instances = take(&mut memory, self.instances);
            let scratch = &mut take::<Scratch<Real>>(&mut memory, 1)[0];
            if align_of::<Held<Real>>() > 4 {
                memory = memory.add(memory.addr().wrapping_neg() % align_of::<Held<Real>>());
            }
            let held = take(&mut memory, self.scratch);
            let events = take(&mut memory, self.events);
            Arenas {
                core,
                scratch,
                held,
                events,
                instances,
                joints: take(&mut memory, self.joints),
            }
        }
    }
}

unsafe fn take<T>(memory: &mut *mut u8, count: usize) -> &'static mut [T] {
    // SAFETY: the caller's promise.
    unsafe {
        let start = core::mem::replace(memory, memory.add(count * size_of::<T>()));
        core::slice::from_raw_parts_mut(start.cast(), count)
    }
}

#[cfg(test)]
mod tests {
    use super::Capacities;
    use crate::{InstanceDef, Memory, MoverDef, World};

    /// `carve` relies on zeros being empty arenas, which only a test can show.
    #[test]
    fn a_carved_world_is_the_same_as_one_that_rust_made() {
        let capacities = Capacities { events: 64, instances: 8, scratch: 10, joints: 0 };
        let (mut bytes, mut memory) = ([0_u64; 2048], Memory::<super::Real>::new());
        assert!(capacities.bytes().unwrap() <= size_of_val(&bytes));
        let mut carved = World::within(unsafe { capacities.carve(bytes.as_mut_ptr().cast()) });
        let mut made = World::new(&mut memory);
        assert!(carved.add_instance(&InstanceDef::default()).is_ok());
        assert!(made.add_instance(&InstanceDef::default()).is_ok());
        assert_eq!(carved.add_mover(&MoverDef::default()), made.add_mover(&MoverDef::default()));
        assert_eq!(
            carved.step(crate::Scalar::from_f64(0.1)),
            made.step(crate::Scalar::from_f64(0.1))
        );
        assert_eq!(carved.hash(), made.hash());
    }
}
