"""Finding the rows of data: under any header, and without totals, whatever they are called."""

import numpy as np
import pandas as pd
import pytest

import logreg
from tests.support.own_data import as_csv, customers, read, rows_of

DATA = customers(40)
DATA["left"] = [int(answer == "yes") for answer in DATA["left"]]
HEADER, *BODY = rows_of(DATA)


def summary(function, rows=BODY, caption=""):
    age, income, _, left = zip(*rows, strict=True)
    return [round(function(age), 2), round(function(income), 2), caption, round(function(left), 2)]


def with_subtotals():
    groups = [BODY[:15], BODY[15:22], BODY[22:]]
    return [row for group in groups for row in [*group, summary(sum, group, "Zwischensumme")]]


TOTALS = {
    "sums": [*BODY, summary(sum, caption="Ergebnis")],
    "sums with no caption": [*BODY, summary(sum)],
    "means": [*BODY, summary(np.mean, caption="Průměr")],
    "means with no caption": [*BODY, summary(np.mean)],
    "a caption among numbers": [*BODY, ["Yhteensä", *summary(sum)[1:]]],
    "several": [*BODY, [], summary(sum), summary(np.mean), summary(max, caption="Max")],
    "the least and the most": [*BODY, summary(min, caption="Min"), summary(max, caption="Maks")],
    "medians": [*BODY, summary(np.median, caption="Mediana")],
    "spreads": [*BODY, summary(lambda x: np.std(x, ddof=1), caption="Écart type")],
    "counts": [*BODY, summary(len, caption="Anzahl")],
    "rounded means": [*BODY, summary(lambda x: round(np.mean(x)), caption="Snitt")],
    "sums that are out of date": [*BODY, summary(sum, BODY[:-6], "Totale")],
    "at the top": [summary(sum, caption="Alle"), *BODY],
    "subtotals": [*with_subtotals(), summary(sum)],
}


@pytest.mark.parametrize("kind", TOTALS)
def test_totals_are_skipped_for_what_they_hold(kind):
    table = read(as_csv([HEADER, *TOTALS[kind]]))
    assert table["income"].numbers.tolist() == DATA["income"]
    assert "totals of other rows" in table.notes[0]


def test_totals_are_found_where_every_row_has_a_name_of_its_own():
    rows = [[f"P{at}", 20 + at, at % 2] for at in range(20)]
    assert len(read(as_csv([["Name", "Alter", "krank"], *rows, ["Ergebnis", 590, 10]], ";"))) == 20


@pytest.mark.parametrize(
    "text",
    [
        "firm,size,y\n" + "".join(f"F{n},{n},{n % 2}\n" for n in range(9)) + "Total,7,1\n",
        "dose,y\n1,a\n1,b\n2,a\n4,b\n8,a\n16,b\n32,a\n",
        "name,age,y\nA,30,0\nB,50,1\nC,35,0\nD,45,0\nE,38,1\nF,42,0\nG,40,0\n",
        "age\n20\n30\n50\n",
        as_csv([HEADER, *BODY, [max(DATA["age"]), min(DATA["income"]), "trial", 0]]),
    ],
)
def test_data_that_only_resembles_totals_is_kept(text):
    assert len(read(text)) == text.count("\n") - 1


@pytest.mark.slow
def test_random_small_tables_lose_no_row():
    rng = np.random.RandomState(0)
    for _ in range(150):
        size = rng.randint(6, 25)
        columns = {f"x{at}": rng.randint(0, rng.choice([2, 5, 90]), size) for at in range(2)}
        assert len(read(as_csv(rows_of(columns | {"y": rng.randint(0, 2, size)})))) == size


def test_rows_can_be_skipped_and_kept():
    text = as_csv([HEADER, *TOTALS["sums"]])
    assert list(read(text, skip=[2, 3], keep=42).row_numbers) == list(range(4, 43))


@pytest.mark.parametrize("first", ["41,pilot,1200,38", "410,pilot,1990,3", "NA,pilot,1200,38"])
def test_a_first_row_with_a_rare_word_is_not_a_header(first):
    rows = [f"{30 + n},{('cook', 'clerk')[n % 2]},{900 + 70 * n},{35 + n % 4}" for n in range(11)]
    table = read("\n".join([first, *rows]))
    assert (table.names[0], len(table)) == ("column 1", 12)


@pytest.mark.parametrize("answers", [[[34, "Yes"], [51, "No"]], [["Red", "Yes"], ["Blue", "No"]]])
@pytest.mark.parametrize("extra_rows", [1, 2])
def test_a_survey_is_named_by_its_first_row(answers, extra_rows):
    extra = [["What is yours?", "Would you buy it?"], [f'{{"ImportId": "QID{n}"}}' for n in (1, 2)]]
    table = read(as_csv([["Q1", "Q2"], *extra[:extra_rows], *answers * 10]))
    assert (table.names, len(table)) == (["Q1", "Q2"], 20)


