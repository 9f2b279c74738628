//! The open list: a bucket queue for each class of positions.
//!
//! Classes are served round robin. Within a class the lowest rank comes first, and ties go to the newest.

use hashbrown::HashMap;

use crate::solve::budget::{Budget, StopReason};
use crate::solve::transposition::NodeId;

/// Where a position stands in the list.
#[derive(Clone, Copy, Default)]
pub(crate) struct Place {
    pub(crate) class: u32,
    pub(crate) rank: usize,
}

#[derive(Default)]
struct Class {
    key: u32,
    /// One for each rank.
    buckets: Vec<Vec<NodeId>>,
    lowest: usize,
    len: usize,
}

#[derive(Default)]
pub(crate) struct OpenList {
    classes: Vec<Class>,
    class_indices: HashMap<u32, usize>,
    turn: usize,
    len: usize,
}

impl OpenList {
    /// Ranks past this count as equal. Only huge boards reach it.
    const RANKS: usize = 1 << 16;

    pub(crate) fn len(&self) -> usize {
        self.len
    }

    #[inline]
    pub(crate) fn push(&mut self, place: Place, id: NodeId, budget: &mut Budget<'_>) -> Result<(), StopReason> {
        let Place { class, rank } = place;
        // Class 0 needs no look-up, which keeps a search without classes quick.
        let index = if class == 0 { 0 } else { *self.class_indices.entry(class).or_insert(self.classes.len().max(1)) };
        if index >= self.classes.len() {
            self.classes.resize_with(index + 1, Class::default);
        }
        let class = &mut self.classes[index];
        class.key = place.class;
        let rank = rank.min(Self::RANKS);
        let more = (rank + 1).saturating_sub(class.buckets.len());
        budget.claim(2 * size_of::<NodeId>() + more * size_of::<Vec<NodeId>>())?;
        if more > 0 {
            class.buckets.resize_with(rank + 1, Vec::new);
        }
        class.buckets[rank].push(id);
        class.lowest = if class.len == 0 { rank } else { class.lowest.min(rank) };
        class.len += 1;
        self.len += 1;
        Ok(())
    }

    pub(crate) fn pop(&mut self) -> Option<(Place, NodeId)> {
        self.len = self.len.checked_sub(1)?;
        let count = self.classes.len();
        self.turn = (self.turn + 1..count).chain(0..count).find(|&index| self.classes[index].len > 0)?;
        let class = &mut self.classes[self.turn];
        class.len -= 1;
        class.lowest += class.buckets[class.lowest..].iter().position(|bucket| !bucket.is_empty())?;
        Some((Place { class: class.key, rank: class.lowest }, class.buckets[class.lowest].pop()?))
    }
}
