"""Files as people save them must give the values of a clean one, or a message that says why not."""

import datetime
import gc
import io
import subprocess
import sys
import zipfile

import numpy as np
import pandas as pd
import pytest
import xlsxwriter
from hypothesis import given
from hypothesis import strategies as st

import logreg
from logreg.report.reading import SAMPLES, as_table, limits
from tests.support.own_data import as_csv, as_workbook, customers, read, rows_of

DATA = customers(40)
HEADER, *BODY = ROWS = rows_of(DATA)
CLEAN = as_csv(ROWS)


def assert_clean(table):
    assert table.names == HEADER
    assert [column.kind for column in table.columns] == ["numbers", "numbers", "text", "text"]
    for name in ("age", "income"):
        assert table[name].numbers.tolist() == DATA[name]
    for name in ("plan", "left"):
        categories = table[name].categories
        assert [categories.names[code] for code in categories.codes] == DATA[name]


def column(cells, delimiter=";", **settings):
    rows = [["x", "y"], *([cell, "ab"[at % 2]] for at, cell in enumerate(cells))]
    return read(as_csv(rows, delimiter), **settings)["x"]


@pytest.mark.parametrize("name", SAMPLES)
def test_the_samples_read_as_pandas_reads_them(name):
    table, frame = (
        logreg.read_table(logreg.sample_path(name)),
        pd.read_csv(logreg.sample_path(name)),
    )
    assert table.names == list(frame) and SAMPLES[name] in table
    for own in frame:
        assert table[own].gaps.tolist() == frame[own].isna().tolist()
    for own in frame.select_dtypes("number"):
        np.testing.assert_allclose(table[own].numbers, frame[own], rtol=1e-14)


