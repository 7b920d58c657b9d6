"""What chapter 10 says about the penguins' three species."""

import pytest
from scipy import special
from sklearn import linear_model, metrics, multiclass

import logreg
from logreg.explorers import chapter10
from tests.support.claims import Chapter, decimals
from tests.support.labs import assert_answers

says = Chapter("10-multiclass").says


@pytest.mark.parametrize(("bill", "flipper"), [(44, 198), (45, 203), (62, 224), (30, 218)])
def test_penguin_probabilities_match_scikit_learn(bill, flipper):
    X, y = chapter10.penguins()
    model = linear_model.LogisticRegression(alpha=1e-9, tol=1e-10, max_iter=1000)
    X, new = (X - [44, 200]) / 10, [[(bill - 44) / 10, (flipper - 200) / 10]]
    scores = multiclass.OneVsRestClassifier(model).fit(X, y).decision_function(new)
    expected = {
        "softmax": model.fit(X, y).predict_proba(new)[0],
        "one-vs-rest": special.expit(scores[0]),
    }
    for method, p in expected.items():
        shown = decimals("three-regions", bill=bill, flipper=flipper, method=method)
        assert shown == pytest.approx([*p, p.sum()], abs=0.006)


def test_the_regions_meet_where_they_are_said_to():
    sentence = "near a bill of {} mm and a flipper of {} mm, each species gets about a third."
    with says(sentence) as (bill, flipper):
        assert max(decimals("three-regions", bill=bill, flipper=flipper)[:3]) < 0.5
    with says("runs from well under {} in the middle to nearly {} along the borders") as (
        low,
        high,
    ):
        assert decimals("three-regions", method="one-vs-rest")[-1] < low / 2
        total = decimals("three-regions", bill=62, flipper=230, method="one-vs-rest")[-1]
        assert high - 0.1 < total <= high


def test_all_the_measurements_separate_the_species():
    birds = logreg.data.penguins()
    with says("With all {} measurements these species are separable") as (measurements,):
        assert birds.X.shape[1] == measurements
        with pytest.warns(logreg.SeparationWarning):
            assert logreg.LogisticRegression().fit(birds.X, birds.y).score(birds.X, birds.y) == 1


def test_shifting_every_score_changes_no_probability():
    with says("Suppose that the three scores are {}, {} and {}.") as scores:
        expected = special.softmax(scores)
    with says("adding the same amount to every score changes nothing."):
        for shift in (-3, 0, 3):
            shown = decimals("scores-to-probabilities", shift=shift)[-3:]
            assert shown == pytest.approx(expected, abs=0.005)


def test_the_lab_against_scikit_learn():
    birds, new = logreg.data.penguins(), [[0, 0]]
    X = (birds.columns("flipper_length_mm", "body_mass_g") - [200, 3600]) / [10, 1000]
    X_train, X_test, y_train, y_test = logreg.train_test_split(X, birds.y, test_size=0.5)
    model = linear_model.LogisticRegression(alpha=1e-9, tol=1e-10, max_iter=1000)
    from_all_birds = model.fit(X, birds.y).predict_proba(new)[0, 1]
    model.fit(X_train, y_train)
    accuracy, on_training = model.score(X_test, y_test), model.score(X_train, y_train)
    assert_answers("lab-species-accuracy", accuracy, [on_training, (y_test == 0).mean()])
    precisions, recalls, *_ = metrics.precision_recall_fscore_support(
        y_test, model.predict(X_test), average=None
    )
    assert_answers("lab-species-recall", recalls[1], [precisions[1], recalls[0], recalls[2]])
    adelie, chinstrap, _ = model.predict_proba(new)[0]
    assert_answers("lab-species-new-bird", chinstrap, [adelie, from_all_birds])
