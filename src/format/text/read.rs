//! Reading the header and the levels of a text pack.

use super::boards::index::Index;
use super::boards::{embedded, foreign, rows};
use super::gap::{Context, Item, Surroundings};
use super::marks::{bare, unquoted};
use super::notes::Collector;
use super::titles::{Conventions, Gap, GapSplit, is_numbers};
use super::{code, gap};
use crate::format::grid::{Grids, Legend};
use crate::level::{Fault, Header, Level, MoveList, Scope, Suppression};
use crate::limits::{FileExpansion, may_expand_when_over_limit};
use crate::source::{Span, lines};

const NUMBER_MARK: &str = "; ";

#[derive(Debug)]
pub(in crate::format) struct TextPack {
    boards: Vec<Span>,
    /// The rows of the boards, if they are in a legend's symbols.
    grids: Option<Grids>,
    pub(in crate::format) surroundings: Surroundings,
    conventions: Conventions,
    moves_above: bool,
    has_run_length: bool,
}

impl TextPack {
    /// `surroundings` is what the file's name and beginning say. `may_be_code`: its name is not that of a level file.
    pub(in crate::format) fn index(
        text: &str,
        legend: Option<&Legend>,
        mut surroundings: Surroundings,
        may_be_code: bool,
    ) -> (Self, Header) {
        let (index, grids) = match legend {
            Some(legend) => {
                let (grids, faults) = Grids::scan(text, legend);
                (Index { boards: grids.spans().collect(), faults, has_run_length: true }, Some(grids))
            }
            None => (Index::of(text), None),
        };
        let Index { boards, faults, has_run_length } = index;
        let is_in_code = |board: &Span| code::encloses(&text[..board.start()], &text[board.end()..], may_be_code);
        if surroundings == Surroundings::Pack
            && (grids.as_ref().is_some_and(Grids::has_code) || boards.first().is_some_and(is_in_code))
        {
            surroundings = Surroundings::Pasted;
        }
        let mut pack = Self {
            boards,
            grids,
            surroundings,
            conventions: Conventions::default(),
            moves_above: false,
            has_run_length,
        };
        pack.learn_conventions(text);
        let mut header = pack.header(text);
        header.faults = pack.with_foreign_boards(text, faults);
        (pack, header)
    }

    pub(in crate::format) fn len(&self) -> usize {
        self.boards.len()
    }

