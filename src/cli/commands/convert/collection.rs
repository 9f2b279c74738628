//! The levels to write, each with the file that it came from.

use super::{Arguments, sort};
use crate::cli::Console;
use crate::files::Input;
use crate::format::Document;
use crate::level::{Metadata, Pack};
use crate::rate;
use crate::report::{Failure, clean};
use crate::wording::counted;

/// A file that levels came from.
pub(super) struct Origin {
    pub(super) name: String,
    /// Its name without folders and extension. Standard input has none.
    pub(super) stem: Option<String>,
    pub(super) header: Metadata,
    has_one_level: bool,
}

impl Origin {
    pub(super) fn of(input: &Input, document: &Document) -> Self {
        Self {
            name: document.name().to_owned(),
            stem: input.stem().map(|stem| clean(stem.trim()).into_owned()).filter(|stem| !stem.is_empty()),
            header: document.metadata().clone(),
            has_one_level: document.len() == 1,
        }
    }

    /// For a level without a title: games that keep a file for each level name the file instead.
    pub(super) fn level_name(&self) -> Option<&str> {
        self.stem.as_deref().filter(|_| self.has_one_level)
    }
}

pub(super) struct Collection {
    pub(super) pack: Pack,
    pub(super) origins: Vec<Origin>,
    /// For each level, a position in `origins`.
    pub(super) origin_of: Vec<usize>,
}

impl Collection {
    /// `origins` has the file of each of `packs`.
    pub(super) fn merged(mut packs: Vec<Pack>, origins: Vec<Origin>) -> Self {
        let mut origin_of = Vec::new();
        for (position, (pack, origin)) in packs.iter_mut().zip(&origins).enumerate() {
            for level in &mut pack.levels {
                origin_of.push(position);
                if origins.len() > 1 && level.title().is_none() {
                    level.metadata.title = origin.level_name().map(str::to_owned);
                }
            }
        }
        Self { pack: Pack::merged(packs), origins, origin_of }
    }

    /// Gives the levels the order and the solutions that are asked for.
    pub(super) fn arrange(&mut self, arguments: &Arguments, console: &mut Console) -> Result<(), Failure> {
        let levels = &mut self.pack.levels;
        if let Some(by) = arguments.sort {
            let work_limit = arguments.limits.work_limit.unwrap_or(rate::DEFAULT_WORK);
            let keys = sort::keys(levels, by, work_limit, arguments.work.jobs.count(), console)?;
            *levels = sort::sorted(std::mem::take(levels), &keys);
            self.origin_of = sort::sorted(std::mem::take(&mut self.origin_of), &keys);
        }
        if arguments.no_solutions {
            levels.iter_mut().for_each(|level| level.moves.clear());
            let unread: usize = levels.iter().map(|level| level.unread_solutions().len()).sum();
            if unread > 0 && !arguments.boards_only {
                let solutions = counted(unread, "solution");
                console.note(&format!("The notes still hold {solutions} in a notation that is not read."));
            }
        }
        Ok(())
    }
}
