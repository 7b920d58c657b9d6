import csv
import io
from xml.etree.ElementTree import fromstring, tostring

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from sklearn import linear_model, metrics
from sklearn.compose import make_column_transformer
from sklearn.model_selection import PredefinedSplit, cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler

import logreg
from logreg.report.reading import limits
from tests.support.own_data import as_csv, as_workbook, customers, read, rows_of

DATA = customers()
N, YES = len(DATA["age"]), np.array(DATA["left"]) == "yes"
NOISE = np.random.RandomState(1).rand(N)
PENGUINS = logreg.sample_path("penguins")


def analyze(label="left", settings=None, **columns):
    return logreg.analyze(DATA | columns, label, **settings or {})


def said(sentences, *phrases):
    return any(all(phrase in sentence for phrase in phrases) for sentence in sentences)


@pytest.fixture(scope="module")
def report():
    return analyze()


def test_odds_ratios_and_intervals_match_statsmodels():
    found, frame = logreg.analyze(logreg.read_table(PENGUINS), label="sex"), pd.read_csv(PENGUINS)
    complete = frame.dropna()
    X = pd.get_dummies(complete.drop(columns="sex"), prefix_sep=" = ", drop_first=True, dtype=float)
    theirs = sm.Logit(complete.sex == "male", sm.add_constant(X)).fit(disp=False)
    assert found.rows_used == 333 and {effect.feature for effect in found.effects} == set(X)
    for effect in found.effects:
        assert effect.odds_ratio == pytest.approx(np.exp(theirs.params[effect.feature]), rel=1e-6)
        expected = np.exp(theirs.conf_int().loc[effect.feature])
        assert effect.interval == pytest.approx(tuple(expected), rel=1e-5)
        assert ("could be chance" in effect.sentence) == (theirs.pvalues[effect.feature] > 0.05)
    per_100 = np.exp(100 * theirs.params["body_mass_g"])
    sentences = [effect.sentence for effect in found.effects]
    assert said(sentences, f"100 in body_mass_g goes with {per_100:.2f} times the odds")
    np.testing.assert_allclose(
        found.model.predict_proba(found.X)[:, 1], theirs.predict(), atol=1e-8
    )
    assert said(found.steps, "Dropped 11 rows", "“sex”")
    assert logreg.analyze(frame, label="sex").scores == found.scores


def test_scores_match_a_scikit_learn_pipeline_fitted_inside_each_fold():
    """Under a penalty, scaling on all the rows would give other probabilities."""
    found, frame = analyze(settings={"l2": 0.1}), pd.DataFrame(DATA)
    prepare = make_column_transformer(
        (StandardScaler(), ["age", "income"]), (OneHotEncoder(drop=["basic"]), ["plan"])
    )
    model = linear_model.LogisticRegression(alpha=0.1 * N * 4 / 5, tol=1e-10)
    folds = PredefinedSplit(found.validation.fold_of)
    pipeline = make_pipeline(prepare, model)
    p = cross_val_predict(pipeline, frame, YES, cv=folds, method="predict_proba")[:, 1]
    np.testing.assert_allclose(found.validation.p, p, atol=1e-6)
    expected = {
        "accuracy": metrics.accuracy_score(YES, p >= 0.3),
        "precision": metrics.precision_score(YES, p >= 0.3),
        "recall": metrics.recall_score(YES, p >= 0.3),
        "auc": metrics.roc_auc_score(YES, p),
        "log_loss": metrics.log_loss(YES, p),
    }
    assert found.at(0.3).scores == pytest.approx(expected, abs=1e-6)
    assert found.threshold == 0.5
    assert found.baseline["accuracy"] == pytest.approx(max(YES.mean(), 1 - YES.mean()))


def test_a_tiny_table_gives_the_known_fit():
    found = logreg.analyze({"x": range(1, 9), "y": [0, 0, 1, 0, 1, 0, 1, 1]}, "y")
    assert found.model.coef_[0, 0] == pytest.approx(0.594084360199)
    assert found.validation.folds == 4 and said(found.cautions, "only 4 rows")


