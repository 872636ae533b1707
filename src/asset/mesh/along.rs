//! Finding the triangles along a beam, nearer ones first.
//!
//! The beam crosses the grid a column at a time along the axis that it moves faster on. In each
//! column it covers a run of rows, whatever its thickness.

use super::{Chunk, Facet, Mesh, Pack};
use crate::math::lanes::{Beam, COARSE_MAX, CoarseProbe, FINE_MAX, FineProbe, Slabs};
use crate::math::{Arithmetic, Number, bits};

/// Takes a triangle, and gives the distance past which no more are wanted, if that is now less.
/// A negative distance ends the search.
pub type BeamVisitor<'v, S> = dyn FnMut(&Facet) -> Option<S> + 'v;

impl Mesh<'_> {
    /// Visits, once each, the triangles that `mask` meets and whose boxes the beam meets within
    /// `limit`. Their corners are given as offsets from the beam's origin.
    pub fn along<S: Arithmetic>(
        &self,
        beam: &Beam<S>,
        limit: S,
        mask: u16,
        visit: &mut BeamVisitor<'_, S>,
    ) {
        if let Some((enter, leave)) = beam.clip(&self.bounds(), limit) {
            let slabs = beam.slabs(&self.head.frame, COARSE_MAX);
            Search { mesh: self, beam, slabs, limit: Beam::mark(leave), mask, visit }
                .cross_grid(enter);
        }
    }
}

struct Search<'s, 'v, S: Arithmetic> {
    mesh: &'s Mesh<'s>,
    beam: &'s Beam<S>,
    slabs: Slabs<S>,
    limit: S::Wide,
    mask: u16,
    visit: &'s mut BeamVisitor<'v, S>,
}

/// One axis of the grid, with its columns counted in the order that the beam meets them.
#[derive(Clone, Copy)]
struct Course<'s, S: Arithmetic> {
    lines: super::Axis<'s>,
    /// 0 for X and 2 for Z.
    axis: usize,
    /// The end of a box that the beam meets first.
    first_end: usize,
    enter: S::Wide,
    leave: S::Wide,
    pace: S::Wide,
}

impl<'s, S: Arithmetic> Course<'s, S> {
    #[inline]
    fn new(search: &Search<'s, '_, S>, which: usize) -> Self {
        let (axis, slabs) = ((which & 1) * 2, &search.slabs);
        let (enter, leave, pace) = (slabs.enter[axis], slabs.leave[axis], slabs.pace[axis]);
        Self {
            lines: search.mesh.axis(which),
            axis,
            first_end: slabs.first_end[axis] & 1,
            enter,
            leave,
            pace,
        }
    }

    /// The column that is met `turn`th, and the reverse.
    #[inline]
    fn column(&self, turn: usize) -> usize {
        if self.first_end == 0 { turn } else { self.lines.columns().saturating_sub(turn + 1) }
    }

    /// The codes between the frame's first end and the column that is met `turn`th. A line lies
    /// before every turn but the first, and none after the last.
    #[inline]
    fn line(&self, turn: usize) -> u32 {
        let start =
            self.lines.start(if self.first_end == 0 { turn } else { self.column(turn) + 1 });
        if self.first_end == 0 { start } else { (COARSE_MAX + 1).saturating_sub(start) }
    }

    /// When the beam's front reaches the line before that turn.
    #[inline]
    fn reaches(&self, line: u32) -> S::Wide {
        self.enter + S::multiple(self.pace, line as u16)
    }

    /// When its back has passed that line.
    #[inline]
    fn passes(&self, line: u32) -> S::Wide {
        self.leave - S::multiple(self.pace, (COARSE_MAX + 1).saturating_sub(line) as u16)
    }
}

