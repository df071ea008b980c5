import csv

import pytest

from game.formats.spreadsheets import write_csv


def test_csv_keeps_accents_and_numbers():
    assert write_csv([["Zoë, B", -1.5]]) == '\ufeff"Zoë, B",-1.5\r\n'.encode()


def test_csv_quotes_what_a_spreadsheet_with_semicolons_would_split():
    assert write_csv([["Lee;Sam", 'a"b']]) == '\ufeff"Lee;Sam","a""b"\r\n'.encode()
    assert write_csv([["Lee;=1+1"]]) == '\ufeff"Lee;\'=1+1"\r\n'.encode()


@pytest.mark.parametrize("separator", ",;\t")
@pytest.mark.parametrize(
    "name", ["Lee;=1+1", "Lee;=1+1;", 'Lee;"=1+1;', "a; @A1;-1", "a,=1", "a\t=1", "a\n=1", ";=1"]
)
def test_no_cell_is_a_formula_whatever_the_spreadsheet_splits_on(name, separator):
    lines = write_csv([[name, 1], ["maze", name, 1]]).decode("utf-8-sig").splitlines()
    cells = [cell.lstrip(' "') for row in csv.reader(lines, delimiter=separator) for cell in row]
    assert [cell for cell in cells if cell.startswith(tuple("=+-@"))] == []


@pytest.mark.parametrize("name", ["=1+1", "+1", "-1", "@A1", " =1+1", "＝1+1"])
def test_a_name_never_becomes_a_formula(name):
    assert write_csv([[name]]).decode("utf-8-sig") == f"'{name}\r\n"
