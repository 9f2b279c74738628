//! A board, or a contact sheet of many, as SVG.

use std::collections::BTreeSet;
use std::fmt;

use super::art::{Shape, TILE, WHITE};
use super::sheet::{BoardSize, HEADING_BASELINE, Layout, Scale, TEXT_COLOR, Thumbnail};
use super::{Look, View, art};
use crate::board::{Board, Cell};

const NAMESPACES: &str = r#"xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink""#;

/// A picture of a board. Displaying it gives a whole SVG document, 32 units to a cell.
///
/// ```
/// use sokotool::{Document, Svg};
///
/// for level in Document::parse("one.xsb", "6#|#@-$.#|6#").levels() {
///     let svg = Svg::new(level.board()).with_title("Push & shove").with_dead_squares(true).to_string();
///     assert!(svg.starts_with("<svg "));
///     assert!(svg.contains("<title>Push &amp; shove</title>"));
/// }
/// ```
#[derive(Clone, Debug)]
pub struct Svg {
    title: String,
    view: View,
}

impl Svg {
    /// A picture of any board, playable or not.
    pub fn new(board: &Board) -> Self {
        Self::of_view(View::of(board))
    }

    pub(crate) fn of_view(view: View) -> Self {
        Self { title: String::new(), view }
    }

    /// Sets the title, which is the picture's accessible name and its caption on a contact sheet.
    #[must_use]
    pub fn with_title(mut self, title: impl Into<String>) -> Self {
        self.title = title.into();
        self
    }

    /// Sets whether to mark the dead squares, from which a box could reach no goal. They are unmarked by default.
    #[must_use]
    pub fn with_dead_squares(mut self, marked: bool) -> Self {
        self.view.dead_squares = marked;
        self
    }

    /// One SVG document with all the `pictures` in a grid, under a heading.
    pub fn contact_sheet(heading: &str, pictures: &[Self]) -> String {
        Self::sheet(heading, pictures, None)
    }

    /// A contact sheet. Without a `cell_size`, each board is fitted into the same square.
    pub(crate) fn sheet(heading: &str, pictures: &[Self], cell_size: Option<usize>) -> String {
        let boards: Vec<_> = pictures.iter().map(|picture| BoardSize::of(&picture.view.board)).collect();
        let scale = cell_size.map_or(Scale::Fitted, Scale::Fixed);
        let layout = Layout::new(&boards, scale, Layout::usual_columns(boards.len()));
        let width = layout.width();
        let height = layout.height();
        let mut body = format!("<rect width=\"{width}\" height=\"{height}\" fill=\"#{WHITE:06x}\"/>\n");
        body += &centred_text(width / 2.0, HEADING_BASELINE, 22, &layout.fit_heading(heading));
        for row in &layout.rows {
            for thumbnail in &row.thumbnails {
                let picture = &pictures[thumbnail.index];
                body += &picture.thumbnail(thumbnail);
                body += &centred_text(thumbnail.middle, row.caption_baseline, 14, &layout.fit_caption(&picture.title));
            }
        }
        document(width, height, 1.0, heading, pictures, &body)
    }

    /// The whole document, shown at `cell_size` pixels to a cell.
    pub(crate) fn to_document(&self, cell_size: Option<usize>) -> String {
        let width = self.view.board.width() as f32 * TILE;
        let height = self.view.board.height() as f32 * TILE;
        let zoom = cell_size.map_or(1.0, |size| size as f32 / TILE);
        document(width, height, zoom, &self.title, std::slice::from_ref(self), &self.tiles())
    }

    fn thumbnail(&self, &Thumbnail { left, top, cell_size, .. }: &Thumbnail) -> String {
        let scale = cell_size / TILE;
        let title = escaped(&self.title);
        let tiles = self.tiles();
        format!("<g transform=\"translate({left} {top}) scale({scale})\">\n<title>{title}</title>\n{tiles}</g>\n")
    }

    fn visible_cells(&self) -> impl Iterator<Item = (Cell, Look)> + '_ {
        self.view.looks().filter(|&(_, look)| look != Look::Outside)
    }

    fn tiles(&self) -> String {
        let tile = |(cell, look): (Cell, Look)| {
            let x = cell.column() as f32 * TILE;
            let y = cell.row() as f32 * TILE;
            format!("<use xlink:href=\"#{look:?}\" x=\"{x}\" y=\"{y}\"/>\n")
        };
        self.visible_cells().map(tile).collect()
    }
}

impl fmt::Display for Svg {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.to_document(None))
    }
}

/// Escapes markup, and replaces the characters that XML cannot hold at all.
fn escaped(text: &str) -> String {
    let is_forbidden =
        |character| matches!(character, '\0'..='\x08' | '\x0B' | '\x0C' | '\x0E'..='\x1F' | '\u{FFFE}' | '\u{FFFF}');
    quick_xml::escape::escape(text).replace(is_forbidden, "\u{FFFD}")
}

fn centred_text(x: f32, y: f32, size: u32, text: &str) -> String {
    let style =
        format!(r##"font-family="sans-serif" font-size="{size}" text-anchor="middle" fill="#{TEXT_COLOR:06x}""##);
    format!("<text x=\"{x}\" y=\"{y}\" {style}>{}</text>\n", escaped(text))
}

/// Wraps `body`, and defines the tiles that `pictures` use. `zoom` is the pixels to a unit.
fn document(width: f32, height: f32, zoom: f32, title: &str, pictures: &[Svg], body: &str) -> String {
    let used: BTreeSet<Look> = pictures.iter().flat_map(Svg::visible_cells).map(|(_, look)| look).collect();
    let definitions: String = used.into_iter().map(definition).collect();
    let size = format!(r#"width="{}" height="{}" viewBox="0 0 {width} {height}""#, width * zoom, height * zoom);
    let title = escaped(title);
    format!(
        "<svg {NAMESPACES} role=\"img\" {size}>\n<title>{title}</title>\n<defs>\n{definitions}</defs>\n{body}</svg>\n"
    )
}

fn definition(look: Look) -> String {
    let elements: String = art::shapes(look).into_iter().map(element).collect();
    format!("<g id=\"{look:?}\">{elements}</g>\n")
}

fn element(shape: Shape) -> String {
    match shape {
        Shape::Rectangle([x, y, width, height], fill) => {
            let bounds = format!(r#"x="{x}" y="{y}" width="{width}" height="{height}""#);
            // Smoothed edges would leave seams between scaled tiles.
            format!(r##"<rect {bounds} fill="#{fill:06x}" shape-rendering="crispEdges"/>"##)
        }
        Shape::Disc([x, y, radius], fill) => {
            format!(r##"<circle cx="{x:.1}" cy="{y:.1}" r="{radius:.1}" fill="#{fill:06x}"/>"##)
        }
        Shape::Line([x1, y1, x2, y2], width, color) => {
            let stroke = format!(r##"stroke="#{color:06x}" stroke-width="{width}" stroke-linecap="round""##);
            format!(r#"<path d="M{x1} {y1}L{x2} {y2}" {stroke}/>"#)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_title_stays_text() {
        let svg = Svg::new(&Board::default()).with_title("<a>\0").to_string();
        assert!(svg.contains("<title>&lt;a&gt;\u{FFFD}</title>"), "{svg}");
    }
}
