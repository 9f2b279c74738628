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
            all.filter(|&(symbol, _)| symbols.contains(symbol)).map(|(_, cell)| cell).collect::<BTreeSet<_>>()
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
        let player = (state.player.0 + down, state.player.1 + right);
        let beyond = (player.0 + down, player.1 + right);
        let mut boxes = state.boxes.clone();
        let pushes = boxes.remove(&player);
        let blocked = self.walls.contains(&player) || pushes && (self.walls.contains(&beyond) || !boxes.insert(beyond));
        (!blocked).then_some((State { player, boxes, pushed: state.pushed || pushes }, pushes))
    }

    pub fn is_won(&self, state: &State) -> bool {
        state.pushed && state.boxes.is_subset(&self.goals)
    }

    /// The fewest pushes that win or, with `walks_count`, the fewest moves. Nothing is pruned.
    pub fn fewest(&self, walks_count: bool) -> Option<usize> {
        let mut queue = VecDeque::from([(0, self.start.clone())]);
        let mut seen = HashSet::new();
        while let Some((cost, state)) = queue.pop_front() {
            if self.is_won(&state) {
                return Some(cost);
            }
            if !seen.insert(state.clone()) {
                continue;
            }
            for (next, pushes) in "lurd".chars().filter_map(|letter| self.step(&state, letter)) {
                if pushes || walks_count { queue.push_back((cost + 1, next)) } else { queue.push_front((cost, next)) }
            }
        }
        None
    }
}

/// Closed boards with one player, and as many goals as boxes. Boxes start off the outer wall.
pub fn boards() -> impl Strategy<Value = String> {
    (4..=6_usize, 4..=5_usize, 1..=3_usize).prop_flat_map(|(width, height, count)| {
        let all: Vec<usize> = (0..width * height).collect();
        let is_inner =
            |cell: &usize| (1..width - 1).contains(&(cell % width)) && (1..height - 1).contains(&(cell / width));
        let inner: Vec<usize> = all.iter().copied().filter(is_inner).collect();
        let walls = prop::collection::vec(prop::bool::weighted(0.15), width * height);
        let boxes = prop::sample::subsequence(inner, count);
        let goals = prop::sample::subsequence(all, count);
        (walls, boxes, goals, 0..width * height)
            .prop_map(move |(walls, boxes, goals, player)| draw(width, &walls, &boxes, &goals, player))
    })
}

/// Cells are numbered row by row, inside the outer wall. The player takes the first cell from `player` without a box.
fn draw(width: usize, walls: &[bool], boxes: &[usize], goals: &[usize], player: usize) -> String {
    let player = (player..).map(|cell| cell % walls.len()).find(|cell| !boxes.contains(cell)).unwrap();
    let symbol = |cell: usize| match (boxes.contains(&cell), cell == player, goals.contains(&cell)) {
        (true, _, true) => '*',
        (true, _, false) => '$',
        (_, true, true) => '+',
        (_, true, false) => '@',
        (_, _, true) => '.',
        _ if walls[cell] => '#',
        _ => ' ',
    };
    let symbols: Vec<char> = (0..walls.len()).map(symbol).collect();
    let rows: String = symbols.chunks(width).map(|row| format!("#{}#\n", row.iter().collect::<String>())).collect();
    format!("{0}\n{rows}{0}\n", "#".repeat(width + 2))
}
