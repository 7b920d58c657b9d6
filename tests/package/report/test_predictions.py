"""A second table is read as the first was: whatever its style, and whatever rows it has."""

import csv
import datetime
import io

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import logreg
from tests.support.own_data import as_csv, as_workbook, customers, read, rows_of

DATA = customers()
SWAP = str.maketrans(",.", ".,")


@pytest.fixture(scope="module")
def report():
    return logreg.analyze(read(as_csv(rows_of(DATA))), "left", features=["age", "income"])


def saved(made, delimiter=","):
    return list(csv.DictReader(io.StringIO(made.csv_text()[1:]), delimiter=delimiter))


def random_table(seed):
    rng = np.random.RandomState(seed)
    size = rng.randint(50, 90)
    columns = {
        "income": rng.randint(300, 10 ** rng.randint(4, 7), size).tolist(),
        "balance": (rng.randint(-99_999, 999_999, size) * (rng.rand(size) < 0.7) / 100).tolist(),
        "share": (rng.randint(0, rng.choice([90, 13_000]), size) / 10_000).tolist(),
        "rooms": [[1, 2, 3, "Studio"][at % 4] for at in rng.permutation(size)],
        "left": rng.choice(["yes", "no"], size).tolist(),
    }
    for name in ("income", "balance", "share"):
        for at in rng.choice(size, rng.randint(4)):
            columns[name][at] = None
    return columns


FORMATS = {
    "income": ["{}", "{:,}", "{:,} €"],
    "balance": ["{:.2f}", "{:,.2f}", "€{:,.2f}", "accounts"],
    "share": ["{:.4f}", "{:.2%}"],
}
STYLES = st.fixed_dictionaries(
    {
        "delimiter": st.sampled_from(",;\t"),
        "gap": st.sampled_from(["", "NA", "n/a", "#N/A"]),
        "title": st.sampled_from([[], [["Customers"], []]]),
        **{name: st.sampled_from(formats) for name, formats in FORMATS.items()},
    }
)


def written(value, name, style):
    if value is None:
        return style["gap"]
    if name not in FORMATS:
        return value
    if style[name] != "accounts":
        text = style[name].format(value)
    elif value == 0:
        text = " -   "
    else:
        text = f" ({-value:,.2f})" if value < 0 else f" {value:,.2f} "
    return text.translate(SWAP) if style["delimiter"] == ";" else text


def as_file(columns, style, footer=(), **settings):
    texts = {name: [written(x, name, style) for x in values] for name, values in columns.items()}
    return read(as_csv([*style["title"], *rows_of(texts), *footer], style["delimiter"]), **settings)


def figures(report):
    return report.scores, [(effect.feature, effect.odds_ratio) for effect in report.effects]


@pytest.mark.slow
@settings(max_examples=25, deadline=None, derandomize=True)
@given(st.integers(0, 10**6), STYLES, STYLES, st.booleans())
def test_any_style_gives_the_same_report_and_predictions(seed, first, second, has_totals):
    columns = random_table(seed)
    sums = [written(round(sum(filter(None, columns[n])), 4), n, first) for n in FORMATS]
    tables = [
        pd.DataFrame(columns),
        read(as_workbook(data=rows_of(columns))),
        as_file(columns, first, [[*sums, "", ""]] if has_totals else []),
    ]
    reports = [logreg.analyze(table, "left") for table in tables]
    expected = reports[0].predict(columns).probabilities
    assert not np.isnan(expected).any()
    for report in reports:
        assert figures(report) == figures(reports[0])
        told = as_file(columns, second, decimal="," if second["delimiter"] == ";" else ".")
        for new in (*tables[:2], told):
            np.testing.assert_allclose(report.predict(new).probabilities, expected, rtol=1e-12)
        made = report.predict(as_file(columns, second))
        asked = np.array(["decimal=" in note for note in made.notes])
        np.testing.assert_allclose(made.probabilities[~asked], expected[~asked], rtol=1e-12)


