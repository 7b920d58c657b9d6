"""Chapter 7: write precision and recall, the AUC, and a search for the cheapest threshold."""

import numpy as np
from numpy.random import Generator

from logreg.exercises.cases import around, arrays, labels, numbers, size
from logreg.exercises.kinds import (
    Challenge,
    Code,
    NumberQuestion,
    Option,
    Property,
    Question,
    Situation,
    Slip,
)
from logreg.thresholds import precision, recall, roc_auc


def random_predictions(rng: Generator) -> tuple:
    n = size(rng, least=2)
    y, y_hat = labels(rng, n), labels(rng, n)
    y[rng.integers(n)] = y_hat[rng.integers(n)] = 1
    return y, y_hat


def random_ranking(rng: Generator) -> tuple:
    """Probabilities that all differ, or that have ties, or that differ by a hair."""
    n, kind = size(rng, least=2), rng.integers(4)
    p = rng.choice(numbers(rng, 0, 0.99, 3), n) if kind < 2 else rng.permutation(101)[:n] / 100
    if kind == 0:
        p += rng.integers(3, size=n) * 0.000001
    return labels(rng, n, both=True), p


def random_bill(rng: Generator) -> tuple:
    n, t = size(rng), numbers(rng, 0.05, 0.95)
    p = around(rng, numbers(rng, 0, 1, n), t)
    return labels(rng, n), p, t, numbers(rng, 0.1, 20), numbers(rng, 0.1, 20)


RATIOS = "tp / (tp + fp), tp / (tp + fn)"
PRECISION_AND_RECALL = Code(
    name="precision_and_recall",
    title="Write precision and recall",
    task="`y` holds the true labels and `y_hat` the predicted ones, as arrays of 0s and 1s. Return "
    "two fractions: the precision, TP / (TP + FP), then the recall, TP / (TP + FN). Each array "
    "has at least one 1.",
    solution=f'''
        def precision_and_recall(y, y_hat):
            """The precision and the recall, in that order."""
            tp = np.sum((y == 1) & (y_hat == 1))
            fp = np.sum((y == 0) & (y_hat == 1))
            fn = np.sum((y == 1) & (y_hat == 0))
            return {RATIOS}
    ''',
    explanation="The two share a top, and differ in the mistake that joins it on the bottom. "
    "True negatives appear in neither.",
    hints=(
        "Count three of the four cells: true positives, false positives and false negatives.",
        "`(y == 1) & (y_hat == 1)` is True for each true positive, and `np.sum` counts the Trues. "
        "Keep the brackets. To return two values, write `return a, b`.",
    ),
    cases=arrays(
        ([1, 0], [1, 1]),
        ([1, 1, 0], [1, 0, 0]),
        ([1, 0], [0, 1]),
        ([1, 1, 0, 1, 0, 0, 1, 0, 0, 0], [1, 1, 1, 1, 1, 0, 0, 0, 0, 0]),
        ([0, 1, 1, 1, 0, 1, 1], [1, 0, 1, 0, 0, 1, 0]),
    ),
    slips=(
        Slip(
            "precision-recall-swapped",
            RATIOS,
            "tp / (tp + fn), tp / (tp + fp)",
            "You have precision and recall swapped. Precision comes first, and is a share of the "
            "predicted positives. Recall is a share of the real ones.",
        ),
        Slip(
            "missing-brackets",
            "tp / (tp + fp), tp / (tp + fn)",
            "tp / tp + fp, tp / tp + fn",
            "Python divides before it adds, so the bottom of each fraction needs brackets.",
        ),
        Slip("if-on-array", "(y == 1) & (y_hat == 1)", "y == 1 & y_hat == 1"),
        Slip(
            "precision-twice",
            "(tp + fn)",
            "(tp + fp)",
            "Both of your values are the precision. Recall is a share of the real positives.",
        ),
        Slip(
            "recall-twice",
            "(tp + fp)",
            "(tp + fn)",
            "Both of your values are the recall. Precision is a share of the predicted positives.",
        ),
        Slip(
            "share-of-everything",
            RATIOS,
            "tp / len(y), tp / len(y)",
            "You divide by the number of examples. Each measure looks at only some of them: "
            "the predicted positives, or the real ones.",
        ),
        Slip(
            "true-negatives-counted",
            "(y == 1) & (y_hat == 1)",
            "y == y_hat",
            "Your true positives include the true negatives. A true positive is a match where "
            "both labels are 1.",
        ),
        Slip(
            "mistakes-alone-below",
            RATIOS,
            "tp / fp, tp / fn",
            "You divide by the mistakes alone. A share needs the whole group on the bottom, "
            "true positives included.",
        ),
        Slip("percentage", RATIOS, "100 * tp / (tp + fp), 100 * tp / (tp + fn)"),
        Slip("if-on-array", " & ", " and "),
        Slip(
            "recall-of-everything",
            "(tp + fn)",
            "len(y)",
            "Your recall is divided by the number of all the examples. It is a share of the real "
            "positives.",
        ),
        Slip(
            "precision-of-everything",
            "(tp + fp)",
            "len(y)",
            "Your precision is divided by the number of all the examples. It is a share of the "
            "predicted positives.",
        ),
    ),
    in_package=(precision, recall),
    random_case=random_predictions,
    returns=("your precision", "your recall"),
    situations=(
        Situation(
            "true-negatives-counted",
            lambda y, y_hat: any(y + y_hat == 0),
            "there are true negatives",
            "They belong in neither fraction, on top or below, so one of your counts lets them in.",
        ),
        Situation(
            "false-positives",
            lambda y, y_hat: any(y_hat > y),
            "there are false positives",
            "They belong under the line in precision, and nowhere else.",
        ),
        Situation(
            "false-negatives",
            lambda y, y_hat: any(y_hat < y),
            "there are false negatives",
            "They belong under the line in recall, and nowhere else.",
        ),
    ),
    properties=(
        Property(
            "not-a-share",
            lambda f, y, y_hat: all(0 <= share <= 1 for share in f(y, y_hat)),
            "One of your values is outside 0 to 1, so it is not a share. What is on top must be "
            "part of what is below.",
        ),
    ),
)

