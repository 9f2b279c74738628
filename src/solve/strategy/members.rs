//! The members of the portfolio, and their shares of the work.

use super::bidirectional::{NoveltyAmong, Weights};
use super::fess::{FessOptions, Packing, Preference};
use super::hubs::HubOptions;
use super::runner::Algorithm;
use crate::solve::heuristic::packing_plan::Sinks;
use crate::solve::problem::Heading;

#[derive(Clone, Copy)]
pub(super) struct Member {
    pub(super) algorithm: Algorithm,
    pub(super) share: u64,
    /// It begins once the others have done this much work for each of their shares, by when most levels are won.
    pub(super) delay: u64,
}

const BALANCED: Weights = Weights {
    regions: 6,
    misplaced: 2,
    mobility: 2,
    novelty_among: NoveltyAmong::EqualBound,
    counts_access: false,
    has_classes: false,
    only_pushes: false,
};
const BY_ACCESS: Weights =
    Weights { novelty_among: NoveltyAmong::EquallyManyMisplaced, counts_access: true, ..BALANCED };
const BY_CLASS: Weights = Weights { regions: 0, misplaced: 0, mobility: 0, has_classes: true, ..BALANCED };
const PUSHES: Weights = Weights { only_pushes: true, ..BALANCED };
const PUSHES_TO_TARGETS: Weights =
    Weights { regions: 3, misplaced: 6, mobility: 1, novelty_among: NoveltyAmong::EquallyManyMisplaced, ..PUSHES };

const BY_NOVELTY: FessOptions = FessOptions {
    heading: Heading::Forward,
    packing: Packing::Planned(Sinks::Shared),
    prefers: Preference::FarFromTargets,
    novelty_only: true,
    stays_local: true,
};
const BY_FEATURES: FessOptions = FessOptions { novelty_only: false, stays_local: false, ..BY_NOVELTY };
const OWN_SINKS: FessOptions = FessOptions {
    packing: Packing::Planned(Sinks::OneEach),
    prefers: Preference::NearTargets,
    stays_local: false,
    ..BY_NOVELTY
};
const ANY_ORDER: FessOptions = FessOptions { packing: Packing::AnyOrder, ..OWN_SINKS };

/// The dive: it pulls the boxes as far from the goals as it can, and keeps the floor connected.
const DIVE: FessOptions = FessOptions {
    heading: Heading::Backward,
    packing: Packing::None,
    prefers: Preference::FarFromRoots,
    ..BY_FEATURES
};
const UNPACKING: FessOptions =
    FessOptions { heading: Heading::Backward, packing: Packing::Unpacking, novelty_only: true, ..BY_FEATURES };
const PLANNED_PULLS: FessOptions = FessOptions { packing: Packing::Planned(Sinks::Shared), ..UNPACKING };

const fn greedy(weights: Weights) -> Algorithm {
    Algorithm::Bidirectional(Some(weights))
}

const fn hubs(opener: FessOptions, approaches: &'static [Algorithm]) -> Algorithm {
    Algorithm::Hubs(HubOptions { opener, approaches })
}

const TO_A_DIVE: &[Algorithm] = &[greedy(PUSHES_TO_TARGETS), Algorithm::Fess(BY_NOVELTY), greedy(PUSHES)];
const TO_A_HUB: &[Algorithm] = &[greedy(PUSHES), Algorithm::Fess(ANY_ORDER), Algorithm::Fess(BY_NOVELTY)];
const FROM_A_RELAY: &[Algorithm] = &[greedy(BALANCED), Algorithm::Fess(BY_NOVELTY)];

/// The members are dealt out to threads in this order. Two threads get equal shares.
pub(super) const PORTFOLIO: &[Member] = &[
    Member { algorithm: greedy(BALANCED), share: 4, delay: 0 },
    Member { algorithm: hubs(DIVE, TO_A_DIVE), share: 8, delay: 150_000 },
    Member { algorithm: Algorithm::Fess(BY_NOVELTY), share: 4, delay: 0 },
    Member { algorithm: hubs(PLANNED_PULLS, TO_A_HUB), share: 3, delay: 300_000 },
    Member { algorithm: Algorithm::Fess(BY_FEATURES), share: 4, delay: 0 },
    Member { algorithm: hubs(UNPACKING, TO_A_HUB), share: 2, delay: 300_000 },
    Member { algorithm: greedy(BY_ACCESS), share: 3, delay: 30_000 },
    Member { algorithm: hubs(OWN_SINKS, FROM_A_RELAY), share: 3, delay: 200_000 },
    Member { algorithm: greedy(BY_CLASS), share: 1, delay: 0 },
    // On most levels this gives up at once.
    Member { algorithm: Algorithm::Factoring, share: 32, delay: 30_000 },
];