@pytest.mark.slow
@settings(max_examples=25, deadline=None, derandomize=True)
@given(st.integers(0, 10**6), STYLES, st.lists(st.integers(0, 49), min_size=1, max_size=8))
def test_a_rows_prediction_does_not_depend_on_its_company(seed, style, rows):
    columns = random_table(seed)
    table = as_file(columns, style)
    report = logreg.analyze(table, "left")
    some = {name: [columns[name][at] for at in rows] for name in list(columns)[:-1]}
    made = report.predict(as_file(some, style))
    np.testing.assert_allclose(made.probabilities, report.predict(table).probabilities[rows])
    start = len(style["title"]) + 2
    assert made.row_numbers == list(range(start, start + len(rows)))


AMOUNTS = st.sampled_from(["1.234", "1,234", "48.500 €", "950", "0,5", "0.5", "1.234,5", "1,234.5"])


@pytest.mark.slow
@settings(max_examples=40, deadline=None, derandomize=True)
@given(
    st.none() | STYLES,
    st.sampled_from([",", ";", "\t", "workbook"]),
    st.lists(st.tuples(AMOUNTS, AMOUNTS), min_size=2, max_size=12),
)
def test_an_ambiguous_number_fares_the_same_alone_and_in_company(style, delimiter, rows):
    def predicted(rows):
        rows = [("income", "balance"), *rows]
        content = as_workbook(data=rows) if delimiter == "workbook" else as_csv(rows, delimiter)
        made = report.predict(read(content))
        return made.probabilities, ["decimal=" in note for note in made.notes]

    columns = random_table(0)
    table = as_file(columns, style) if style else columns
    report = logreg.analyze(table, "left", features=["income", "balance"])
    together, asked = predicted(rows)
    for at, row in enumerate(rows):
        alone, asked_alone = predicted([row])
        np.testing.assert_allclose(alone, together[at])
        assert asked_alone == [asked[at]]


@pytest.mark.parametrize("word", ["Studio", "3+", "2 years"])
def test_a_word_among_numbers_is_a_category_in_any_company(word):
    found = logreg.analyze(DATA | {"rooms": [1, 2, 3, word] * 50}, "left", features="rooms")
    alone = found.predict({"rooms": [word]}).probabilities[0]
    assert found.predict({"rooms": [1, 2.0, 3] * 9 + [word]}).probabilities[-1] == alone


@pytest.mark.parametrize("most, fractions", [(1.3, [0.1, 0.9, 1.2]), (0.0095, [0.009])])
def test_a_percentage_is_a_fraction(most, fractions):
    shares = np.linspace(most / 13, most, 200).round(4)
    as_percentages = logreg.analyze(
        DATA | {"x": [f"{x:.2%}" for x in shares]}, "left", features="x"
    )
    expected = logreg.analyze(DATA | {"x": shares}, "left", features="x").predict({"x": fractions})
    for new in (fractions, [f"{x:.1%}" for x in fractions]):
        made = as_percentages.predict({"x": new})
        assert made.probabilities.tolist() == expected.probabilities.tolist() and not any(
            made.notes
        )


def test_a_percentage_among_whole_numbers_is_refused(report):
    assert (
        "No prediction: age has a % sign"
        in report.predict({"age": ["45%"], "income": [5]}).notes[0]
    )


@pytest.mark.parametrize(
    "text, income",
    [
        ("age;income\n40,5;48.500", 48500),
        ('age,income\n40.5,"48,500"', 48500),
        ("age;income\n40;48.500", 48500),
        ('age,income\n"40,5",48.500', 48500),
        ("age,income\n40,48.500 €", None),
    ],
)
def test_a_reading_that_is_unlike_the_first_table_is_ruled_out(text, income):
    first = {"age": np.arange(200) / 4, "income": np.arange(200) ** 2 * 7 % 9973 * 9}
    report = logreg.analyze(read(as_csv(rows_of(first | {"left": DATA["left"]}))), "left")
    made = report.predict(read(text))
    if income:
        assert made.table["income"].numbers[0] == income and made.labels[0]
    else:
        assert made.labels == [None] and "decimal=" in made.notes[0]


