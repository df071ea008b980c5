import csv

import pytest

from game.errors import MazerunError
from game.formats import spreadsheets
from game.formats.spreadsheets import write_csv
from game.formats.text.decoding import FOREIGN, decode

CLASS = ["Zoë Müller", "José García"]


def read_roster(data, spreadsheet):
    return spreadsheets.read_roster(decode(data, FOREIGN).text, spreadsheet)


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


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    "text",
    [
        "Zoë Müller\n\n José  García \nzoë müller",
        "Name\nZoë Müller\nJosé García",
        "1. Zoë Müller\n2. José García",
        '"Zoë Müller\nJosé García',
        "Last name,First name,Born\nMüller,Zoë,2016-03-01\nGarcía,José,2015-12-24\n,,",
        "Nr.;Name;Vorname;Note\n1;Müller;Zoë;1,5\n2;García;José;2,0",
        "sep=|\nNom|Prénom\nMüller|Zoë\nGarcía|José",
        "Cognome;Nome\nMüller;Zoë\nGarcía;José",
        "Nombre\tApellidos\nZoë\tMüller\nJosé\tGarcía",
        "Pupils,\n,\nFirst name,Surname\nZoë,Müller\nJosé,García",
        "Student,Student Name\n101,Zoë Müller\n102,José García",
        "1,Zoë,Müller,4b,zoe@example.org\n2,José,García,4b,jose@example.org",
    ],
)
def test_a_class_list_gives_its_names(text, encoding):
    assert read_roster(text.replace("\n", "\r\n").encode(encoding), spreadsheet=True) == CLASS


@pytest.mark.parametrize(
    ("encoding", "text", "name"),
    [
        ("cp1250", "Nazwisko;Imię\nWąs;Łucja", "Łucja Wąs"),
        ("cp1250", "Jméno;Příjmení\nJiří;Černý", "Jiří Černý"),
        ("cp1251", "Фамилия;Имя\nПетрова;Анна", "Анна Петрова"),
        ("cp1253", "Όνομα;Επώνυμο\nΖωή;Παππά", "Ζωή Παππά"),
        ("cp1254", "Adı;Soyadı\nAyşe;Yılmaz", "Ayşe Yılmaz"),
        ("cp932", "番号,氏名\n1,山田 花子", "山田 花子"),
        ("cp932", "姓,名\n山田,はな", "山田 はな"),
        ("cp936", "学号,姓名\n1,王芳", "王芳"),
        ("cp950", "座號,姓名\n1,陳怡君", "陳怡君"),
        ("cp949", "번호,이름\n1,김민준", "김민준"),
        ("cp1252", "Name\rZoë Müller\r", "Zoë Müller"),
    ],
)
def test_a_list_in_this_pcs_old_encoding_keeps_its_letters(encoding, text, name, monkeypatch):
    monkeypatch.setattr("locale.getencoding", lambda: encoding)
    assert read_roster(text.encode(encoding), spreadsheet=True) == [name]


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("cp932", ["山田 花子", "佐藤 太郎", "鈴木 さくら"]),
        ("cp1251", ["Анна Петрова", "Иван Иванов", "Ольга Сидорова"]),
        ("cp949", ["김민준", "이서연", "박지훈"]),
        ("cp936", ["王芳", "李娜", "张伟"]),
    ],
)
def test_a_list_from_abroad_is_guessed_where_the_pc_has_no_old_encoding(encoding, names):
    assert read_roster("\r\n".join(names).encode(encoding), spreadsheet=False) == names


def test_a_comma_in_a_typed_list_is_part_of_the_name_unless_there_are_headings():
    assert read_roster(b"Lee, Sam\n", spreadsheet=False) == ["Lee, Sam"]
    assert read_roster(b"Surname,First name\nLee,Sam\n", spreadsheet=False) == ["Sam Lee"]


@pytest.mark.parametrize("name", ["Ad", "Ime", "Nimi"])
def test_a_pupil_whose_name_is_a_heading_in_another_language_hides_nobody(name):
    names = ["Zoë", "Sam", name, "Bo"]
    assert read_roster("\n".join(names).encode(), spreadsheet=False) == names
    rows = "".join(f"{one},Lee\n" for one in names)
    assert read_roster(rows.encode(), spreadsheet=True) == [f"{one} Lee" for one in names]


@pytest.mark.parametrize(
    "text",
    ["Nimi\nBo Lee", "4b\nNimi\nBo Lee", "Koulu\n4b\nNimi;Nro\nBo Lee;1", "a\nb\nAd;Soyad\nBo;Lee"],
)
def test_such_a_word_is_still_a_heading_where_one_would_stand(text):
    assert read_roster(text.encode(), spreadsheet=True) == ["Bo Lee"]


def test_a_workbook_or_a_whole_school_is_refused_with_the_fix():
    with pytest.raises(MazerunError, match="as CSV"):
        read_roster(b"PK\3\4", spreadsheet=False)
    with pytest.raises(MazerunError, match="keep one class"):
        read_roster("\n".join(f"Pupil {n}" for n in range(501)).encode(), spreadsheet=False)
