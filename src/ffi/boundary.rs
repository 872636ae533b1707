//! Reading and writing the game's memory. Nothing here needs it to be aligned.

use core::marker::PhantomData;
use core::ptr;

use bytemuck::Pod;

use crate::Error;
use crate::status::require;

/// A struct that later releases may add fields to.
pub(super) trait Growing: Pod {
    /// Its size in the first release, which is the least that a program can have.
    const LEAST: usize;
}

/// A growing struct that the game fills in. It starts with its own size.
pub(super) trait Definition: Growing {
    fn defaults() -> Self;
}

/// A value that the game points to.
pub(super) unsafe fn read<T: Copy>(from: *const T) -> Result<T, Error> {
    require(!from.is_null(), Error::NullPointer)?;
    // SAFETY: the caller's promise, for a pointer that is not null.
    Ok(unsafe { from.read_unaligned() })
}

/// A definition, with defaults for the fields that the game's header lacks.
pub(super) unsafe fn read_definition<T: Definition>(from: *const T) -> Result<T, Error> {
    // SAFETY: every definition starts with its size, and has that many bytes.
    unsafe {
        let size = read(from.cast::<u32>())? as usize;
        require(size >= T::LEAST, Error::TooSmall)?;
        let mut whole = T::defaults();
        ptr::copy_nonoverlapping(
            from.cast::<u8>(),
            (&raw mut whole).cast(),
            size.min(size_of::<T>()),
        );
        Ok(whole)
    }
}

/// The same, or all defaults for a null pointer.
pub(super) unsafe fn read_or_default<T: Definition>(from: *const T) -> Result<T, Error> {
    // SAFETY: the caller's promise.
    if from.is_null() { Ok(T::defaults()) } else { unsafe { read_definition(from) } }
}

/// Writes a definition into `size` bytes, and that size into its start.
pub(super) unsafe fn write_definition<T: Definition>(
    to: *mut T,
    size: u32,
    value: &T,
) -> Result<(), Error> {
    // SAFETY: the caller's promise, and every definition starts with its size.
    unsafe {
        Array::new(to, 1, size)?.set(0, value);
        Out::new(to.cast::<u32>())?.set(size);
    }
    Ok(())
}

/// Elements that the game points to. The pointer may be null if there are none.
pub(super) unsafe fn slice<'a, T>(start: *const T, count: u32) -> Result<&'a [T], Error> {
    if count == 0 {
        return Ok(&[]);
    }
    require(!start.is_null(), Error::NullPointer)?;
    require(start.is_aligned(), Error::Misaligned)?;
    // SAFETY: the caller's promise, for a pointer that is aligned and not null.
    Ok(unsafe { core::slice::from_raw_parts(start, count as usize) })
}

/// Where one result goes. It is made before a call changes anything, so that a null pointer can't
/// fail the call afterwards.
pub(super) struct Out<T>(*mut T);

impl<T> Out<T> {
    pub(super) unsafe fn new(to: *mut T) -> Result<Self, Error> {
        require(!to.is_null(), Error::NullPointer).map(|()| Self(to))
    }

    pub(super) fn set(self, value: T) {
        // SAFETY: promised to `new`.
        unsafe { self.0.write_unaligned(value) }
    }
}

/// Where results go that are `stride` bytes each in the game's header.
pub(super) struct Array<T> {
    start: *mut u8,
    pub capacity: usize,
    stride: usize,
    kind: PhantomData<T>,
}

impl<T: Growing> Array<T> {
    /// The pointer may be null if the capacity is zero.
    pub(super) unsafe fn new(start: *mut T, capacity: u32, stride: u32) -> Result<Self, Error> {
        require(!start.is_null() || capacity == 0, Error::NullPointer)?;
        require(stride as usize >= T::LEAST || capacity == 0, Error::TooSmall)?;
        Ok(Self {
            start: start.cast(),
            capacity: capacity as usize,
            stride: stride as usize,
            kind: PhantomData,
        })
    }

    /// Writes an element, if there is one at that index. Fields that this release lacks are zeroed.
    pub(super) fn set(&mut self, index: usize, value: &T) {
        if index < self.capacity {
            let size = self.stride.min(size_of::<T>());
            // SAFETY: within what was promised to `new`.
            unsafe {
                let to = self.start.add(index * self.stride);
                ptr::copy_nonoverlapping(ptr::from_ref(value).cast(), to, size);
                to.add(size).write_bytes(0, self.stride - size);
            }
        }
    }

    /// An element that was written.
    pub(super) fn get(&self, index: usize) -> T {
        let mut value = T::zeroed();
        if index < self.capacity {
            let size = self.stride.min(size_of::<T>());
            // SAFETY: within what was promised to `new`.
            unsafe {
                ptr::copy_nonoverlapping(
                    self.start.add(index * self.stride),
                    (&raw mut value).cast(),
                    size,
                )
            };
        }
        value
    }
}
