//! Each finding drawn on its board, for people.

use std::collections::HashMap;

use super::snippet::{Setting, ShownLevel};
use super::{CheckOptions, Failure, Palette, Reporter, Totals, clean, concise, snippet};
use crate::format::Document;
use crate::lint::{Finding, Problem, Related, Rule, Scene};

/// Findings of one rule that are drawn. Later ones get a line each.
const DRAWN: usize = 100;

pub(super) struct Full<'a> {
    options: CheckOptions<'a>,
    seen: HashMap<Rule, usize>,
    after_line: bool,
    cache: Cache,
}

impl<'a> Full<'a> {
    pub(super) fn new(options: CheckOptions<'a>) -> Self {
        Self { options, seen: HashMap::new(), after_line: false, cache: Cache::default() }
    }
}

impl Reporter for Full<'_> {
    fn finding(&mut self, out: &mut String, document: &Document, finding: &Finding) {
        let seen = self.seen.entry(finding.rule).or_default();
        *seen += 1;
        if std::mem::replace(&mut self.after_line, *seen > DRAWN) && *seen <= DRAWN {
            out.push('\n');
        }
        if *seen > DRAWN {
            *out += &concise::line(document, finding, self.options.palette);
        } else {
            *out += &self.cache.draw(document, finding, self.options.palette, self.options.reread);
            out.push('\n');
        }
    }

    fn file_done(&mut self, _: &Document) {
        self.cache.level = None;
    }

    fn finish(&mut self, out: &mut String, totals: &Totals, failures: &[Failure]) {
        if self.options.quiet {
            return;
        }
        if self.seen.values().any(|&seen| seen > DRAWN) {
            *out += &format!(
                "\nAfter {DRAWN} findings of a rule, the rest have one line each.\n{}\n",
                totals.statistics(self.options.palette)
            );
        }
        *out += &totals.summary(failures.len(), self.options.palette);
    }
}

pub(super) fn drawn(
    document: &Document,
    finding: &Finding,
    palette: Palette,
    reread: &dyn Fn(&str) -> Option<Document>,
) -> String {
    Cache::default().draw(document, finding, palette, reread)
}

/// What has been read for drawing. A level or a file may be huge, and many findings may show it.
#[derive(Default)]
struct Cache {
    /// The level of the last finding in the open file.
    level: Option<ShownLevel>,
    /// The earlier file that was last read again.
    other: Option<Document>,
    /// The drawings of earlier levels, by path, number, and whether the board is shown.
    earlier: HashMap<(String, usize, bool), String>,
}

impl Cache {
    fn draw(
        &mut self,
        document: &Document,
        finding: &Finding,
        palette: Palette,
        reread: &dyn Fn(&str) -> Option<Document>,
    ) -> String {
        if self.level.as_ref().map(|shown| shown.level.number()) != finding.level {
            self.level = finding.level.map(|number| ShownLevel::read(document, number));
        }
        let problem = &finding.problem;
        let kind = format!("{}[{}]", finding.severity, finding.rule);
        let mut text = snippet::headline(&kind, finding.severity.into(), problem, palette);
        let setting = Setting { source: document.source_of(problem.span), level: self.level.as_ref() };
        text += &snippet::place(problem, &setting, palette);
        if let Some(related) = &problem.related {
            let key = (related.path.clone(), related.level, matches!(problem.scene, Scene::Board));
            if !self.earlier.contains_key(&key) {
                let drawing = earlier(self.home(document, &related.path, reread), related, &problem.scene, palette);
                self.earlier.insert(key.clone(), drawing);
            }
            text += &self.earlier[&key];
        }
        text + &snippet::help(problem, palette)
    }

    /// The file at `path`, which is the open one or an earlier one.
    fn home<'a>(
        &'a mut self,
        open: &'a Document,
        path: &str,
        reread: &dyn Fn(&str) -> Option<Document>,
    ) -> Option<&'a Document> {
        if path == open.name() {
            return Some(open);
        }
        self.other = self.other.take().filter(|other| other.name() == path).or_else(|| reread(path));
        self.other.as_ref()
    }
}

/// The earlier level's board or title, whichever the finding shows of the later one. `home` is its
/// file, if that can still be read.
fn earlier(home: Option<&Document>, related: &Related, scene: &Scene, palette: Palette) -> String {
    let Related { path, level, place, message } = related;
    let Some(home) = home.filter(|home| *level <= home.len()) else {
        return format!("  {message}: {}:{}:{}\n", clean(path), place.line, place.column);
    };
    let shown = ShownLevel::read(home, *level);
    let title = shown.level.title_span.filter(|_| !matches!(scene, Scene::Board));
    let span = title.unwrap_or(shown.level.parsed.map.top());
    let problem = Problem { span, scene: scene.clone(), ..Problem::default() };
    let setting = Setting { source: home.source(), level: Some(&shown) };
    format!("  {message}:\n{}", snippet::place(&problem, &setting, palette))
}
