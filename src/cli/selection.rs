//! `--level`: choosing levels by position or title.

use std::ops::RangeInclusive;
use std::str::FromStr;

use crate::format::Document;
use crate::report::Failure;
use crate::wording::{counted, listed, nearest, shortened};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Selector {
    /// Ranges of positions from 1. One that is open ends at `usize::MAX`.
    Positions(Vec<RangeInclusive<usize>>),
    Title(String),
}

impl FromStr for Selector {
    type Err = std::convert::Infallible;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let number = |text: &str| text.trim().parse::<usize>().ok();
        let range = |part: &str| match part.split_once('-') {
            Some((first, "")) => Some(number(first)?..=usize::MAX),
            Some((first, last)) => Some(number(first)?..=number(last)?),
            None => Some(number(part)?..=number(part)?),
        };
        let title = || Self::Title(text.strip_prefix("title:").unwrap_or(text).to_owned());
        Ok(text.split(',').map(range).collect::<Option<_>>().map_or_else(title, Self::Positions))
    }
}

impl Selector {
    /// The indices, from 0, of the levels meant. `titles` is asked only if a title is wanted.
    pub(super) fn indices<'t>(
        &self,
        document: &Document,
        titles: impl FnOnce() -> &'t [Option<String>],
    ) -> Result<Vec<usize>, Failure> {
        self.among(document.len(), titles).map_err(|message| Failure::at(document.name(), message))
    }

    /// Like [`Selector::indices`], among any `count` levels. The list is never empty.
    pub(super) fn among<'t>(
        &self,
        count: usize,
        titles: impl FnOnce() -> &'t [Option<String>],
    ) -> Result<Vec<usize>, String> {
        match self {
            Self::Positions(ranges) => {
                Ok(ranges.iter().map(|range| positions(range, count)).collect::<Result<Vec<_>, _>>()?.concat())
            }
            Self::Title(title) => titled(title, titles()),
        }
    }
}

fn positions(range: &RangeInclusive<usize>, count: usize) -> Result<Vec<usize>, String> {
    let first = *range.start();
    let last = if *range.end() == usize::MAX { count.max(*range.start()) } else { *range.end() };
    match [first, last].into_iter().find(|number| !(1..=count).contains(number)) {
        Some(number) => {
            Err(format!("there is no level {number}: the count goes from 1 to {count}; `title:{number}` means a title"))
        }
        None if first > last => Err(format!("the range {first}-{last} runs backwards")),
        None => Ok((first - 1..last).collect()),
    }
}

fn titled(wanted: &str, titles: &[Option<String>]) -> Result<Vec<usize>, String> {
    let matching = |same: &dyn Fn(&str) -> bool| -> Vec<usize> {
        (0..titles.len()).filter(|&index| titles[index].as_deref().is_some_and(same)).collect()
    };
    let lower = wanted.to_lowercase();
    let found = Some(matching(&|title| title == wanted))
        .filter(|exact| !exact.is_empty())
        .unwrap_or_else(|| matching(&|title| title.to_lowercase() == lower));
    if found.is_empty() {
        let near =
            nearest(wanted, titles.iter().flatten().map(String::as_str).filter(|title| title.len() < 200).take(10_000));
        let advice =
            near.map_or("`sokotool info` lists the titles".to_owned(), |title| format!("did you mean \"{title}\"?"));
        return Err(format!("no level has the title \"{}\"; {advice}", shortened(wanted, 60)));
    }
    Ok(found)
}

pub(super) fn titles_of(document: &Document) -> Vec<Option<String>> {
    document.levels().map(|level| level.metadata.title).collect()
}

#[derive(clap::Args, Default)]
pub(super) struct Selection {
    /// A level's number or title, or a list such as 3,7-9; `title:12` means the title 12
    #[arg(long = "level", short = 'l', value_name = "LEVEL")]
    selectors: Vec<Selector>,
}

impl Selection {
    pub(super) fn is_given(&self) -> bool {
        !self.selectors.is_empty()
    }

    /// The indices of the chosen levels in the order asked for, or of all if none was.
    pub(super) fn indices(&self, document: &Document) -> Result<Vec<usize>, Failure> {
        if !self.is_given() {
            return Ok((0..document.len()).collect());
        }
        let titles = std::cell::OnceCell::new();
        let mut taken = vec![false; document.len()];
        let lists = self
            .selectors
            .iter()
            .map(|selector| selector.indices(document, || titles.get_or_init(|| titles_of(document))));
        let mut indices = lists.collect::<Result<Vec<_>, _>>()?.concat();
        indices.retain(|&index| !std::mem::replace(&mut taken[index], true));
        Ok(indices)
    }
}

/// The only one of `indices`.
pub(super) fn single_index(document: &Document, indices: &[usize]) -> Result<usize, Failure> {
    let numbers = || listed(&indices.iter().map(|index| (index + 1).to_string()).collect::<Vec<_>>());
    match indices {
        &[index] => Ok(index),
        _ if indices.len() == document.len() || indices.len() > 9 => {
            Err(format!("the file has {}; choose one with `--level`", counted(document.len(), "level")))
        }
        _ => Err(format!("levels {} were chosen, but only one can be; give its number", numbers())),
    }
    .map_err(|message| Failure::at(document.name(), message))
}
