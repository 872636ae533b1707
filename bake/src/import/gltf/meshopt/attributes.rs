//! Meshopt's attribute streams, versions 0 and 1: blocks of elements, stored byte by byte as
//! differences from the element before.

use super::unzigzag;

const GROUP: usize = 16;
const MAX_BLOCK: usize = 256;
const BLOCK_BYTES: usize = 8192;

/// `None` if the stream is damaged.
pub fn decode(bytes: &[u8], count: usize, stride: usize) -> Option<Vec<u8>> {
    // Each four bytes of an element form a channel. Only version 1 has modes and controls for them.
    let (channels, least_tail) = match bytes.first()? {
        0xa0 => (0, 32),
        0xa1 => (stride / 4, 24),
        _ => return None,
    };
    let mut data = bytes.get(1..bytes.len().checked_sub((stride + channels).max(least_tail))?)?;
    let (baseline, modes) = bytes[bytes.len() - stride - channels..].split_at(stride);
    let mut previous: Vec<u32> =
        baseline.as_chunks().0.iter().map(|&b| u32::from_le_bytes(b)).collect();

    let block = ((BLOCK_BYTES / stride) & !(GROUP - 1)).min(MAX_BLOCK);
    let mut deltas = vec![[0; MAX_BLOCK]; stride];
    let mut decoded = Vec::with_capacity(count * stride);
    for first in (0..count).step_by(block) {
        let elements = block.min(count - first);
        let controls = data.split_off(..channels)?;
        for (byte, deltas) in deltas.iter_mut().enumerate() {
            read_deltas(&mut data, two_bits(controls, byte), elements, deltas)?;
        }
        for element in 0..elements {
            for (channel, (word, deltas)) in
                previous.iter_mut().zip(deltas.as_chunks::<4>().0).enumerate()
            {
                let delta = u32::from_le_bytes(deltas.each_ref().map(|of_byte| of_byte[element]));
                *word = apply(modes.get(channel).copied().unwrap_or(0), *word, delta)?;
                decoded.extend(word.to_le_bytes());
            }
        }
    }
    data.is_empty().then_some(decoded)
}

fn two_bits(packed: &[u8], index: usize) -> Option<usize> {
    Some(usize::from(packed.get(index / 4)? >> (2 * (index % 4)) & 3))
}

/// The differences in one byte of each element of a block.
fn read_deltas(
    data: &mut &[u8],
    control: Option<usize>,
    elements: usize,
    deltas: &mut [u8; MAX_BLOCK],
) -> Option<()> {
    deltas.fill(0);
    let widths = match control {
        None => [0, 2, 4, 8],
        Some(0) => [0, 1, 2, 4],
        Some(1) => [1, 2, 4, 8],
        Some(2) => return Some(()),
        Some(_) => {
            return data.split_off(..elements).map(|all| deltas[..elements].copy_from_slice(all));
        }
    };
    let groups = elements.div_ceil(GROUP);
    let header = data.split_off(..groups.div_ceil(4))?;
    for (index, group) in deltas.chunks_mut(GROUP).take(groups).enumerate() {
        let bits = widths[two_bits(header, index)?];
        let packed = data.split_off(..GROUP * bits / 8)?;
        for (i, delta) in group.iter_mut().enumerate().filter(|_| bits > 0) {
            let shift = if bits == 1 { i % 8 } else { 8 - bits - i * bits % 8 };
            let all_ones = u8::MAX >> (8 - bits);
            *delta = packed[i * bits / 8] >> shift & all_ones;
            // All ones says that the difference did not fit, and follows as a whole byte.
            if *delta == all_ones && bits < 8 {
                *delta = *data.split_off_first()?;
            }
        }
    }
    Some(())
}

fn apply(mode: u8, previous: u32, delta: u32) -> Option<u32> {
    let add_lanes = |bits: usize| {
        let mask = (1 << bits) - 1;
        let lane =
            |at: usize| ((previous >> at).wrapping_add(unzigzag(delta >> at & mask)) & mask) << at;
        (0..32_usize).step_by(bits).map(lane).sum()
    };
    match mode {
        0 => Some(add_lanes(8)),
        1 => Some(add_lanes(16)),
        _ if mode & 15 == 2 => Some(previous ^ delta.rotate_right(u32::from(mode >> 4))),
        _ => None,
    }
}
