//! The editor's requests.

use super::check::is_board_error;
use super::packs::{self, OpenPack};
use super::protocol::{
    Change, Copied, EditorState, ExportFormat, Finding, NewSolution, Orientation, Scope, Solution, StoredMoves, Task,
};
use super::{Refused, pictures};
use crate::board::{Case, Cell, Puzzle, Symmetry, Tile};
use crate::format::{Document, link};
use crate::level::MoveList;
use crate::lint::{self, PlayedList};
use crate::session::{Applied, Draft, Edit, EditError, Placement, Point, Selection, Tidying, TitledSolution};
use crate::wording::sentence;

impl OpenPack {
    pub(super) fn editor_state(&mut self, level: usize) -> Result<Box<EditorState>, Refused> {
        self.draft.apply(Edit::GoToLevel(level))?;
        Ok(self.current_state(Applied::default()))
    }

    pub(super) fn edit(
        &mut self,
        level: usize,
        revision: u32,
        change: Change,
        apply: fn(&mut Draft, Edit) -> Result<Applied, EditError>,
    ) -> Result<Box<EditorState>, Refused> {
        if revision != self.draft.revision() as u32 {
            return Err("the pack was changed elsewhere, so this change was not made".into());
        }
        self.draft.apply(Edit::GoToLevel(level))?;
        self.read_only().map_or(Ok(()), Err)?;
        let edit = change.into_edit(self)?;
        if let Edit::Paste(text, _) = &edit {
            packs::check_expansion(&Document::parse("", text.as_str()))?;
        }
        let applied = apply(&mut self.draft, edit).map_err(|error| match error {
            EditError::Unwritable(_) => {
                format!("not changed: {error}. \"Edit a copy as SOK\", in the menu, may get past this")
            }
            _ => error.to_string(),
        })?;
        Ok(self.current_state(applied))
    }

    pub(super) fn copy(&mut self, level: usize, selection: Option<Selection>) -> Result<Copied, Refused> {
        self.draft.apply(Edit::GoToLevel(level))?;
        let Some(selection) = selection else {
            let file = self.export(Scope { level: Some(level), with_solutions: true }, &ExportFormat::Sok)?;
            return Ok(Copied { text: String::from_utf8(file.bytes.0)?, losses: file.losses });
        };
        Ok(Copied { text: self.draft.copy(selection)?, losses: None })
    }

    fn current_state(&self, Applied { notice, selection }: Applied) -> Box<EditorState> {
        let draft = &self.draft;
        let level = draft.level();
        let canvas = draft.canvas();
        let origin = draft.origin(draft.index());
        let findings = draft.findings();
        let puzzle = level.puzzle().ok();
        let side_solutions = self.side_solutions();
        let lists = level.move_lists().iter().chain(&side_solutions);
        let move_lists: Vec<StoredMoves> = lists.map(|list| stored(list, puzzle.as_ref())).collect();
        let has_board_error = findings.iter().any(|(finding, _)| is_board_error(finding));
        let is_open_question =
            puzzle.is_some() && !has_board_error && move_lists.iter().all(|list| list.solution.is_none());
        let allows_fixes = draft.base().refuses_rewrite().is_none();
        let shown = |(finding, cells): &(lint::Finding, Vec<Cell>)| {
            let finding = Finding::of(finding, cells, origin);
            Finding { has_fix: finding.has_fix && allows_fixes, ..finding }
        };
        Box::new(EditorState {
            pack: self.info(),
            level: draft.index(),
            texts: packs::texts(level.metadata()),
            origin,
            rows: pictures::rows(&canvas),
            boxes: canvas.count(Tile::has_box),
            goals: canvas.count(Tile::has_goal),
            findings: findings.iter().map(shown).collect(),
            move_lists,
            task: is_open_question.then(|| Task::solve(&level)),
            locked: self.read_only().map(sentence).or_else(|| draft.refuses_drawing().map(sentence)),
            notice,
            selection,
        })
    }
}

fn stored(list: &MoveList, puzzle: Option<&Puzzle>) -> StoredMoves {
    let played = PlayedList::of(list, puzzle, Case::Advice);
    let winning = played.replay.as_ref().filter(|_| played.wins());
    StoredMoves {
        title: list.title().unwrap_or_default().to_owned(),
        is_solution: list.is_solution(),
        is_in_side_file: list.extent.file > 0,
        solution: winning.map(|replay| Solution::of(replay.steps())),
    }
}

impl Orientation {
    fn symmetry(self) -> Symmetry {
        if self.mirrors { Symmetry::MIRROR } else { Symmetry::default() }.turned(self.turns)
    }

    fn at(self, corner: Point) -> Placement {
        Placement { corner, symmetry: self.symmetry() }
    }
}

impl NewSolution {
    fn parsed(self) -> Result<TitledSolution, Refused> {
        Ok(TitledSolution { level: self.level, steps: MoveList::new(&self.lurd).steps()?, title: self.title })
    }
}

impl Change {
    fn into_edit(self, pack: &OpenPack) -> Result<Edit, Refused> {
        Ok(match self {
            Self::Paint { brush, stroke } => Edit::Paint(brush, stroke),
            Self::Clear { selection } => Edit::Clear(selection),
            Self::MoveSelection { selection, to, orientation, copies } => {
                Edit::MoveSelection { selection, to: orientation.at(to), copies }
            }
            Self::Transform { orientation } => Edit::Transform(orientation.symmetry()),
            Self::Paste { text, .. } if link::is_link(&text) => Edit::Paste(link::read(&text)?, None),
            Self::Paste { text, at, orientation } => Edit::Paste(text, at.map(|corner| orientation.at(corner))),
            Self::Describe { field, text } => Edit::Describe(field, text),
            Self::DescribePack { field, text } => Edit::DescribePack(field, text),
            Self::AddSolution { moves } => Edit::AddSolution(MoveList::new(&moves).steps()?),
            Self::AddSolutions { solutions } => {
                Edit::AddSolutions(solutions.into_iter().map(NewSolution::parsed).collect::<Result<_, _>>()?)
            }
            Self::RemoveMoveList { index } => Edit::RemoveMoveList(index),
            Self::AddLevel => Edit::AddLevel,
            Self::DuplicateLevel => Edit::DuplicateLevel,
            Self::DeleteLevel => Edit::DeleteLevel,
            Self::MoveLevel { to } => Edit::MoveLevel(to),
            Self::Sort { order, counts } => Edit::Sort(pack.sort_keys(order, &counts)),
            Self::Tidy { removes_walls, fills_floor, is_whole_pack } => {
                let names = [removes_walls.then_some("redundant-wall"), fills_floor.then_some("sealed-floor")];
                let rules = names.into_iter().flatten().map(str::parse).collect::<Result<_, _>>()?;
                Edit::Tidy(Tidying { rules, is_whole_pack })
            }
            Self::Fix { rule } => Edit::Fix(rule.parse()?),
            Self::FixAll => Edit::FixAll,
            Self::SetText { text } => Edit::SetText(text),
            Self::Undo => Edit::Undo,
            Self::Redo => Edit::Redo,
        })
    }
}
