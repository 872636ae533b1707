//! Meshopt's two index streams. Each function returns `None` if its stream is damaged.

use std::collections::VecDeque;

use super::unzigzag;

/// How many recent edges and vertices a code can refer to.
const RECENT: usize = 16;

/// Any indices, each a difference from one of two earlier ones.
pub fn sequence(bytes: &[u8], count: usize) -> Option<Vec<u32>> {
    let (mut data, _) = bytes.strip_prefix(&[0xd1])?.split_last_chunk::<4>()?;
    let mut baselines = [0_u32; 2];
    let index = |_| {
        let code = varint(&mut data)?;
        let baseline = &mut baselines[code as usize & 1];
        *baseline = baseline.wrapping_add(unzigzag(code >> 1));
        Some(*baseline)
    };
    (0..count).map(index).collect::<Option<_>>().filter(|_| data.is_empty())
}

/// A triangle list, with a code for each triangle that mostly reuses recent edges and vertices.
pub fn triangles(bytes: &[u8], count: usize) -> Option<Vec<u32>> {
    let (body, table) = bytes.strip_prefix(&[0xe1])?.split_last_chunk::<16>()?;
    let (codes, data) = body.split_at_checked(count / 3)?;
    let mut decoder = Decoder { data, ..Decoder::default() };
    let mut indices = Vec::with_capacity(count);
    for &code in codes {
        indices.extend(match code {
            ..0xf0 => decoder.on_recent_edge(code >> 4, code & 15)?,
            0xf0..0xfe => decoder.apart(0, table[usize::from(code & 15)])?,
            _ => {
                let others = *decoder.data.split_off_first()?;
                if others == 0 {
                    decoder.next = 0;
                }
                decoder.apart(if code == 0xfe { 0 } else { 15 }, others)?
            }
        });
    }
    (decoder.data.is_empty() && indices.len() == count).then_some(indices)
}

#[derive(Default)]
struct Decoder<'a> {
    data: &'a [u8],
    /// The first vertex that has not been used.
    next: u32,
    /// The last vertex that was spelled out.
    last: u32,
    edges: VecDeque<[u32; 2]>,
    vertices: VecDeque<u32>,
}

impl Decoder<'_> {
    fn on_recent_edge(&mut self, edge: u8, third: u8) -> Option<[u32; 3]> {
        let [a, b] = *self.edges.get(edge.into())?;
        let c = match third {
            1..13 => *self.vertices.get(third.into())?,
            13 => self.step(u32::MAX),
            14 => self.step(1),
            _ => self.vertex(third)?,
        };
        if !(1..13).contains(&third) {
            remember(&mut self.vertices, [c]);
        }
        remember(&mut self.edges, [[c, b], [a, c]]);
        Some([a, b, c])
    }

    /// A triangle that shares no recent edge. `others` holds the codes of two of its corners.
    fn apart(&mut self, first: u8, others: u8) -> Option<[u32; 3]> {
        let codes = [first, others >> 4, others & 15];
        let [a, b, c] = [self.vertex(codes[0])?, self.vertex(codes[1])?, self.vertex(codes[2])?];
        let fresh = [a, b, c].into_iter().zip(codes).filter(|(_, code)| matches!(code, 0 | 15));
        remember(&mut self.vertices, fresh.map(|(vertex, _)| vertex));
        remember(&mut self.edges, [[b, a], [c, b], [a, c]]);
        Some([a, b, c])
    }

    fn vertex(&mut self, code: u8) -> Option<u32> {
        match code {
            0 => {
                self.next += 1;
                Some(self.next - 1)
            }
            15 => varint(&mut self.data).map(|delta| self.step(unzigzag(delta))),
            _ => self.vertices.get(usize::from(code) - 1).copied(),
        }
    }

    fn step(&mut self, delta: u32) -> u32 {
        self.last = self.last.wrapping_add(delta);
        self.last
    }
}

fn remember<T>(recent: &mut VecDeque<T>, items: impl IntoIterator<Item = T>) {
    items.into_iter().for_each(|item| recent.push_front(item));
    recent.truncate(RECENT);
}

/// Unsigned LEB128.
fn varint(data: &mut &[u8]) -> Option<u32> {
    let mut value = 0;
    for shift in (0..32).step_by(7) {
        let byte = *data.split_off_first()?;
        value |= u32::from(byte & 0x7f) << shift;
        if byte < 0x80 {
            return Some(value);
        }
    }
    None
}
