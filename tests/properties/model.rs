//! The rules of the game, written so that they are plainly right.

use std::collections::{BTreeSet, HashSet, VecDeque};

use proptest::prelude::*;

type Cell = (i32, i32);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct State {
    player: Cell,
    boxes: BTreeSet<Cell>,
    pushed: bool,
}

pub struct Model {
    walls: BTreeSet<Cell>,
    goals: BTreeSet<Cell>,
    pub start: State,
}

impl Model {
    pub fn of(text: &str) -> Self {
        let cells = |symbols: &str| {
            let all = text
                .lines()
                .zip(0..)
                .flat_map(|(line, row)| line.chars().zip(0..).map(move |(symbol, column)| (symbol, (row, column))));
            BTreeSet::from_iter(all.filter(|&(symbol, _)| symbols.contains(symbol)).map(|(_, cell)| cell))
        };
        Self {
            walls: cells("#"),
            goals: cells(".*+"),
            start: State { player: *cells("@+").first().unwrap(), boxes: cells("$*"), pushed: false },
        }
    }

    /// The state after a step, and whether it pushed.
    pub fn step(&self, state: &State, letter: char) -> Option<(State, bool)> {
        let (down, right) = [(0, -1), (-1, 0), (0, 1), (1, 0)]["lurd".find(letter.to_ascii_lowercase())?];
        let (mut boxes, player) = (state.boxes.clone(), (state.player.0 + down, state.player.1 + right));
        let (pushes, beyond) = (boxes.remove(&player), (player.0 + down, player.1 + right));
        let blocked = self.walls.contains(&player) || pushes && (self.walls.contains(&beyond) || !boxes.insert(beyond));
        (!blocked).then_some((State { player, boxes, pushed: state.pushed || pushes }, pushes))
    }

    pub fn is_won(&self, state: &State) -> bool {
        state.pushed && state.boxes.is_subset(&self.goals)
    }

    /// The fewest pushes that win or, with `walks_count`, the fewest moves. Nothing is pruned.
    pub fn fewest(&self, walks_count: bool) -> Option<usize> {
        let (mut queue, mut seen) = (VecDeque::from([(0, self.start.clone())]), HashSet::new());
        while let Some((cost, state)) = queue.pop_front() {
            if self.is_won(&state) {
                return Some(cost);
            }
            let fresh = seen.insert(state.clone());
            for (next, pushes) in "lurd".chars().filter(|_| fresh).filter_map(|letter| self.step(&state, letter)) {
                if pushes || walks_count { queue.push_back((cost + 1, next)) } else { queue.push_front((cost, next)) }
            }
        }
        None
    }
}

/// Closed boards with one player, and as many goals as boxes. Boxes start off the outer wall.
pub fn boards() -> impl Strategy<Value = String> {
    (4..=6_usize, 4..=5_usize, 1..=3_usize).prop_flat_map(|(width, height, count)| {
        let inner = Vec::from_iter(
            (0..width * height)
                .filter(|cell| (1..width - 1).contains(&(cell % width)) && (1..height - 1).contains(&(cell / width))),
        );
        let goals = prop::sample::subsequence(Vec::from_iter(0..width * height), count);
        (
            prop::collection::vec(prop::bool::weighted(0.15), width * height),
            prop::sample::subsequence(inner, count),
            goals,
            0..width * height,
        )
            .prop_map(move |(walls, boxes, goals, player)| {
                let player = (player..).map(|cell| cell % walls.len()).find(|cell| !boxes.contains(cell)).unwrap();
                let symbol = |cell: usize| match (boxes.contains(&cell), cell == player, goals.contains(&cell)) {
                    (false, false, false) if walls[cell] => '#',
                    (has_box, has_player, has_goal) => char::from(
                        b" .@+$*"[4 * usize::from(has_box) + 2 * usize::from(has_player) + usize::from(has_goal)],
                    ),
                };
                let rows = (0..height).map(|row| {
                    format!("#{}#\n", String::from_iter((0..width).map(|column| symbol(row * width + column))))
                });
                format!("{0}\n{1}{0}\n", "#".repeat(width + 2), String::from_iter(rows))
            })
    })
}
