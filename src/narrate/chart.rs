//! Places zones on a grid, so that the sandbox and the report draw the same map.

use crate::model::{Map, ZoneId, mix};

/// The search tries this many moves for each zone, up to a number of zones.
const MOVES_PER_ZONE: u64 = 2_000;
const MOST_MOVES: u64 = 24 * MOVES_PER_ZONE;
/// What a row of the grid costs, beside the costs of the links.
const ROW_COST: usize = 2;
/// At first the search takes a move that is worse by up to this much, and at last none.
const FIRST_TOLERANCE: u64 = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cell {
    pub column: usize,
    pub row: usize,
}

impl Cell {
    /// Whether they share a side or a corner, so that a line between them crosses no other cell.
    pub fn touches(self, other: Self) -> bool {
        self.column.abs_diff(other.column) <= 1 && self.row.abs_diff(other.row) <= 1
    }

    /// How badly a link between them reads.
    fn cost(self, other: Self) -> usize {
        match (self.column.abs_diff(other.column), self.row.abs_diff(other.row)) {
            (1, 0) => 0,
            (0, 1) => 1,
            (1, 1) => 3,
            (across, down) => 8 + 2 * (across + down),
        }
    }
}

/// Zones in cells of their own, with linked ones side by side wherever that can be found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Chart {
    pub columns: usize,
    pub rows: usize,
    pub zones: Vec<(ZoneId, Cell)>,
}

impl Chart {
    /// The whole map, at most `columns` wide. The same map always gives the same chart.
    pub fn new(map: &Map, columns: usize) -> Self {
        Self::of(map, &map.ids().collect::<Vec<_>>(), columns, usize::MAX)
    }

    /// Some of the zones. It has more than `most_rows` only if they cannot hold them all.
    pub fn of(map: &Map, zones: &[ZoneId], columns: usize, most_rows: usize) -> Self {
        let columns = columns.min(zones.len()).max(1);
        let position = |zone: &ZoneId| zones.iter().position(|own| own == zone);
        let links: Vec<Vec<_>> = zones
            .iter()
            .map(|&zone| map[zone].neighbors.iter().filter_map(position).collect())
            .collect();
        let least = zones.len().div_ceil(columns);
        // A ring closes if its rows are half as long as it is.
        let widths = (zones.len().div_ceil(most_rows.max(1)).clamp(1, columns)..columns).rev();
        let mut best = widths.fold(Placing::snake(&links, columns), |best, width| {
            std::cmp::min_by_key(best, Placing::snake(&links, width), Placing::cost)
        });
        for rows in least..=(least + 2).min(most_rows).max(least) {
            if !best.is_straight() {
                let found = Placing::snake(&links, columns).improved(columns, rows);
                best = std::cmp::min_by_key(best, found, Placing::cost);
            }
        }
        let mut cells = best.cells;
        let columns = close_up(cells.iter_mut().map(|cell| &mut cell.column).collect());
        let rows = close_up(cells.iter_mut().map(|cell| &mut cell.row).collect());
        Self { columns, rows, zones: zones.iter().copied().zip(cells).collect() }
    }

    pub fn cell(&self, zone: ZoneId) -> Option<Cell> {
        self.zones.iter().find(|&&(own, _)| own == zone).map(|&(_, cell)| cell)
    }

    /// Each link between two of its zones, once.
    pub fn links<'a>(&'a self, map: &'a Map) -> impl Iterator<Item = [Cell; 2]> + 'a {
        self.zones.iter().flat_map(move |&(zone, from)| {
            let later = map[zone].neighbors.iter().filter(move |&&other| other > zone);
            later.filter_map(move |&other| Some([from, self.cell(other)?]))
        })
    }
}

/// Drops the unused places along one axis, turns it so that the first zone is near the start, and
/// returns its length.
fn close_up(mut places: Vec<&mut usize>) -> usize {
    let mut used: Vec<_> = places.iter().map(|place| **place).collect();
    used.sort_unstable();
    used.dedup();
    places.iter_mut().for_each(|place| **place = used.partition_point(|own| own < place));
    if places.first().is_some_and(|first| 2 * **first >= used.len()) {
        places.iter_mut().for_each(|place| **place = used.len() - 1 - **place);
    }
    used.len()
}

#[derive(Clone)]
struct Placing<'a> {
    /// For each zone, the positions of its neighbours.
    links: &'a [Vec<usize>],
    cells: Vec<Cell>,
}

impl<'a> Placing<'a> {
    /// Follows the links from a dead end, and turns back at the end of each row.
    fn snake(links: &'a [Vec<usize>], columns: usize) -> Self {
        let mut ahead: Vec<_> = (0..links.len()).rev().collect();
        ahead.sort_by_cached_key(|&zone| usize::from(links[zone].len() == 1));
        let (mut cells, mut placed) = (vec![None; links.len()], 0);
        while let Some(zone) = ahead.pop() {
            if cells[zone].is_none() {
                let (row, along) = (placed / columns, placed % columns);
                let column = if row % 2 == 0 { along } else { columns - 1 - along };
                cells[zone] = Some(Cell { column, row });
                placed += 1;
                ahead.extend(links[zone].iter().rev());
            }
        }
        Self { links, cells: cells.into_iter().flatten().collect() }
    }

