"""Everything that was done to the data, in sentences."""

from collections.abc import Iterator, Sequence

import numpy as np

from logreg.display.wording import count, joined, listed, quoted, rows_named
from logreg.inputs import Array
from logreg.report.analysis.counts import is_faulty
from logreg.report.analysis.encoders import GAP, POOL, Levels, Numbers
from logreg.report.analysis.figures import amount
from logreg.report.analysis.model import Fitted
from logreg.report.analysis.plan import NOT_CHOSEN, Plan
from logreg.report.analysis.validation import Validation
from logreg.report.reading import Column
from logreg.report.reading.columns import BLANK
from logreg.report.reading.words import key

MOST_LISTED = 8


def steps_of(plan: Plan, fitted: Fitted, validation: Validation) -> list[str]:
    """From reading the file to cross-validation."""
    return [
        *plan.table.notes,
        *plan.target.notes,
        *_merged(plan.table[plan.target.name]),
        *_counted(plan),
        *_odd_cells(plan),
        *words_as_gaps(plan).values(),
        *_dropped_rows(plan),
        *_left_out(plan),
        *_encoded(plan, fitted),
        *_filled(fitted),
        *_shaped(fitted),
        *_fitted(fitted),
        *_folds(fitted, validation),
    ]


def words_as_gaps(plan: Plan) -> dict[str, str]:
    """For each text column in which a gap such as NA could be a value, a sentence that says so."""
    sentences = {}
    for column in plan.table.columns:
        if column.meaning.is_categorical and plan.left_out.get(column.name) != NOT_CHOSEN:
            asked = set(map(key, column.meaning.gaps))
            if found := [word for word in column.gap_words if key(word) not in asked]:
                sentences[column.name] = (
                    f"In {quoted(column.name)}, gaps are written as {listed(found, 3)}. If that "
                    f"is a real value, read the file with not_gaps={found[:1]!r}."
                )
    return sentences


def _counted(plan: Plan) -> Iterator[str]:
    if plan.counted_by:
        yield (
            f"Repeated each row as many times as {quoted(plan.counted_by)} says, so the table's "
            f"{len(plan.table):,} rows count as {plan.counts.sum():,}."
        )


def _gaps_by_column(plan: Plan) -> list[tuple[Column, Array]]:
    """The label and then each column in use, with its gaps in the rows that could be read."""
    sound = ~is_faulty(plan.table)
    label = plan.table[plan.target.name], (plan.target.y < 0) & sound
    return [label, *((role.column, np.isnan(role.values) & sound) for role in plan.roles)]


def _odd_cells(plan: Plan) -> Iterator[str]:
    for column, gaps in _gaps_by_column(plan):
        if odd := np.flatnonzero(gaps & ~column.gaps).tolist():
            cells = list(dict.fromkeys(column.text_at(at) for at in odd))
            what = "a class" if column.name == plan.target.name else "a number like the others"
            yield (
                f"In {quoted(column.name)}, counted as a gap because it is not {what}: "
                f"{listed(cells, 3)} ({rows_named([plan.table.row_numbers[at] for at in odd])})."
            )


def _dropped_rows(plan: Plan) -> Iterator[str]:
    table, target, counts = plan.table, plan.target, plan.counts
    if table.faults:
        why = "; ".join(dict.fromkeys(table.faults.values()))
        yield f"Dropped {rows_named(list(table.faults))}: {why}."
    (_, unlabelled), *features = _gaps_by_column(plan)
    if lost := counts[unlabelled].sum():
        yield f"Dropped {count(lost, 'row')} with a gap in {quoted(target.name)}: a label is never filled in."

    dropped = (target.y >= 0) & ~is_faulty(table) & (counts > 0)
    dropped[plan.rows] = False
    if dropped.any():
        gone = np.bincount(target.y[dropped], counts[dropped], minlength=2).astype(np.int64)
        by_class = [
            f"{went:,} of the {went + stayed:,} that are {quoted(name)} ({went / (went + stayed):.0%})"
            for name, went, stayed in zip(
                (target.negative, target.positive), gone, plan.sample.class_sizes, strict=True
            )
        ]
        sizes = {column.name: int(counts @ (gaps & dropped)) for column, gaps in features}
        yield (
            f"Dropped {count(gone.sum(), 'row')} with gaps, which leaves {plan.sample.size:,}: "
            f"{joined(by_class)}. Gaps: {_gaps_listed(sizes)}."
        )
    elif not lost:
        yield "No row was dropped for gaps."


def _gaps_listed(sizes: dict[str, int]) -> str:
    """As in "20 in “age” and 3 in “mass”", with the most gaps first."""
    names = sorted((name for name in sizes if sizes[name]), key=lambda name: -sizes[name])
    parts = [f"{sizes[name]:,} in {quoted(name)}" for name in names[:MOST_LISTED]]
    if rest := names[MOST_LISTED:]:
        parts.append(f"{sum(map(sizes.__getitem__, rest)):,} in {count(len(rest), 'more column')}")
    return joined(parts)


def _left_out(plan: Plan) -> Iterator[str]:
    for why in dict.fromkeys(plan.left_out.values()):
        names = [name for name in plan.left_out if plan.left_out[name] == why]
        reason = why if len(names) == 1 or why == NOT_CHOSEN else f"in each case, {why}"
        yield f"Left out {listed(names, len(names))}: {reason}."


def _encoded(plan: Plan, fitted: Fitted) -> Iterator[str]:
    if numbers := [role.column.name for role in plan.roles if not role.categorical]:
        yield f"Used as numbers: {listed(numbers, 12)}."
    for at, (role, encoder) in enumerate(zip(plan.roles, fitted.encoders, strict=True)):
        if isinstance(encoder, Levels):
            yield from _merged(role.column)
            yield _categories(role.column, encoder, plan.sample.known(at)[0].astype(int))


