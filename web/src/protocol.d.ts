// Generated from src/page/protocol by `UPDATE_EXPECT=1 cargo test declarations`.

/**
 * Each has the [`Answer`](super::Answer) of the same name.
 */
export type Request = { "type": "packs" } | { "type": "revisions" } | { "type": "open", source: PackSource, } | { "type": "close", pack: string, } | { "type": "save", pack: string, } | { "type": "reload", pack: string, } | { "type": "backup", pack: string, } | { "type": "holdsLevels", text: string, } | { "type": "levels", pack: string, first: number, count: number, } | { "type": "nextToPlay", pack: string, } | { "type": "start", pack: string, level: number, mode: Mode, } | { "type": "act", game: number, action: Action, } | { "type": "targets", game: number, from: Point, } | { "type": "deadlock", game: number, } | { "type": "hintTask", game: number, previous: string | null, } | { "type": "record" } | { "type": "loadProgress", json: string, } | { "type": "editorState", pack: string, level: number, } | { "type": "edit", pack: string, level: number, revision: number, amends: boolean, change: Change, } | { "type": "copy", pack: string, level: number, selection: Selection | null, } | { "type": "check", pack: string, withText: boolean, } | { "type": "export", pack: string, scope: Scope, format: ExportFormat, } | { "type": "link", pack: string, scope: Scope, } | { "type": "toolsState", pack: string, level: number, } | { "type": "levelWork", pack: string, first: number, count: number, aim: Aim, } | { "type": "keepRating", pack: string, rating: Rating, } | { "type": "puzzles", pack: string, } | { "type": "snapshot", pack: string, };

export type PackSource = { "kind": "starter" } | { "kind": "empty" } | { "kind": "file", name: string, bytes: Bytes, keepsEdits: boolean, } | { "kind": "text", text: string, } | { "kind": "backup", backup: Backup, } | { "kind": "copyOf", pack: string, legend: string | null, };

export type Mode = { "kind": "play" } | { "kind": "test" } | { "kind": "watch", moves: string, };

export type Action = { "kind": "steps", letters: string, } | { "kind": "walk", to: Point, } | { "kind": "push", from: Point, to: Point, } | { "kind": "paste", text: string, } | { "kind": "undo" } | { "kind": "redo" } | { "kind": "restart" } | { "kind": "seek", count: number, };

export type Change = { "kind": "paint", brush: Brush, stroke: Array<Point>, } | { "kind": "clear", selection: Selection, } | { "kind": "moveSelection", selection: Selection, to: Point, orientation: Orientation, copies: boolean, } | { "kind": "transform", orientation: Orientation, } | { "kind": "paste", text: string, at: Point | null, orientation: Orientation, } | { "kind": "describe", field: Field, text: string, } | { "kind": "describePack", field: Field, text: string, } | { "kind": "addSolution", moves: string, } | { "kind": "addSolutions", solutions: Array<NewSolution>, } | { "kind": "removeMoveList", index: number, } | { "kind": "addLevel" } | { "kind": "duplicateLevel" } | { "kind": "deleteLevel" } | { "kind": "moveLevel", to: number, } | { "kind": "sort", order: Order, counts: Array<number | null>, } | { "kind": "tidy", removesWalls: boolean, fillsFloor: boolean, isWholePack: boolean, } | { "kind": "fix", rule: string, } | { "kind": "fixAll" } | { "kind": "setText", text: string, } | { "kind": "undo" } | { "kind": "redo" };

/**
 * A mirroring from left to right, or none, then quarter turns clockwise.
 */
export type Orientation = { mirrors: boolean, turns: number, };

export type Scope = {
/**
 * One level, or the whole pack.
 */
level: number | null, withSolutions: boolean, };

export type ExportFormat = { "kind": "xsb" } | { "kind": "sok" } | { "kind": "slc" } | { "kind": "json" } | { "kind": "toml" } | { "kind": "grid", legend: string, } | { "kind": "svg" } | { "kind": "png" } | { "kind": "gif" };

/**
 * What a stroke paints.
 */
export type Brush = "wall" | "box" | "goal" | "player" | "eraser";

export type Field = "title" | "author" | "notes";

