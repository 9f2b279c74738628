import copy
import pickle
import random
from collections import deque

import numpy as np
import pytest

import sokotool
from sokotool import State

ROOM = ["######", "#    #", "#@$ .#", "#    #", "######"]
TWO_BOXES = ["#######", "#  .  #", "# $$# #", "#. @  #", "#######"]


def fewest_moves(start):
    """A breadth-first search, as a referee for `distance`."""
    queue = deque([(start, 0)])
    seen = {start}
    while queue:
        state, count = queue.popleft()
        if state.is_won:
            return count
        for move in state.legal_moves():
            following = state.copy()
            following.step(move)
            if following not in seen:
                seen.add(following)
                queue.append((following, count + 1))
    return None


def test_steps_are_returned_with_their_case_and_can_be_undone():
    state = State(ROOM)
    assert state.legal_moves() == ["u", "r", "d"]
    assert [state.step("r"), state.step("R"), state.is_won, state.history] == ["R", "R", True, "RR"]
    assert [state.undo(), state.is_won, state.undo(), state.undo()] == ["R", False, "R", None]
    assert state.rows == ROOM


def test_undo_retraces_a_random_walk():
    rng = random.Random(1)
    state = State(TWO_BOXES)
    earlier = []
    for _ in range(500):
        earlier.append((state.rows, state.is_won))
        state.step(rng.choice(state.legal_moves()))
    while state.undo():
        assert (state.rows, state.is_won) == earlier.pop()
    assert earlier == []


@pytest.mark.parametrize("moves", ["l", "rrr"])
def test_a_blocked_step_raises_and_changes_nothing(moves):
    state = State(ROOM)
    with pytest.raises(sokotool.IllegalMoveError, match="wall"):
        state.step(moves)
    assert (state.rows, state.history) == (ROOM, "")
    assert state.step(moves, blocked="skip") == {"l": "", "rrr": "RR"}[moves]


@pytest.mark.parametrize(
    ("moves", "notation"),
    [("d", "wasd"), ("Right", "words"), (4, "gym"), (np.int64(1), "jumanji"), (np.array([0, 4]), "gym")],
)
def test_a_step_in_any_notation(moves, notation):
    assert State(ROOM).step(moves, notation=notation) == "R"


def test_distances_and_best_moves_agree_with_a_plain_search():
    rng = random.Random(2)
    distances = set()
    for _ in range(25):
        state = State(TWO_BOXES)
        for _ in range(rng.randrange(30)):
            state.step(rng.choice(state.legal_moves()))
        distance = fewest_moves(state)
        assert state.distance("moves") == distance
        assert distance is None or not state.is_deadlocked
        best = []
        for move in state.legal_moves():
            state.step(move)
            if distance and fewest_moves(state) == distance - 1:
                best.append(move)
            state.undo()
        assert state.best_moves() == best
        distances.add(distance)
    assert None in distances and len(distances) > 3


def test_a_won_board_is_won_however_it_was_made():
    state = State(ROOM)
    assert state.distance("pushes") == 2
    state.step("RR")
    for won in [state, State(state.rows)]:
        assert (won.is_won, won.is_deadlocked, won.distance(), won.best_moves()) == (True, False, 0, [])
        assert sokotool.solve(won).lurd == sokotool.optimize(won).lurd == ""


def test_a_limit_is_an_exception_and_never_a_guess(hard_rows):
    with pytest.raises(sokotool.LimitError, match="limit"):
        State(hard_rows).distance(work_limit=50_000)


def test_copies_are_equal_and_go_their_own_way():
    state = State(ROOM)
    state.step("ur")
    for other in [state.copy(), copy.copy(state), copy.deepcopy(state), pickle.loads(pickle.dumps(state))]:
        assert (other, hash(other), other.history) == (state, hash(state), "ur")
        other.undo()
        assert other != state
    assert State(state.rows) == state
    assert state != "ur"


def test_arrays_keep_their_shape():
    array = State(ROOM).to_numpy()
    assert array[2].tolist() == [0, 5, 4, 1, 2, 0]
    padded = np.pad(array, 1, constant_values=1)
    for given in [padded, padded.astype(float), padded.astype(np.uint8), padded.tolist()]:
        state = pickle.loads(pickle.dumps(State(given, legend="gym")))
        assert np.array_equal(np.asarray(state), padded)
    assert state in {State(ROOM)}
    assert (state.player, state.boxes, state.goals) == ((3, 2), [(3, 3)], [(3, 5)])


def test_room_fixed_shows_the_goals_that_gym_hides():
    room_state = [[0, 0, 0, 0, 0, 0], [0, 5, 4, 4, 1, 0], [0, 0, 0, 0, 0, 0]]
    room_fixed = [[0, 0, 0, 0, 0, 0], [0, 2, 1, 2, 1, 0], [0, 0, 0, 0, 0, 0]]
    assert State(room_state, legend="gym", room_fixed=room_fixed).rows[1] == "#+$* #"
    with pytest.raises(sokotool.LevelError, match="room_fixed"):
        State(room_state, legend="gym")
    with pytest.raises(sokotool.LevelError, match="does not fit"):
        State(room_state, legend="gym", room_fixed=[room_fixed[0], [0, 2, 1, 1, 2, 0], room_fixed[2]])


def test_rows_in_other_symbols():
    rows = ["+ + + + +", "+ * @ X +", "+ + + + +"]
    for given in [rows, "\n".join(rows), [row.split() for row in rows]]:
        assert State(given, legend="reasoning-gym").rows == ["#####", "#@$.#", "#####"]


@pytest.mark.parametrize(
    ("arguments", "error", "words"),
    [
        ((["####", "#$.#", "####"],), sokotool.LevelError, "no player"),
        ((["#####", "#@x.#", "#####"],), sokotool.LevelError, "row 2, column 3"),
        (([],), sokotool.LevelError, "nothing but floor"),
        (([[0, 5, 4, 2]],), sokotool.LevelError, "need a legend"),
        (([[0, 5, 4, 9]], "gym"), sokotool.LevelError, "no number 9"),
        (([[0, 5, 4, float("nan")]], "gym"), sokotool.LevelError, "no number NaN"),
        (([[0, 5, 4, 2], [0]], "gym"), sokotool.LevelError, "differ in length"),
        (([[]], "gym"), sokotool.LevelError, "no player"),
        ((np.broadcast_to(0, (10**6, 10**6)), "gym"), sokotool.LevelError, "1,024"),
        ((np.zeros((3, 3, 3)), "gym"), TypeError, "board"),
        ((ROOM, "gim"), ValueError, "did you mean `gym`"),
        ((None,), TypeError, "a board is"),
        ((b"#@$.#",), TypeError, "a board is"),
    ],
)
def test_a_bad_board_says_why(arguments, error, words):
    with pytest.raises(error, match=words):
        State(*arguments)


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda state: state.step("x"), ValueError, "not a move"),
        (lambda state: state.step(4), ValueError, "notation"),
        (lambda state: state.step({"u", "r"}), TypeError, "moves are"),
        (lambda state: state.step(None), TypeError, "moves are"),
        (lambda state: state.step("r", blocked="ignore"), ValueError, "skip"),
        (lambda state: state.distance("steps"), ValueError, "pushes"),
        (lambda state: state.distance(time_limit=-1), ValueError, "seconds"),
        (lambda state: state.distance(timeout=1), TypeError, "timeout"),
        (lambda state: state.to_numpy("ragen"), ValueError, "no number"),
    ],
)
def test_a_bad_argument_says_why(call, error, words):
    with pytest.raises(error, match=words):
        call(State(ROOM))
