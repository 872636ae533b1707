//! Finding the places that a character can reach, nearest first, and the moves between them.

use std::collections::HashMap;

use anyhow::Result;
use glam::{DVec2, DVec3, Vec3Swizzles};
use jostle::Scalar;

use super::walker::{End, Walker};

/// The width of the squares that each hold one place, in metres. Even a square's diagonal is less
/// than the character's width, so the two sides of a wall never share one.
pub const SQUARE: f64 = 0.5;
/// The height that one place spans. It is under the step height, so a pit is a place of its own.
const STOREY: f64 = 0.3;
const SIDES: [[f64; 2]; 4] = [[1.0, 0.0], [0.0, 1.0], [-1.0, 0.0], [0.0, -1.0]];
const CORNERS: [[f64; 2]; 4] = [[1.0, 1.0], [-1.0, 1.0], [-1.0, -1.0], [1.0, -1.0]];
/// How far the runs go that are tried before a place is called a trap, in squares.
const RUN: f64 = 4.0;

/// Where a character can go. Places are named by their index, and the start is the first.
#[derive(Default)]
pub struct Map {
    /// Its lowest point at each place.
    pub places: Vec<DVec3>,
    /// For each place that has been explored, where its moves lead.
    pub exits: Vec<Vec<usize>>,
    /// Each place that it fell out of the level from, and where it went down.
    pub falls: Vec<(usize, DVec3)>,
    /// The steps that all this took.
    pub steps: u64,
    index: HashMap<[i32; 3], usize>,
}

/// Explores from a start, until there is nowhere new or the steps are spent.
pub fn explore<S: Scalar>(walker: &mut Walker<'_, S>, start: DVec3, steps: u64) -> Result<Map> {
    let (mut map, mut retried) = (Map::default(), Vec::new());
    walker.steps = 0;
    map.place_at(start);
    loop {
        while !map.is_complete() && walker.steps < steps {
            map.exits.push(Vec::new());
            map.try_neighbours(walker, map.exits.len() - 1)?;
        }
        // Short moves along the squares can miss a way out that lies askew. That is worth a few
        // more steps even when they are spent.
        retried.resize(map.places.len(), false);
        let (before, trapped) = (walker.steps, map.trapped());
        for place in (0..trapped.len()).filter(|&place| trapped[place]) {
            if walker.steps < steps + steps / 4 && !std::mem::replace(&mut retried[place], true) {
                map.try_runs(walker, place)?;
            }
        }
        if walker.steps == before {
            return Ok(Map { steps: walker.steps, ..map });
        }
    }
}

impl Map {
    /// Whether every place that was reached has been explored.
    pub fn is_complete(&self) -> bool {
        self.exits.len() == self.places.len()
    }

    /// For each place, whether it is in a trap: no moves lead from it to the start, the main area,
    /// a fall or anywhere unexplored.
    pub fn trapped(&self) -> Vec<bool> {
        let entries = self.entries();
        let unexplored = self.exits.len()..self.places.len();
        let falls = self.falls.iter().map(|&(from, _)| from);
        let ways_out = [0, self.main_area(&entries)].into_iter().chain(falls).chain(unexplored);
        let mut trapped = vec![true; self.places.len()];
        flood(&entries, ways_out, &mut trapped);
        trapped
    }

    /// For each place, those whose moves lead to it.
    pub fn entries(&self) -> Vec<Vec<usize>> {
        let mut entries = vec![Vec::new(); self.places.len()];
        for (from, exits) in self.exits.iter().enumerate() {
            exits.iter().for_each(|&to| entries[to].push(from));
        }
        entries
    }

    /// A place in the largest set whose places all lead to each other, by Kosaraju's method.
    pub fn main_area(&self, entries: &[Vec<usize>]) -> usize {
        let (mut open, mut finished) = (vec![true; self.places.len()], Vec::new());
        let mut path = vec![(0, 0)];
        open[0] = false;
        while let Some((place, tried)) = path.pop() {
            let Some(&next) = self.exits.get(place).and_then(|exits| exits.get(tried)) else {
                finished.push(place);
                continue;
            };
            path.push((place, tried + 1));
            if std::mem::take(&mut open[next]) {
                path.push((next, 0));
            }
        }
        open.fill(true);
        let areas = finished.iter().rev().map(|&at| (flood(entries, [at], &mut open).len(), at));
        areas.fold((0, 0), |best, area| if area.0 > best.0 { area } else { best }).1
    }

    /// Walks to the squares at each side, and where that is not plain walking, tries more.
    fn try_neighbours<S: Scalar>(&mut self, walker: &mut Walker<'_, S>, at: usize) -> Result<()> {
        let middle = ((self.places[at].xz() / SQUARE).floor() + 0.5) * SQUARE;
        for ways in [SIDES, CORNERS] {
            let mut is_plain = true;
            for way in ways {
                is_plain &= self.try_move(walker, at, middle + DVec2::from(way) * SQUARE)?;
            }
            if is_plain {
                break;
            }
        }
        self.record(at, walker.go_downhill(self.places[at])?);
        Ok(())
    }

    /// Runs farther, in sixteen directions.
    fn try_runs<S: Scalar>(&mut self, walker: &mut Walker<'_, S>, at: usize) -> Result<()> {
        for [x, z] in SIDES {
            for aside in [-0.4, 0.0, 0.4, 1.0] {
                let way = DVec2::new(x - aside * z, z + aside * x);
                self.try_move(walker, at, self.places[at].xz() + way * RUN * SQUARE)?;
            }
        }
        Ok(())
    }

    /// Walks toward a goal, and says whether it got there on much the same level. If not, it also
    /// jumps that way.
    fn try_move<S: Scalar>(
        &mut self,
        walker: &mut Walker<'_, S>,
        at: usize,
        goal: DVec2,
    ) -> Result<bool> {
        let from = self.places[at];
        let end = walker.walk(from, goal)?;
        self.record(at, Some(end));
        let is_plain = matches!(end, End::Stood(place)
            if place.xz().distance(goal) < SQUARE / 5.0 && from.y - place.y < STOREY);
        if !is_plain {
            self.record(at, walker.jump(from, goal)?);
        }
        Ok(is_plain)
    }

    fn record(&mut self, from: usize, end: Option<End>) {
        match end {
            Some(End::Stood(position)) => {
                let to = self.place_at(position);
                if to != from && !self.exits[from].contains(&to) {
                    self.exits[from].push(to);
                }
            }
            Some(End::Fell(lip)) if self.falls.last().is_none_or(|last| last.0 != from) => {
                self.falls.push((from, lip));
            }
            _ => {}
        }
    }

    fn place_at(&mut self, position: DVec3) -> usize {
        // Storeys are offset, so that floors at round heights lie well within one.
        let cell = position / DVec3::new(SQUARE, STOREY, SQUARE) + DVec3::Y * 0.125;
        *self.index.entry(cell.to_array().map(|part| part.floor() as i32)).or_insert_with(|| {
            self.places.push(position);
            self.places.len() - 1
        })
    }
}

/// The open places that links lead to from some seeds, seeds included. They are closed.
pub fn flood(
    links: &[Vec<usize>],
    seeds: impl IntoIterator<Item = usize>,
    open: &mut [bool],
) -> Vec<usize> {
    let mut claim = |place: &usize| std::mem::take(&mut open[*place]);
    let mut found: Vec<usize> = seeds.into_iter().filter(&mut claim).collect();
    let mut done = 0;
    while let Some(&place) = found.get(done) {
        found.extend(links[place].iter().copied().filter(&mut claim));
        done += 1;
    }
    found
}