@pytest.mark.parametrize(
    "no, yes",
    [(0, 1), (False, True), (-1, 1), (2, 10), ("N", "Y"), ("not spam", "junk"), ("unpaid", "paid")],
)
def test_the_usual_positive_class(report, no, yes):
    found = analyze(left=[yes if left else no for left in YES])
    assert (found.positive, found.scores) == (str(yes), report.scores)


@pytest.mark.parametrize(
    "rare, common", [("Fraud", "Legit"), ("Churned", "Stayed"), ("Unsubscribed", "Active")]
)
def test_the_rarer_class_is_positive_when_the_names_do_not_say(rare, common):
    found = analyze(left=np.where(NOISE < 0.3, rare, common))
    assert found.positive == rare and said(found.steps, "rarer class", f"positive={common!r}")


@pytest.mark.parametrize("hams", [95, 100, 105])
def test_a_near_tie_goes_by_the_alphabet(hams):
    found = analyze(left=["ham"] * hams + ["spam"] * (N - hams))
    assert found.positive == "spam" and said(found.steps, "alphabet", "positive='ham'")


@pytest.mark.parametrize("no, yes", [("no", "yes"), (0, 1), ("01", "02"), ("unpaid", "paid")])
def test_names_come_before_rarity(no, yes):
    found = analyze(left=np.where(NOISE < 0.8, yes, no))
    assert found.positive == str(yes) and not said(found.steps, "usual choice of positive")


def test_spellings_of_a_label_are_one_class(report):
    labels = [[x, x.upper(), f" {x} ", x[0], x][at % 5] for at, x in enumerate(DATA["left"])]
    assert analyze(left=labels).scores == report.scores
    assert analyze(left=["unknown", *labels[1:]]).rows_used == N - 1


def test_three_classes_need_a_positive_one():
    with pytest.raises(ValueError, match="3 values: “basic”, “plus” and “gold”. Set positive"):
        analyze("plan")
    found = analyze("plan", {"positive": "GOLD"})
    assert found.y.tolist() == [plan == "gold" for plan in DATA["plan"]]


@pytest.mark.parametrize(
    "label, settings, columns, cause",
    [
        ("lft", {}, {}, "no column called “lft”"),
        ("income", {}, {}, "does not name classes"),
        ("left", {}, {"left": ["no"] * N}, "only one class"),
        ("left", {}, {"left": ["yes"] + ["no"] * (N - 1)}, "“yes” has 1 row"),
        ("left", {"positive": "maybe"}, {}, "not among the values"),
        ("left", {"features": ["left"]}, {}, "cannot be a feature"),
        ("left", {"features": []}, {}, "no column to use"),
        ("left", {"threshold": 50}, {}, "from 0 to 1"),
        ("left", {"l2": -1}, {}, "0 or more"),
        ("left", {"folds": 1000}, {}, "limit is 50"),
        ("left", {}, {"age": [1, 2]}, "same length"),
    ],
)
def test_bad_requests_name_their_cause(label, settings, columns, cause):
    with pytest.raises(ValueError, match=cause):
        analyze(label, settings, **columns)


UNUSABLE = {
    "n": (range(1, N + 1), "row number"),
    "Unnamed: 0": (NOISE.argsort(), "row number"),
    "customerID": ((NOISE * 1e5).astype(int), "identifier"),
    "account": (10**9 + (NOISE * 1e9).astype(int), "identifier"),
    "ref": ([f"C-{n}" for n in range(N)], "identifier"),
    "town": ([f"town{n // 2}" for n in range(N)], "100 different values"),
    "comment": ([f"rang us {n} times" for n in range(N)], "free text"),
    "seen": ([f"2024-01-{n % 5 + 1:02}" for n in range(N)], "dates"),
    "order date": (45000 + (NOISE * 300).astype(int), "dates"),
    "ticket": ([n if n % 4 else f"A/{n}" for n in range(N)], "mixes numbers with text"),
    "country": (["UK"] * N, "same value"),
    "currency": (["GBP"] * (N - 2) + ["EUR"] * 2, "nearly every row"),
    "blank": ([None] * N, "empty"),
    "status": (np.where(YES, "closed", "open"), "gives the label away"),
    "flag": (YES.astype(int), "gives the label away"),
    "refund": (np.where(YES, 1 + NOISE, 0), "gives the label away"),
    "exit score": (np.where(YES, NOISE, np.nan), "gives the label away"),
}