AUC = Code(
    name="auc",
    title="Write the AUC",
    task="Return the AUC by counting pairs. `y` is an array of 0s and 1s with at least one of each, "
    "and `p` holds a probability for each example. A pair counts 1 if its positive has the higher "
    "`p`, and a half if the two are equal.",
    solution='''
        def auc(y, p):
            """The share of pairs in which the positive beats the negative."""
            positives, negatives = p[y == 1], p[y == 0]
            wins = 0
            for one in positives:
                wins += np.sum(one > negatives) + 0.5 * np.sum(one == negatives)
            return wins / (len(positives) * len(negatives))
    ''',
    explanation="No threshold appears anywhere: the AUC depends only on the order of the examples.",
    hints=(
        "`p[y == 1]` picks out the positives' probabilities. Pick out the negatives' too.",
        "Loop over the positives, and inside that over the negatives. Keep a running total.",
        "Every positive meets every negative, so the number of pairs is a product.",
    ),
    cases=arrays(
        ([1, 0], [0.8, 0.3]),
        ([1, 0], [0.2, 0.3]),
        ([1, 0], [0.4, 0.4]),
        ([1, 0], [2e-12, 1e-12]),
        ([0, 1, 0], [0.6, 0.7, 0.9]),
        ([1, 0, 1, 0], [0.8, 0.3, 0.3, 0.1]),
        ([0, 1, 0, 0, 1, 1, 0], [0.2, 0.9, 0.6, 0.1, 0.6, 0.4, 0.7]),
    ),
    slips=(
        Slip(
            "ties-ignored",
            "0.5 *",
            "0 *",
            "A tie earns nothing in your count. It should earn half a pair, as a coin toss would.",
        ),
        Slip(
            "ties-win",
            "0.5 *",
            "1 *",
            "A tie earns a whole pair in your count, so a model that gave everything the same p "
            "would look perfect. It should earn a half.",
        ),
        Slip(
            "pairs-added",
            ") * len(",
            ") + len(",
            "You divide by the number of examples. Divide by the number of pairs, in which every "
            "positive meets every negative.",
        ),
        Slip(
            "count-not-share",
            " / (len(positives) * len(negatives))",
            "",
            "That is the number of pairs won. The AUC is their share of all the pairs.",
        ),
        Slip(
            "thresholded",
            "p[y == 1], p[y == 0]",
            "p[y == 1] >= 0.5, p[y == 0] >= 0.5",
            "You turned the probabilities into labels first, which throws their order away. "
            "Compare the probabilities themselves.",
        ),
        Slip("complement", "one > ", "one < "),
        Slip(
            "labels-as-positions",
            "p[y == 1], p[y == 0]",
            "p[y], p[1 - y]",
            "`p[y]` reads the labels as positions, 0 and 1. To pick out a class, index with True "
            "and False, as in `y == 1`.",
        ),
    ),
    in_package=(roc_auc,),
    random_case=random_ranking,
    situations=(
        Situation(
            "ties",
            lambda y, p: set(p[y == 1]) & set(p[y == 0]),
            "a positive ties with a negative",
            "Each tied pair counts a half, however many there are.",
        ),
        Situation(
            "repeats",
            lambda y, p: len(set(p)) < len(p),
            "a probability appears more than once",
            "Every example takes part in its own pairs, even if another has the same `p`.",
        ),
        Situation(
            "near-ties",
            lambda y, p: any(0 < gap < 0.001 for gap in np.diff(np.sort(p))),
            "two probabilities are very close",
            "Compare them exactly, with no rounding.",
        ),
        Situation(
            "pairs-missed",
            lambda y, p: len(y) > 2,
            "there is more than one pair",
            "Every positive must meet every negative, once, and the total is divided by the "
            "number of those pairs.",
        ),
    ),
    properties=(
        Property(
            "not-a-share",
            lambda f, y, p: 0 <= f(y, p) <= 1,
            "Your result can be outside 0 to 1. Count only pairs of one positive and one "
            "negative, and divide by their number.",
        ),
        Property(
            "not-only-order",
            lambda f, y, p: np.isclose(f(y, p), f(y, p / 2)),
            "Your result changes when every probability is halved. The AUC depends only on which "
            "of two is higher, not on their sizes or on any threshold.",
        ),
    ),
)

