//! Positions that wait to be expanded. Classes take turns; within one the lowest rank goes first, and among equals the latest.

use hashbrown::HashMap;

use super::meter::{Halt, Meter};
use super::table::Id;

#[derive(Default)]
struct Class {
    /// One for each rank.
    buckets: Vec<Vec<Id>>,
    lowest: usize,
    len: usize,
}

#[derive(Default)]
pub(super) struct Queue {
    classes: Vec<Class>,
    places: HashMap<u32, usize>,
    turn: usize,
    len: usize,
}

impl Queue {
    /// Ranks past this count as equal. It only blunts the order on huge boards.
    const RANKS: usize = 1 << 16;

    pub(super) fn len(&self) -> usize {
        self.len
    }

    #[inline]
    pub(super) fn push(&mut self, class: u32, rank: usize, id: Id, meter: &mut Meter<'_>) -> Result<(), Halt> {
        // Class 0 needs no look-up, which keeps a search without classes quick.
        let place = if class == 0 { 0 } else { *self.places.entry(class).or_insert(self.classes.len().max(1)) };
        if place >= self.classes.len() {
            self.classes.resize_with(place + 1, Class::default);
        }
        let (class, rank) = (&mut self.classes[place], rank.min(Self::RANKS));
        let more = (rank + 1).saturating_sub(class.buckets.len());
        meter.claim(2 * size_of::<Id>() + more * size_of::<Vec<Id>>())?;
        if more > 0 {
            class.buckets.resize_with(rank + 1, Vec::new);
        }
        class.buckets[rank].push(id);
        class.lowest = if class.len == 0 { rank } else { class.lowest.min(rank) };
        class.len += 1;
        self.len += 1;
        Ok(())
    }

    pub(super) fn pop(&mut self) -> Option<Id> {
        self.len = self.len.checked_sub(1)?;
        let count = self.classes.len();
        self.turn = (self.turn + 1..count).chain(0..count).find(|&place| self.classes[place].len > 0)?;
        let class = &mut self.classes[self.turn];
        class.len -= 1;
        class.lowest += class.buckets[class.lowest..].iter().position(|bucket| !bucket.is_empty())?;
        class.buckets[class.lowest].pop()
    }
}
