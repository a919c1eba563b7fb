"""Suggest the name that was meant."""

import re
from collections.abc import Collection
from difflib import get_close_matches

_LONGEST_NAME = 40
_NUMERALS = {"1": "one", "2": "two", "3": "three", "4": "four", "5": "five", "6": "six"}
_OTHER_NAMES = {
    "one_pair": "pair",
    "jacks_or_better": "pair",
    "no_pair": "high_card",
    "ace_king": "high_card",
    "set": "three_of_a_kind",
    "trips": "three_of_a_kind",
    "boat": "full_house",
    "quads": "four_of_a_kind",
    "royal": "royal_flush",
    "six_plus": "short_deck",
    "plo": "omaha",
    "plo8": "omaha_hi_lo",
}


def nearest_name_hint(name: str, known: Collection[str]) -> str:
    """Spelling is no guide between numbers: three of a kind is no slip for four of a kind."""
    words = [_NUMERALS.get(word, word) for word in name[:_LONGEST_NAME].lower().split("_")]
    spelled_out = "_".join(words)
    if _OTHER_NAMES.get(spelled_out, "") in known:
        return f"Did you mean '{_OTHER_NAMES[spelled_out]}'?"
    numbers = _numbers_in(spelled_out)
    candidates = [each for each in known if not numbers or _numbers_in(each) == numbers]
    for nearest in get_close_matches(spelled_out, candidates, 1, 0.75 if numbers else 0.6):
        return f"Did you mean '{nearest}'?"
    return f"Use one of: {', '.join(known)}."


def _numbers_in(name: str) -> list[str]:
    return re.findall("|".join(_NUMERALS.values()), name)