    /// The text above the board at `index`, or below the last board.
    fn gap_text<'a>(&self, text: &'a str, index: usize) -> &'a str {
        let start = index.checked_sub(1).map_or(0, |above| self.boards[above].end());
        &text[start..self.boards.get(index).map_or(text.len(), |below| below.start())]
    }

    fn gap<'a>(&self, text: &'a str, index: usize) -> Gap<'a> {
        let nearest = self.boards.get(index.saturating_sub(1));
        let context = Context {
            board_above: index > 0,
            board_below: index < self.len(),
            quoted: nearest.is_some_and(|board| text[board.range()].trim_start_matches(' ').starts_with('>')),
            only_moves: false,
            moves_above: self.moves_above,
            surroundings: self.surroundings,
        };
        Gap { items: gap::items(self.gap_text(text, index), context), context }
    }

    /// Splits `gap`, which is the one at `index`.
    fn split(&self, text: &str, index: usize, gap: &Gap<'_>) -> GapSplit {
        gap.split(self.conventions, || self.gap(text, index + 1).titles_board_above())
    }

    fn learn_conventions(&mut self, text: &str) {
        if self.boards.is_empty() {
            return;
        }
        // A solution directly above the first board can belong to no other, so the later ones are placed alike.
        self.moves_above = true;
        self.moves_above = self
            .gap(text, 0)
            .last_solution()
            .is_some_and(|(_, touches_board_below)| touches_board_below || self.len() == 1);
        let first = self.gap(text, 0);
        let second = self.gap(text, 1);
        self.conventions.header_ends_at_title = first.ends_with_header(&second);
        if let Some((first, second)) = first.last_title().zip(second.last_title()).filter(|_| self.len() > 1) {
            self.conventions.keys_above = first.touches_board_below == second.touches_board_below
                && (second.has_blank_above || second.touches_board_below)
                && self.gap(text, self.len() - 1).last_title().is_some()
                && !self.gap(text, self.len()).has_any_title_key();
        }
    }

    fn header(&self, text: &str) -> Header {
        let mut header_notes = Level::default();
        if !self.boards.is_empty() {
            let mut gap = self.gap(text, 0);
            let cut = self.split(text, 0, &gap).cut;
            if self.moves_above {
                // Moves further up belong to no level, and stay text.
                gap.items = gap::items(self.gap_text(text, 0), Context { moves_above: false, ..gap.context });
            }
            let items = &gap.items[..cut];
            let name_in = |index: usize| items[index].value_of("Collection").or(items[index].value_of("Set"));
            let named = (0..items.len()).find(|&index| name_in(index).is_some());
            let mut collector = Collector::new(text, &mut header_notes);
            if let Some(title) = named.and_then(name_in) {
                collector.take_title(title);
            }
            (0..items.len()).filter(|&index| Some(index) != named).for_each(|index| collector.take(&items[index]));
        }
        let mut header = Header::from(header_notes);
        header.suppressions.extend(file_suppressions(text));
        header
    }

    /// `faults`, and one for each board that has other symbols than those which were looked for, or other text
    /// on its lines.
    fn with_foreign_boards(&self, text: &str, mut faults: Vec<Fault>) -> Vec<Fault> {
        const SMALLEST_BOARD: usize = "###\n#@$.#\n###".len();
        let gaps = (0..=self.len()).map(|index| self.gap_text(text, index)).filter(|gap| gap.len() >= SMALLEST_BOARD);
        let in_gap = |gap: &str| {
            let mut found = foreign::boards(text, gap);
            found.extend(embedded::boards(text, gap));
            found.sort_by_key(|fault| fault.span);
            found.dedup_by(|next, above| next.span.start() < above.span.end());
            found
        };
        let boards: Vec<Fault> = gaps.flat_map(in_gap).collect();
        let is_in_board = |span: Span| {
            boards
                .get(boards.partition_point(|board| board.span.end() <= span.start()))
                .is_some_and(|board| board.span.start() < span.end())
        };
        faults.retain(|fault| fault.is_misreading() || !is_in_board(fault.span));
        faults.extend(boards);
        faults.sort_by_key(|fault| fault.span);
        faults
    }

    /// The steps and cells that all run-length encoding in the file stands for.
    pub(in crate::format) fn expansion(&self, text: &str) -> u64 {
        let of_board = |&span: &Span| {
            let mut cells = 0;
            rows::read(text, span, |_, length| {
                cells = length;
                false
            });
            cells
        };
        let of_gap = |index: usize| {
            let mut collected = Level::default();
            let mut collector = Collector::new(text, &mut collected);
            self.gap(text, index).items.iter().filter(|item| item.is_moves()).for_each(|item| collector.take(item));
            collected.moves.iter().map(MoveList::expansion).sum::<u64>()
        };
        if !self.has_run_length {
            return 0;
        }
        let cells: u64 = if self.grids.is_none() { self.boards.iter().map(of_board).sum() } else { 0 };
        cells + (0..=self.len()).map(of_gap).sum::<u64>()
    }

    pub(in crate::format) fn level(&self, text: &str, index: usize, expansion: FileExpansion) -> Level {
        let span = self.boards[index];
        let parsed = match &self.grids {
            Some(grids) => grids.parse_board(text, index),
            None => rows::read(text, span, |written, expanded| {
                expansion == FileExpansion::WithinLimit || may_expand_when_over_limit(written, expanded)
            }),
        };
        let mut level = Level { parsed, extent: span, ..Level::default() };
        match self.serial_number(text, index).filter(|_| self.serial_number(text, index + 1).is_some()) {
            Some(number) => {
                Collector::new(text, &mut level).take_title(number);
                let comment = Span::within(text, number).start() - NUMBER_MARK.len();
                level.extent = Span::new(comment, span.end());
            }
            None => self.read_gaps(text, index, &mut level),
        }
        level
    }

    /// The number, if the gap at `index` parts two boards and is only a blank line and `; 12`. That is how generated
    /// packs are written, and it leaves nothing to decide.
    #[inline]
    fn serial_number<'a>(&self, text: &'a str, index: usize) -> Option<&'a str> {
        let is_plain =
            self.surroundings == Surroundings::Pack && self.grids.is_none() && (1..self.len()).contains(&index);
        let comment = is_plain.then(|| self.gap_text(text, index))?.strip_prefix("\n\n")?.strip_suffix('\n')?;
        comment
            .strip_prefix(NUMBER_MARK)
            .filter(|number| !number.is_empty() && number.bytes().all(|byte| byte.is_ascii_digit()))
    }

    /// Gives the level at `index` what the text above and below its board says of it.
    fn read_gaps(&self, text: &str, index: usize, level: &mut Level) {
        let span = self.boards[index];
        let above = self.gap(text, index);
        let below = self.gap(text, index + 1);
        let GapSplit { cut, title } = self.split(text, index, &above);
        let own_above = &above.items[cut..];
        let own_below = &below.items[..self.split(text, index + 1, &below).cut];

        let title =
            TitleLines::choose(own_above, own_below, title.and_then(|line| line.checked_sub(cut)), below.caption());
        level.numbers_line = title.above.and_then(|line| numbers_line(&own_above[line..]));

        let mut collector = Collector::new(text, level);
        if let Some(text) = title.text {
            collector.take_title(text);
        }
        all_but(own_above, title.above).for_each(|item| collector.take(item));
        collector.pass_board();
        let remarks = self.grids.iter().flat_map(|grids| grids.remarks_in(span));
        remarks.filter_map(|remark| gap::beside_board(&text[remark.range()])).for_each(|item| collector.take(&item));
        all_but(own_below, title.below).for_each(|item| collector.take(item));
        for item in own_above.first().into_iter().chain(own_below.iter().rfind(|item| !item.is_blank())) {
            level.extent = level.extent.to(Span::within(text, item.line));
        }
    }
}

