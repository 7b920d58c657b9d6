"""What a column means is decided by the weight of its own cells, and can be seen and changed."""

import numpy as np
import pandas as pd
import pytest

import logreg
from logreg.report.reading import as_table
from tests.support.own_data import as_csv, customers, read, rows_of

DATA = customers(120)
RANDOM = np.random.RandomState(0)
INCOMES = [950, 480, *RANDOM.randint(700, 20_000, 58).tolist()]
DENSITIES = (RANDOM.randint(1001, 1040, 60) / 1000).tolist()


def table_of(delimiter=",", settings=None, **columns):
    size = len(next(iter(columns.values())))
    rows = rows_of(columns | {"y": ["ab"[at % 2] for at in range(size)]})
    return read(as_csv(rows, delimiter), **settings or {})


@pytest.mark.parametrize("size", [3, 60])
@pytest.mark.parametrize("delimiter, thousands, slip", [(",", ",", "1,25"), (";", ".", "1.25")])
def test_one_cell_does_not_turn_thousands_into_fractions(size, delimiter, thousands, slip):
    incomes = [950, 2135, 12417, *INCOMES][:size]
    cells = [f"{x:,}".replace(",", thousands) for x in incomes]
    column = table_of(delimiter, x=[*cells, slip])["x"]
    assert column.numbers[:-1].tolist() == incomes and column.strays.tolist() == [size]


@pytest.mark.parametrize("slips", [1, 3])
def test_a_few_cells_do_not_turn_fractions_into_thousands(slips):
    table = table_of(x=[f"{x:.3f}" for x in DENSITIES] + ["1,02"] * slips)
    assert table["x"].numbers.tolist() == DENSITIES + [1.02] * slips
    assert "“1,02” was read as 1.02" in table.notes[0] and "62" in table.notes[0]


@pytest.mark.parametrize("delimiter", ";\t")
def test_another_column_does_not_decide(delimiter):
    table = table_of(delimiter, income=["112.900", "48.500"] * 9, version=["2.1", "3.0"] * 9)
    with pytest.raises(ValueError, match="“112.900” in “income”.*decimal="):
        logreg.analyze(table, "y")
    table = read(as_csv([["income", "v"], ["112.900", "2.1"]], delimiter), decimal=",")
    assert (table["income"].numbers[0], table["v"].numbers[0]) == (112_900, 2.1)


def test_a_column_that_shows_points_keeps_them_between_semicolons():
    assert table_of(";", x=DENSITIES)["x"].numbers.tolist() == DENSITIES


def test_a_column_typed_with_both_marks_is_read_whole():
    assert table_of(";", x=["1,5", "2.5"] * 9)["x"].numbers.tolist() == [1.5, 2.5] * 9


@pytest.mark.parametrize(
    "zero, amount", [(" $-   ", " $12.50 "), (" -   € ", " 12,50 € "), (" -   ", " 12.50 ")]
)
@pytest.mark.parametrize("zeros", [2, 40])
def test_an_accounting_dash_is_zero(zero, amount, zeros):
    column = table_of(x=[zero] * zeros + [amount] * 10)["x"]
    assert (column.kind, column.numbers.tolist()) == ("numbers", [0] * zeros + [12.5] * 10)


def test_a_padded_dash_among_words_is_a_gap():
    column = table_of(x=[" - "] * 20 + ["cat", "dog"] * 3)["x"]
    assert column.kind == "text" and column.gaps.sum() == 20


LONG = [10**16 + n for n in range(4)]


