//! Checking that a mesh is what the searches take it to be: each triangle within the limits, inside
//! its boxes, and listed in every cell that it meets. A mesh that passes hides no wall.

use super::{Chunk, MAX_EDGE, MAX_VERTICES, MAX_WORDS, Mesh, SLOTS};
use crate::math::lanes::{COARSE_MAX, Codes, FINE_MAX, FineBoxes, Frame};
use crate::math::{Bounds, Point, WORLD_LIMIT};

impl Mesh<'_> {
    /// What even a trusted mesh must get right, checked in constant time.
    pub(super) fn head_is_sound(&self) -> bool {
        let (bounds, world) =
            (self.bounds(), Bounds::around(Point::ZERO, Point::splat(WORLD_LIMIT)));
        world.holds(&Bounds::between(bounds.min, bounds.max))
            && bounds.meets(&bounds)
            && frames(&self.head.frame, &bounds, COARSE_MAX)
            && self.words.len() <= MAX_WORDS
    }

    /// Checks everything else.
    pub fn is_sound(&self) -> bool {
        let (mut end, mut listed) = (self.head.chunks_at.get(), 0);
        if !(self.tables_are_sound() && self.axis_is_sound(0) && self.axis_is_sound(1)) {
            return false;
        }
        for chunk in self.chunks() {
            let Some(cells) =
                self.triangle_bounds(&chunk).and_then(|all| self.listings(&chunk, &all))
            else {
                return false;
            };
            (end, listed) = (chunk.end(), listed + cells);
        }
        end as usize == self.words.len() && self.count_listings() == Some(listed)
    }

    fn tables_are_sound(&self) -> bool {
        let plain = self.head.plain_layers.get();
        let is_plain = |surface: &super::SurfaceRecord| {
            !surface.is_one_way() && surface.layers.get() & plain == plain
        };
        self.surfaces().len() == usize::from(self.head.surfaces.get())
            && (plain == 0 || self.surfaces().iter().all(is_plain))
            && self.objects().len() == self.head.objects.get() as usize
            && self.objects().is_sorted_by_key(|first| first.get())
    }

    /// The lookup and the columns' starts must say the same.
    fn axis_is_sound(&self, which: usize) -> bool {
        let (axis, head) = (self.axis(which), &self.head.axes[which & 1]);
        let (shift, mut column) = (head.shift & 15, 0);
        let agree = (0..u32::from(head.lookups.get())).all(|index| {
            let code = index << shift;
            column += usize::from(column + 1 < axis.columns() && axis.start(column + 1) == code);
            code <= COARSE_MAX && axis.column(code) == column
        });
        agree && head.shift == shift && head.lookups.get() > 0 && column + 1 == axis.columns()
    }

    /// The box around a chunk's triangles, if the chunk is sound.
    fn triangle_bounds(&self, chunk: &Chunk<'_>) -> Option<Bounds> {
        let (head, mut all) = (chunk.head, None::<Bounds>);
        let fits = chunk.group_count() <= 8 && usize::from(head.vertices) <= MAX_VERTICES;
        if !fits || head.wide > 1 || head.source_bytes > 4 {
            return None;
        }
        for slot in 0..SLOTS.min(chunk.group_count() * 8) {
            let (index, lane) = (slot / 8, slot % 8);
            let group = chunk.group(index)?;
            let facet = chunk.facet(index, lane, head.frame.corner());
            if group.triangles[lane].get() == 0 {
                (group.boxes.get(lane) == FineBoxes::EMPTY.get(0)).then_some(())?;
                continue;
            }
            let ([a, b, c], surface) =
                facet.map(|facet| (facet.corners.points(), facet.surface))?;
            let bounds = Bounds::between(a, b).union(Bounds::between(c, c));
            let sound = self.bounds().holds(&bounds)
                && (bounds.max - bounds.min).largest() <= MAX_EDGE
                && surface < self.head.surfaces.get()
                && covers(group.boxes.get(lane), &head.frame, &bounds, FINE_MAX)
                && covers(head.boxes.get(index), &head.frame, &bounds, FINE_MAX);
            all = Some(all.unwrap_or(bounds).union(sound.then_some(bounds)?));
        }
        let spare_lanes_are_empty =
            (chunk.group_count()..8).all(|lane| head.boxes.get(lane) == FineBoxes::EMPTY.get(0));
        all.filter(|all| spare_lanes_are_empty && frames(&head.frame, all, FINE_MAX))
    }

    /// How many cells a chunk meets, if each of them lists it with its box.
    fn listings(&self, chunk: &Chunk<'_>, bounds: &Bounds) -> Option<usize> {
        let codes = self.head.frame.encode(bounds, COARSE_MAX);
        let span = |which: usize| {
            let ([low, high], axis) = (codes[which * 2], self.axis(which));
            axis.column(low)..axis.column(COARSE_MAX - high) + 1
        };
        for z in span(1) {
            for x in span(0) {
                let packs = self.cell(x, z);
                let pack =
                    packs.get(packs.partition_point(|pack| pack.chunks[3].get() < chunk.at))?;
                let lane = pack.chunks.iter().position(|at| at.get() == chunk.at)?;
                (pack.boxes.get(lane) == codes).then_some(())?;
            }
        }
        Some(span(0).len() * span(1).len())
    }

    /// How many chunks the cells list, unless a lane that lists none has a box.
    fn count_listings(&self) -> Option<usize> {
        let (mut count, mut packs) = (0, 0);
        for z in 0..self.axis(1).columns() {
            for pack in (0..self.axis(0).columns()).flat_map(|x| self.cell(x, z)) {
                // Cells that shared packs could make this take far longer than the blob is long.
                packs += 1;
                for (lane, at) in pack.chunks.iter().enumerate() {
                    let is_empty = pack.boxes.get(lane) == [[COARSE_MAX + 1; 2]; 3];
                    (is_empty == (at.get() == u32::MAX) && packs <= self.words.len())
                        .then_some(())?;
                    count += usize::from(!is_empty);
                }
            }
        }
        Some(count)
    }
}

/// Whether this is the finest frame around `bounds`.
#[inline(never)]
fn frames(frame: &Frame, bounds: &Bounds, max: u32) -> bool {
    let right = Frame::around(bounds, max);
    frame.origin == right.origin && frame.shifts == right.shifts
}

/// Whether the box with these codes holds `bounds`.
#[inline(never)]
fn covers(codes: Codes, frame: &Frame, bounds: &Bounds, max: u32) -> bool {
    let tightest = frame.encode(bounds, max);
    codes.as_flattened().iter().zip(tightest.as_flattened()).all(|(code, most)| code <= most)
}
