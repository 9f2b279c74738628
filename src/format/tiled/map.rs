//! What a map holds, whichever syntax it is in, and the level that it makes.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::str::FromStr;
use std::sync::Arc;

use super::overlay::Overlay;
use super::patch::{Data, Patch, PlacedId};
use crate::format::data::{DataFile, DataLevels};
use crate::format::literal::Literal;
use crate::format::records::{Value, describe_level};
use crate::format::{Legend, ParseOptions};
use crate::level::{Fault, FaultKind, Header, Level};
use crate::limits::{BOARD_SIDE, LAYER_CELLS, Limit};
use crate::source::Span;
use crate::wording::{listed, shortened};

/// The attributes of an element, or the fields of an object. Tiled gives them the same names.
pub(super) struct Attributes<'a> {
    pub(super) pairs: Vec<(Cow<'a, str>, Cow<'a, str>)>,
    pub(super) span: Span,
}

impl Attributes<'_> {
    pub(super) fn get(&self, wanted: &str) -> Option<&str> {
        self.pairs.iter().find(|(key, _)| key == wanted).map(|(_, value)| &**value)
    }

    fn number<T: FromStr>(&self, key: &str) -> Result<Option<T>, Fault> {
        self.get(key).map(|value| value.trim().parse().map_err(|_| self.lacks(key))).transpose()
    }

    fn needed<T: FromStr>(&self, key: &str) -> Result<T, Fault> {
        self.number(key)?.ok_or_else(|| self.lacks(key))
    }

    fn lacks(&self, key: &str) -> Fault {
        Fault::malformed(format!("this has no valid `{key}`"), "save the map in Tiled", self.span)
    }

    /// The name of a layer, as messages give it.
    pub(super) fn name(&self) -> Arc<str> {
        shortened(self.get("name").unwrap_or_default(), 60).into()
    }
}

#[derive(Default)]
pub(super) struct Map {
    patches: Vec<Patch>,
    /// The cells of all patches.
    cells: usize,
    /// The width and height of a cell, in the pixels that objects are placed in.
    cell_size: Option<(f64, f64)>,
    is_isometric: bool,
    pub(super) is_infinite: bool,
    pub(super) properties: Vec<(String, Literal)>,
}

impl Map {
    pub(super) fn new(map: &Attributes<'_>) -> Result<Self, Fault> {
        let orientation = map.get("orientation").unwrap_or("orthogonal");
        if !["orthogonal", "isometric", "oblique"].contains(&orientation) {
            let message = format!("a map that is {} has no rows and columns of squares", shortened(orientation, 30));
            return Err(Fault::malformed(message, "only orthogonal and isometric maps are read", map.span));
        }
        let cell_size = map.number("tilewidth")?.zip(map.number("tileheight")?);
        let is_infinite = matches!(map.get("infinite"), Some("1" | "true"));
        Ok(Self { cell_size, is_isometric: orientation == "isometric", is_infinite, ..Self::default() })
    }

    /// Adds the tiles of `area`, which is a layer or a chunk.
    pub(super) fn add_tiles(
        &mut self,
        layer: &Arc<str>,
        area: &Attributes<'_>,
        data: Data,
        span: Span,
    ) -> Result<(), Fault> {
        let patch = Patch {
            layer: Arc::clone(layer),
            left: area.number("x")?.unwrap_or(0),
            top: area.number("y")?.unwrap_or(0),
            width: area.needed("width")?,
            height: area.needed("height")?,
            data,
            span,
        };
        self.add(patch, area.span)
    }

