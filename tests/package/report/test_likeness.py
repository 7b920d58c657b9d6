"""Headings, notes and totals go, and unusual rows of data stay, in tables of any make-up."""

import io
import statistics
from itertools import pairwise

import numpy as np
import pandas as pd
import pytest

import logreg
from tests.support.own_data import as_csv, customers, read, rows_of

MAKERS = {
    "age": lambda rng, n: rng.randint(18, 80, n),
    "claims": lambda rng, n: rng.poisson(0.6, n),
    "loss": lambda rng, n: (100 * rng.pareto(1.2, n)).round(2),
    "answer": lambda rng, n: rng.randint(1, 6, n),
    "member": lambda rng, n: rng.randint(0, 2, n),
    "case": lambda rng, n: np.array([f"P-{at:03}" for at in range(n)]),
    "cover": lambda rng, n: rng.choice(["Partial", "Total", "Average"], n),
    "comment": lambda rng, n: rng.choice(["", "", "", "called, no answer", "see source"], n),
}


def random_rows(seed):
    """A header and a body, which half of the time is sorted by its first column."""
    rng = np.random.RandomState(seed)
    size = rng.choice([15, 40, 150])
    names = rng.choice(list(MAKERS), rng.randint(1, 6), replace=False)
    columns = {str(name): MAKERS[name](rng, size).tolist() for name in names}
    columns["weight"] = rng.normal(75, 12, size).round(1).tolist()
    columns["y"] = rng.permutation(np.resize([[0, 1], ["died", "lived"]][seed % 2], size)).tolist()
    header, *body = rows_of(columns)
    return header, sorted(body, key=lambda row: row[0]) if rng.rand() < 0.5 else body


def summary(function, body, caption):
    row = [
        "" if isinstance(cells[0], str) else round(float(function(cells)), 2)
        for cells in zip(*body, strict=True)
    ]
    row[row.index("") if "" in row else 0] = caption
    return row


def around(kind, header, body):
    """The rows above the names, between them and the data, and below the data."""
    units = ["" if isinstance(cell, str) else "kg" for cell in body[0]]
    return {
        "nothing": ([], [], []),
        "details": ([["Annual study"], ["Exported", "2024-03-01"], ["Rows", 7], []], [], []),
        "units": ([], [units], []),
        "questions": ([], [[f"What is your {name}, please?" for name in header]], []),
        "notes": ([], [], [["Source: our own survey"], ["* provisional"]]),
        "sums": ([], [], [summary(sum, body, "Razem")]),
        "statistics": ([], [], [[], summary(np.mean, body, "Śr."), summary(sum, body, "Suma")]),
    }[kind]


@pytest.mark.slow
@pytest.mark.parametrize(
    "kind", ["nothing", "details", "units", "questions", "notes", "sums", "statistics"]
)
def test_a_random_table_is_found_whatever_is_around_it(kind):
    for seed in range(80):
        header, body = random_rows(seed)
        above, between, below = around(kind, header, body)
        table = read(as_csv([*above, header, *between, *body, *below], ",;\t"[seed % 3]))
        start = len(above) + len(between) + 2
        assert table.names == header, seed
        assert table.row_numbers == list(range(start, start + len(body))), seed


@pytest.mark.slow
def test_a_random_table_with_no_names_loses_no_row():
    for seed in range(80):
        _, body = random_rows(seed)
        assert len(read(as_csv(body))) == len(body), seed


def small_table(seed):
    rng = np.random.RandomState(seed)
    labels = rng.permutation([0, 1] * 6).tolist()
    return rng.randint(20, 60, 12).tolist(), ["pilot", *["cook", "clerk"] * 5, "cook"], labels


@pytest.mark.parametrize("names", [[], [["age", "job", "ill"]]], ids=["no names", "names"])
def test_a_rare_word_at_the_top_of_a_small_table_is_data(names):
    for seed in range(40):
        assert len(read(as_csv([*names, *zip(*small_table(seed), strict=True)]))) == 12, seed


@pytest.mark.parametrize("function", [np.sum, np.mean])
def test_a_caption_among_names_in_a_small_table(function):
    for seed in range(40):
        ages, _, labels = small_table(seed)
        rows = zip("ABCDEFGHIJKL", ages, labels, strict=True)
        last = ["Ergebnis", f"{function(ages):.2f}", f"{function(labels):.2f}"]
        assert len(read(as_csv([["Name", "Alter", "krank"], *rows, last]))) == 12, seed