@pytest.mark.parametrize(
    "make, categories",
    [
        (lambda data: read(as_csv(rows_of(data | {"x": LONG * 30}))), ()),
        (lambda data: pd.DataFrame(data | {"x": LONG * 30}), ()),
        (lambda data: read(as_csv(rows_of(data | {"x": ["3.1", "3.10", "3.2", "4"] * 30}))), "x"),
        (lambda data: pd.DataFrame(data | {"x": pd.Categorical([1, 2, 5, 9] * 30)}), ()),
        (lambda data: data | {"x": ["AA", "Aa", "aa", "aA"] * 30}, ()),
    ],
    ids=["long codes", "long integers", "versions", "Categorical", "case"],
)
def test_codes_are_separate_categories_when_fitting_and_when_predicting(make, categories):
    table = make(DATA)
    report = logreg.analyze(table, "left", features="x", categories=categories)
    assert len(report.effects) == 3
    np.testing.assert_allclose(
        report.predict(table).probabilities, report.model.predict_proba(report.X)[:, 1]
    )


def test_an_ordered_categorical_keeps_its_order():
    sizes = pd.Categorical(["M", "L", "L"], ["S", "M", "L"], ordered=True)
    column = as_table({"size": sizes})["size"]
    assert column.levels == ("S", "M", "L") and column.code_of("m") == 1


def test_a_merge_that_leaves_one_value_names_its_cure():
    data, cure = DATA | {"gene": ["AA", "Aa"] * 60}, {"gene": {"match_case": True}}
    assert f"columns={cure!r}" in logreg.analyze(data, "left").left_out["gene"]
    assert not logreg.analyze(logreg.read_table(data, columns=cure), "left").left_out


def test_a_word_that_could_be_zero_is_named_with_its_setting():
    children, cure = ["None", 1, 2, 3] * 9, {"children": {"zeros": ["None"]}}
    (note,) = table_of(children=children).notes
    assert "“None” was read as a gap" in note and f"columns={cure!r}" in note
    cured = table_of(settings={"columns": cure}, children=children)
    assert cured["children"].numbers[:4].tolist() == [0, 1, 2, 3] and not cured.notes
    assert table_of(settings={"not_gaps": "None"}, children=children)["children"].kind == "text"


@pytest.mark.parametrize("name", ["minutes_on_phone", "phone", "time to code", "distance_to_zip"])
def test_a_name_does_not_turn_amounts_into_codes(name):
    report = logreg.analyze(DATA | {name: np.arange(120) % 23}, "left")
    assert name in report.model.feature_names_in_


@pytest.mark.parametrize("rare, common", ["FM", "MF", "NS", "CT"])
def test_an_initial_says_no_or_yes_only_beside_its_opposite(rare, common):
    assert logreg.analyze(DATA | {"left": [rare, common, common] * 40}, "left").positive == rare
    assert logreg.analyze(DATA | {"left": ["F", "T", "T"] * 40}, "left").positive == "T"


def test_a_meaning_can_be_seen_and_given_back():
    table = table_of(";", price=["1.234,50 €", "7,00 €"])
    meaning = table["price"].meaning
    assert repr(meaning) == "Meaning(kind='numbers', decimal=',', thousands='.', unit='€')"
    assert "numbers in € (“1.234,50 €” → 1234.5, “7,00 €” → 7)" in repr(table)
    again = table_of("\t", {"columns": {"Price": meaning}}, price=["2.000 €"])
    assert again["price"].numbers.tolist() == [2000]


@pytest.mark.parametrize(
    "columns, cause",
    [
        ({"z": "text"}, "columns names “z”"),
        ({"x": "words"}, "kind of “x” cannot be 'words'"),
        ({"x": {"colour": 1}}, "'colour' is not a setting"),
        ({"x": {"decimal": ";"}}, "decimal must be"),
        (["x"], "must be a dictionary"),
    ],
)
def test_a_bad_setting_for_a_column_is_explained(columns, cause):
    with pytest.raises(ValueError, match=cause):
        table_of(settings={"columns": columns}, x=[1, 2])