/// The title of a level, and which of the items above or below its board gives it.
#[derive(Default)]
struct TitleLines<'a> {
    text: Option<&'a str>,
    above: Option<usize>,
    below: Option<usize>,
}

impl<'a> TitleLines<'a> {
    /// A `Title:` key wins over a `heading` above the board, and that over a `caption` below it.
    fn choose(above: &[Item<'a>], below: &[Item<'a>], heading: Option<usize>, caption: Option<usize>) -> Self {
        let has_key = |item: &Item<'_>| item.value_of("Title").is_some();
        if let Some(line) = below.iter().position(has_key) {
            Self { text: below[line].value_of("Title"), above: None, below: Some(line) }
        } else if above.iter().any(has_key) {
            // The collector takes this key when it gets to it.
            Self::default()
        } else if let Some(line) = heading {
            Self { text: Some(above[line].as_title()), above: Some(line), below: None }
        } else {
            let caption = caption.filter(|&line| line < below.len());
            Self { text: caption.map(|line| below[line].as_title()), above: None, below: caption }
        }
    }
}

/// [`Level::numbers_line`], given the items from the title down to the board.
fn numbers_line(items: &[Item<'_>]) -> Option<String> {
    let title = items.first().filter(|title| is_numbers(title.line))?;
    let is_apart = items.iter().any(Item::is_blank);
    Some(title.line.to_owned() + if is_apart { "\n" } else { "" })
}

fn all_but<'i, 'a>(items: &'i [Item<'a>], left_out: Option<usize>) -> impl Iterator<Item = &'i Item<'a>> {
    items.iter().enumerate().filter(move |&(index, _)| Some(index) != left_out).map(|(_, item)| item)
}

/// The suppressions for the whole file, wherever they stand.
fn file_suppressions(text: &str) -> Vec<Suppression> {
    const FARTHEST_IN_LINE: usize = 200;
    let mut suppressions = Vec::new();
    let mut done = 0;
    for at in memchr::memmem::find_iter(text.as_bytes(), b"ignore-file") {
        let near = at.saturating_sub(FARTHEST_IN_LINE);
        let line_end_before = memchr::memrchr2(b'\n', b'\r', &text.as_bytes()[near..at]).map(|end| near + end + 1);
        let Some(start) = line_end_before.or((near == 0).then_some(0)).filter(|&start| start >= done) else { continue };
        let line = lines(&text[start..]).next().unwrap_or_default();
        done = start + line.len();
        let suppression = Suppression::parse(unquoted(bare(line)), |part| Span::within(text, part));
        suppressions.extend(suppression.filter(|suppression| suppression.scope == Scope::File));
    }
    suppressions
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn serial_numbers_read_as_any_other_gap_does() {
        let text: String = (0..4).map(|number| format!("; {number}\n#####\n#@$.#\n#####\n\n")).collect();
        let may_be_code = false;
        let (pack, _) = TextPack::index(&text, None, Surroundings::Pack, may_be_code);
        for index in [1, 2] {
            assert!(pack.serial_number(&text, index).and(pack.serial_number(&text, index + 1)).is_some());
            let quick = pack.level(&text, index, FileExpansion::WithinLimit);
            let mut general = Level { parsed: quick.parsed.clone(), extent: pack.boards[index], ..Level::default() };
            pack.read_gaps(&text, index, &mut general);
            assert_eq!(format!("{quick:?}"), format!("{general:?}"));
        }
    }
}