HEADER, *BODY = rows_of(customers(40) | {"left": [0, 1] * 20})


@pytest.mark.parametrize("at", [0, 40], ids=["first", "last"])
@pytest.mark.parametrize(
    "row",
    [
        ["<5", "<5", "gold", 1],
        ["refused", "refused", "", 0],
        ["n.d.", "n.d.", "n.d.", 1],
        ["", "", "", 1],
        ["", "", "diverse", 0],
        [41, "", "", ""],
        [99, 250_000, "platinum", 1],
    ],
)
def test_an_unusual_row_at_either_end_is_data(row, at):
    assert len(read(as_csv([HEADER, *BODY[:at], row, *BODY[at:]]))) == 41


def test_the_last_group_of_a_sorted_table_is_data():
    rows = [[round(4 + at * 7 % 23 / 10, 2), f"treatment {at // 8}"] for at in range(24)]
    assert len(read(as_csv([["weight", "group"], *rows]))) == 24


def test_rows_to_predict_below_an_empty_row_are_data():
    rows = [[age, left] for age, _, _, left in BODY]
    assert len(read(as_csv([["age", "left"], *rows, [], [33, ""], [58, ""], [20, ""]]))) == 43


@pytest.mark.parametrize("under", ["years,", "years,yes/no", "(a),0/1", "Age?,Left?"])
def test_two_columns_are_named_by_the_first_of_two_rows(under):
    table = read(f"age,left\n{under}\n" + as_csv([[age, left] for age, _, _, left in BODY]))
    assert table.names == ["age", "left"] and len(table) == 40


@pytest.mark.parametrize(
    "names", ["2010,outcome", "1,2,outcome", "0,1", "Site,Leeds\nheight,outcome"]
)
def test_the_names_of_a_narrow_table(names):
    expected = names.split("\n")[-1].split(",")
    rows = [[20 + at * 7 % 31, 1 + at % 5, at % 2] for at in range(30)]
    table = read(f"{names}\n" + as_csv([row if len(expected) > 2 else row[::2] for row in rows]))
    assert table.names == expected and len(table) == 30


@pytest.mark.parametrize("last", ["Total,,", "n = 12,,"])
def test_a_lone_caption_below_a_column_of_names(last):
    ages, _, labels = small_table(0)
    rows = as_csv([["name", "age", "ill"], *zip("ABCDEFGHIJKL", ages, labels, strict=True)])
    assert len(read(rows + last)) == 12


@pytest.mark.parametrize(
    "top", ["Staff list\n\n", "Staff list,,,\n", "Staff\nExported,2024-03-01\n"]
)
def test_titles_above_a_table_with_no_names(top):
    table = read(top + as_csv(BODY))
    assert table.names[0] == "column 1" and len(table) == 40
    assert "above the table" in table.notes[-1]


@pytest.mark.parametrize("function", [min, max, np.median])
def test_a_lone_number_is_not_a_summary(function):
    numbers = np.random.RandomState(0).uniform(0, 900, (41, 10)).round(2).tolist()
    last = [function([row[0] for row in numbers]), *[""] * 9]
    assert len(read(as_csv([list("abcdefghij"), *numbers, last]))) == 42


def test_every_heading_is_skipped_wherever_it_is_repeated():
    top = [HEADER, ["years", "EUR", "", ""]]
    table = read(as_csv([*top, *BODY[:15], *top, *BODY[15:30], *top, *BODY[30:]]))
    assert table.names == HEADER and table["age"].texts == tuple(str(row[0]) for row in BODY)


def test_the_names_of_boxes_to_tick_come_from_the_second_row():
    top = [
        ["id", "How old are you?", "Where did you hear of us?", "", "Would you buy?"],
        ["", "Open-Ended Response", "Radio", "Friend", "Response"],
    ]
    body = [
        [900 + at, 20 + at, ("Radio", "")[at % 2], ("Friend", "", "")[at % 3], "NY"[at % 5 > 1]]
        for at in range(30)
    ]
    table = read(as_csv([*top, *body]))
    assert table.names == ["id", "How old are you?", "Radio", "Friend", "Would you buy?"]
    assert len(table) == 30


