"""Join two records of one learner's work, so that neither loses a pass or a draft."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial

from logreg.progress.entry import STATES, Entry, set_aside
from logreg.progress.record import EditedCell, Record


def merge(ours: Record, theirs: Record) -> Record:
    """Our record after importing theirs. Importing the same one again changes nothing more."""
    return Record(
        name=ours.name or theirs.name,
        exercises=_union(ours.exercises, theirs.exercises, _merge_entries),
        cells=_union(ours.cells, theirs.cells, partial(_union, join=_merge_cells)),
    )


def _union[Value](
    ours: Mapping[str, Value], theirs: Mapping[str, Value], join: Callable[[Value, Value], Value]
) -> Mapping[str, Value]:
    shared = {key: join(ours[key], theirs[key]) for key in ours if key in theirs}
    return {**ours, **theirs, **shared}


def _merge_entries(ours: Entry, theirs: Entry) -> Entry:
    ahead, behind = (ours, theirs) if _is_ahead(ours, theirs) else (theirs, ours)
    draft = ahead.draft
    if draft is None and not ahead.passed:
        draft = behind.draft
    # The drafts that we already hold keep their order, and any others follow them.
    others = [*theirs.earlier, behind.draft]
    if behind.passing_answer != ahead.passing_answer:
        others.insert(0, behind.passing_answer)
    known = set(ours.earlier)
    earlier = [*ours.earlier, *(old for old in others if old not in known)]
    return Entry(
        state=max(ours.state, theirs.state, key=STATES.index),
        draft=draft,
        earlier=set_aside(earlier, draft),
        hints=max(ours.hints, theirs.hints),
        passing_answer=ahead.passing_answer,
        first_answer=theirs.first_answer if ours.state == "new" else ours.first_answer,
        # The two counts may include the same checks, so adding them could count some twice.
        checks=max(ours.checks, theirs.checks),
        mistakes={**theirs.mistakes, **ours.mistakes},
    )


def _is_ahead(ours: Entry, theirs: Entry) -> bool:
    """Whether our draft should stay on show. When nothing tells the two apart, theirs is shown."""
    if _standing(ours) != _standing(theirs):
        return _standing(ours) > _standing(theirs)
    # With the same first answer and fewer checks, theirs is an older copy of ours.
    same_start = ours.first_answer == theirs.first_answer or theirs.first_answer is None
    return theirs.draft is None or (same_start and ours.checks > theirs.checks)


def _standing(entry: Entry) -> tuple[bool, bool, bool]:
    """A pass beats none, a known answer beats an unknown one, and it is best if that is on show."""
    return entry.passed, entry.passing_answer is not None, entry.passed and not entry.changed


def _merge_cells(ours: EditedCell, theirs: EditedCell) -> EditedCell:
    replaced = [*theirs.earlier, *ours.earlier, ours.source]
    return replace(theirs, earlier=set_aside(replaced, theirs.source))