@pytest.mark.parametrize("name", UNUSABLE)
def test_an_unusable_column_is_left_out_and_changes_nothing(report, name):
    values, why = UNUSABLE[name]
    found = analyze(**{name: values})
    assert list(found.left_out) == [name] and said(found.steps, f"Left out “{name}”", why)
    assert found.scores == report.scores


@pytest.mark.parametrize(
    "name", ["salary", "body mass index", "number of visits", "lines of code", "phone calls"]
)
def test_a_measurement_is_not_taken_for_an_identifier(name):
    values = 20000 + (NOISE * 39000).astype(int) if name == "salary" else (NOISE * 40).astype(int)
    assert name in analyze(**{name: values}).model.feature_names_in_


STEPPED = 10000 + 7 * np.arange(N)
RISING = 10000 + np.cumsum(1 + (NOISE * 400).astype(int))


@pytest.mark.parametrize(
    "name, values",
    [
        *((name, RISING) for name in "Kundennr|Customer|Account|custid|Patient|Order #".split("|")),
        ("Vertragsnummer", RISING[NOISE.argsort()]),
        ("customer no", RISING[np.arange(N) // 2]),
        ("asiakas", STEPPED),
        ("asiakas", 10000 + np.cumsum(1 + (NOISE * 6).astype(int))),
    ],
)
def test_numeric_identifiers_are_left_out_as_a_guess(report, name, values):
    found = analyze(**{name: values})
    assert found.scores == report.scores and said(found.steps, name, "a guess", "features")
    named = analyze(settings={"features": ["age", name]}, **{name: values})
    assert list(named.model.feature_names_in_) == ["age", name]


def test_a_named_identifier_is_left_out_of_a_tiny_table():
    data = {"Kundennr": STEPPED[:8], "x": range(1, 9), "y": [0, 0, 1, 0, 1, 0, 1, 1]}
    assert list(logreg.analyze(data, "y").left_out) == ["Kundennr"]


@pytest.mark.parametrize(
    "name, values",
    [
        *((name, RISING) for name in "income Einkommen paid acid lipid SNR customers".split()),
        ("cost per patient", RISING),
        ("account balance", RISING),
        ("income", STEPPED),
        ("mass", 3000 + np.arange(N)),
        ("revenue", RISING + 10**8),
        ("rpm", 10000 + 50 * np.arange(N)),
        ("Account", [f"€{x}" for x in RISING]),
    ],
)
def test_a_measurement_that_the_file_is_sorted_by_is_kept(name, values):
    assert name in analyze(**{name: values}).model.feature_names_in_


def test_na_among_regions_is_a_region():
    regions = np.array(["EU", "NA", "APAC"])[(NOISE * 3).astype(int)]
    found = analyze(region=regions)
    assert found.rows_used == N and said(found.steps, "“NA” counts as a value")
    new = {"age": [40], "income": [5], "plan": ["gold"], "region": ["NA"]}
    assert found.predict(new).notes == [""]


@pytest.mark.parametrize("share", [0.4, 0.7])
def test_a_word_taken_for_a_gap_is_named_with_its_setting(share):
    regions = np.where(share > NOISE, "NA", ["Europe", "Asia"] * (N // 2))
    text = as_csv(rows_of(DATA | {"region": regions}))
    found = logreg.analyze(read(text), "left")
    assert said(found.steps, "“region”", "not_gaps=['NA']")
    dropped = logreg.analyze(read(text), "left", missing="drop")
    assert said(dropped.cautions, "“region”", "not_gaps=['NA']")
    kept = logreg.analyze(read(text, not_gaps=["NA"]), "left")
    assert kept.rows_used == N and not kept.left_out
    assert not said(logreg.analyze(read(text, gaps=["NA"]), "left").steps, "not_gaps")


def test_ways_to_say_yes_are_one_value_in_a_feature():
    clean = np.where(NOISE < 0.4, "Yes", "No")
    found = analyze(member=[x[0] if at % 3 == 0 else x for at, x in enumerate(clean)])
    assert found.scores == analyze(member=clean).scores
    assert said(found.steps, "“member”", "“Yes” and “Y” count as one value")
    answers = ["Yes", "y", "TRUE", "No", "N", "maybe"]
    new = {"age": [40] * 6, "income": [5] * 6, "plan": ["gold"] * 6, "member": answers}
    p = found.predict(new).probabilities
    assert p[0] == p[1] == p[2] != p[3] == p[4] and np.isnan(p[5])


@pytest.mark.parametrize("tick", ["x", "Yes", 1])
@pytest.mark.parametrize("settings", [{}, {"features": ["age", "income", "plan", "vip"]}])
def test_a_ticked_or_blank_column_is_present_or_absent(tick, settings):
    ticked = NOISE < 0.1
    found = analyze(settings=settings, vip=[tick if x else None for x in ticked])
    expected = analyze(vip=ticked.astype(int))
    assert found.scores == pytest.approx(expected.scores)
    assert said(found.steps, "“vip” as present or absent")
    for vip in ([tick, None], [None, None], [tick, tick]):
        new = {"age": [40, 50], "income": [5, 6], "plan": ["gold"] * 2}
        ours = found.predict(new | {"vip": vip})
        theirs = expected.predict(new | {"vip": [int(x is not None) for x in vip]})
        assert ours.probabilities == pytest.approx(theirs.probabilities) and not any(ours.notes)


def test_what_was_done_to_the_data_comes_first(report):
    headings = [heading.text for heading in report.show().element().iter("h3")]
    assert headings[0] == "What was done to the data"


def test_features_overrule_an_objection_and_the_caution_stays():
    found = analyze(settings={"features": ["age", "flag"]}, flag=YES.astype(int))
    assert list(found.model.feature_names_in_) == ["age", "flag"]
    assert said(found.cautions, "“flag” may give the label away")


def test_a_near_copy_of_the_label_is_named():
    assert said(analyze(score=YES + NOISE * 1.1).cautions, "“score” may give the label away")


def test_codes_are_categories():
    shop = (NOISE * 3).astype(int)
    for found in (
        analyze(shop=[f"00{n}" for n in shop]),
        analyze(shop_id=shop),
        analyze(settings={"categories": "shop"}, shop=shop),
    ):
        assert sum(" = " in e.feature and "shop" in e.feature for e in found.effects) == 2


def test_a_stray_cell_is_a_gap_and_is_named():
    found = logreg.analyze(read(as_csv(rows_of(DATA | {"age": [*DATA["age"][:-1], "4o"]}))), "left")
    assert found.rows_used == N and said(found.steps, "“age”", "“4o” (row 201)")


def test_a_row_with_too_many_cells_is_dropped():
    found = logreg.analyze(read(as_csv([*rows_of(DATA), [30, 1, 500, "gold", "no"]])), "left")
    assert found.rows_used == N and said(found.steps, "Dropped row 202", "more cells")


def test_a_redundant_column_is_named(report):
    found = analyze(months=[12 * age for age in DATA["age"]])
    assert said(found.steps, "no weight to “months”")
    assert found.scores == pytest.approx(report.scores)


def test_separated_data_gets_scikit_learns_default_penalty():
    found = logreg.analyze(logreg.sample_path("breast_cancer"), "diagnosis")
    cancer = logreg.data.breast_cancer()
    theirs = linear_model.LogisticRegression(tol=1e-10, solver="newton-cholesky")
    theirs.fit(StandardScaler().fit_transform(cancer.X), cancer.y)
    weights = [effect.weight for effect in found.effects]
    np.testing.assert_allclose(weights, theirs.coef_[0] / cancer.X.std(axis=0), rtol=1e-5)
    assert said(found.cautions, "separated", "λ = 0.00176") and found.scores["accuracy"] > 0.95
    assert all(effect.interval is None for effect in found.effects)


def test_the_only_feature_is_kept_even_if_it_separates():
    found = logreg.analyze({"x": range(1, 41), "y": [0] * 20 + [1] * 20}, "y")
    assert found.scores["accuracy"] > 0.9 and said(found.cautions, "separated")


def test_a_category_with_one_class_is_named():
    plans = np.where(YES & (NOISE < 0.1), "trial", DATA["plan"])
    assert said(analyze(plan=plans).cautions, "separated", "plan = trial")


def test_cautions(report):
    assert not report.cautions
    assert said(analyze(left=NOISE < 0.5).cautions, "guessing")
    assert said(analyze(left=NOISE < 0.05).cautions, "One class is rare")
    gappy = np.where(NOISE < 0.2, np.nan, NOISE)
    assert said(analyze(settings={"missing": "drop"}, extra=gappy).cautions, "were dropped")
    twice = {name: [*values] * 2 for name, values in (DATA | {"a": NOISE, "b": NOISE**2}).items()}
    assert said(logreg.analyze(twice, "left").cautions, "200 rows repeat")


def test_rare_and_unseen_categories():
    found = analyze(plan=[*(f"rare{n // 2}" for n in range(12)), *DATA["plan"][12:]])
    assert said(found.steps, "share one weight", "rare0")
    made = found.predict({"age": [40] * 3, "income": [9] * 3, "plan": ["rare0", "rare1", "new"]})
    assert len(set(made.probabilities)) == 1
    assert [bool(note) for note in made.notes] == [False, False, True]


def test_a_second_file_in_another_order_and_format(report):
    income = [f"{x:,.2f} €".translate(str.maketrans(",.", ".,")) for x in DATA["income"]]
    new = {"Plan ": [p.upper() for p in DATA["plan"]], "id": range(N), "income": income}
    made = report.predict(read(as_csv(rows_of(new | {"AGE": DATA["age"]}), ";")))
    np.testing.assert_allclose(made.probabilities, report.model.predict_proba(report.X)[:, 1])
    header, first, *_ = csv.reader(io.StringIO(made.csv_text()), delimiter=";")
    assert float(first[-3].replace(",", ".")) == pytest.approx(made.probabilities[0], rel=1e-5)


def test_every_new_row_gets_a_prediction_or_a_reason(report):
    rows = "70;5;gold|;5;gold|old;5;gold|70;5;new|70;5;|70;5;gold;x|700;5;gold|70;1,234;gold"
    made = report.predict(read("age;income;plan\n" + rows.replace("|", "\n")))
    assert made.labels == ["yes", "yes", None, None, "yes", None, "yes", None]
    reasons = (
        "|age is a gap|not a number|not seen|plan is a gap|more cells|outside the range|decimal="
    )
    assert all(why in note for why, note in zip(reasons.split("|"), made.notes, strict=True))
    with pytest.raises(ValueError, match="needs “income”"):
        report.predict({"age": [1], "plan": ["gold"]})


@pytest.fixture(scope="module")
def in_euros():
    swap = str.maketrans(",.", ".,")
    euros = [f"{40000 + x:,.2f} €".translate(swap) for x in DATA["income"]]
    data = {"income": euros, "debt": euros[::-1], "left": DATA["left"]}
    return logreg.analyze(read(as_csv(rows_of(data), ";")), "left")


@pytest.mark.parametrize(
    "new",
    [
        "income;debt\n42.000;41.500\n",
        "income,debt\n42.000,41.500\n",
        "income\tdebt\n42.000 €\t41.500 €\n",
        as_workbook(data=[["income", "debt"], ["42.000", 41500]]),
    ],
    ids=["semicolons", "commas", "tabs", "text in a workbook"],
)
def test_an_ambiguous_second_file_inherits_the_decimal_mark(in_euros, new):
    made, plain = in_euros.predict(read(new)), {"income": [42000], "debt": [41500]}
    assert made.probabilities.tolist() == in_euros.predict(plain).probabilities.tolist()
    assert made.notes == [""] and repr(made).count("going by the first table") == 1


def test_a_second_files_own_setting_comes_first(in_euros):
    made = in_euros.predict(read("income;debt\n42.000;41.500\n", decimal="."))
    assert made.table["income"].numbers.tolist() == [42] and not made.table.notes


def test_a_workbook_has_no_decimal_mark_to_pass_on():
    found = logreg.analyze(read(as_workbook(data=rows_of(DATA))), "left")
    assert "decimal=" in found.predict(read("age;income;plan\n40;1.500;gold\n")).notes[0]


def test_the_first_files_marks_for_gaps_apply_to_the_second():
    found = logreg.analyze(read(as_csv(rows_of(DATA)), gaps=-999), "left")
    made = found.predict({"age": [-999], "income": [5], "plan": ["gold"]})
    assert made.notes == ["Take care: age is a gap, so it counts as the mean, 47.03."]


def test_codes_match_after_a_spreadsheet_has_dropped_their_zeros():
    found = analyze(settings={"features": "shop"}, shop=[f"00{n % 2}" for n in range(N)])
    expected = found.predict({"shop": ["000", "001"]}).probabilities
    assert found.predict({"shop": [0.0, 1.0]}).probabilities.tolist() == expected.tolist()


def test_percentages_and_fractions_are_not_confused():
    only = {"features": "share"}
    fractions = analyze(settings=only, share=NOISE)
    made = [fractions.predict({"share": [x]}).probabilities[0] for x in ("45%", 0.45)]
    assert made[0] == pytest.approx(made[1])
    percentages = analyze(settings=only, share=[f"{x:.0%}" for x in NOISE])
    assert "45% or 0.45" in percentages.predict({"share": [45]}).notes[0]


def test_cells_stay_text_in_markup_and_in_the_download(tmp_path):
    markup, formulas = "<img src=x>", ["=1+1", "@SUM(A1)", "-2+3", "+A1"]
    data = {markup: [f"<b>{p}" for p in DATA["plan"]], "=y": np.where(YES, "=b", "=a")}
    found = logreg.analyze(data, "=y")
    page = found._repr_html_()
    assert "<img" not in page and "<b>" not in page and "&lt;img src=x&gt;" in page
    assert markup in "".join(fromstring(tostring(found.show().element())).itertext())
    new = {markup: ["<b>gold"] * 4, "=note": formulas, "n": [-1.5] * 4}
    found.predict(new).to_csv(tmp_path / "out.csv")
    saved = pd.read_csv(tmp_path / "out.csv")
    assert saved["'=note"].tolist() == [f"'{formula}" for formula in formulas]
    assert saved["n"].tolist() == [-1.5] * 4 and set(saved["prediction"]) <= {"'=a", "'=b"}


def test_the_code_reproduces_the_report(tmp_path, capsys):
    odd = 'it\'s "odd"\\'
    rows = rows_of(DATA | {odd: [-999, *(NOISE[1:] * 3).astype(int).tolist()]})
    (path := tmp_path / "Ann's file.xlsx").write_bytes(as_workbook(a=rows[:50], b=rows))
    settings = {"positive": "no", "features": ["age", odd], "categories": [odd], "l2": 0.01}
    table = logreg.read_table(path, sheet="b", gaps=[-999], header=1)
    frame = pd.DataFrame(DATA)
    for found in (
        logreg.analyze(table, "left", **settings, folds=4, seed=3).at(0.35),
        logreg.analyze(PENGUINS, "sex"),
        logreg.analyze(frame, "left"),
    ):
        exec(found.code, names := {"table": frame})
        assert capsys.readouterr().out == f"{found}\n"
        assert names["report"].validation.p.tolist() == found.validation.p.tolist()


def test_too_many_features_are_refused_before_any_fit(monkeypatch):
    monkeypatch.setattr(limits, "ENCODED_COLUMNS", 3)
    steps = []
    with pytest.raises(ValueError, match="limit is 3 columns after encoding"):
        analyze(settings={"progress": steps.append})
    assert steps == ["Choosing columns and rows"]
