import io
import zipfile

import pytest
import xlsxwriter
from hypothesis import given
from hypothesis import strategies as st

from game.errors import MazerunError
from game.formats.class_list.names import read_class_lists, told_apart
from game.formats.spreadsheets import write_workbook
from game.formats.text.clean import MAX_NAME, clean_name, name_key

CLASS = ("Zoë Müller", "José García")


def read(data):
    return read_class_lists(data.encode() if isinstance(data, str) else data)[0]


def offered(data):
    class_list = read(data)
    return class_list.names(class_list.name_columns) if class_list.name_columns else None


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    "text",
    [
        "Zoë Müller\n\n José  García ",
        "Name\nZoë Müller\nJosé García",
        "Pupils\nName\nZoë Müller\nName\nJosé García",
        "1. Zoë Müller\n2. José García",
        '"Zoë Müller\nJosé García',
        ",Zoë Müller,\n,José García,",
        "Last name,First name,Born\nMüller,Zoë,2016-03-01\nGarcía,José,2015-12-24\n,,",
        "Nr.;Name;Vorname;Note\n1;Müller;Zoë;1,5\n2;García;José;2,0",
        "sep=|\nNom|Prénom\nMüller|Zoë\nGarcía|José",
        "Cognome;Nome\nMüller;Zoë\nGarcía;José",
        "Nombre\tApellidos\nZoë\tMüller\nJosé\tGarcía",
        "Nombre;Clave\nZoë Müller;pez\nJosé García;rana",
        "Pupils,\n,\nFirst name,Surname\nZoë,Müller\nJosé,García",
        "Class:,4b\nFirst name,Surname\nZoë,Müller\nJosé,García",
        "Student,Student Name\n101,Zoë Müller\n102,José García",
        "Learner,Secret,Set\nZoë Müller,pike,Owls\nJosé García,newt,Bats",
        "Ref,Guardian,Child\nA1,Eva Müller,Zoë Müller\nA2,Luis García,José García",
        "Legal Surname,Legal Forename,SEN\nMüller,Zoë,K\nGarcía,José,N",
        "Known as,Surname\nZoë,Müller\nJosé,García",
        "Parent name,Pupil's name\nEva Müller,Zoë Müller\nLuis García,José García",
        '"Name,Password"\n"Zoë Müller,pike"\n"José García,newt"',
        "Name         Password\nZoë Müller   pike\nJosé García  newt",
        "Name        Password\nZoë Müller  pike\nJosé García newt",
        "4b, Room 2, 2026\nName         Password\nZoë Müller   pike\nJosé García  newt",
        "No  Name         Password\n1   Zoë Müller   pike\n    José García  newt",
        "Forename  Middle  Surname  Password\nZoë       Eva     Müller   pike\n"
        "José              García   newt",
        'Name,Password\nZoë Müller,"pike\nJosé García,"newt',
        'Notes,Name,Password\n"late, often",Zoë Müller,pi"ke\n,José García,newt',
        'Notes,Name,Password\n"late, often",Zoë Müller,"pike\n,José García,newt',
        "Name,Password\nZoë Müller,pike\n\nPassword,Name\nnewt,José García",
        "Name - Password\nZoë Müller - pike\nJosé García - newt",
        "Name;Vornamen\nMüller;Zoë\nGarcía;José",
        "First Name [Required],Last Name [Required],Password\nZoë,Müller,pike\nJosé,García,newt",
    ],
)
def test_a_list_with_one_column_or_clear_headings_gives_its_names(text, encoding):
    assert offered(text.replace("\n", "\r\n").encode(encoding)) == CLASS


@pytest.mark.parametrize(
    "text",
    [
        "Ana Silva,pike,Owls\nBo Lee,,",
        "Silva, Ana\nLee, Bo",
        "Name\nSilva, Ana\nLee, Bo",
        "Ana Silva: pike\nBo Lee: newt",
        "Ana Silva – pike\nBo Lee – newt",
        "Ana Silva (pike)\nBo Lee (newt)",
        "Ana Silva|pike\nBo Lee|newt",
        "Ana Silva    pike\nBo Lee       newt",
        '"Ana Silva;pike"\n"Bo Lee;newt"',
        "Ana Silva,Student,pike\nBo Lee,Student,newt",
        "Ana Silva,pike\nBo Lee,pupil\nCy Ng,newt",
        "Ana Silva,pike,password\nBo Lee,newt,toad",
        "Ana Silva,pike,Red group,Owl class\nBo Lee,newt,Blue group,Bat class",
        "Called,Surname\nAna,Silva\nLeo,Silva",
        "First name,Clan\nAna,Silva\nBo,Lee",
        "Child,Name\nAna Silva,Rita Silva",
        "First name,Surname,First name,Surname\nAna,Silva,Rita,Silva",
        "Pupil name,First name,Surname\nAna Silva,Rita,Silva",
        "Voornaam;Tussenvoegsel;Achternaam\nAna;de;Vries",
        "Scholar,Password,Reading group\nAna Silva,pike,Owls",
    ],
)
def test_any_other_list_is_for_the_teacher_to_pick_from_and_shows_no_value(text):
    class_list = read(text)
    assert class_list.name_columns == ()
    shown = " ".join(map(class_list.heading, class_list.columns))
    assert not [word for word in ("Ana", "Silva", "pike", "newt", "Lee") if word in shown]


