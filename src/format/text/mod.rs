//! Text packs: XSB and its superset SOK.
//!
//! One pass finds the boards. After that a level is read from its board and the two gaps beside
//! it, so levels can be read in any order and on any thread.

mod fit;
mod gap;
mod index;
mod lines;
mod move_lines;
mod notes;
mod rows;
mod shape;
mod titles;
mod write;

pub(super) use self::fit::fit;
use self::gap::{Around, Item};
use self::index::Index;
pub(crate) use self::lines::lines;
pub(super) use self::lines::{is_comment, line_end, skip_comment_block};
use self::notes::Collector;
use self::titles::Split;
pub(super) use self::write::{level_text, move_list_text, write};
use super::cells::Drawing;
use super::directive::{Directive, Reach};
use super::document::{Head, may_expand_when_over_limit};
use super::fault::{Fault, FaultKind};
use super::level::Level;
use super::metadata::Note;
use super::moves::MoveList;
use super::span::Span;

#[derive(Debug)]
pub(super) struct TextPack {
    boards: Vec<Span>,
    /// Boards in another alphabet, which are read along with the index.
    drawings: Vec<Drawing>,
    keys_above: bool,
    has_runs: bool,
}

impl TextPack {
    pub(super) fn index(text: &str) -> (Self, Head) {
        let Index { boards, stray_rows, hiding_blocks, has_runs } = Index::of(text);
        let (pack, mut head) = Self::with_boards(text, boards, Vec::new(), has_runs);
        head.faults.extend(stray_rows.into_iter().map(|span| Fault::new(FaultKind::StrayRows, span)));
        head.faults.extend(hiding_blocks.into_iter().map(|span| Fault::new(FaultKind::HiddenBoard, span)));
        (pack, head)
    }

    pub(super) fn with_boards(text: &str, boards: Vec<Span>, drawings: Vec<Drawing>, has_runs: bool) -> (Self, Head) {
        let mut pack = Self { boards, drawings, keys_above: false, has_runs };
        pack.keys_above = pack.puts_keys_above(text);
        let head = pack.head(text);
        (pack, head)
    }

    pub(super) fn len(&self) -> usize {
        self.boards.len()
    }

