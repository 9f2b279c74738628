import copy
import pickle
import subprocess
from xml.etree import ElementTree

import pytest

import sokotool
from sokotool import Level, Pack

ONE = "#####\n#@$.#\n#####\n"
# The pack of faults has rows that belong to no board.
with_stray_rows = pytest.mark.filterwarnings("ignore:In .*faults.xsb")


@pytest.mark.parametrize("ending", ["xsb", "sok", "sok.json", "sok.toml"])
def test_a_pack_is_saved_as_convert_writes_it(ending, levels, program, tmp_path):
    pack = sokotool.load(levels / "starter.sok")
    pack.save(tmp_path / f"saved.{ending}")
    subprocess.run([program, "convert", levels / "starter.sok", "-o", tmp_path / f"converted.{ending}"], check=True)
    assert (tmp_path / f"saved.{ending}").read_bytes() == (tmp_path / f"converted.{ending}").read_bytes()
    assert sokotool.load(tmp_path / f"saved.{ending}").levels == pack.levels


@with_stray_rows
def test_levels_are_those_of_info(levels, report):
    described = report("info", levels / "faults.xsb")["levels"]
    pack = sokotool.load(levels / "faults.xsb")
    assert [(level.number, level.title, level.rows, level.id) for level in pack] == [
        (level["level"], level["title"], level["rows"], level["id"]) for level in described
    ]


@with_stray_rows
@pytest.mark.parametrize("name", ["starter.sok", "faults.xsb"])
def test_levels_and_packs_survive_pickling(name, levels):
    pack = sokotool.load(levels / name)
    restored = pickle.loads(pickle.dumps(pack))
    assert restored == pack
    assert [(level.number, hash(level)) for level in restored] == [(level.number, hash(level)) for level in pack]


def test_a_pickled_solution_stays_as_it_was_written():
    assert pickle.loads(pickle.dumps(sokotool.loads(f"{ONE}Solution: 1R\n")[0])).solutions == ["1R"]


@pytest.mark.parametrize(
    ("rows", "legend"),
    [
        ("#####\n#@x.#\n#####", None),
        ("5#|#@2($.#|5#", None),
        ("XXXXXXX\nXPBG.#X\nX.....X\nXXXXXXX", "wall=X,floor=.,goal=G,box=B,player=P"),
    ],
)
def test_a_level_that_was_misread_never_passes_for_another(rows, legend):
    restored = pickle.loads(pickle.dumps(sokotool.loads(rows, legend=legend)))
    for board in [restored[0], restored[0].rows]:
        with pytest.raises(sokotool.LevelError):
            sokotool.State(board)
    with pytest.raises(sokotool.WriteError, match="could not be read"):
        restored.dumps("json")


def test_a_level_keeps_the_author_of_its_old_pack():
    old = sokotool.loads(Pack([Level(ONE)], title="Old", author="First").dumps())
    new = Pack([*old, Level(ONE, title="Fresh").with_solution("r")], title="New", author="Second")
    again = sokotool.loads(new.dumps("json"))
    assert [(level.author, level.solutions) for level in again] == [("First", []), ("Second", ["R"])]
    assert (again[1:].title, len(again[1:])) == ("New", 1)


@with_stray_rows
def test_nothing_is_lost_unless_that_is_allowed(levels):
    pack = sokotool.load(levels / "starter.sok")
    with pytest.raises(sokotool.WriteError, match="would lose 23 solutions"):
        pack.dumps("slc")
    assert len(sokotool.loads(pack.dumps("slc", allow_loss=True))) == 23
    with pytest.raises(sokotool.WriteError, match="could not be read"):
        sokotool.load(levels / "faults.xsb").dumps()


def test_a_file_that_has_changed_is_not_replaced(tmp_path):
    path = tmp_path / "a.xsb"
    path.write_text(ONE)
    pack = sokotool.load(path)
    for title in ["One", "Two"]:
        pack.levels[0] = pack[0].replace(title=title)
        pack.save(path)
    path.write_text(f"; Theirs\n{ONE}")
    with pytest.raises(sokotool.WriteError, match="changed on disk"):
        pickle.loads(pickle.dumps(pack)).save(path)
    assert path.read_text() == f"; Theirs\n{ONE}"


def test_a_programs_own_file_is_read_under_its_config_and_never_replaced(tmp_path):
    (tmp_path / "sokotool.toml").write_text('[[overrides]]\npaths = ["*.json"]\nlegend = "gym"\n')
    path = tmp_path / "game.json"
    path.write_text('[{"grid": [[0,0,0,0,0],[0,5,4,2,0],[0,0,0,0,0]], "music": "calm"}]')
    pack = sokotool.load(path)
    assert (pack[0].rows, pack[0].properties) == (ONE.split(), {"music": "calm"})
    with pytest.raises(sokotool.WriteError, match="never rewritten"):
        copy.deepcopy(pack).save(path)
    with pytest.raises(sokotool.ReadError, match="`legend="):
        sokotool.load(path, isolated=True)


def test_the_solutions_of_a_side_file_stay_there(tmp_path):
    (tmp_path / "a.xsb").write_text(ONE)
    (tmp_path / "a.sol").write_text("R\n")
    pack = sokotool.load(tmp_path / "a.xsb")
    for name in ["a.xsb", "b.xsb"]:
        pack.save(tmp_path / name)
        assert sokotool.load(tmp_path / name)[0].solutions == ["R"]


def test_a_table_says_that_the_header_stays_behind():
    pack = sokotool.loads(f"Collection: Big\nLicence: CC-BY\n\nOne\n{ONE}")
    assert pack.properties == {"Licence": "CC-BY"}
    with pytest.warns(UserWarning, match="stay behind"):
        pack.dumps("csv")


def test_rows_that_belong_to_no_level_are_not_dropped_silently():
    with pytest.warns(UserWarning, match="line 5"):
        assert len(sokotool.loads(f"{ONE}\n#@$.#\n#####\n")) == 1


def test_what_cannot_be_read_raises(tmp_path):
    with pytest.raises(FileNotFoundError):
        sokotool.load(tmp_path / "missing.xsb")
    with pytest.raises(sokotool.ReadError, match="folder"):
        sokotool.load(tmp_path)
    with pytest.raises(sokotool.ReadError, match="no level"):
        sokotool.loads("words")


def test_bytes_are_decoded_and_text_is_not():
    assert sokotool.loads(f"; 仓库\n{ONE}".encode("gbk"), encoding="gbk")[0].title == "仓库"
    level = '<Level Id="Café"><L>#####</L><L>#@$.#</L><L>#####</L></Level>'
    slc = f'<?xml version="1.0" encoding="ISO-8859-1"?><SokobanLevels><LevelCollection>{level}</LevelCollection>'
    assert sokotool.loads(f"{slc}</SokobanLevels>")[0].title == "Café"


def test_pictures_keep_a_title_as_text():
    level = Level(ONE, title="<b>&")
    for drawn in [level, Pack([level] * 100, title="<i>")]:
        assert "<b>&" in "".join(ElementTree.fromstring(drawn._repr_svg_()).itertext())
    assert ElementTree.fromstring(sokotool.State(level)._repr_svg_()).get("width") == "160"