def _merged(column: Column) -> Iterator[str]:
    name, categories = quoted(column.name), column.categories
    if categories.merged:
        text = (
            f"In {name}, spellings that differ only in case, spaces or a last full stop "
            f"count as one value, as with {listed(categories.merged[0], 4)}."
        )
        if any(map(_could_be_codes, categories.merged)):
            setting = {column.name: {"match_case": True}}
            text += f" If case matters, read the table with columns={setting!r}."
        yield text
    for group in categories.synonyms:
        yield f"In {name}, {listed(group)} count as one value."


def _could_be_codes(spellings: Sequence[str]) -> bool:
    """Whether they are short and differ in case, as the genotypes AA, Aa and aa do."""
    plain = {spelling.strip().rstrip(".") for spelling in spellings}
    return len(plain) > 1 and max(map(len, plain)) <= 4


def _categories(column: Column, encoder: Levels, codes: Array) -> str:
    levels, name_of = encoder.levels, encoder.term.level_name
    if len(levels) < 2:
        return f"{quoted(column.name)} plays no part: nearly all the rows in use have one value."
    if column.ticks:
        (tick,) = set(column.categories.names) - {BLANK}
        return (
            f"Encoded {quoted(column.name)} as present or absent, because its only value is "
            f"{quoted(tick)}. A gap there counts as absent."
        )
    reference, *others = map(name_of, levels)
    text = (
        f"Encoded {quoted(column.name)} as {count(len(others), 'column')} of 0s and 1s, for "
        f"{listed(others)}. The reference is {quoted(reference)}."
    )
    if "NA" in column.categories.names:
        text += " “NA” counts as a value here. If it means “unknown”, list it in gaps."
    present = np.flatnonzero(np.bincount(codes)).tolist()
    if rare := [name_of(code) for code in present if code not in levels]:
        commonest = quoted(name_of(encoder.commonest))
        place = "share one weight" if POOL in levels else f"count as {commonest}"
        text += f" Values too rare for a weight of their own {place}: {listed(rare, 4)}."
    if column.kind == "text" and 0 < len(column.strays) < (~column.gaps).sum():
        example = quoted(column.text_at(column.strays[0]))
        text += f" Its numbers count as categories too, because of text such as {example}."
    return text


def _filled(fitted: Fitted) -> Iterator[str]:
    gaps, counts = np.isnan(fitted.sample.values), fitted.sample.counts
    if not gaps.any():
        return
    ways: dict[str, dict[str, int]] = {}
    for encoder, size in zip(fitted.encoders, (counts @ gaps).tolist(), strict=True):
        if isinstance(encoder, Levels) and GAP in encoder.levels:
            way = "Gave gaps a category of their own, “(missing)”"
        elif isinstance(encoder, Levels):
            way = "Filled gaps with the column's commonest value, as they are too few to learn from"
        elif encoder.flagged:
            way = (
                "Filled gaps with the column's mean, and added a flag that is 1 where there was one"
            )
        else:
            way = "Filled gaps with the column's mean, with no flag, as they are too few to learn from"
        if size:
            ways.setdefault(way, {})[encoder.term.name] = size
    for way, sizes in ways.items():
        yield f"{way}: {_gaps_listed(sizes)}."
    kept = count(counts[gaps.any(axis=1)].sum(), "incomplete row")
    yield (
        f"Filling kept {kept}, and was done afresh in each fold. "
        "The intervals treat a filled value as measured, so they are somewhat too narrow. "
        'To use only complete rows, set missing="drop".'
    )


def _shaped(fitted: Fitted) -> Iterator[str]:
    for encoder in fitted.encoders:
        if isinstance(encoder, Numbers) and encoder.knots is not None:
            digits = 4
            while len({amount(knot, digits) for knot in encoder.knots}) < len(encoder.knots):
                digits += 1
            yield (
                f"Gave {quoted(encoder.term.name)} a curve: a natural spline with knots at "
                f"{joined([amount(knot, digits) for knot in encoder.knots])}."
            )
    for pair in fitted.encoding.interactions:
        a, b = (quoted(fitted.encoders[column].term.name) for column in pair)
        products = sum(feature.columns == pair for feature in fitted.features)
        yield (
            f"Let the effect of {a} depend on {b}, by multiplying their features together. "
            f"That adds {count(products, 'column')}."
        )


def _fitted(fitted: Fitted) -> Iterator[str]:
    if fitted.model.l2:
        if fitted.plain and (names := fitted.plain.model.redundant_):
            yield (
                f"The features before them are enough to work out {listed(names)}. "
                "The penalty shares the weight among them."
            )
        yield f"Standardised the numbers, and added a penalty of λ = {fitted.model.l2:.3g}."
    if names := fitted.model.redundant_:
        subject = "it" if len(names) == 1 else "each"
        yield (
            f"Gave no weight to {listed(names, len(names))}: {subject} is redundant, which means "
            "that it is constant, or can be worked out from the features before it."
        )
    if fitted.remedy == "firth":
        yield (
            "Fitted the weights with Firth's correction, and then the bias again, so that the "
            "mean probability is the share of positive rows."
        )


def _folds(fitted: Fitted, validation: Validation) -> Iterator[str]:
    remedies = {
        "firth": "Firth's correction was used",
        "penalty": "the numbers were standardised and a penalty of λ = 1 / rows was added",
    }
    for remedy, what in remedies.items():
        folds = sum(used == remedy for used in validation.remedies)
        if folds and remedy != fitted.remedy:
            yield (
                f"In {folds} of the {validation.folds} folds the training rows were separated, "
                f"so there {what}."
            )