    /// Adds an object that shows a tile, on the cell under its middle. Any other object is only a shape.
    pub(super) fn add_object(&mut self, layer: &Arc<str>, object: &Attributes<'_>) -> Result<(), Fault> {
        let span = object.span;
        let Some(id) = object.get("gid") else {
            let help = "in Tiled, detach it from its template, or export the map with \"Detach templates\"";
            let fault = || Fault::malformed("this object is made from a template, which is not read", help, span);
            return object.get("template").map_or(Ok(()), |_| Err(fault()));
        };
        let (cell_width, cell_height) = self.cell_size.ok_or_else(|| object.lacks("tilewidth"))?;
        let x: f64 = object.needed("x")?;
        let y: f64 = object.needed("y")?;
        let (column, row) = if self.is_isometric {
            // The object stands on the far corner of its cell, and both axes count in tile heights.
            (x / cell_height - 0.5, y / cell_height - 0.5)
        } else {
            // The object is placed by its bottom left corner, and turned about that.
            let right = object.number("width")?.unwrap_or(cell_width) / 2.0;
            let up = object.number("height")?.unwrap_or(cell_height) / 2.0;
            let (sin, cos) = object.number::<f64>("rotation")?.unwrap_or(0.0).to_radians().sin_cos();
            ((x + right * cos + up * sin) / cell_width, (y + right * sin - up * cos) / cell_height)
        };
        if !column.is_finite() || !row.is_finite() {
            return Err(object.lacks("x"));
        }
        let patch = Patch {
            layer: Arc::clone(layer),
            left: column.floor() as i32,
            top: row.floor() as i32,
            width: 1,
            height: 1,
            data: Data::Ids(vec![PlacedId::parse(id, span)?]),
            span,
        };
        self.add(patch, span)
    }

    /// The limits are checked before anything is decoded.
    fn add(&mut self, patch: Patch, owner: Span) -> Result<(), Fault> {
        let limit = if patch.width > BOARD_SIDE {
            Limit::BoardWidth
        } else if patch.height > BOARD_SIDE {
            Limit::BoardHeight
        } else if self.cells + patch.width * patch.height > LAYER_CELLS {
            Limit::LayerCells
        } else {
            self.cells += patch.width * patch.height;
            self.patches.push(patch);
            return Ok(());
        };
        Err(Fault::new(FaultKind::Limit(limit), owner))
    }

    /// The least ids that are used, as many as a message can list.
    fn first_ids(&self, text: &str) -> Result<Vec<String>, Fault> {
        const MOST: usize = 20;
        let mut ids = BTreeSet::new();
        for patch in &self.patches {
            for placed in patch.ids(text)?.into_iter().filter(|placed| placed.id != 0) {
                if ids.insert(placed.id) && ids.len() > MOST + 1 {
                    ids.pop_last();
                }
            }
        }
        let name = |(index, id): (usize, &u32)| if index < MOST { id.to_string() } else { "others".to_owned() };
        Ok(ids.iter().enumerate().map(name).collect())
    }

    fn level(&self, text: &str, legend: Option<&Legend>) -> Result<(Level, Legend), Fault> {
        let Some(legend) = legend else {
            let ids = self.first_ids(text)?;
            let used = if ids.is_empty() { "it has none".to_owned() } else { format!("it has {}", listed(&ids)) };
            let help = format!("say what its tile ids mean, as in `--legend wall=99,floor=90,goal=103`; {used}");
            return Err(Fault::needs_option("a Tiled map needs a legend", help, Span::default()));
        };
        let has_long_number = |patch: &Patch| {
            patch.ids(text).is_ok_and(|ids| ids.iter().any(|tile| tile.id > 9 && legend.has_number(tile.id.into())))
        };
        let legend = if self.patches.iter().any(has_long_number) { legend.whole_numbers() } else { legend.clone() };
        let mut overlay = Overlay::new(&legend);
        for patch in &self.patches {
            overlay.lay(patch, &patch.ids(text)?)?;
        }
        let mut level = Level { parsed: overlay.into_board(), extent: Span::new(0, text.len()), ..Level::default() };
        let fields = self.properties.iter().map(|(name, value)| (name.into(), Value::of_text(value)));
        describe_level(fields.collect(), &mut level);
        Ok((level, legend))
    }
}

/// The file that holds `map`, or the fault at which it was given up.
pub(super) fn into_file(map: Result<Map, Fault>, text: &str, options: &ParseOptions) -> DataFile {
    match map.and_then(|map| map.level(text, options.legend.as_ref())) {
        Ok((level, legend)) => {
            let has_board = level.board().height() > 0 || level.is_misread();
            let levels = DataLevels::Read(has_board.then_some(level).into_iter().collect());
            DataFile { header: Header::default(), levels, legend: Some(legend), is_doubtful: false }
        }
        Err(fault) => DataFile::refused(vec![fault], options),
    }
}
