"""What each released format wrote, as the game wrote it. Add to tests/kept; never change it."""

import json
import lzma
import shutil
from pathlib import Path

import pytest
from msgspec import structs

from game import build_maze, load_level, verify_replay
from game.cli.main import main
from game.errors import MazerunError
from game.formats.text.clean import name_key
from game.room.book.records import Records
from game.room.teacher.sent_levels import all_sent_in
from game.room.teacher.share.reading import read_whole_room
from game.store.levels.drafts import ChangedError, load_drafts, save_edited
from game.store.progress.attempt_counts import AttemptCounts
from game.store.progress.runs import load_records
from game.store.settings import load_settings
from tests.rooms import hosting, markbook, pupil_id

KEPT = Path(__file__).parent / "kept" / "format-1"
TICKS = [31, 35, 188, 241, 295, 420, 443]


@pytest.fixture(autouse=True)
def kept_home(home):
    shutil.copytree(KEPT / "home", home)


def test_replays_in_both_styles_and_categories_still_prove_their_times():
    replays = [verify_replay(path).proof[0] for path in (KEPT / "home" / "runs").iterdir()]
    assert sorted(replay.ticks for replay in replays) == TICKS
    assert len({(replay.style, replay.category) for replay in replays}) == 4


def test_records_attempts_and_settings_still_open():
    (records, problems), (settings, notice), counts = (
        load_records(),
        load_settings(),
        AttemptCounts(),
    )
    assert (problems, notice, counts.load()) == ([], None, [])
    assert [counts.attempts("Zoë", record.fingerprint) for record in records] == [1] * len(TICKS)
    assert (settings.player, settings.theme, settings.keys) == ("Zoë", "neon", {"RESTART": 44})


@pytest.mark.parametrize("name", ["lines", "blocks", "shape"])
def test_a_level_still_gives_the_maze_of_its_record(name):
    mazes = {record.title.lower(): record.fingerprint for record in load_records()[0]}
    assert build_maze(load_level(name)).fingerprint == mazes[name]


def test_a_room_still_opens(tmp_path):
    view = hosting(shutil.copytree(KEPT / "room", tmp_path / "room")).sync()
    hidden = [one.name for one in view.pupils if one.hidden]
    assert (view.trouble, view.shown_players, hidden) == ("", ["Zoë"], ["nobody"])
    assert [standing.result.ticks for standing in view.standings] == [286]


def test_replays_with_pieces_still_prove_their_times():
    files = sorted((KEPT.parent / "format-2" / "runs").iterdir())
    assert [verify_replay(path).ticks for path in files] == [
        int(path.stem.rpartition("-")[2]) for path in files
    ]
    assert len(files) == 3


@pytest.fixture(params=["3.11", "3.15"])
def names(request, tmp_path):
    """Mia, Rude and Ben each have a heart in their name, which Python 3.11 does not know."""
    return shutil.copytree(KEPT / f"names-python-{request.param}", tmp_path / "names")


def test_a_name_keeps_its_records_whichever_python_stored_them(names, monkeypatch):
    monkeypatch.setenv("MAZERUN_HOME", str(names / "home"))
    (record,), counts = load_records()[0], AttemptCounts()
    counts.load()
    assert counts.attempts("Mia 🩷", record.fingerprint) == 3
    assert name_key(record.player) == name_key("Mia 🩷")


def test_what_was_hidden_stays_so_whichever_python_hid_it(names):
    room = read_whole_room(names / "room")
    assert [room.ledger.name_of(one.pupil) for one in room.shown_results] == ["Mia 🩷"]
    host = hosting(names / "room")
    host.hide_pupil(pupil_id(host, "Rude 🩷"), False)
    for run in host.sync().results:
        host.hide_run(run.id, False)
    host.sync()
    assert len(read_whole_room(names / "room").shown_results) == 3


@pytest.fixture
def second_home(home):
    shutil.rmtree(home)
    return shutil.copytree(KEPT.parent / "format-2" / "home", home)


def test_pack_runs_runs_given_up_runners_and_the_language_still_open(second_home):
    (records, problems), (settings, notice), counts = (
        load_records(),
        load_settings(),
        AttemptCounts(),
    )
    assert (problems, notice, counts.load()) == ([], None, [])
    *levels, pack = sorted(records, key=lambda record: record.ticks)
    assert (len(levels), sum(one.ticks for one in levels), pack.ticks) == (2, 410, 410)
    assert [one.splits for one in counts.unfinished("Zoë", "e5d3e66d722b7e09")] == [(139, 223), ()]
    assert (settings.runners, settings.language) == ({"zoë": "pink frog"}, "nl")


def test_drafts_still_open_as_text_and_packed(second_home):
    small, huge = sorted((draft.level() for draft in load_drafts()), key=lambda one: one.width)
    assert build_maze(small).fingerprint == "0ca4849f72752980"
    assert (huge.name, build_maze(huge).route_steps) == ("Huge", 219 + 199)


def test_a_packed_draft_still_has_the_text_of_its_file(home):
    shutil.copytree(KEPT.parent / "format-2" / "drafts", home / "drafts")
    (draft,) = load_drafts()
    assert (draft.level().sight, draft.original.path) == (5, "hall.toml")
    assert draft.original.text.startswith("# 金曜日\n") and draft.original.text.endswith("#\n'''\n")


def test_a_damaged_packed_draft_says_so_and_asks_before_it_overwrites(home, tmp_path, monkeypatch):
    stored = shutil.copytree(KEPT.parent / "format-2" / "drafts", home / "drafts") / "hall.json"
    monkeypatch.chdir(tmp_path)
    Path("hall.toml").write_text(load_drafts()[0].original.text, encoding="utf-8")
    stored.write_text(json.dumps(json.loads(stored.read_bytes()) | {"packed_original": "AAAA"}))
    (draft,) = load_drafts()
    with pytest.raises(ChangedError):
        save_edited(draft.level(), draft.original)
    with pytest.raises(MazerunError, match="damaged"):
        structs.replace(draft, packed=(draft.packed[0], draft.packed[1][:20])).level()


def test_a_huge_level_that_was_drawn_half_as_wide_still_opens(tmp_path):
    text = lzma.decompress((KEPT.parent / "format-2" / "half-wide.toml.xz").read_bytes())
    (path := tmp_path / "field.toml").write_bytes(text)
    maze = build_maze(load_level(path))
    assert (maze.fingerprint, maze.route_steps) == ("092f2a29790b9b96", 17)


def test_a_class_with_lessons_set_work_and_a_sent_level_still_opens(tmp_path, capsys):
    room = shutil.copytree(KEPT.parent / "format-2" / "room", tmp_path / "room")
    assert main(["markbook", str(room), "--format", "json"]) == 0
    rows = json.loads(capsys.readouterr().out)
    assert [(row["player"], row["class"], row["lesson_points"]) for row in rows] == [
        ("Ana", "4b", [25, 20]),
        ("Ben", "4b", [20, 25]),
    ]
    host = hosting(room)
    view = host.sync()
    assert (view.trouble, view.lesson_number, str(view.look_of("Ana"))) == ("", 2, "red fox")
    assert [
        one.open().level.name for one in all_sent_in(Records(host.book), view.school_class.id)
    ] == ["Mine"]
    work = markbook(host).works[-1]
    assert (work.name, len(work.levels)) == ("First steps", 2)
    host.close()


def test_a_replay_by_turns_still_proves_its_steps(capsys):
    assert main(["verify", str(KEPT.parent / "format-3" / "runs" / "minotaur-26.json")]) == 0
    assert "valid: 26 steps on 9x9r20m1:apple" in capsys.readouterr().out