@pytest.mark.parametrize("title", ["my results from the third week", "Results\n"])
def test_a_title_above_cells_that_spaces_divide(title):
    rows = [" ".join(map(str, row)) for row in [HEADER, *BODY]]
    assert read("\n".join([title, *rows])).names == HEADER


def test_a_lone_column_keeps_the_comma_in_its_name_and_in_its_numbers():
    table = read('"Gewicht, kg"\n70,5\n80,2\n66,1\n')
    assert table["Gewicht, kg"].numbers.tolist() == [70.5, 80.2, 66.1]


def test_a_cell_is_not_cut_short_to_fit_a_lone_name():
    report = logreg.analyze(customers() | {"tools": ["a", "a;b"] * 100}, "left", features="tools")
    with pytest.raises(ValueError, match="needs “tools”"):
        report.predict(read("tools\na;b\na;c\n"))


def people(seed, size=60):
    rng = np.random.RandomState(seed)
    names = [f"{'ABCDEFGH'[at % 8]}{'aeiouy'[at // 8 % 6]}{'lmn'[at // 48]}" for at in range(size)]
    numbers = rng.randint(20, 70, size), rng.randint(100, 999, size), rng.randint(0, 2, size)
    return [list(row) for row in zip(names, *(own.tolist() for own in numbers), strict=True)]


NAMES = ["name", "age", "spend", "left"]


@pytest.mark.parametrize(
    "functions",
    [(min, max), (max, np.median, min), (np.mean, np.median, min, max, statistics.stdev)],
    ids=len,
)
def test_a_block_of_statistics_below_a_column_of_names(functions):
    for seed in range(15):
        body = people(seed)
        block = [summary(f, body, f"Wiersz {'ABCDE'[at]}") for at, f in enumerate(functions)]
        assert len(read(as_csv([NAMES, *body, *block]))) == 60, seed


@pytest.mark.parametrize("function", [sum, np.mean, len])
@pytest.mark.parametrize("classes", [(0, 1), ("no", "yes")], ids=str)
def test_a_summary_of_each_class_is_not_a_member_of_it(function, classes):
    for seed in range(15):
        body = [[*row[:3], classes[row[3]]] for row in people(seed)]
        spent = {y: [row[2] for row in body if row[3] == y] for y in classes}
        block = [["Total", "", round(float(function(own)), 2), y] for y, own in spent.items()]
        assert len(read(as_csv([NAMES, *body, [], *block]))) == 60, seed


@pytest.mark.parametrize("function, is_above", [(sum, False), (sum, True), (np.mean, False)])
def test_subtotals_above_or_below_their_groups(function, is_above):
    for seed in range(15):
        body, rows = people(seed), [NAMES]
        for start, end in pairwise([0, 14, 22, 45, 60]):
            line = summary(function, body[start:end], f"Shop {start}")
            rows += [line, *body[start:end]] if is_above else [*body[start:end], line]
        assert read(as_csv(rows))["name"].texts == tuple(row[0] for row in body), seed


@pytest.mark.parametrize("function", [sum, np.mean])
def test_a_repeated_row_and_a_grand_total_are_not_subtotals(function):
    first, *others = people(0)
    body = [first, first, *others]
    assert len(read(as_csv([NAMES, *body, summary(function, body, "All")]))) == 61


@pytest.mark.parametrize("at", [0, 60], ids=["first", "last"])
def test_a_data_frame_loses_its_totals_as_a_file_does(at):
    body = people(1)
    rows = [*body[:at], summary(sum, body, "Razem"), *body[at:]]
    frame = pd.DataFrame(rows, columns=NAMES)
    report, clean = (logreg.analyze(t, "left") for t in (frame, pd.DataFrame(body, columns=NAMES)))
    assert report.rows_used == 60 and report.scores == clean.scores
    assert list(report.predict(frame).row_numbers) == list(range(1, 62))
    assert len(logreg.read_table(frame, keep=[at + 1])) == 61
    assert len(logreg.read_table(frame, skip=[at + 1, 5, 99])) == 59


def test_two_unnamed_columns_under_a_title_name_the_setting():
    text = "Staff\n" + as_csv([row[1::2] for row in people(0)])
    with pytest.raises(ValueError, match="one column.*delimiter"):
        read(text)["left"]


def test_the_names_that_numpy_writes_as_a_comment():
    file = io.StringIO()
    np.savetxt(file, [row[1:] for row in people(0)], header="age spend left")
    assert read(file.getvalue())["spend"].numbers.tolist() == [row[2] for row in people(0)]


