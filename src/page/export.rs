//! A level or a pack as a file in any format, as a picture, or in a link.

use super::Refused;
use super::packs::OpenPack;
use super::protocol::{Bytes, Copied, Download, ExportFormat, Scope};
use crate::format::{Format, Legend, Target, link};
use crate::level::{Fault, Level, Pack};
use crate::render::{Svg, numbered_caption};
use crate::session::{EditError, Unwritten};

/// A contact sheet of more cells than this is too large for the programs that would show it.
const MAX_SHEET_CELLS: usize = 1_000_000;

impl OpenPack {
    pub(super) fn export(&self, scope: Scope, format: &ExportFormat) -> Result<Download, Refused> {
        let pack = self.selected(scope)?;
        let stem = self.stem(scope, &pack);
        let picture = |extension: &str, bytes| Download {
            name: format!("{stem}.{extension}"),
            bytes: Bytes(bytes),
            losses: None,
        };
        let written = |pack, target: Target<'_>| self.written(scope, pack, &stem, target);
        match format {
            ExportFormat::Xsb => written(pack, Target::plain(Format::Xsb)),
            ExportFormat::Sok => written(pack, Target::plain(Format::Sok)),
            ExportFormat::Slc => written(pack, Target::plain(Format::Slc)),
            ExportFormat::Json => written(pack, Target::plain(Format::Json)),
            ExportFormat::Toml => written(pack, Target::plain(Format::Toml)),
            ExportFormat::Grid { legend } => {
                let legend: Legend = legend.parse()?;
                written(pack, Target { legend: Some(&legend), ..Target::plain(Format::Grid) })
            }
            ExportFormat::Svg => Ok(picture("svg", svg(&pack, &stem)?.into_bytes())),
            ExportFormat::Png => Ok(picture("png", raster::png(&pack, &stem)?)),
            ExportFormat::Gif => Ok(picture("gif", raster::gif(only_level(&pack)?)?)),
        }
    }

    pub(super) fn as_sok(&self) -> Result<Download, Refused> {
        self.export(Scope { level: None, with_solutions: true }, &ExportFormat::Sok)
    }

    pub(super) fn link(&self, scope: Scope) -> Result<Copied, Refused> {
        let file = self.export(scope, &ExportFormat::Sok)?;
        Ok(Copied { text: link::fragment(&String::from_utf8(file.bytes.0)?)?, losses: file.losses })
    }

    fn written(&self, scope: Scope, pack: Pack, stem: &str, target: Target<'_>) -> Result<Download, Refused> {
        let preview = self.draft.preview()?;
        let is_in_scope = |level: &&Unwritten| !level.is_blank && scope.level.is_none_or(|index| index == level.index);
        let mut reasons = preview.unwritten.iter().filter(is_in_scope).map(|level| &level.reason);
        // Another format may hold a level that the pack's own cannot, but none holds a half-drawn one.
        if let Some(reason) = reasons.find(|reason| !matches!(reason, EditError::Unwritable(_))) {
            return Err(reason.into());
        }
        let (bytes, losses) = pack.into_bytes(target)?;
        let is_cut_short = scope.level.is_none() && self.draft.base().header.faults.iter().any(Fault::is_misreading);
        let unread = is_cut_short.then(|| "the part of the file that could not be read".to_owned());
        let losses: Vec<String> = (!losses.is_empty()).then(|| losses.to_string()).into_iter().chain(unread).collect();
        Ok(Download {
            name: format!("{stem}.{}", target.format.extension()),
            bytes: Bytes(bytes),
            losses: (!losses.is_empty()).then(|| losses.join(", nor ")),
        })
    }