LAYOUTS = {
    "tabs": as_csv(ROWS, "\t"),
    "bars": as_csv(ROWS, "|"),
    "decimal commas": as_csv(ROWS, ";").replace(".", ","),
    "commas in a title": "Customers, all\nMarch, 2024\n" + as_csv(ROWS, ";").replace(".", ","),
    "sep line": "sep=;\r\n" + as_csv(ROWS, ";"),
    "old Mac": CLEAN.replace("\r\n", "\r"),
    "spaces": CLEAN.replace(",", " , "),
    "title": "Customers\n\n" + CLEAN,
    "padded title": "Customers,,,\n,,,\n" + CLEAN,
    "details": "Exported,2024-01-31\nRows,40\n" + CLEAN,
    "group names": "person,,account,\n" + CLEAN,
    "filled group names": "person,person,account,account\n" + CLEAN,
    "units": as_csv([HEADER, ["years", "EUR", "", ""], *BODY]),
    "empty rows": as_csv([HEADER, [], *BODY[:9], [""] * 4, [" "], *BODY[9:], [""] * 4]),
    "empty columns": as_csv([["", *row, ""] for row in ROWS]),
    "two files joined": as_csv([HEADER, *BODY[:25], HEADER, *BODY[25:]]),
    "totals": CLEAN + "Total,123456.78,,\nAverage,3086.42,,\n",
    "footnote": CLEAN + "\nFigures are provisional\n",
    "code fence": f"```csv\n{CLEAN}```\n",
    "byte-order mark": CLEAN.encode("utf-8-sig"),
    "Unicode text": as_csv(ROWS, "\t").encode("utf-16"),
    "workbook": as_workbook(data=ROWS),
    "offset": as_workbook(data=[["Customers"], [], *([None, *row] for row in ROWS)]),
    "notes sheet": as_workbook(notes=[["Made by", "me"], ["On", "Monday"]], data=ROWS),
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_layout_gives_the_clean_table(layout):
    assert_clean(read(LAYOUTS[layout]))


def test_skipped_rows_are_named_and_row_numbers_are_the_files():
    table = read("Customers\n\n" + CLEAN + "Total,5,,\n")
    assert table.notes == [
        "Skipped row 1: above the table.",
        "Skipped row 44: notes below the table.",
    ]
    assert list(table.row_numbers) == list(range(4, 44))


@pytest.mark.parametrize(
    "text, names, rows",
    [
        ("x,y\n1,0\n", ["x", "y"], 1),
        ("Made by,Ann\nx,y\n1,a\n2,b\n3,a\n4,b\n", ["x", "y"], 4),
        ("a,b\nred,yes\nblue,no\nred,no\ngreen,yes\n", ["a", "b"], 4),
        ("a,b\nAnn,Rome\nBo,Oslo\nCy,Bern\nDi,Riga\n", ["a", "b"], 4),
        ("2019,2020,sold\n" + "5,6,yes\n7,8,no\n" * 3, ["2019", "2020", "sold"], 6),
        ("0,1,2\n5,6,1\n7,8,0\n", ["0", "1", "2"], 2),
        ("x,z,y\nNA,NA,a\n" + "1,2,a\n3,4,b\n" * 3, ["x", "z", "y"], 7),
        ("x,y\noops,a\n" + "1,a\n3,b\n" * 5, ["x", "y"], 11),
        ("id,x\n" + "".join(f"A{n},{n}\n" for n in range(9)), ["id", "x"], 9),
        ("x,y\n" + "1,high\n2,low\n" * 4 + "3,average\n", ["x", "y"], 9),
        ("y,x\n" + "high,1\nlow,2\n" * 4 + "average,3\n", ["y", "x"], 9),
        ("x,y,note,more,most\n" + "1,a,,,\n2,b,,,\n" * 4, ["x", "y", "note", "more", "most"], 8),
        ("1.5,a\n2.5,b\n3.5,a\n4.5,b\n", ["column 1", "column 2"], 4),
        ("x,x,,y\n1,2,3,a\n4,5,6,b\n", ["x", "x (2)", "column 3", "y"], 2),
        ('"x","y"\n"1",5,"a"\n"2",6,"b"\n"3",7,"a"\n', ["column 1", "x", "y"], 3),
        ("size\n1,5\n2,25\n", ["size"], 2),
    ],
)
def test_the_header_is_found_and_no_row_of_data_is_lost(text, names, rows):
    table = read(text)
    assert (table.names, len(table)) == (names, rows)


def test_the_header_can_be_set():
    assert read("1,2\n3,4\n5,6\n", header=1).names == ["1", "2"]
    assert len(read("a,b\nc,d\n", header=0)) == 2


def test_ragged_rows():
    table = read("x,z,y\n1,2,a\n3,4\n5,6,7,b\n8,9,b,\n1,3,a\n")
    assert table["y"].gaps.tolist() == [False, True, True, False, False]
    assert list(table.faults) == [4]


@pytest.mark.parametrize(
    "encoding, values",
    [
        ("cp1252", ["Zürich", "Málaga", "São Paulo", "Besançon"]),
        ("cp1252", ["£5 plan", "café", "basic"]),
        ("cp1252", ["€5 plan", "plus", "basic"]),
        ("utf-8", ["€5.00", "€1.234,00", "7 °C"]),
        ("utf-8", ["Łódź", "Москва"]),
        ("utf-16", ["Zürich", "東京"]),
    ],
)
def test_excels_encodings(encoding, values):
    content = as_csv(rows_of(DATA | {"plan": (values * 20)[:40]}), ";").encode(encoding)
    assert set(read(content)["plan"].texts) == set(values)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_the_first_character_does_not_decide_the_encoding(encoding):
    for first in "#%$*?@_.!€£°«“Ä":
        content = f"{first} Prüfung\n{CLEAN}".replace("left", "länge").encode(encoding)
        assert read(content).names[-1] == "länge", first


@pytest.mark.parametrize(
    "encoding, name", [("cp1250", "Łódź"), ("cp1251", "Москва"), ("cp932", "名古屋、表")]
)
def test_another_encoding_is_asked_for_by_name(encoding, name):
    content = CLEAN.replace("left", name).encode(encoding)
    with pytest.raises(ValueError, match=f"set encoding.*{encoding}"):
        logreg.analyze(read(content), name)
    assert read(content, encoding=encoding).names[-1] == name


@pytest.mark.parametrize(
    "cells, numbers",
    [
        (["1,234.5", "12", "1,000"], [1234.5, 12, 1000]),
        (["1.234,5", "12", "1.000"], [1234.5, 12, 1000]),
        (["1\u00a0234,5", "1\u202f000", "1'000.5"], [1234.5, 1000, 1000.5]),
        (["12,34,567", "1,234"], [1234567, 1234]),
        (["0,125", "1,250"], [0.125, 1.25]),
        (["950", "1.250", "3.475"], [950, 1250, 3475]),
        (["1234.567", "1.234"], [1234.567, 1.234]),
        (["$1,234", "-$5", "$-5", "($7)", "$(7)", "8"], [1234, -5, -5, -7, -7, 8]),
        (["12,50 €", "€ 3", "-1.000,00 €"], [12.5, 3, -1000]),
        (["12 EUR", "5 EUR"], [12, 5]),
        (["45%", "7.5 %", "0", "-2%"], [0.45, 0.075, 0, -0.02]),
        (["−3", "4-", "(5)", "+6", "１２"], [-3, -4, -5, 6, 12]),
        (["1e3", "1,5E-2", ".5", "5.", "1.234e2"], [1000, 0.015, 0.5, 5, 123.4]),
        (["70 kg", "81kg"], [70, 81]),
    ],
)
def test_numbers_as_people_write_them(cells, numbers):
    found = column(cells)
    assert (found.kind, found.numbers.tolist()) == ("numbers", numbers)


@given(
    st.lists(st.integers(-(10**12), 10**12), min_size=1, max_size=8),
    st.sampled_from([",.", ".,", " ,", "'.", "\u00a0,"]),
    st.sampled_from(["{}", "€{}", "{} €", " {} "]),
)
def test_any_amount_survives_any_format(cents, marks, pattern):
    cells = [pattern.format(f"{c / 100:,.2f}".translate(str.maketrans(",.", marks))) for c in cents]
    assert column(cells).numbers.tolist() == [c / 100 for c in cents]


@given(st.lists(st.floats(allow_nan=False, allow_infinity=False), min_size=1, max_size=8))
def test_any_float_survives_a_plain_file_and_a_list(floats):
    assert column(map(repr, floats), ",").numbers.tolist() == floats
    assert as_table({"x": floats})["x"].numbers.tolist() == floats


@given(st.text('01,.;"\n\r\t -%e\0a€(', max_size=40))
def test_any_text_gives_a_table_or_an_explanation(text):
    try:
        table = read(text, encoding="utf-8")
    except ValueError as error:
        assert str(error).endswith(".")
    else:
        assert {len(own.numbers) for own in table.columns} == {len(table)}


@pytest.mark.parametrize("cell, point, comma", [("1,234", 1234, 1.234), ("1.234", 1.234, 1234)])
def test_a_lone_separator_is_never_guessed(cell, point, comma):
    text = "x;y\n" + f"{cell};a\n2{cell};b\n" * 3
    with pytest.raises(ValueError, match=rf"“{cell}” in “x” \(row 2\).*decimal="):
        logreg.analyze(read(text), "y")
    assert read(text, decimal=".")["x"].numbers[0] == point
    assert read(text, decimal=",")["x"].numbers[0] == comma
    assert read(f"x;z\n{cell};0.5\n")["x"].kind == "unclear"
    assert read(f"x\tz\n{cell}\t0.5\n")["x"].numbers[0] == point
    assert read(f"x;z\n{cell};0,5\n")["x"].numbers[0] == comma


def test_a_reading_that_rests_on_other_columns_is_noted():
    assert "“1.234” was read as 1234" in read("x;z\n1.234;0,5\n").notes[0]


def test_between_commas_a_point_is_decimal():
    assert column(["1.250", "5.678", "2"], ",").numbers.tolist() == [1.25, 5.678, 2]


@pytest.mark.parametrize("stray", ["about 5", "<5", "5 million", "5%", "1.2.3", "inf", "1_0"])
def test_one_stray_cell_leaves_a_column_numeric(stray):
    found = column([1, 2, 3, stray, 1, 2, 3, 1])
    assert found.kind == "numbers" and found.strays.tolist() == [3]


@pytest.mark.parametrize("gap", ["", " ", "NA", "n/a", "NaN", "NULL", "?", "-", "#DIV/0!", "None"])
def test_gaps_among_numbers(gap):
    assert column([1, gap, 2]).gaps.tolist() == [False, True, False]


@pytest.mark.parametrize(
    "cells", [["cat", "None"], ["+", "-"], ["EU", "AS", "SA", "NA"], ["1st", "2nd", "unknown"]]
)
def test_answers_that_only_look_like_gaps(cells):
    assert not column(cells * 2).gaps.any()


def test_gaps_can_be_added_and_taken_away():
    assert column([1, "-999.0", 3], gaps=-999).gaps.tolist() == [False, True, False]
    assert column(["a", "Refused", "NA"], gaps=["refused"]).gaps.tolist() == [False, True, True]
    assert not column(["Europe", "NA"], not_gaps="NA").gaps.any()


@pytest.mark.parametrize(
    "cells, kind",
    [
        (["007", "012", "120"], "codes"),
        (["0", "1", "2", "3+"] * 5, "text"),
        ([*range(20), *(f"A/{n}" for n in range(9))], "mixed"),
        (["", "NA"], "empty"),
        *(
            ([date] * 3, "dates")
            for date in "2024-01-31|31/01/2024|1/31/24 9:05 PM|31.01.2024|31 Jan 2024|Jan 31, 2024"
            "|2024-01-31T09:05:00Z|09:05|31-Jan-24|2024-01".split("|")
        ),
    ],
)
def test_kinds(cells, kind):
    assert column(cells).kind == kind


def test_spellings_merge_under_the_commonest():
    found = column(["Café", "Café", " café ", "CAFE\u0301", "Café.", "tea"]).categories
    assert (found.names, found.codes.tolist()) == (["Café", "tea"], [0, 0, 0, 0, 0, 1])


@pytest.mark.parametrize(
    "cells, values",
    [
        ("Yes Y No N true", 2),
        ("Yes Y No N Maybe", 3),
        ("pos + neg negative", 2),
        ("+ 0 - +", 3),
        ("T F N", 3),
        ("N S E W NO", 5),
    ],
)
def test_only_words_that_give_the_same_answer_merge(cells, values):
    assert len(column(cells.split()).categories.names) == values


def test_the_garbage_collector_is_paused_only_while_reading():
    during = []
    read(CLEAN, progress=lambda step: during.append(gc.isenabled()))
    with pytest.raises(ValueError, match="empty"):
        read("")
    assert during and not any(during) and gc.isenabled()


def test_a_workbooks_values_are_those_that_it_stores():
    day = datetime.datetime(2024, 1, 31)
    rows = [["x", "share", "day", "ok"], [1.234, 0.07, day, True], [5.678, 0.12345, day, False]]
    table = read(as_workbook({"B": "0.0%"}, data=rows))
    assert table["x"].numbers.tolist() == [1.234, 5.678]
    assert table["share"].numbers.tolist() == [0.07, 0.12345]
    assert (table["day"].kind, table["ok"].kind) == ("dates", "text")


def test_formulas_give_their_saved_results_or_a_note():
    with xlsxwriter.Workbook(content := io.BytesIO()) as book:
        sheet = book.add_worksheet()
        sheet.write_row(0, 0, ["x", "double"])
        for row in (1, 2):
            sheet.write(row, 0, row)
            sheet.write_formula(row, 1, f"=2*A{row + 1}", value=2 * row)
    assert read(content.getvalue())["double"].numbers.tolist() == [2, 4]
    table = read(as_workbook(data=[["x", "double"], [1, "=2*A2"], [2, "=2*A3"]]))
    assert table["double"].kind == "empty" and "B2 have no saved result" in table.notes[0]


def test_several_tables_need_a_choice():
    content = as_workbook(old=rows_of(customers(30, seed=1)), new=ROWS)
    with pytest.raises(ValueError, match="“old” and “new”. Set sheet"):
        read(content)
    assert_clean(read(content, sheet="New"))
    with pytest.raises(ValueError, match="no sheet called 'newer'"):
        read(content, sheet="newer")


def zipped(**members):
    with zipfile.ZipFile(content := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in members.items():
            archive.writestr(name, text)
    return content.getvalue()


BAD_FILES = {
    "empty": b"",
    "no rows": b"x,y\n",
    "is damaged": b"\xd0\xcf\x11\xe0\xa1\xb1",
    "JSON": b'[{"x": 1}]',
    "not an .xlsx": zipped(text="hello"),
    "damaged": as_workbook(data=ROWS)[:2000],
    "Row 3 .* quotation mark": b'x,y\n1,a\n2,"b\n3,a\n',
    "more cells": b"a,b,c,y\n" + b"1,5,2,3,a\n1,4,2,3,b\n" * 4,
    "not text": bytes(range(256)) * 9,
}


@pytest.mark.parametrize("cause", BAD_FILES)
def test_a_bad_file_is_refused_by_name(cause):
    with pytest.raises(ValueError, match=cause):
        read(BAD_FILES[cause])


def test_a_tab_separated_file_need_not_quote():
    assert read('x\ty\n1\t"Big" hit\n2\t"odd\n')["y"].texts == ('"Big" hit', '"odd')


@pytest.mark.parametrize(
    "limit, size, what",
    [
        ("FILE_BYTES", 500, "bytes in a file"),
        ("UNPACKED_BYTES", 9000, "once it is unpacked"),
        ("CELLS", 100, "cells"),
        ("COLUMNS", 3, "columns"),
    ],
)
def test_limits(monkeypatch, limit, size, what):
    monkeypatch.setattr(limits, limit, size)
    with pytest.raises(ValueError, match=f"The limit is {size:,} .*{what}"):
        read(LAYOUTS["workbook"])


def test_a_dataframe_of_every_type():
    frame = pd.DataFrame(
        {
            "whole": pd.array([1, None, 3], dtype="Int64"),
            "flag": pd.array([True, None, False], dtype="boolean"),
            "group": pd.Categorical(["a", None, "b"]),
            "day": pd.to_datetime(["2024-01-31", None, "2024-02-01"]),
            7: [1.234, None, "2.5"],
        }
    )
    table = as_table(frame)
    assert [own.kind for own in table.columns] == ["numbers", "text", "text", "dates", "numbers"]
    assert all(own.gaps.tolist() == [False, True, False] for own in table.columns)
    assert table[7].numbers[[0, 2]].tolist() == [1.234, 2.5]


def test_the_file_libraries_load_only_when_a_file_needs_them():
    check = "import sys, logreg; print({'python_calamine', 'charset_normalizer', 'pandas'} & {*sys.modules})"
    assert (
        subprocess.check_output([sys.executable, "-c", check], encoding="utf-8").strip() == "set()"
    )