/**
 * A place on the plane. It stays the same when the board grows up or to the left, which a [`Cell`] does not.
 */
export type Point = { row: number, column: number, };

/**
 * A rectangle of the plane.
 */
export type Selection = {
/**
 * The top left.
 */
corner: Point, width: number, height: number, };

export type Answer = { "type": "packs", "value": Library } | { "type": "revisions", "value": Array<[string, number]> } | { "type": "open", "value": Opened } | { "type": "close", "value": Library } | { "type": "save", "value": Saved } | { "type": "reload", "value": PackInfo } | { "type": "backup", "value": Backup } | { "type": "holdsLevels", "value": boolean } | { "type": "levels", "value": Array<LevelSummary> } | { "type": "nextToPlay", "value": number } | { "type": "start", "value": Started } | { "type": "act", "value": GameState } | { "type": "targets", "value": Array<Point> } | { "type": "deadlock", "value": Array<Point> | null } | { "type": "hintTask", "value": Task } | { "type": "record", "value": Recorded } | { "type": "loadProgress", "value": null } | { "type": "editorState", "value": EditorState } | { "type": "edit", "value": EditorState } | { "type": "copy", "value": Copied } | { "type": "check", "value": Checked } | { "type": "export", "value": Download } | { "type": "link", "value": Copied } | { "type": "toolsState", "value": ToolsState } | { "type": "levelWork", "value": Array<LevelWork> } | { "type": "keepRating", "value": null } | { "type": "puzzles", "value": Array<PackPuzzle> } | { "type": "snapshot", "value": Snapshot };

export type Library = { packs: Array<PackInfo>,
/**
 * The built-in legends for grids.
 */
legends: Array<string>, maxFileBytes: number, notice: string | null, };

export type PackInfo = { id: string, name: string, texts: Texts, levelCount: number, revision: number, isChanged: boolean,
/**
 * It is the starter pack, as it was opened.
 */
isBuiltIn: boolean,
/**
 * Saving writes a file, and is no download.
 */
hasFile: boolean, canUndo: boolean, canRedo: boolean,
/**
 * The file is not blank, but no level was found in it.
 */
isUnread: boolean,
/**
 * Why the file was not read to its end.
 */
readError: string | null,
/**
 * Why only a copy of it can be edited.
 */
readOnly: string | null, };

export type Opened = { pack: PackInfo, notice: string | null, };

export type Saved = { "kind": "written", pack: PackInfo, warning: string | null, } | { "kind": "download", pack: PackInfo, file: Download, } | { "kind": "changedOnDisk", file: Download, } | { "kind": "failed", reason: string, file: Download, };

export type Download = { name: string, bytes: Bytes,
/**
 * What the format could not hold.
 */
losses: string | null, };

export type LevelSummary = { title: string,
/**
 * Reduced, if the board is large.
 */
rows: Array<string>, boxes: number, isSolved: boolean, isBegun: boolean, errors: number, warnings: number,
/**
 * If it has been rated.
 */
difficulty: number | null, };

export type Started = { texts: Texts,
/**
 * Without the player and the boxes, if there is a game.
 */
rows: Array<string>, game: GameState | null,
/**
 * Why there is no game, or the first error of the level.
 */
problem: string | null,
/**
 * The level's own, of those that win.
 */
solutions: Array<Solution>,
/**
 * The search for one.
 */
task: Task | null, };

export type GameState = { id: number, player: Point,
/**
 * Each as `row * width + column`.
 */
boxes: Array<number>, boxesOnGoals: number, moves: number, pushes: number,
/**
 * The moves that were made, and those that can be redone.
 */
length: number, canUndo: boolean,
/**
 * How the last action got here, unless that took too many steps to show.
 */
trail: Array<TrailStep>,
/**
 * Why the last action was not carried out in full.
 */
refusal: string | null, win: Win | null,
/**
 * The player's solution with the fewest moves and, if it is another, that with the fewest pushes. Only sent when
 * a game starts or is won.
 */
best: Array<Solution> | null, };

export type TrailStep = { from: Point, to: Point,
/**
 * The box that moved along, from and to.
 */
movedBox: [Point, Point] | null, facing: string, };