BILL = Code(
    name="total_cost",
    title="Add up the bill",
    task="Predict 1 wherever `p` is at least the threshold `t`. Each false positive then costs "
    "`c_fp` and each false negative `c_fn`. Return the total. `y` and `p` are arrays.",
    solution='''
        def total_cost(y, p, t, c_fp, c_fn):
            """What the mistakes made at threshold t cost in all."""
            y_hat = p >= t
            fp = np.sum((y == 0) & (y_hat == 1))
            fn = np.sum((y == 1) & (y_hat == 0))
            return c_fp * fp + c_fn * fn
    ''',
    explanation="Try it at many thresholds on a validation set and keep the cheapest. That works "
    "even when the probabilities are not calibrated.",
    hints=(
        "Go in three steps: predicted labels, the two counts of mistakes, then their prices.",
        "A false positive has `y == 0` and a predicted 1. Join two conditions with `&`, each in "
        "its own brackets, and count with `np.sum`.",
    ),
    cases=arrays(
        ([0, 1], [0.8, 0.9], 0.5, 9, 1),
        ([0, 1], [0.6, 0.7], 0.9, 9, 2),
        ([0, 1, 1], [0.3, 0.3, 0.1], 0.3, 2, 5),
        ([0, 1, 0], [0.0, 0.4, 1.0], 0.0, 2, 5),
        ([0, 1, 0], [0.0, 0.4, 1.0], 1.0, 2, 5),
        ([0, 1], [0.8, 0.1], 0.5, 0, 3),
        ([0, 1], [0.8, 0.1], 0.5, 3, 0),
        ([1, 0, 0, 1, 0, 1, 1], [0.9, 0.7, 0.65, 0.55, 0.2, 0.1, 0.3], 0.6, 4, 1.5),
    ),
    slips=(
        Slip(
            "costs-swapped",
            "c_fp * fp + c_fn * fn",
            "c_fn * fp + c_fp * fn",
            "Each mistake is getting the other's price. A false positive is a predicted 1 whose "
            "true label is 0.",
        ),
        Slip(
            "strict-threshold",
            ">= t",
            "> t",
            "An example exactly at the threshold should be predicted 1, and yours is predicted 0.",
        ),
        Slip(
            "threshold-ignored",
            ">= t",
            ">= 0.5",
            "Your threshold is always 0.5. Use the one that the caller gives.",
        ),
        Slip("missing-brackets", "(y == 0) & (y_hat == 1)", "p >= t & y == 0"),
        Slip(
            "costs-ignored",
            "c_fp * fp + c_fn * fn",
            "fp + fn",
            "That is the number of mistakes. Each kind has its own price.",
        ),
        Slip(
            "mean-not-total",
            "np.sum",
            "np.mean",
            "That is the cost for each example. The bill is the total.",
        ),
        Slip("if-on-array", " & ", " and "),
    ),
    random_case=random_bill,
    situations=(
        Situation(
            "tie",
            lambda y, p, t, *_: t in p,
            "a probability equals the threshold",
            "That example is predicted 1, and only 1.",
        ),
        Situation(
            "false-positives",
            lambda y, p, t, *_: any(p[y == 0] >= t),
            "there is a false positive",
            "Each costs `c_fp`.",
        ),
        Situation(
            "false-negatives",
            lambda y, p, t, *_: any(p[y == 1] < t),
            "there is a false negative",
            "Each costs `c_fn`.",
        ),
        Situation(
            "right-answers-charged",
            lambda y, p, t, *_: any((p >= t) == y),
            "some prediction is right",
            "A right prediction costs nothing.",
        ),
    ),
    properties=(
        Property(
            "right-answers-charged",
            lambda f, y, p, t, *costs: f((p >= t) * 1, p, t, *costs) == 0,
            "Your total is not 0 even when every prediction is right. Only mistakes cost anything.",
        ),
    ),
)

