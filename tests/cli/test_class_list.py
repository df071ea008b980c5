import pytest

from game.cli.main import main
from game.formats.spreadsheets import write_workbook


@pytest.fixture
def class_list(tmp_path, capsys):
    def run(data, *options):
        (tmp_path / "list").write_bytes(data.encode() if isinstance(data, str) else data)
        return main(["class-list", str(tmp_path / "list"), *options]), *capsys.readouterr()

    return run


def test_names_are_printed_in_the_files_order(class_list):
    assert class_list("Surname,Forename\nNg,Zoë\nLee,Bo") == (0, "Zoë Ng\nBo Lee\n", "")


def test_where_the_teacher_would_pick_it_says_the_columns_and_no_value(class_list):
    status, out, err = class_list("Called,Surname,Password\nAna,Silva,pike")
    assert (status, out) == (1, "")
    assert err.endswith("--columns, from: 1 Called, 2 Surname, 3 Password\n")
    assert class_list("Ana,Silva,pike")[2].endswith("from: 1, 2, 3\n")


@pytest.mark.parametrize("columns", ["called,Clan", "3, clan", " CALLED ,1"])
def test_columns_are_picked_by_heading_or_number(class_list, columns):
    text = "Autumn term\nClan,Secret,Called\nSilva,pike,Ana"
    assert class_list(text, "--columns", columns)[:2] == (0, "Ana Silva\n")


@pytest.mark.parametrize("columns", ["0", "4", "Age", "", "1,,2", "Name"])
def test_a_column_that_is_not_there_or_is_there_twice_is_refused(class_list, columns):
    status, out, err = class_list("Name,Name,Password\nAna,Rita,pike", "--columns", columns)
    assert (status, out, "the list has: 1 Name, 2 Name, 3 Password" in err) == (1, "", True)


def test_one_of_several_classes_is_picked_by_its_sheet(class_list):
    book = write_workbook({"4a": [["Name"], ["Ana"]], "4b": [["Name"], ["Bo"]], "x": [["Note"]]})
    assert class_list(book) == (1, "", "pick one of its sheets with --sheet: 4a, 4b, x\n")
    assert class_list(book, "--sheet", "4B") == (0, "Bo\n", "")


def test_what_is_left_out_or_guessed_is_said(class_list):
    _, out, err = class_list("Zoë\nName\nBo".encode("cp1252"))
    assert (out, "guessed" in err, "above the headings: Zoë" in err) == ("Bo\n", True, True)