@pytest.mark.parametrize(
    "top, names",
    [
        ("id,Person,,left\n,age,income,", ["id", "age", "income", "left"]),
        (
            "Before,,After,\nlow,high,low,high",
            ["Before low", "Before high", "After low", "After high"],
        ),
    ],
)
def test_a_header_in_two_rows(top, names):
    table = read(top + "\n1,30,500,0\n2,40,700,1" * 6)
    assert (table.names, len(table)) == (names, 12)


@pytest.mark.parametrize("space", [" ", "   "])
def test_spaces_between_cells(space):
    table = read("kind months bad\nK0 6 0\nK1 12 1\nK0 24 0\n".replace(" ", space))
    assert table["months"].numbers.tolist() == [6, 12, 24]


def test_spaces_that_may_be_inside_cells_name_the_setting():
    table = read("term length\n2 years\n3 months\nnot known\n")
    assert table.names == ["term length"]
    with pytest.raises(ValueError, match='delimiter=" "'):
        read("kind bad\nK0 no\nK1 yes\n")["bad"]


def test_a_cell_or_a_line_past_its_limit_is_named():
    with pytest.raises(ValueError, match="limit is 131,072 characters in a cell.*row 3"):
        read("x,y\n1,a\n2," + "b" * 131_073)
    with pytest.raises(ValueError, match="limit is 4,000,000 bytes in a line"):
        read(b"1," * 2_100_000)


@pytest.mark.parametrize(
    "function, group, is_data",
    [(np.sum, "a", False), (np.mean, "All", False), (np.mean, "a", True)],
)
def test_a_summary_is_skipped_even_with_a_label_like_any_other(function, group, is_data):
    """But means with a label and no caption are what filling a row's gaps leaves."""
    numbers = np.random.RandomState(0).uniform(0, 900, (40, 3)).round(2)
    rows = [[*row, at % 2, "ab"[at % 3 > 0]] for at, row in enumerate(numbers.tolist())]
    last = [*function(numbers, axis=0).round(2).tolist(), 1, group]
    table = read(as_csv([["u", "v", "w", "y", "group"], *rows, last]))
    assert table.row_numbers == list(range(2, 43 if is_data else 42))


def test_the_centre_point_of_a_designed_experiment_is_data():
    rows = [[u, v, w, "no"] for u in (10, 30) for v in (100, 300) for w in (1, 3)] * 3
    assert len(read(as_csv([["u", "v", "w", "y"], *rows, [20, 200, 2, "no"]]))) == 25


def test_jottings_beside_the_table_are_not_columns():
    rows = [[*row, "", "", ""] for row in [HEADER, *BODY]]
    rows[1][-2:], rows[2][-2:] = ["Mean age", 48], ["Count", 40]
    table = read(as_csv(rows))
    assert table.names == HEADER and "column 6 and column 7" in table.notes[0]


def test_a_small_summary_beside_the_table_is_skipped_but_a_sparse_column_is_not():
    beside = [["", "Summary", "n"], ["", "left", 17], ["", "stayed", 23]]
    rows = [[*row, *(beside[at] if at < 3 else [""] * 3)] for at, row in enumerate([HEADER, *BODY])]
    assert read(as_csv(rows)).names == HEADER
    rows[35][-1] = 8
    assert read(as_csv(rows)).names == [*HEADER, "n"]


@pytest.mark.parametrize("under", [["-----"] * 4, [":---"] * 4, ["years", "EUR", "-", "1 = yes"]])
def test_a_rule_or_units_under_the_names_are_not_data(under):
    assert read(as_csv([HEADER, under, *BODY]))["income"].numbers.tolist() == DATA["income"]


def test_a_table_of_words_with_no_names_loses_no_row():
    columns = customers(60)
    rows = list(zip(columns["plan"], columns["left"], strict=True))
    assert len(read(as_csv(rows))) == 60
    assert len(read(as_csv(rows), header=1)) == 59


def test_columns_that_are_named_after_their_values():
    rows = [["smoker", "died"], ["smoker", "lived"], ["never", "died"], ["never", "lived"]] * 6
    table = read(as_csv([["smoker", "died"], *rows]))
    assert table.names == ["smoker", "died"] and len(table) == 24


def test_a_first_row_with_gaps_for_its_numbers_is_not_a_header():
    table = read(as_csv([["?", "?", "gold", 1], *BODY]))
    assert len(table) == 41 and table.names[0] == "column 1"


@pytest.mark.parametrize("index", [False, True])
def test_aligned_text_may_have_empty_cells_and_spaces_inside_cells(index):
    frame = pd.DataFrame(DATA).replace({"gold": "very good"}).astype({"age": float})
    frame.loc[[3, 8], "age"] = np.nan
    table = read(frame.to_string(index=index, na_rep=""))
    np.testing.assert_array_equal(table["age"].numbers, frame["age"])
    assert list(table["plan"].texts) == frame["plan"].tolist()


def test_a_short_row_between_spaces_is_not_read_from_the_wrong_columns():
    rows = [" ".join(map(str, row)) for row in [HEADER, *BODY, BODY[0][1:]]]
    made = logreg.analyze(DATA, "left").predict(read("\n".join(rows)))
    assert np.isnan(made.probabilities).tolist() == [False] * 40 + [True]
    assert "a cell short" in made.notes[-1]


