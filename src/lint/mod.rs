//! Checking levels: the rules, what they find, and the comments that suppress them.

mod comparison;
mod context;
mod engine;
mod finding;
mod fix;
mod played;
mod registry;
mod replayed;
mod rules;
mod run;
mod settings;

mod suppression;

pub(crate) use engine::file_error;
pub(crate) use engine::{Checked, Linter};
pub use finding::{Finding, Location, RelatedPlace, Replacement, Severity};
pub(crate) use finding::{Problem, SnippetKind};
pub(crate) use fix::fix;
pub(crate) use played::{PlayedList, malformed, winning_solutions};
pub(crate) use registry::RuleSet;
pub use registry::{Rule, UnknownRule};
pub(crate) use replayed::{ReplayedSteps, StepPlaces};
pub(crate) use run::Run;
pub use run::check;
pub(crate) use settings::Caps;
pub use settings::Settings;