export type Win = { lurd: string,
/**
 * The level had been won before, but never in so few moves, or so few pushes.
 */
isNewBest: boolean, };

export type Solution = { lurd: string, moves: number, pushes: number, };

export type Recorded = {
/**
 * For the page to keep, where the host does not.
 */
progress: string | null, notice: string | null, };

/**
 * Text for the clipboard.
 */
export type Copied = { text: string, losses: string | null, };

/**
 * A level in the editor.
 */
export type EditorState = { pack: PackInfo, level: number, texts: Texts,
/**
 * The point of the first cell of `rows`.
 */
origin: Point, rows: Array<string>, boxes: number, goals: number, findings: Array<Finding>, moveLists: Array<StoredMoves>,
/**
 * The search that tells whether it can be won, unless a finding or a stored solution tells that already.
 */
task: Task | null,
/**
 * Why it cannot be drawn on.
 */
locked: string | null, notice: string | null,
/**
 * Where the cells are that were just moved or pasted.
 */
selection: Selection | null, };

export type StoredMoves = { title: string, isSolution: boolean,
/**
 * They are in a file beside the pack's, which the page does not change.
 */
isInSideFile: boolean,
/**
 * `None` unless they win.
 */
solution: Solution | null, };

export type Finding = { rule: string, isError: boolean, message: string,
/**
 * What it says of the first of `points`.
 */
label: string, help: string | null, hasFix: boolean, points: Array<Point>,
/**
 * In a check of the whole pack.
 */
place: Place | null, };

export type Place = { level: number | null, title: string,
/**
 * `None` in a level that the file cannot hold yet.
 */
line: number | null,
/**
 * From 1, in characters.
 */
column: number,
/**
 * The characters that it covers in its first line, unless it goes on in the next.
 */
length: number | null, };

export type Checked = { pack: PackInfo, findings: Array<Finding>,
/**
 * The levels that the file cannot hold yet, each with the reason.
 */
unwritten: Array<[number, string]>,
/**
 * Why no fix is offered.
 */
fixRefusal: string | null, text: string | null,
/**
 * With the text, each level in it and the line of its first row.
 */
levelLines: Array<[number, number]>, };

/**
 * The answer to a [`Task`].
 */
export type SearchResult = { "kind": "solved", solution: Solution, } | { "kind": "unsolvable" } | { "kind": "push", from: Point, direction: string, solution: string, } | { "kind": "lost", stepsBack: number, isProved: boolean, } | { "kind": "unknown", reason: string, isOutOfTime: boolean, };

export type Bytes = string;

/**
 * A pack with its unsaved work. Browsers store these, so every later version must still read this one.
 */
export type Backup = { version: number, id: string, name: string,
/**
 * The file, with every change that it can hold.
 */
bytes: Bytes, encoding: string, isChanged: boolean,
/**
 * It was opened from a program's own file.
 */
isForeign: boolean, texts: Texts,
/**
 * The levels that the file cannot hold yet, by rising index.
 */
unwritten: Array<UnwrittenLevel>,
/**
 * The same as plain text, to download.
 */
unwrittenText: string, };

export type UnwrittenLevel = { index: number,
/**
 * If not, it replaces the level of the file at its place.
 */
isNew: boolean, rows: Array<string>, texts: Texts, keys: Array<[string, string]>, moveLists: Array<UnwrittenMoves>, };

export type UnwrittenMoves = { title: string | null, moves: string, notes: string, isSolution: boolean, };

/**
 * What a user can write about a level or a pack. A text that is missing is empty.
 */
export type Texts = { title: string, author: string, notes: string, };

/**
 * All that a search needs. The backend makes it, and the page hands it to the host.
 */
export type Task = { rows: Array<string>,
/**
 * For a hint, the moves that were made.
 */
taken: string | null,
/**
 * Solutions that a hint may follow.
 */
known: Array<string>,
/**
 * Search for six times as long as usual.
 */
isLong: boolean, };

/**
 * What the tools show before one of them is run.
 */
export type ToolsState = {
/**
 * Of the level.
 */
title: string, rating: Rating | null,
/**
 * Why the pack can take no solution.
 */
storeRefusal: string | null, minSimilarity: number, };

