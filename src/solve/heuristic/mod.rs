//! Lower bounds, and the measures that order a search.

pub(crate) mod access;
pub(crate) mod assignment;
pub(crate) mod distances;
pub(crate) mod hotspots;
pub(crate) mod matching;
pub(crate) mod novelty;
pub(crate) mod packing_plan;
pub(crate) mod packing_progress;
