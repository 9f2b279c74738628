//! Laying the layers of a map over each other.

use std::ops::RangeInclusive;
use std::sync::Arc;

use hashbrown::HashMap;
use indexmap::IndexMap;

use super::patch::{Patch, PlacedId};
use crate::board::{Cell, Tile};
use crate::format::Legend;
use crate::level::cells::{self, Glyph, ParsedBoard, Row};
use crate::level::{Fault, FaultKind, UnknownTile};
use crate::limits::{BOARD_SIDE, Limit};
use crate::source::Span;

/// Further ids that the legend lacks, and further clashes, have no finding of their own.
const MAX_FAULTS: usize = 100;

/// A place on the map, as Tiled counts: from 0, and below that in an infinite map.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Point {
    x: i64,
    y: i64,
}

/// The smallest rectangle around some points.
#[derive(Clone, Copy)]
struct Bounds {
    first: Point,
    last: Point,
}

impl Bounds {
    fn with(bounds: Option<Self>, point: Point) -> Self {
        let Self { first, last } = bounds.unwrap_or(Self { first: point, last: point });
        Self {
            first: Point { x: first.x.min(point.x), y: first.y.min(point.y) },
            last: Point { x: last.x.max(point.x), y: last.y.max(point.y) },
        }
    }

    fn columns(self) -> RangeInclusive<i64> {
        self.first.x..=self.last.x
    }

    fn rows(self) -> RangeInclusive<i64> {
        self.first.y..=self.last.y
    }

    fn exceeded_limit(self) -> Option<Limit> {
        let is_too_long = |range: RangeInclusive<i64>| range.end() - range.start() >= BOARD_SIDE as i64;
        let width = is_too_long(self.columns()).then_some(Limit::BoardWidth);
        width.or(is_too_long(self.rows()).then_some(Limit::BoardHeight))
    }
}

/// The first place of an id that the legend lacks, and how many it has.
struct Places {
    first: Point,
    span: Span,
    count: usize,
}

pub(super) struct Overlay<'a> {
    legend: &'a Legend,
    tiles: HashMap<Point, (Tile, Span)>,
    bounds: Option<Bounds>,
    /// By layer and id.
    unknown: IndexMap<(Arc<str>, u32), Places>,
    clashes: Vec<Fault>,
}

impl<'a> Overlay<'a> {
    pub(super) fn new(legend: &'a Legend) -> Self {
        Self { legend, tiles: HashMap::new(), bounds: None, unknown: IndexMap::new(), clashes: Vec::new() }
    }

    /// Lays `ids`, which are those of `patch`, over what is there. Fails if the map grows past the limit.
    pub(super) fn lay(&mut self, patch: &Patch, ids: &[PlacedId]) -> Result<(), Fault> {
        let names_zero = !matches!(self.legend.tile_of_number(0), Tile::Unknown | Tile::Floor);
        for (index, &placed) in ids.iter().enumerate().filter(|(_, placed)| placed.id != 0 || names_zero) {
            let x = i64::from(patch.left) + (index % patch.width) as i64;
            let y = i64::from(patch.top) + (index / patch.width) as i64;
            let bounds = Bounds::with(self.bounds, Point { x, y });
            if let Some(limit) = bounds.exceeded_limit() {
                return Err(Fault::new(FaultKind::Limit(limit), placed.span));
            }
            self.bounds = Some(bounds);
            if placed.id != 0 {
                self.put(Point { x, y }, placed, &patch.layer);
            }
        }
        Ok(())
    }

    fn put(&mut self, point: Point, PlacedId { id, span }: PlacedId, layer: &Arc<str>) {
        let tile = self.legend.tile_of_number(id.into());
        if tile == Tile::Unknown {
            let key = (Arc::clone(layer), id);
            if self.unknown.len() < MAX_FAULTS || self.unknown.contains_key(&key) {
                self.unknown.entry(key).or_insert(Places { first: point, span, count: 0 }).count += 1;
            }
        }
        let (below, place) = self.tiles.entry(point).or_insert((Tile::Floor, span));
        let both = Tile::from_flags(below.flags() | tile.flags());
        let clashes = both == Tile::Unknown && ![*below, tile].contains(&Tile::Unknown);
        if clashes && self.clashes.len() < MAX_FAULTS {
            let Point { x, y } = point;
            let message = format!("tile {id} of layer `{layer}` cannot share x {x}, y {y} with the tile below it");
            let help = "a cell holds a wall, or else a goal and a box or the player; name decoration as `floor`";
            self.clashes.push(Fault::malformed(message, help, span));
        }
        if both != *below {
            *below = both;
            *place = span;
        }
    }

    pub(super) fn into_board(self) -> ParsedBoard {
        let Some(bounds) = self.bounds else { return ParsedBoard::default() };
        // A cell without a tile is floor, unless the legend names 0.
        let empty = Some(self.legend.tile_of_number(0)).filter(|&tile| tile != Tile::Unknown).unwrap_or(Tile::Floor);
        let tile = |point: &Point| self.tiles.get(point).map_or(empty, |&(tile, _)| tile);
        let points = bounds.rows().flat_map(|y| bounds.columns().map(move |x| Point { x, y }));
        let filled = points.filter(|point| tile(point) != Tile::Floor);
        let Some(board) = filled.fold(None, |bounds, point| Some(Bounds::with(bounds, point))) else {
            return ParsedBoard::default();
        };
        let whole = self.tiles.values().map(|&(_, span)| span).reduce(Span::to).unwrap_or_default();
        let row = |y| {
            let place = |x| self.tiles.get(&Point { x, y }).map(|&(_, span)| span);
            let span = board.columns().filter_map(place).reduce(Span::to).unwrap_or(whole.part(0..0));
            let glyph =
                |x| Glyph { character: tile(&Point { x, y }).symbol(), span: place(x).unwrap_or(span.part(0..0)) };
            Row { glyphs: board.columns().map(glyph).collect(), span }
        };
        let parsed = cells::parse_rows(&board.rows().map(row).collect::<Vec<_>>(), whole, Tile::from_symbol);
        let unknown = self.unknown.into_iter().map(|((layer, id), Places { first: Point { x, y }, span, count })| {
            let cell = Cell::new((y - board.first.y) as usize, (x - board.first.x) as usize);
            Fault::new(FaultKind::UnknownTile(Box::new(UnknownTile { id, layer, x, y, cell, count })), span)
        });
        ParsedBoard { faults: unknown.chain(self.clashes).collect(), ..parsed }
    }
}
