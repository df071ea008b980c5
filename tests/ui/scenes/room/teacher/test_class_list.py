"""A class list on its way from the office to the pupils."""

import pytest

from game.formats.spreadsheets import write_workbook

OFFICE = "Ana,Silva,bluefish\nSam,Lee,redfrog\nSam,Lee,tinycat\nTotal,3,"
PUPILS = ("Ana Silva", "Sam Lee", "Sam Lee (2)")


def drop(game, path, text):
    path.write_bytes(text.encode() if isinstance(text, str) else text)
    game.drop(path)
    game.settle()


def lists(projector):
    pupils = projector.view.pupils_by_class
    listed = {
        one.name: [pupil for pupil in pupils[one.id] if pupil.listed]
        for one in projector.view.classes
    }
    return {name: tuple(pupil.name for pupil in found) for name, found in listed.items()}


def files_with(folder, word):
    files = (path for path in folder.rglob("*") if path.is_file())
    return sorted(path.name for path in files if word.encode() in path.read_bytes())


def test_only_the_names_that_the_teacher_has_seen_leave_a_list(game, projector, tmp_path, home):
    drop(game, tmp_path / "office.csv", OFFICE)
    game.click("Show the names")
    assert game.screen == "Columns" and "Ana" not in game.words and "bluefish" not in game.words
    for words in ("Column 1", "Column 2", "Show the names", "Total"):
        game.click(words)
    assert "Sam Lee (2)" in game.words and "bluefish" not in game.words
    assert files_with(tmp_path / "room", "Silva") == []
    game.click("Use these 3 names")
    game.until(lambda: lists(projector) == {"4b": PUPILS})
    assert files_with(tmp_path / "room", "bluefish") == files_with(home, "bluefish") == []


@pytest.mark.parametrize("text", ["First name,Surname\n", "Cy"])
def test_an_empty_list_replaces_nothing(game, projector, tmp_path, text):
    projector.host.set_class_list(projector.view.school_class.id, PUPILS)
    drop(game, tmp_path / "list.csv", text)
    if game.screen == "ClassList":
        game.click("Cy")
        game.click("Use these 0")
    assert "empty" in game.words or "list in use stays" in game.notices
    game.until(lambda: not projector.host.unsaved and lists(projector) == {"4b": PUPILS})


def test_a_list_dropped_while_the_class_is_chosen_is_not_for_the_last_one(
    game, projector, tmp_path
):
    projector.host.set_class_list(projector.view.school_class.id, PUPILS)
    game.click("More")
    game.click("Next lesson")
    drop(game, tmp_path / "list.txt", "Cy\nDi")
    game.tap("enter")
    game.type("5a")
    game.tap("enter")
    game.until(lambda: lists(projector) == {"4b": PUPILS, "5a": ("Cy", "Di")})
    drop(game, tmp_path / "list.xlsx", write_workbook({"a": [["Ed"]], "b": [["Flo"]]}))
    game.click("Sheet")
    game.click("Class")
    assert "replaces the class's list of 3 names" in game.words
    game.click("Use this 1 name")
    game.until(lambda: lists(projector) == {"4b": ("Flo",), "5a": ("Cy", "Di")})


def test_lists_that_lie_in_a_room_leave_it_and_wait_for_the_teacher(
    game, open_projector, tmp_path, home
):
    room = tmp_path / "room"
    (room / "classes" / "5a").mkdir(parents=True)
    (room / "Roster.csv").write_text("Name,Password\nAnastasia,bluefish")
    for name in ("earlier-roster.csv", "earlier-roster-2.csv", "Copy of roster.xls"):
        (room / "classes" / "5a" / name).write_text(f"{name} bluefish")
    for answer in ("Later", "Check the names"):
        projector = open_projector()
        game.click("Go on without a name")
        game.until(lambda: game.screen == "Dialog")
        assert files_with(room, "bluefish") == files_with(room, "Anastasia") == []
        game.click(answer)
        if answer == "Later":
            game.app.pop_from(projector)
    while "Anastasia" not in game.words:
        game.tap("esc")
        game.until(lambda: game.screen == "Dialog")
        game.click(answer)
    game.click("Use this 1 name")
    game.until(lambda: lists(projector) == {"": ("Anastasia",)})
    game.until(
        lambda: [one.path.name for one in projector.room.found_lists] == ["Copy of roster.xls"]
    )
    assert len(files_with(home, "bluefish")) == 4


def test_a_list_that_is_dropped_from_inside_the_room_leaves_it(game, projector, tmp_path, home):
    drop(game, tmp_path / "room" / "4b.csv", OFFICE)
    assert (files_with(tmp_path / "room", "bluefish"), files_with(home, "bluefish")) == (
        [],
        ["4b.csv"],
    )