    fn costs_of(&self, zone: usize) -> impl Iterator<Item = usize> {
        self.links[zone].iter().map(move |&other| self.cells[zone].cost(self.cells[other]))
    }

    fn link_costs(&self) -> impl Iterator<Item = usize> {
        (0..self.cells.len()).flat_map(|zone| self.costs_of(zone))
    }

    fn is_straight(&self) -> bool {
        self.link_costs().all(|cost| cost <= 1)
    }

    fn cost(&self) -> usize {
        let rows = self.cells.iter().map(|cell| cell.row);
        let height = rows.clone().max().unwrap_or(0) - rows.min().unwrap_or(0);
        self.link_costs().sum::<usize>() / 2 + ROW_COST * height
    }

    /// Moves zones about at random, and grows ever less willing to keep a move for the worse.
    fn improved(mut self, columns: usize, rows: usize) -> Self {
        let slot = |cell: Cell| cell.row * columns + cell.column;
        let mut grid = vec![None; columns * rows];
        self.cells.iter().enumerate().for_each(|(zone, &cell)| grid[slot(cell)] = Some(zone));
        let ends = self.link_costs().count() as u64;
        // A move costs as much as its zones have links.
        let busyness = (ends / (4 * self.cells.len() as u64)).max(1);
        let moves = (MOVES_PER_ZONE * self.cells.len() as u64).min(MOST_MOVES) / busyness;
        for number in 0..moves {
            let luck = |which, below: usize| (mix(mix(number, 0), which) % below as u64) as usize;
            let (zone, to) = (luck(0, self.cells.len()), luck(1, grid.len()));
            let (from, other) = (self.cells[zone], grid[to]);
            let to = Cell { column: to % columns, row: to / columns };
            let cost = |placing: &Self| -> usize {
                other.into_iter().chain([zone]).flat_map(|zone| placing.costs_of(zone)).sum()
            };
            let put = |placing: &mut Self, own, others| {
                other.into_iter().for_each(|other| placing.cells[other] = others);
                placing.cells[zone] = own;
            };
            let tolerance = luck(2, 1 + (FIRST_TOLERANCE * (moves - number) / moves) as usize);
            let before = cost(&self);
            put(&mut self, to, from);
            if cost(&self) <= before + tolerance {
                grid.swap(slot(from), slot(to));
            } else {
                put(&mut self, from, to);
            }
        }
        self
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::Zone;

    fn map(zones: usize, is_linked: impl Fn(usize, usize) -> bool) -> Map {
        let neighbors = |own: usize| {
            let linked = |&other: &usize| own != other && is_linked(own.min(other), own.max(other));
            (0..zones).filter(linked).map(ZoneId::at).collect()
        };
        Map::new(
            (0..zones).map(|own| Zone { neighbors: neighbors(own), ..Zone::default() }).collect(),
        )
    }

    #[test]
    fn a_short_line_reads_from_left_to_right() {
        let chart = Chart::new(&map(4, |a, b| b == a + 1), 6);
        assert!(
            chart.zones.iter().all(|&(zone, cell)| cell == Cell { column: zone.index(), row: 0 })
        );
    }

    #[test]
    fn linked_zones_touch_in_lines_rings_stars_trees_and_grids() {
        let mut maps = vec![map(7, |a, b| a == (b - 1) / 2)];
        maps.push(map(12, |a, b| b == a + 4 || (b == a + 1 && b % 4 > 0)));
        for zones in 2..=12 {
            maps.push(map(zones, |a, b| b == a + 1));
            maps.push(map(zones, |a, b| b == a + 1 || b - a == zones - 1));
            maps.push(map(zones.min(9), |a, _| a == 0));
        }
        for (map, columns) in maps.iter().flat_map(|map| [(map, 4), (map, 5)]) {
            let chart = Chart::new(map, columns);
            assert!(chart.links(map).all(|[from, to]| from.touches(to)), "{chart:?}");
        }
    }

    #[test]
    fn every_zone_of_any_map_has_a_cell_of_its_own() {
        for (seed, zones) in [1, 2, 5, 9, 20, 256].into_iter().enumerate() {
            let luck = |a, b| mix(mix(seed as u64, a as u64), b as u64) as usize;
            let chart = Chart::new(&map(zones, |a, b| luck(a, b) % zones < 3), 1 + seed);
            let cells = chart.zones.iter().map(|(_, cell)| (cell.column, cell.row));
            assert!(cells.clone().all(|(column, row)| column < chart.columns && row < chart.rows));
            assert!(chart.columns <= 1 + seed);
            assert_eq!(cells.collect::<std::collections::HashSet<_>>().len(), zones);
        }
    }
}