def test_spaces_between_cells_with_decimal_commas():
    text = as_csv([HEADER, *BODY], " ").replace(".", ",")
    assert read(text)["income"].numbers.tolist() == DATA["income"]


@pytest.mark.parametrize("every", [1, 7])
def test_lines_that_a_spreadsheet_saved_as_one_cell_each(every):
    lines = as_csv([HEADER, *([*row[:2], "gold, yearly", row[3]] for row in BODY)]).splitlines()
    saved = [as_csv([[line]]) if at % every == 0 else f"{line}\n" for at, line in enumerate(lines)]
    table = read("".join(saved))
    assert table["income"].numbers.tolist() == DATA["income"]
    assert set(table["plan"].texts) == {"gold, yearly"}


def test_a_group_that_is_named_once_is_not_fitted_as_gaps():
    plans = [
        plan if at == 0 else "" for plan in ("basic", "plus", "gold", "free") for at in range(10)
    ]
    report = logreg.analyze(DATA | {"plan": plans}, "left")
    assert "as in a pivot table" in report.left_out["plan"]


def test_a_label_with_too_many_values_names_the_likely_cause():
    with pytest.raises(ValueError, match=r"skip=\[22\]"):
        logreg.analyze(read(as_csv([HEADER, *BODY[:20], [1, 2, "x", 7], *BODY[20:]])), "left")
    with pytest.raises(ValueError, match="one row for its positives.*set counts"):
        logreg.analyze(read("dose,died,of\n1,2,20\n2,6,20\n3,11,20\n4,15,20\n5,19,20\n"), "died")


@pytest.mark.parametrize(
    "change",
    [
        lambda frame: frame.replace({"gold": "left the car"}),
        lambda frame: frame.add_prefix("customer_own "),
    ],
    ids=["in cells", "in names"],
)
def test_aligned_text_with_spaces_that_line_up_inside_a_column(change):
    frame = change(pd.DataFrame(DATA))
    table = read(frame.to_string(index=False))
    assert table.names == list(frame)
    assert list(table.columns[2].texts) == frame.iloc[:, 2].tolist()


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ('"sex" "y"\n' + '"M" 1\n"F" 0\n' * 6, ["sex", "y"]),
        (
            "age note y\n" + '21 "called, no answer" 1\n34 "wrote, twice" 0\n' * 6,
            ["age", "note", "y"],
        ),
        ("sex smokes died\n" + "M yes no\nF no no\n" * 6, ["sex", "smokes", "died"]),
        ("co2\n" + '316,1\n317,3\n""\nNA\n' * 3 + "318,2\n", ["co2"]),
    ],
)
def test_the_delimiter_is_not_a_mark_inside_the_cells(text, names):
    table = read(text)
    assert table.names == names and not table.faults


def test_a_row_that_its_neighbours_add_up_to_keeps_its_prediction():
    report = logreg.analyze(DATA, "left", features=["age", "income"])
    rows = [["Ann", 20, 900], ["Bo", 21, 1000], ["Cy", 19, 1200], ["", 60, 3100]]
    made = report.predict(read(as_csv([["name", "age", "income"], *rows])))
    assert (
        made.probabilities[-1] == report.predict({"age": [60], "income": [3100]}).probabilities[0]
    )
    assert "may only sum up" in made.notes[-1]


@pytest.mark.parametrize("place", [0, 1, 2])
def test_ditto_marks_do_not_swallow_rows(place):
    rows = [["town", "age", "y"], *(["Ely", str(20 + at), "NY"[at % 2]] for at in range(20))]
    rows[5][place] = rows[8][place] = '"'
    assert len(read("\n".join(map("\t".join, rows)))) == 20
    with pytest.raises(ValueError, match="Row 6 cannot be split.*quotation mark"):
        read("\n".join(map(",".join, rows)))


@pytest.mark.parametrize("comment", ["ok\nred, green, blue", "\nlate", "late\n", ", and\nso"])
def test_a_comment_may_run_over_several_lines(comment):
    rows = [[20 + at, at % 2, comment if at == 4 else "fine"] for at in range(20)]
    assert read(as_csv([["age", "y", "comment"], *rows]))["comment"].texts[4] == comment


@pytest.mark.parametrize("ages", [[10, 10, 20, 40, 80, 160], [25, 50, 75, 150]], ids=len)
def test_a_grid_of_values_is_predicted_whatever_it_adds_up_to(ages):
    report = logreg.analyze(DATA, "left", features="age")
    alone = [report.predict({"age": [age]}).probabilities[0] for age in ages]
    assert report.predict({"age": ages}).probabilities.tolist() == pytest.approx(alone)


def test_a_tab_among_spaces_divides_cells_too():
    lines = [f"k{at % 3}{'  ' if at % 4 else chr(9)}{at}.5 {at % 2}" for at in range(30)]
    table = read("\n".join(["kind size y", *lines]))
    assert not table.faults and table["size"].numbers.tolist() == [at + 0.5 for at in range(30)]
