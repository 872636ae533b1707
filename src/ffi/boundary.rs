//! Reading and writing the game's memory. Only what is borrowed needs to be aligned.

use core::marker::PhantomData;
use core::ptr;

use bytemuck::Pod;

use super::jostle_handle;
use crate::status::require;
use crate::{Error, Handle};

/// A struct that later releases may add fields to.
pub(super) trait Growing: Pod {
    /// Its size in the first release, which is the least that a program can have.
    const LEAST: usize;

    /// The bytes that this release and a header in which it has `size` must have in common.
    fn shared(size: usize) -> usize {
        if size < Self::LEAST || size > size_of::<Self>() { size_of::<Self>() } else { size }
    }
}

/// A growing struct that the game fills in. It starts with its own size.
pub(super) trait Definition: Growing {
    fn defaults() -> Self;
}

/// A value that the game points to.
pub(super) unsafe fn read<T: Copy>(from: *const T) -> Result<T, Error> {
    // SAFETY: the caller's promise, for a pointer that is not null.
    if from.is_null() { Err(Error::NullPointer) } else { Ok(unsafe { from.read_unaligned() }) }
}

/// A definition, with defaults for the fields that the game's header lacks.
pub(super) unsafe fn read_definition<T: Definition>(from: *const T) -> Result<T, Error> {
    // SAFETY: every definition starts with its size, and has that many bytes.
    unsafe {
        let size = read(from.cast::<u32>())? as usize;
        require(size >= T::LEAST, Error::TooSmall)?;
        if size >= size_of::<T>() {
            return Ok(from.read_unaligned());
        }
        let mut whole = T::defaults();
        ptr::copy_nonoverlapping(from.cast::<u8>(), (&raw mut whole).cast(), size);
        Ok(whole)
    }
}

/// The same, or the defaults for a null pointer.
pub(super) unsafe fn read_or_default<T: Definition>(from: *const T) -> Result<T, Error> {
    // SAFETY: the caller's promise.
    if from.is_null() { Ok(T::defaults()) } else { unsafe { read_definition(from) } }
}

/// Writes a result that has `size` bytes in the game's header. It can fail, so it is only for calls
/// that change nothing else.
pub(super) unsafe fn give<T: Growing>(to: *mut T, size: u32, value: &T) -> Result<(), Error> {
    // SAFETY: the caller's promise.
    unsafe { give_bytes(to.cast(), size, ptr::from_ref(value).cast(), T::shared(size as usize)) }
}

/// The same for a definition, with that size in its start.
pub(super) unsafe fn write_definition<T: Definition>(
    to: *mut T,
    size: u32,
    value: &T,
) -> Result<(), Error> {
    // SAFETY: the caller's promise.
    unsafe { give_sized(to.cast(), size, ptr::from_ref(value).cast(), T::shared(size as usize)) }
}

/// Writes `shared` bytes, and zeros for the rest: the fields that this release lacks.
unsafe fn give_bytes(to: *mut u8, size: u32, from: *const u8, shared: usize) -> Result<(), Error> {
    require(!to.is_null(), Error::NullPointer)?;
    let rest = (size as usize).checked_sub(shared).ok_or(Error::TooSmall)?;
    // SAFETY: `to` has `size` bytes, and `from` has `shared`.
    unsafe {
        ptr::copy_nonoverlapping(from, to, shared);
        to.add(shared).write_bytes(0, rest);
    }
    Ok(())
}

unsafe fn give_sized(to: *mut u8, size: u32, from: *const u8, shared: usize) -> Result<(), Error> {
    // SAFETY: the caller's promise, and every definition starts with its size.
    unsafe {
        give_bytes(to, size, from, shared)?;
        to.cast::<u32>().write_unaligned(size);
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
        if to.is_null() { Err(Error::NullPointer) } else { Ok(Self(to)) }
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
    pub stride: u32,
    kind: PhantomData<T>,
}

impl<T: Growing> Array<T> {
    /// The pointer may be null if the capacity is zero.
    pub(super) unsafe fn new(start: *mut T, capacity: u32, stride: u32) -> Result<Self, Error> {
        if capacity != 0 {
            require(!start.is_null(), Error::NullPointer)?;
            require(stride as usize >= T::LEAST, Error::TooSmall)?;
        }
        Ok(Self { start: start.cast(), capacity: capacity as usize, stride, kind: PhantomData })
    }

    /// Writes an element, if there is one at that index.
    pub(super) fn set(&mut self, index: usize, value: &T) {
        if let Some(to) = self.at(index) {
            // SAFETY: within what was promised to `new`, which has made the same checks.
            unsafe { give(to, self.stride, value) }.ok();
        }
    }

    /// Where an element starts, if there is one at that index.
    pub(super) fn at(&self, index: usize) -> Option<*mut T> {
        (index < self.capacity)
            .then(|| self.start.wrapping_add(index * self.stride as usize).cast())
    }
}

/// Writes up to `capacity` handles, and gives how many there are.
pub(super) unsafe fn list(
    all: impl Iterator<Item = Handle>,
    handles: *mut jostle_handle,
    capacity: u32,
    count: *mut u32,
) -> Result<(), Error> {
    require(!handles.is_null() || capacity == 0, Error::NullPointer)?;
    // SAFETY: the caller's promise.
    unsafe {
        let (count, mut index) = (Out::new(count)?, 0);
        for handle in all {
            if index < capacity {
                handles.add(index as usize).write_unaligned(handle.to_bits());
            }
            index += 1;
        }
        count.set(index);
    }
    Ok(())
}