    fn selected(&self, scope: Scope) -> Result<Pack, Refused> {
        let draft = &self.draft;
        let mut pack = match scope.level {
            Some(index) => {
                let level = draft.level_at(index).ok_or(EditError::NoSuchLevel)?;
                let mut pack = Pack::new([level]);
                pack.levels[0].number = index + 1;
                pack
            }
            None => {
                let levels = (0..).map_while(|index| draft.level_at(index)).filter(|level| !level.is_blank());
                Pack {
                    metadata: draft.metadata().clone(),
                    levels: levels.collect(),
                    ..Pack::of(draft.base(), Vec::new())
                }
            }
        };
        if pack.levels.iter().all(Level::is_blank) {
            return Err("there is nothing to export yet".into());
        }
        pack.levels[0].moves.extend(self.side_solutions());
        if !scope.with_solutions {
            pack.levels.iter_mut().for_each(|level| level.moves.clear());
        }
        Ok(pack)
    }

    /// The name of the exported file without its extension.
    fn stem(&self, scope: Scope, pack: &Pack) -> String {
        let name = self.download_name();
        let stem = name.rsplit_once('.').map_or(name.as_str(), |(stem, _)| stem.strip_suffix(".sok").unwrap_or(stem));
        let Some(index) = scope.level else { return stem.to_owned() };
        let title = pack.levels.first().and_then(Level::title).unwrap_or_default();
        let number = (index + 1).to_string();
        let title = Some(file_stem(title)).filter(|title| !title.is_empty() && *title != number);
        [stem.to_owned(), number].into_iter().chain(title).collect::<Vec<_>>().join("-")
    }
}

/// A part of a file name for `title`. Only its letters and digits get into it.
pub(super) fn file_stem(title: &str) -> String {
    let words = title.split(|character: char| !character.is_alphanumeric()).filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join("-").chars().take(60).collect()
}

fn only_level(pack: &Pack) -> Result<&Level, Refused> {
    let [level] = &pack.levels[..] else { return Err("this kind of picture shows one level, not a pack".into()) };
    Ok(level)
}

fn svg(pack: &Pack, stem: &str) -> Result<String, Refused> {
    if let [level] = &pack.levels[..] {
        return Ok(Svg::new(level.board()).with_title(level.title().unwrap_or(stem)).to_string());
    }
    if pack.levels.iter().map(|level| level.board().tiles().len()).sum::<usize>() > MAX_SHEET_CELLS {
        return Err("a picture of this pack would pass the limit of a million cells".into());
    }
    let pictures: Vec<Svg> =
        pack.levels.iter().map(|level| Svg::new(level.board()).with_title(caption(level))).collect();
    Ok(Svg::contact_sheet(pack.metadata.title().unwrap_or(stem), &pictures))
}

/// On a contact sheet.
fn caption(level: &Level) -> String {
    let number = level.number();
    level.title().map_or_else(|| format!("Level {number}"), |title| numbered_caption(number, title))
}

#[cfg(feature = "raster")]
mod raster {
    use super::{Level, Pack, Refused, caption};
    use crate::lint::winning_solutions;
    use crate::render::{BoardSize, View, animation, png};

    pub(super) fn png(pack: &Pack, stem: &str) -> Result<Vec<u8>, Refused> {
        let levels = &pack.levels;
        if let [level] = &levels[..] {
            return Ok(png::level(&View::of(level.board()), None)?);
        }
        let boards: Vec<BoardSize> = levels.iter().map(|level| BoardSize::of(level.board())).collect();
        let picture = |index: usize| Ok((caption(&levels[index]), View::of(levels[index].board())));
        png::contact_sheet(pack.metadata.title().unwrap_or(stem), &boards, None, picture)
    }

    pub(super) fn gif(level: &Level) -> Result<Vec<u8>, Refused> {
        let puzzle = level.puzzle()?;
        let replay = winning_solutions(level, &puzzle).find_map(|played| played.replay);
        let replay = replay.ok_or("an animation needs a stored solution; store one in the editor first")?;
        Ok(animation::gif(View::of(level.board()), puzzle.start(), replay.steps(), None, None)?)
    }
}

#[cfg(not(feature = "raster"))]
mod raster {
    use super::{Level, Pack, Refused};

    const MISSING: &str = "this build has no PNG or GIF";

    pub(super) fn png(_: &Pack, _: &str) -> Result<Vec<u8>, Refused> {
        Err(MISSING.into())
    }

    pub(super) fn gif(_: &Level) -> Result<Vec<u8>, Refused> {
        Err(MISSING.into())
    }
}