EXERCISES = (
    PRECISION_AND_RECALL,
    Question(
        name="what-is-certain",
        title="What is certain?",
        task="You raise a filter's threshold from 0.6 to 0.7, and judge it on the same e-mails. "
        "Which of these is guaranteed?",
        options=(
            Option(
                "Recall does not rise",
                "A higher threshold blocks no new e-mail, so it cannot catch more spam, and the "
                "amount of real spam is fixed.",
                right=True,
            ),
            Option(
                "Precision does not fall",
                "It usually rises. But if the e-mails that you stop blocking are spam, it falls: "
                "from 3/4 to 2/3 for the ten e-mails.",
            ),
            Option(
                "There are fewer mistakes in total",
                "False positives can only fall, but false negatives can only rise. Either may win.",
            ),
            Option(
                "Every e-mail's probability goes down",
                "The probabilities come from the model. The threshold only acts on them afterwards.",
            ),
        ),
    ),
    NumberQuestion(
        name="rare-spam-precision",
        title="When spam is rare",
        task="Of 1,000 e-mails, 10 are spam. A filter has a recall of 0.9 and a false positive rate "
        "of 0.1. What is its precision, to three decimals?",
        value=0.083,
        tolerance=0.005,
        why="It blocks 9 spam and 99 good e-mails, and 9 / 108 is about 0.083. Eleven in every "
        "twelve blocked e-mails are good, although both of its rates sound respectable.",
        traps={
            0.9: "That is the share of spam that is blocked. You need the share of blocked "
            "e-mails that are spam, so count the good ones that are blocked too.",
            0.01: "That is the share of all e-mails that are spam. Look only at the blocked ones.",
            0.917: "That is the share of blocked e-mails that are good. Precision is the rest.",
        },
        nudge="Count first: 0.9 of the 10 spam are blocked, and 0.1 of the 990 good e-mails.",
    ),
    AUC,
    Question(
        name="auc-below-half",
        title="An AUC of 0.1",
        task="On a large validation set, a model has an AUC of 0.1. What does that tell you?",
        options=(
            Option(
                "It gets 10% of the examples right",
                "That would be accuracy, which needs a threshold. The AUC is about pairs.",
            ),
            Option(
                "Its scores say almost nothing about the labels",
                "Scores that say nothing win about half of the pairs, for an AUC near 0.5.",
            ),
            Option(
                "The sum is wrong, because an AUC is never below 0.5",
                "It can be anywhere from 0 to 1. Put every positive under every negative to get 0.",
            ),
            Option(
                "It ranks well, but upside down",
                "The negative wins 9 pairs in 10, so reversing the scores gives 0.9. "
                "Check whether the two labels were swapped somewhere.",
                right=True,
            ),
        ),
    ),
    Challenge(
        name="perfect-and-useless",
        title="A perfect AUC and a useless filter",
        task="Drag the six e-mails until the AUC is exactly 1, while the filter, which blocks from "
        "t = 0.5, gets no more than 3 of the 6 right.",
        solution={"spam_1": 0.45, "spam_2": 0.4, "spam_3": 0.35, "good_1": 0.3},
        explanation="The order is perfect, but all six are on one side of the threshold. A high AUC "
        "says that a good threshold exists. It does not say that 0.5 is one.",
        hints=(
            "An AUC of 1 needs every triangle to the right of every circle. It does not care where.",
            "What does the filter do if all six are on the same side of the line?",
        ),
    ),
    NumberQuestion(
        name="threshold-for-screening",
        title="A threshold for a factory",
        task="A calibrated model gives the probability that a pump is about to fail. A needless "
        "inspection costs £50, and a missed failure costs £950. From what probability should "
        "you inspect?",
        value=0.05,
        tolerance=0.001,
        why="t = 50 / (50 + 950). Most inspections may find nothing, and they are still worth it.",
        traps={
            0.95: "The costs are the wrong way round. The needless inspection is the false "
            "positive, and a cheap false positive calls for a low threshold.",
            0.5: "That is best only when the two mistakes cost the same.",
            0.053: "That is 50 / 950, the odds at the threshold. Divide by the sum of the costs.",
        },
        nudge="Decide which mistake is the false positive, then use C_FP / (C_FP + C_FN).",
    ),
    BILL,
)
