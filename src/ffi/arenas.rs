//! Laying a world's arenas out in the game's memory. Each is written where it lies, a piece at a
//! time: a board's stack could not hold a world on its way there.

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

/// Capacities that a world can have.
pub(super) struct Capacities {
    events: usize,
    instances: usize,
    scratch: usize,
    joints: usize,
}

impl Capacities {
    pub(super) fn new([events, instances, scratch, joints]: [usize; 4]) -> Result<Self, Error> {
        require(Arenas::<Real>::allow(events, instances, scratch, joints), Error::OutOfRange)?;
        Ok(Self { events, instances, scratch, joints })
    }

    pub(super) fn bytes(&self) -> usize {
        let Self { events, instances, scratch, joints } = self;
        SIZES.fixed
            + SIZES.event * events
            + SIZES.instance * instances
            + SIZES.scratch * scratch
            + SIZES.joint * joints
    }

    /// Empty arenas in [`Self::bytes`] of memory that is aligned for a pointer.
    pub(super) unsafe fn carve(&self, mut memory: *mut u8) -> Arenas<'static, Real> {
        // SAFETY: the parts are laid end to end within what the caller promised, and each is written
        // before a reference to it is made. `Core` and `Scratch` are empty when all their bytes are zero.
        unsafe {
            memory.write_bytes(0, self.bytes());
            let core = &mut *take::<Core<'static>>(&mut memory, 1);
            let instances = fill(&mut memory, self.instances, Instance::EMPTY);
            let scratch = &mut *take::<Scratch<Real>>(&mut memory, 1);
            memory = memory.add(memory.addr().wrapping_neg() % align_of::<Held<Real>>());
            let held = fill(&mut memory, self.scratch, Held::EMPTY);
            let events = fill(&mut memory, self.events, bytemuck::zeroed());
            Arenas {
                core,
                scratch,
                held,
                events,
                instances,
                joints: fill(&mut memory, self.joints, Joint::ZERO),
            }
        }
    }
}

unsafe fn take<T>(memory: &mut *mut u8, count: usize) -> *mut T {
    // SAFETY: the caller's promise.
    core::mem::replace(memory, unsafe { memory.add(count * size_of::<T>()) }).cast()
}

unsafe fn fill<T: Copy>(memory: &mut *mut u8, count: usize, value: T) -> &'static mut [T] {
    // SAFETY: the caller's promise.
    unsafe {
        let start = take::<T>(memory, count);
        (0..count).for_each(|index| start.add(index).write(value));
        core::slice::from_raw_parts_mut(start, count)
    }
}

#[cfg(test)]
mod tests {
    use super::Capacities;
    use crate::{Memory, MoverDef, World};

    /// `carve` relies on zeros being an empty `Core` and `Scratch`, which only a test can show.
    #[test]
    fn a_carved_world_is_the_same_as_one_that_rust_made() {
        let capacities = Capacities::new([64, 8, 12, 0]).unwrap();
        let (mut bytes, mut memory) = ([u64::MAX; 2048], Memory::<super::Real>::new());
        assert!(capacities.bytes() <= size_of_val(&bytes));
        let mut carved = World::within(unsafe { capacities.carve(bytes.as_mut_ptr().cast()) });
        let mut made = World::new(&mut memory);
        assert_eq!(carved.add_mover(&MoverDef::default()), made.add_mover(&MoverDef::default()));
        assert_eq!(
            carved.step(crate::Scalar::from_f64(0.1)),
            made.step(crate::Scalar::from_f64(0.1))
        );
        assert_eq!(carved.hash(), made.hash());
    }
}