def test_a_table_can_be_split_filtered_and_extended():
    table = read(as_csv(rows_of(DATA)))
    train, test = table.split(0.25, seed=1, by="left")
    assert sorted([*train.row_numbers, *test.row_numbers]) == list(table.row_numbers)
    assert (
        len(test) == 30 and abs(test["left"].texts.count("yes") - DATA["left"].count("yes") / 4) < 1
    )
    assert test["age"].numbers.tolist() == [DATA["age"][n - 2] for n in test.row_numbers]
    report = logreg.analyze(train, "left")
    assert "read_table" not in report.code
    assert report.plan.target.labels_in(test).tolist() == [x == "yes" for x in test["left"].texts]

    ages = table["age"].numbers
    old = table.with_column("inverse", np.where(ages > 70, np.inf, 1 / ages)).where(ages > 50)
    assert old["inverse"].gaps.tolist() == [age > 70 for age in DATA["age"] if age > 50]
    with pytest.raises(ValueError, match="has 2 values, but the table has 120"):
        table.with_column("x", [1, 2])
    with pytest.raises(ValueError, match="True or False for each"):
        table.where(ages)


@pytest.mark.parametrize("style", ["{:.0f}", "{:.2f}", "{:.9f}", "{!r}", "{:.3e}", "{:,.4f} €"])
def test_a_written_number_is_exactly_what_float_gives(style):
    rng = np.random.RandomState(0)
    texts = [style.format(x) for x in (rng.randn(500) * 10.0 ** rng.randint(-3, 12, 500)).tolist()]
    expected = [float(text.replace(",", "").removesuffix(" €")) for text in texts]
    column = as_table({"x": ["NA", f"no. {'7' * 40}", *texts]})["x"]
    np.testing.assert_array_equal(column.numbers, [np.nan, np.nan, *expected])


def test_a_named_index_is_said_to_be_left_out():
    (note,) = as_table(pd.DataFrame(customers()).set_index("plan")).notes
    assert "“plan”" in note and "reset_index" in note


def with_incomes(columns, write):
    return read(
        as_csv(
            rows_of(columns | {"income": [write(*pair) for pair in enumerate(columns["income"])]})
        )
    )


@pytest.mark.parametrize("word", ["k.A.", "#WERT!", "#¡DIV/0!", "not recorded", "ei tietoa"])
@pytest.mark.parametrize("every", [2, 25])
def test_a_word_that_recurs_among_many_numbers_is_a_gap_in_any_language(word, every):
    columns = customers()
    table = with_incomes(columns, lambda at, x: x if at % every else word)
    clean = with_incomes(columns, lambda at, x: x if at % every else "")
    assert f"“{word}” was read as a gap" in table.notes[0]
    expected = logreg.analyze(clean, "left").predict(clean).probabilities
    assert logreg.analyze(table, "left").predict(table).probabilities.tolist() == expected.tolist()


@pytest.mark.parametrize("bound", [">9000", "9000+", "≥ 9000", "<=9000"])
@pytest.mark.parametrize("every", [4, 150])
def test_a_bound_among_many_numbers_is_read_as_its_number_and_named(bound, every):
    table = with_incomes(customers(), lambda at, x: x if at % every else bound)
    clean = with_incomes(customers(), lambda at, x: x if at % every else 9000)
    assert "only a bound" in table.notes[0]
    expected = logreg.analyze(clean, "left").predict(clean).probabilities
    assert logreg.analyze(table, "left").predict(table).probabilities.tolist() == expected.tolist()


def test_a_bound_can_be_a_gap():
    text = as_csv([["x", "y"], ["<5", 1], *([n, n % 2] for n in range(5, 30))])
    assert read(text, gaps=["<5"])["x"].gaps[0]
    assert np.isnan(read(text, columns={"x": {"bounds": False}})["x"].numbers[0])


@pytest.mark.parametrize(
    ("cells", "numbers"),
    [
        (["1 month", "2 months", "14 months"], [1, 2, 14]),
        (["1 Jahr", "2 Jahre", "3 Jahre"], [1, 2, 3]),
        (["70 kg", "80KG", "90 Kg"], [70, 80, 90]),
        (["€12", "13 EUR", "14 €"], [12, 13, 14]),
        (["45 m²", "60 m2", "70 m²"], [45, 60, 70]),
        (["50 km/h", "30 km/h", "7 km/h"], [50, 30, 7]),
        (["5 m", "6 m", "7 ms"], [5, 6, np.nan]),
        (["1.862,-", "12,-", "13,50"], [1862, 12, 13.5]),
        (["12.-", "1'200.–", "-3.-"], [12, 1200, -3]),
        (["%67,6", "%5", "%100"], [0.676, 0.05, 1]),
        (["69\u200b", "\u200e70", "71"], [69, 70, 71]),
    ],
)
def test_spellings_of_one_unit_and_of_whole_prices(cells, numbers):
    table = read(as_csv([["x", "y"], *([cell, "a"] for cell in cells)], ";"))
    np.testing.assert_array_equal(table["x"].numbers, numbers)


