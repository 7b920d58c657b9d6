"""When two spellings are the same word, and which words stand for a gap."""

import re
import unicodedata
from collections.abc import Collection

from logreg.display.wording import INVISIBLE

GAPS = frozenset("|na|n/a|n.a|nan|nat|<na>|null|(null)|\\n|(blank)|?|.|-|--|–|—".split("|"))
# A spreadsheet's errors have this form in any language: #DIV/0!, #¿NOMBRE?, #N/A, #NV.
ERROR = re.compile(r"#(?:\D{3,9}0?[!?]|[nн]/[^\W\d]|na|nv)")
# These are gaps among numbers. Among words they can be real answers, as in "pets: none".
GAPS_AMONG_NUMBERS = frozenset({"none", "nil", "missing", "unknown", "not available"})
# Beside one of these, NA is North America.
REGIONS = frozenset("eu emea apac apj apjc latam anz mea mena".split())
# Ways to say no and yes, and negative and positive.
ANSWERS = (
    frozenset("0 no n false f nein non não nie nee nej falsch faux falso нет 否".split()),
    frozenset("1 yes y true t ja j oui sí si sim tak wahr vrai vero verdadero да 是".split()),
)
SIGNS = frozenset({"negative", "neg", "-"}), frozenset({"positive", "pos", "+"})
NO, YES = ANSWERS[0] | SIGNS[0], ANSWERS[1] | SIGNS[1]


def key(text: str, match_case: bool = False) -> str:
    """What is left when case, spacing, character width and a last full stop are ignored."""
    if not (text.isascii() and text.isprintable()):
        text = unicodedata.normalize("NFKC", text).translate(INVISIBLE)
    text = " ".join((text if match_case else text.casefold()).split())
    return text.removesuffix(".") or text


def is_gap(key: str) -> bool:
    """Whether a key is one of the usual ways to write that there is no value."""
    return key in GAPS or bool(ERROR.fullmatch(key))


def value_key(text: str, match_case: bool = False) -> str:
    """As `key`, for a category: 3.0 is 3 too. But 3.10 is not 3.1, and 250.00 is not 250.0."""
    plain = key(text, match_case)
    if plain.endswith("0") and (whole := re.fullmatch(r"(-?\d+)[.,]0", plain)):
        return whole[1]
    return plain


def synonyms(keys: Collection[str]) -> dict[str, str]:
    """Given a column's keys, the word that each way of saying yes or no stands for."""
    answers = set(keys) - GAPS_AMONG_NUMBERS
    initials = all(len(answer) == 1 and answer.isalpha() for answer in answers)
    for no, yes in (ANSWERS, SIGNS):
        both = answers & no and answers & yes and answers <= no | yes
        if both and not (initials and len(answers) > 2):  # T, F and N are three answers.
            return {answer: "yes" if answer in yes else "no" for answer in answers}
    if answers & {"y", "yes"} and len(answers) <= 6:  # There are other answers, such as "maybe".
        return {"y": "yes", "n": "no"}
    return {}


def name_key(name: str) -> str:
    """As `key`, for a column's name: "Body mass" is "body_mass"."""
    return re.sub("[ _]", "", key(name))


def find_name(name: str, names: Collection[str]) -> str | None:
    """The same name among `names`, or else the only one that differs in case or spacing."""
    if name in names:
        return name
    alike = [other for other in names if name_key(other) == name_key(name)]
    return alike[0] if len(alike) == 1 else None
