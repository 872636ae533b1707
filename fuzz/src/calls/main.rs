//! Sequences of C calls, which `calls.c` makes through the committed header.
#![no_main]
#![expect(unsafe_code)]

use jostle_fuzz::BLOBS;

unsafe extern "C" {
    fn make_calls(input: *const u8, length: usize, blobs: &[*const u8; 4], lengths: &[u32; 4]);
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let blobs = BLOBS.each_ref().map(|blob| blob.as_ptr());
    let lengths = BLOBS.each_ref().map(|blob| blob.len() as u32);
    // SAFETY: each pointer is valid for its length throughout the call.
    unsafe { make_calls(input.as_ptr(), input.len(), &blobs, &lengths) }
});