@pytest.mark.parametrize("grouping", ["", ","])
@pytest.mark.parametrize(
    "text", ["v\tage\n5,741\t40,5", 'v,age\n"5,741","40,5"', "v\tage\n5,741\t40"]
)
def test_a_cell_that_fits_both_ways_is_asked_about_in_a_new_style(grouping, text):
    sizes = [f"{x:{grouping}.3f}" for x in np.geomspace(1.1, 3900, 200)]
    first = read(as_csv(rows_of({"v": sizes, "age": DATA["age"], "left": DATA["left"]})))
    report = logreg.analyze(first, "left")
    assert not np.isnan(report.predict(first).probabilities).any()
    made = report.predict(read(text))
    assert made.labels == [None] and "decimal=" in made.notes[0]


def test_thousands_in_a_file_of_another_style_are_not_read_as_a_fraction():
    incomes = [f"{1000 + 377 * at:,}".translate(SWAP) if at % 4 else "950" for at in range(200)]
    first = read(as_csv(rows_of({"income": incomes, "left": DATA["left"]}), ";"))
    made = logreg.analyze(first, "left").predict(read("id\tincome\n1\t48,500\n2\t48.500"))
    assert made.labels[0] is None and "decimal=" in made.notes[0] and made.labels[1]


def test_a_gap_gets_a_prediction_an_interval_and_a_note(report):
    made = report.predict({"age": [None, np.mean(DATA["age"])], "income": [5, 5]})
    assert made.probabilities[0] == pytest.approx(made.probabilities[1])
    assert made.intervals[0, 0] < made.probabilities[0] < made.intervals[0, 1]
    assert "age is a gap, so it counts as the mean" in made.notes[0]


@pytest.mark.parametrize("first", ["Ann,tbc,tbc", "Ann,tbc,later", "Ann,years,EUR"])
def test_every_row_comes_back_with_its_number(report, first):
    rows = [f"P{n},{30 + n},{100 * n}" for n in range(8)]
    made = report.predict(
        read("\n".join(["name,age,income", first, *rows[:4], "", *rows[4:], "Zoe,,"]))
    )
    lines = saved(made)
    assert [line["row"] for line in lines] == [str(n) for n in range(2, 13)]
    assert [at for at, line in enumerate(lines) if not line["prediction"]] == [0, 5]
    assert lines[0]["name"] == "Ann" and "the row is empty" in lines[5]["note"]


def test_a_preview_says_whose_probability_it_is(report):
    line = report.predict({"age": [20], "income": [5]}).describe(0)
    assert line.startswith("Row 1: no. The probability of “yes” is 0.")


@pytest.mark.parametrize("delimiter", ",;")
def test_one_column_is_saved_in_the_first_files_style(delimiter):
    first = read(as_csv(rows_of({name: DATA[name] for name in ("age", "left")}), delimiter))
    lines = saved(logreg.analyze(first, "left").predict(read("age\n30\n40\n")), delimiter)
    assert lines[0]["probability of yes"][:2] == {",": "0.", ";": "0,"}[delimiter]


def test_amounts_and_dates_are_saved_as_they_were(report):
    times = [datetime.datetime(2024, 1, 31), datetime.datetime(2024, 1, 31, 9, 5)]
    new = {"age": [30, 40], "income": ["-$5.00", "-1.234,00 €"], "day": times}
    for table in (read(as_workbook(data=rows_of(new))), pd.DataFrame(new)):
        lines = saved(report.predict(table))
        assert [line["income"] for line in lines] == new["income"]
        assert [line["day"] for line in lines] == ["2024-01-31", "2024-01-31 09:05:00"]
