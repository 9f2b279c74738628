//! A level, or a contact sheet of many, as SVG.

use std::collections::BTreeSet;

use super::art::{PAPER, Shape, TILE};
use super::{Look, View, art};
use crate::wording::shortened;

/// The side of the square that each level of a sheet is fitted into.
const FRAME: f32 = 240.0;
const GAP: f32 = 24.0;
const CAPTION: f32 = 26.0;

/// A level with a title that is free of control characters.
pub(crate) struct Titled {
    pub(crate) title: String,
    pub(crate) view: View,
}

pub(crate) fn level(level: &Titled) -> String {
    let (width, height) = size(&level.view);
    document((width, height), &level.title, std::slice::from_ref(level), &tiles(&level.view))
}

pub(crate) fn sheet(title: &str, levels: &[Titled]) -> String {
    let columns = (levels.len() as f32).sqrt().ceil().clamp(1.0, 6.0) as usize;
    let width = GAP + columns as f32 * (FRAME + GAP);
    let text = |x: f32, y: f32, size: u32, words: &str| {
        format!(
            "<text x=\"{x}\" y=\"{y}\" font-family=\"sans-serif\" font-size=\"{size}\" text-anchor=\"middle\" fill=\"#222222\">{}</text>\n",
            escaped(words)
        )
    };
    let (mut body, mut top) = (text(width / 2.0, GAP + 20.0, 22, &shortened(title, 20 * columns)), 2.0 * GAP + 20.0);
    let scale = |level: &Titled| (FRAME / size(&level.view).0.max(size(&level.view).1)).min(0.75);
    for row in levels.chunks(columns) {
        let tallest = row.iter().map(|level| size(&level.view).1 * scale(level)).fold(0.0, f32::max).ceil();
        for (column, level) in row.iter().enumerate() {
            let (middle, (width, height), scale) =
                (GAP + column as f32 * (FRAME + GAP) + FRAME / 2.0, size(&level.view), scale(level));
            let (x, y) = ((middle - width * scale / 2.0).round(), (top + tallest - height * scale).round());
            body += &format!(
                "<g transform=\"translate({x} {y}) scale({scale})\">\n<title>{}</title>\n{}</g>\n",
                escaped(&level.title),
                tiles(&level.view)
            );
            body += &text(middle, top + tallest + CAPTION - 7.0, 14, &shortened(&level.title, 30));
        }
        top += tallest + CAPTION + GAP;
    }
    document(
        (width, top),
        title,
        levels,
        &format!("<rect width=\"{width}\" height=\"{top}\" fill=\"#{PAPER:06x}\"/>\n{body}"),
    )
}

fn size(view: &View) -> (f32, f32) {
    (view.board.width() as f32 * TILE, view.board.height() as f32 * TILE)
}

fn escaped(text: &str) -> std::borrow::Cow<'_, str> {
    quick_xml::escape::escape(text)
}

fn document((width, height): (f32, f32), title: &str, levels: &[Titled], body: &str) -> String {
    let used: BTreeSet<Look> = levels
        .iter()
        .flat_map(|level| level.view.looks())
        .map(|(_, look)| look)
        .filter(|&look| look != Look::Outside)
        .collect();
    let definitions: String = used
        .into_iter()
        .map(|look| {
            format!("<g id=\"{look:?}\">{}</g>\n", String::from_iter(art::shapes(look).into_iter().map(element)))
        })
        .collect();
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" xmlns:xlink=\"http://www.w3.org/1999/xlink\" role=\"img\" \
         width=\"{width}\" height=\"{height}\" viewBox=\"0 0 {width} {height}\">\n\
         <title>{}</title>\n<defs>\n{definitions}</defs>\n{body}</svg>\n",
        escaped(title)
    )
}

fn element(shape: Shape) -> String {
    match shape {
        // Smoothed edges would leave seams between scaled tiles.
        Shape::Rectangle([x, y, width, height], fill) => {
            format!(
                "<rect x=\"{x}\" y=\"{y}\" width=\"{width}\" height=\"{height}\" fill=\"#{fill:06x}\" shape-rendering=\"crispEdges\"/>"
            )
        }
        Shape::Disc([x, y, radius], fill) => {
            format!("<circle cx=\"{x:.1}\" cy=\"{y:.1}\" r=\"{radius:.1}\" fill=\"#{fill:06x}\"/>")
        }
        Shape::Line([x1, y1, x2, y2], width, color) => {
            format!(
                "<path d=\"M{x1} {y1}L{x2} {y2}\" stroke=\"#{color:06x}\" stroke-width=\"{width}\" stroke-linecap=\"round\"/>"
            )
        }
    }
}

fn tiles(view: &View) -> String {
    let drawn = view.looks().filter(|&(_, look)| look != Look::Outside);
    drawn
        .map(|(cell, look)| {
            format!(
                "<use xlink:href=\"#{look:?}\" x=\"{}\" y=\"{}\"/>\n",
                cell.column() as f32 * TILE,
                cell.row() as f32 * TILE
            )
        })
        .collect()
}