    /// The gap above the board at `index`, or below the last board.
    fn gap<'a>(&self, text: &'a str, index: usize) -> (Vec<Item<'a>>, Around) {
        let (above, below) = (index.checked_sub(1).map(|above| self.boards[above]), self.boards.get(index).copied());
        let quoted = above.or(below).is_some_and(|board| text[board.range()].trim_start_matches(' ').starts_with('>'));
        let around = Around { board_above: above.is_some(), board_below: below.is_some(), quoted, only_moves: false };
        (gap::items(&text[above.map_or(0, Span::end)..below.map_or(text.len(), Span::start)], around), around)
    }

    fn split(&self, text: &str, index: usize, items: &[Item<'_>], around: Around) -> Split {
        titles::split(items, around, self.keys_above, || {
            let (items, around) = self.gap(text, index + 1);
            titles::titles_board_above(&items, around)
        })
    }

    /// Whether there is a `Title:` key above each board and none below the last.
    fn puts_keys_above(&self, text: &str) -> bool {
        let last_title = |index| {
            let (items, around) = self.gap(text, index);
            titles::last_title(&items, around)
        };
        let Some((first, second)) = (self.len() > 1).then(|| last_title(0).zip(last_title(1))).flatten() else {
            return false;
        };
        let alike = first.runs_on == second.runs_on && (second.set_off || second.runs_on);
        alike
            && last_title(self.len() - 1).is_some()
            && !self.gap(text, self.len()).0.iter().any(|item| item.value_of("Title").is_some())
    }

    fn head(&self, text: &str) -> Head {
        let mut holder = Level::default();
        if !self.boards.is_empty() {
            let (items, around) = self.gap(text, 0);
            let items = &items[..self.split(text, 0, &items, around).cut];
            let named = items.iter().position(|item| item.value_of("Collection").or(item.value_of("Set")).is_some());
            let mut collector = Collector::new(text, &mut holder);
            if let Some(title) =
                named.and_then(|index| items[index].value_of("Collection").or(items[index].value_of("Set")))
            {
                collector.take_title(title);
            }
            items
                .iter()
                .enumerate()
                .filter(|&(index, _)| Some(index) != named)
                .for_each(|(_, item)| collector.take(item));
        }
        let mut head = Head::from(holder);
        for at in memchr::memmem::find_iter(text.as_bytes(), b"ignore-file") {
            let start = text[..at]
                .bytes()
                .rev()
                .take(200)
                .position(|byte| byte == b'\n' || byte == b'\r')
                .map_or(0, |back| at - back);
            let line = (at - start <= 200).then(|| lines(&text[start..]).next()).flatten().unwrap_or("");
            let directive = Directive::parse(lines::unquoted(lines::bare(line)), |part| Span::within(text, part));
            let fresh = |found: &Directive| {
                found.reach == Reach::File && head.directives.last().is_none_or(|last| last.span != found.span)
            };
            head.directives.extend(directive.filter(fresh));
        }
        head
    }

    /// The steps and cells that all run-length encoding in the file stands for.
    pub(super) fn expansion(&self, text: &str) -> u64 {
        let of_level = |index: usize| {
            let mut cells = 0;
            if self.drawings.is_empty() {
                rows::read(text, self.boards[index], |_, length| {
                    cells = length;
                    false
                });
            }
            let mut holder = Level::default();
            let mut collector = Collector::new(text, &mut holder);
            self.gap(text, index + 1).0.iter().filter(|item| item.is_moves()).for_each(|item| collector.take(item));
            cells + holder.moves.iter().map(MoveList::expansion).sum::<u64>()
        };
        if self.has_runs { (0..self.len()).map(of_level).sum() } else { 0 }
    }

    pub(super) fn level(&self, text: &str, index: usize, over_limit: bool) -> Level {
        let span = self.boards[index];
        let read =
            || rows::read(text, span, |written, expanded| !over_limit || may_expand_when_over_limit(written, expanded));
        let mut level =
            Level { drawing: self.drawings.get(index).cloned().unwrap_or_else(read), extent: span, ..Level::default() };
        let (above, around) = self.gap(text, index);
        let Split { cut, title } = self.split(text, index, &above, around);
        let (below, around) = self.gap(text, index + 1);
        let own = &below[..self.split(text, index + 1, &below, around).cut];

        let key = own.iter().find_map(|item| item.value_of("Title"));
        let keyed = key.is_some() || above[cut..].iter().any(|item| item.value_of("Title").is_some());
        let title = title.filter(|_| !keyed);
        let caption =
            titles::caption(&below, around).filter(|&caption| !keyed && title.is_none() && caption < own.len());
        let mut collector = Collector::new(text, &mut level);
        if let Some(title) =
            key.or(title.map(|line| above[line].as_title())).or(caption.map(|line| below[line].as_title()))
        {
            collector.take_title(title);
        }
        (cut..above.len()).filter(|&line| Some(line) != title).for_each(|line| collector.take(&above[line]));
        collector.pass_board();
        let is_title =
            |item: &Item<'_>| item.value_of("Title").zip(key).is_some_and(|(value, key)| std::ptr::eq(value, key));
        own.iter()
            .enumerate()
            .filter(|&(line, item)| Some(line) != caption && !is_title(item))
            .for_each(|(_, item)| collector.take(item));
        let edges = [above.get(cut), own.iter().rfind(|item| !item.is_blank())];
        level.extent =
            edges.into_iter().flatten().fold(level.extent, |extent, item| extent.to(Span::within(text, item.line)));
        level
    }
}

/// All of `text` as the rows of one board.
pub(super) fn board(text: &str) -> Drawing {
    rows::read(text, Span::within(text, text.trim_matches(['\n', '\r'])), |_, _| true)
}

/// The solutions in a file that holds nothing else. Text in which none is found is one broken list.
pub(crate) fn solutions(text: &str) -> Vec<MoveList> {
    let mut holder = Level::default();
    let mut collector = Collector::new(text, &mut holder);
    gap::items(text, Around { only_moves: true, ..Around::default() }).iter().for_each(|item| collector.take(item));
    let mut lists = if holder.moves.is_empty() { vec![MoveList::new(text)] } else { holder.moves };
    let preface = holder.metadata.title.map(|title| Note::property("Title", title)).into_iter();
    let preface = preface.chain(holder.metadata.author.map(|author| Note::property("Author", author)));
    lists[0].notes.splice(0..0, preface.chain(holder.metadata.notes));
    for list in &mut lists {
        list.must_win |= !list.title().is_some_and(move_lines::announces_moves);
    }
    lists
}

/// All the moves in a file as one list. Comments and a title before them are passed over; any other
/// text counts as moves, and so makes the list malformed.
pub(crate) fn single_list(text: &str) -> MoveList {
    let mut list = MoveList::new("");
    let mut filled = lines(text)
        .map(|line| lines::bare(line).trim_start())
        .filter(|line| !line.is_empty() && !lines::is_comment(line))
        .peekable();
    while let Some(line) = filled.next() {
        let is_title = || {
            move_lines::likeness(line) == move_lines::Likeness::None
                && (line.contains(' ') || move_lines::announces_moves(line))
        };
        let moves = match move_lines::after_key(line) {
            Some((_, moves)) if list.text().is_empty() => moves,
            None if list.text().is_empty() && filled.peek().is_some() && is_title() => continue,
            _ => line,
        };
        list.append(moves, Span::within(text, moves));
    }
    list
}