def test_picked_columns_are_joined_in_the_order_given():
    assert read("Silva, Ana\nLee, Bo").names([1, 0]) == ("Ana Silva", "Bo Lee")


def test_a_comma_in_a_list_of_padded_columns_leaves_the_password_in_its_own():
    assert read("Silva, Ana  pike\nLee, Bo     newt").names([0]) == ("Silva, Ana", "Lee, Bo")


def test_a_quoted_comma_is_part_of_the_name():
    assert offered('"Lee, Sam"\n"Ng, Cy"') == ("Lee, Sam", "Ng, Cy")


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
        ("cp1252", "Seán Ó Briain", "Seán Ó Briain"),
    ],
)
def test_a_list_in_this_pcs_old_encoding_keeps_its_letters(encoding, text, name, monkeypatch):
    monkeypatch.setattr("locale.getencoding", lambda: encoding)
    assert offered(text.encode(encoding)) == (name,)
    assert read(text.encode(encoding)).table.guessed_encoding


@pytest.mark.parametrize("name", ["Ad", "Ime", "Nimi"])
def test_a_pupil_whose_name_is_a_heading_in_another_language_hides_nobody(name):
    names = ("Zoë", "Sam", name, "Bo")
    assert offered("\n".join(names)) == names
    assert read("".join(f"{one},Lee\n" for one in names)).names([0]) == names


@pytest.mark.parametrize(
    "text",
    ["Nimi\nBo Lee", "4b\nNimi\nBo Lee", "Koulu\n4b\nNimi;Nro\nBo Lee;1", "a\nb\nAd;Soyad\nBo;Lee"],
)
def test_such_a_word_is_still_a_heading_where_one_would_stand(text):
    assert offered(text) == ("Bo Lee",)


def test_what_was_taken_for_a_title_or_a_heading_is_there_for_the_teacher_to_bring_back():
    entries = read("Bo\nAd\nCy").entries([0])
    assert [(one.name, one.is_pupil) for one in entries] == [
        ("Bo", False),
        ("Ad", False),
        ("Cy", True),
    ]


def test_two_rows_with_one_name_are_two_pupils():
    assert offered("Sam Lee\nsam lee\nSam Lee") == ("Sam Lee", "sam lee (2)", "Sam Lee (3)")


@given(st.lists(st.sampled_from(["Bo", "BO", "Bo (2)", "x" * MAX_NAME, "x" * 34 + " (2)"])))
def test_every_row_gets_a_name_of_its_own(names):
    labels = told_apart(names)
    assert len({name_key(label) for label in labels}) == len(names)
    assert tuple(map(clean_name, labels)) == labels


@pytest.mark.parametrize("text", ["", "\n ,\n", "First name,Last name", "Name\n-\n"])
def test_a_list_with_no_names_is_refused(text):
    with pytest.raises(MazerunError, match="empty"):
        read(text)


def test_a_workbook_gives_a_list_for_each_sheet_with_names_first():
    sheets = {
        "Notes": [["Printed in June"]],
        "Empty": [],
        "4b": [[], ["", "Nr", "Name"], ["", 1, "Zoë"]],
    }
    lists = read_class_lists(write_workbook(sheets))
    assert [(one.table.sheet, one.name_columns) for one in lists] == [("4b", (2,)), ("Notes", (0,))]
    assert lists[0].names([2, 1]) == ("Zoë 1",)


def test_a_hidden_sheet_is_left_alone():
    out = io.BytesIO()
    with xlsxwriter.Workbook(out) as book:
        book.add_worksheet().write_column(0, 0, ["Ana", "Bo"])
        secret = book.add_worksheet()
        secret.write_column(0, 0, ["Name", "pike"])
        secret.hide()
    assert [one.names([0]) for one in read_class_lists(out.getvalue())] == [("Ana", "Bo")]


def zipped(**parts):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in parts.items():
            archive.writestr(name, text)
    return out.getvalue()


def test_an_open_document_spreadsheet_is_read():
    rows = "".join(
        '<table:table-row><table:table-cell office:value-type="string">'
        f"<text:p>{name}</text:p></table:table-cell></table:table-row>"
        for name in ("Name", *CLASS)
    )
    parts = {
        "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
        "META-INF/manifest.xml": "<manifest:manifest/>",
        "content.xml": f'<table:table table:name="4b">{rows}</table:table>',
    }
    assert offered(zipped(**parts)) == CLASS


def far_cell():
    out = io.BytesIO()
    with xlsxwriter.Workbook(out) as book:
        book.add_worksheet().write(1_000_000, 16_000, "x")
    return out.getvalue()


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: b"PK\3\4", "not a workbook"),
        (lambda: b"\xd0\xcf\x11\xe0", "not a workbook"),
        (lambda: zipped(document="<w:document/>"), "not a workbook"),
        (lambda: write_workbook({"4b": [["Ana"]]})[:-200], "damaged"),
        (lambda: zipped(sheet=" " * 21 * 1024 * 1024), "over 20 MB"),
        (far_cell, "over 5,000 rows"),
        (lambda: "\n".join(f"Pupil {n}" for n in range(501)), "over 500 names"),
        (lambda: "a," * 300, "200 columns"),
        (lambda: b"%PDF-1.4", "PDF"),
    ],
)
def test_what_is_no_class_list_is_refused_with_the_cause(make, cause):
    with pytest.raises(MazerunError, match=cause):
        read(make())