@pytest.mark.parametrize("style", ["{} €", "EUR {}", "{} kr"])
def test_money_with_three_digits_after_a_point_is_asked_about(style):
    table = with_incomes(customers(), lambda at, x: style.format(f"{20 + at}.{621 + at}"))
    with pytest.raises(ValueError, match="could have a decimal mark or a thousands separator"):
        logreg.analyze(table, "left")


AMOUNTS = [9271, 49909, 622, 39304, 21848, 5593, 10698, 1920]


@pytest.mark.parametrize(
    "pattern, separator",
    [("${}", "."), ("Rp{}", "."), ("{}円", ""), ("{} руб.", " "), ("{}:-", " "), ("£{}", ",")],
)
def test_amounts_in_many_currencies(pattern, separator):
    cells = [pattern.format(f"{x:,}".replace(",", separator)) for x in AMOUNTS]
    table = read(as_csv(rows_of({"x": cells, "y": [0, 1] * 4}), ";"))
    assert table["x"].numbers.tolist() == AMOUNTS


@pytest.mark.parametrize("typed", ["7.450", "7,450"])
@pytest.mark.parametrize("stored, expected", [(AMOUNTS, 7450), ([5.25, 6.1, 8.875, 9.0], 7.45)])
def test_a_number_typed_as_text_has_the_size_of_those_stored(typed, stored, expected):
    assert logreg.read_table({"x": [typed, *stored]})["x"].numbers[0] == expected


@pytest.mark.parametrize("error", ["#N/D", "#WERT!", "#¡DIV/0!", "#¿NOMBRE?", "#ЗНАЧ!", "#N/A"])
def test_a_spreadsheets_error_is_a_gap_in_any_language(error):
    column = logreg.read_table({"rating": [1, 2, error, 3, 4, 5] * 10})["rating"]
    assert column.kind == "numbers" and column.gaps.sum() == 10


@pytest.mark.parametrize("text", ["#1", "#blue", "#ff0000", "#NBA"])
def test_other_text_after_a_hash_is_a_value(text):
    assert not logreg.read_table({"tag": [text, "none", "red"] * 5})["tag"].gaps.any()


def test_a_word_that_recurs_in_a_short_column_of_measurements_is_a_gap():
    column = logreg.read_table({"x": ["k.A.", "k.A.", "k.A.", *AMOUNTS]})["x"]
    assert column.kind == "numbers" and column.gaps.sum() == 3


@pytest.mark.parametrize(
    "yes, no", [("VERDADERO", "FALSO"), ("J", "N"), ("tak", "nie"), ("是", "否")]
)
def test_a_common_yes_is_the_positive_class(yes, no):
    table = {"x": customers(40)["age"], "y": [yes, yes, no, yes] * 10}
    assert f"“{yes}” counts as 1" in " ".join(logreg.analyze(table, "y").steps)


def test_codes_that_differ_in_a_second_zero_are_different():
    codes = ["250.0", "250.00", "401.9", "7"]
    columns = {"code": codes * 20, "y": [0, 1, 1] * 26 + [0, 0]}
    report = logreg.analyze(columns, "y", categories="code")
    assert len(report.effects) == 3
    made = report.predict({"code": [*codes, "7.00"]}).probabilities
    shares = [np.mean(columns["y"][at::4]) for at in (0, 1, 2, 3, 3)]
    assert made.tolist() == pytest.approx(shares)