@pytest.mark.slow
@pytest.mark.parametrize("order", [1, -1], ids=["rising", "falling"])
@pytest.mark.parametrize("first", ["index", "name"])
def test_the_ends_of_a_long_sorted_table_are_data(first, order):
    rng, size = np.random.RandomState(0), 40_000
    incomes = np.sort(rng.lognormal(10, 0.8, size).round())
    incomes[-3:] = 987_654  # As where a survey caps its highest answers.
    names = list(map("".join, rng.choice(list("abcdefgh"), (size, 9))))
    columns = {first: range(size) if first == "index" else names, "income": incomes[::order]}
    for last in (0, 1):
        labels = [last, *rng.randint(0, 2, size - 2), last]
        assert len(logreg.read_table(columns | {"y": labels})) == size


@pytest.mark.slow
def test_ages_near_the_mean_of_those_above_are_not_subtotals():
    for seed in range(150):
        ages = np.random.RandomState(seed).randint(18, 90, 1000)
        assert len(logreg.read_table({"age": ages, "y": [1] * 500 + [0] * 500})) == 1000, seed


@pytest.mark.parametrize("at", [0, -1], ids=["first", "last"])
@pytest.mark.parametrize("filled", [["age"], ["age", "spend"]], ids=len)
@pytest.mark.parametrize("first", [0, 1], ids=["names", "no names"])
def test_a_row_whose_gaps_were_filled_with_means_is_data(first, filled, at):
    for seed in range(10):
        frame = pd.DataFrame(people(seed), columns=NAMES).iloc[:, first:]
        frame[filled] = frame[filled].drop(frame.index[at])
        assert len(logreg.read_table(frame.fillna(frame[filled].mean()))) == 60, seed


@pytest.mark.parametrize(
    "columns",
    [
        {"dose": [0, 0, 1, 1, 2, 2, 3, 3], "y": [0, 1] * 4, "n": [10, 5, 15, 5, 15, 25, 5, 35]},
        {"exposed": [0, 0, 1, 1], "y": [0, 1, 0, 1], "n": [60, 50, 60, 170]},
        {"heat": [150, 200] * 4 + [175], "time": [10, 10, 30, 30] * 2 + [20], "y": [0, 1, 1] * 3},
        {"spend": [6, 6, 6, 10, 10, 19, 21, 28, 33, 38, 39, 77, 223, 333, 665], "y": [0, 1, 1] * 5},
    ],
    ids=["a class's counts add up", "all counts add up", "a design's centre", "a long tail"],
)
def test_a_labelled_row_is_not_a_total_by_coincidence(columns):
    assert len(logreg.read_table(columns)) == len(columns["y"])


def test_a_row_of_round_counts():
    body = people(0, 100)
    assert len(read(as_csv([NAMES, *body, ["Anzahl", 100, 100, 100]]))) == 100


def test_the_sums_of_each_class_directly_below_the_data():
    for seed in range(15):
        body = people(seed)
        sums = [[*summary(sum, [r for r in body if r[3] == y], "Total")[:3], y] for y in (0, 1)]
        assert len(read(as_csv([NAMES, *body, *sums]))) == 60, seed


def test_a_labelled_row_that_is_only_near_a_sum_is_data():
    for seed in range(10):
        rng = np.random.RandomState(seed)
        losses = np.sort(100 * rng.pareto(1.5, 500)).round()
        losses[-1] = round(losses[1:-1:2].sum() * rng.uniform(0.8, 0.95))
        columns = {"loss": losses, "paid": (0.8 * losses).round(), "y": [0, 1] * 250}
        assert len(logreg.read_table(columns)) == 500, seed


def test_a_row_near_the_mean_stays_among_the_means_of_groups():
    body, rows = people(0), [NAMES]
    body[6][1:3] = np.mean([row[1:3] for row in body[:6]], axis=0).round(1).tolist()
    for start, end in pairwise([0, 14, 22, 45, 60]):
        rows += [*body[start:end], [*summary(np.mean, body[start:end], f"Shop {start}")[:3], ""]]
    report, clean = (logreg.analyze(read(as_csv(own)), "left") for own in (rows, [NAMES, *body]))
    assert report.rows_used == 60 and report.scores == clean.scores