impl<S: Arithmetic> Search<'_, '_, S> {
    #[inline]
    fn cross_grid(&mut self, enter: S) {
        let direction = self.beam.direction;
        let z_leads = usize::from(direction.z.magnitude() > direction.x.magnitude());
        let (major, minor) = (Course::new(self, z_leads), Course::new(self, z_leads ^ 1));
        let first_turn = |course: &Course<'_, S>| {
            let (beam, axis) = (self.beam, course.axis & 2);
            let (origin, extent) = (beam.origin.to_array()[axis], beam.extent.to_array()[axis]);
            let gone =
                if enter > S::ZERO { enter.times(direction.to_array()[axis]).to_raw() } else { 0 };
            let back = origin + gone + if course.first_end == 0 { -extent } else { extent };
            course.column(course.lines.column(self.mesh.head.frame.cell(axis, back, COARSE_MAX)))
        };
        let (columns, rows) = (major.lines.columns(), minor.lines.columns());
        let mut first_row = first_turn(&minor);
        // Chunks that start before these lines were listed in a cell that has been searched.
        let (mut column_line, mut searched_line) = (0, 0);
        for column in first_turn(&major)..columns {
            let next_line =
                if column + 1 < columns { major.line(column + 1) } else { COARSE_MAX + 1 };
            let (mut row, mut row_line) = (first_row, 0);
            let ends_at = major.passes(next_line);
            while row < rows {
                let mut cell = [major.column(column), minor.column(row)];
                if z_leads == 1 {
                    cell = [cell[1], cell[0]];
                }
                self.search_cell(self.mesh.cell(cell[0], cell[1]), |pack, lane| {
                    let start = |course: &Course<'_, S>| {
                        pack.boxes.code(lane, course.axis, course.first_end)
                    };
                    start(&minor) < row_line
                        || (start(&major) < column_line && start(&minor) < searched_line)
                });
                row += 1;
                row_line = if row < rows { minor.line(row) } else { COARSE_MAX + 1 };
                if minor.reaches(row_line) > ends_at.lesser(self.limit) {
                    break;
                }
            }
            let begins_at = major.reaches(next_line);
            if begins_at > self.limit {
                return;
            }
            while first_row + 1 < row && minor.passes(minor.line(first_row + 1)) < begins_at {
                first_row += 1;
            }
            (column_line, searched_line) = (next_line, row_line);
        }
    }

    #[inline]
    fn search_cell(&mut self, packs: &[Pack], seen: impl Fn(&Pack, usize) -> bool) {
        let mut probe = None;
        for pack in packs {
            let mut pierced = self.slabs.coarse(&pack.boxes, self.limit, || {
                let whole = || self.beam.bounds(S::ZERO, S::narrow(self.limit));
                probe
                    .get_or_insert_with(|| {
                        CoarseProbe::new(self.mesh.head.frame.limits(&whole(), COARSE_MAX))
                    })
                    .meets(&pack.boxes)
            });
            while let Some(lane) = pierced.take_nearest(self.limit) {
                if !seen(pack, lane)
                    && let Some(chunk) = self.mesh.chunk(pack.chunks[lane].get())
                {
                    self.search_chunk(&chunk);
                }
            }
        }
    }

    #[inline(never)]
    fn search_chunk(&mut self, chunk: &Chunk<'_>) {
        let (beam, frame) = (self.beam, &chunk.head.frame);
        let slabs = beam.slabs(frame, FINE_MAX);
        let corner = chunk.seen_from(beam.origin);
        // Without lanes, the box around the beam's stretch through the chunk culls first.
        let mut probe = None;
        let mut likely = |boxes, limit| {
            let probe = probe.get_or_insert_with(|| {
                let (near, far) = slabs.stretch(&[[0; 2]; 3], limit);
                FineProbe::new(
                    frame.limits(&beam.bounds(S::narrow(near), S::narrow(far)), FINE_MAX),
                )
            });
            probe.meets(boxes)
        };
        let mut groups =
            slabs.fine(&chunk.head.boxes, self.limit, || likely(&chunk.head.boxes, self.limit));
        groups.lanes &= !(u32::MAX << chunk.group_count().min(8));
        while let Some(index) = groups.take_nearest(self.limit) {
            let Some(group) = chunk.group(index) else { break };
            let triangles =
                slabs.fine(&group.boxes, self.limit, || likely(&group.boxes, self.limit));
            for lane in bits(triangles.lanes) {
                if triangles.near[lane & 7] <= self.limit
                    && let Some(mut facet) = chunk.facet(index, lane, corner)
                    && self.mesh.admits(&mut facet, self.mask)
                    && let Some(distance) = (self.visit)(&facet)
                {
                    self.limit = self.limit.lesser(Beam::mark(distance));
                }
            }
        }
    }
}
