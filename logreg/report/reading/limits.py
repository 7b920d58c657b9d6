"""How large a job may be, and how a long one says where it has got to."""

from collections.abc import Callable

FILE_BYTES = 200_000_000
UNPACKED_BYTES = 500_000_000
CELLS = 10_000_000
COLUMNS = 2_000
LINE_BYTES = 4_000_000
ENCODED_COLUMNS = 500
ENCODED_CELLS = 40_000_000
FEWER = "Keep fewer rows or columns."

# Called with a few words before each step. It cancels the job by raising an exception.
type Progress = Callable[[str], object]


def quiet(step: str) -> None:
    """The progress function for a caller who does not want to know."""


def refusal(limit: int, what: str, advice: str = FEWER) -> str:
    """What to say about something that is over its limit."""
    return f"The limit is {limit:,} {what}, and this has more. {advice}"


def check(amount: int, limit: int, what: str, advice: str = FEWER) -> None:
    """Refuse an amount that is over its limit."""
    if amount > limit:
        raise ValueError(refusal(limit, what, advice))