export type Metric = "moves" | "pushes";

export type Order = "difficulty" | "pushes" | "moves" | "boxes" | "size" | "title";

/**
 * What is to be worked out for each of some levels.
 */
export type Aim = { "kind": "optimize", by: Metric, isLong: boolean, } | { "kind": "rate" } | { "kind": "count", by: Metric, };

export type LevelWork = { level: number, title: string, work: Work, };

export type Work = { "toDo": Job } | { "done": JobResult };

/**
 * Long work for a tool. Like a [`Task`](super::Task), it holds all that it needs, and runs beside the requests.
 */
export type Job = { "kind": "optimize", puzzle: PackPuzzle, by: Metric, isLong: boolean, } | { "kind": "rate", rows: Array<string>, } | { "kind": "count", rows: Array<string>, by: Metric, } | { "kind": "import", puzzles: Array<PackPuzzle>, source: SentFile, sender: string | null, } | { "kind": "compare", pack: Snapshot, references: Array<SentFile>, minSimilarity: number, } | { "kind": "generate" } & NewLevel;

/**
 * A level that can be played.
 */
export type PackPuzzle = { level: number, title: string, rows: Array<string>,
/**
 * The stored solutions that win.
 */
known: Array<string>, };

export type SentFile = { name: string, bytes: Bytes,
/**
 * Without one, it is detected.
 */
encoding: string | null, };

/**
 * An open pack as a file.
 */
export type Snapshot = { file: SentFile,
/**
 * For each level of the file, its index in the pack.
 */
levels: Array<number>, };

/**
 * The answer to a [`Job`]: that of the same kind, or `failed`.
 */
export type JobResult = { "kind": "optimize" } & Optimized | { "kind": "rate", rating: Rating, } | { "kind": "count", count: number | null, } | { "kind": "import", lists: Array<ImportedList>, solutions: Array<NewSolution>, warnings: Array<string>, } | { "kind": "compare", pairs: Array<SimilarPair>, warnings: Array<string>, } | { "kind": "generate", text: string, key: string, } | { "kind": "failed", reason: string, };

export type Optimized = {
/**
 * The best stored solution.
 */
before: Solution | null, after: Solution, isBetter: boolean,
/**
 * No solution has less of the metric.
 */
isProved: boolean,
/**
 * Every solution has at least this much of it.
 */
lowerBound: number | null, };

export type Rating = {
/**
 * Identifies the board that was rated.
 */
board: string,
/**
 * From 0 to 100. A level that the solver gave up on has 100, and one that cannot be won has none.
 */
difficulty: number | null, measures: Measures | null,
/**
 * Why the level is not solved.
 */
reason: string | null, };

export type Measures = { forwardPositions: number, backwardPositions: number, moves: number, pushes: number, detour: number, boxChanges: number, work: number, };

/**
 * A solution to be stored.
 */
export type NewSolution = { level: number, lurd: string,
/**
 * Without one, it is named after its counts.
 */
title: string | null, };

/**
 * A move list of an import. One that wins several levels comes once for each.
 */
export type ImportedList = { line: number, outcome: ListOutcome, };

export type ListOutcome = { "kind": "wins", level: number, title: string, moves: number, pushes: number, isNew: boolean, newBest: Array<Metric>, } | { "kind": "skipped", reason: string, } | { "kind": "winsNothing", reason: string, };

/**
 * A level of the pack, and the closest of those before it and in the references.
 */
export type SimilarPair = { message: string, own: ComparedLevel,
/**
 * Its board is turned and shifted to fit the other.
 */
closest: ComparedLevel,
/**
 * On both boards.
 */
differences: Array<Point>, };

export type ComparedLevel = {
/**
 * The name of its file, unless it is in the pack.
 */
file: string | null, level: number, title: string, rows: Array<string>, };

/**
 * One level of a run of the generator.
 */
export type NewLevel = { width: number, height: number, boxes: number,
/**
 * The least and the most.
 */
pushes: [number, number | null] | null,
/**
 * The name of a range.
 */
difficulty: string | null, seed: number,
/**
 * Its place in the run, from 1.
 */
number: number,
/**
 * The keys of the levels before it.
 */
earlier: Array<string>, };
