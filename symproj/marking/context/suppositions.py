"""Where a supposition ends. The converse of a statement may not use what its first half assumed."""

from __future__ import annotations

import re
from contextlib import suppress

from symproj.errors import SymprojError
from symproj.marking.context import cues
from symproj.marking.context.forms import Key, key_of
from symproj.reading.expressions import read_term
from symproj.reading.givens import Given, Property
from symproj.terms import Reals, Space, names_in

# (⇐), before one half of a proof. Of a lone ⇒, the reader leaves only the brackets.
_ARROW = (
    r"^\s*\(\s*\)|^\W*\$[\s(\[]*"
    r"(?:\\(?:(?:long)?(?:left|right)arrow|implie(?:s|dby)|su[bp]set(?:eq)?)|<=|=>|[⇐⇒⊂⊃⊆⊇])\W*\$"
)
_CONVERSE = (
    r"\bconverse|\b(?:other|reverse|opposite|backward|second) "
    r"(?:direction|way|inclusion|implication|containment)"
)
_SUPPOSING = r"\b(?:suppos\w+|assum\w+|if)\b|^\W*case\b"
_ANOTHER = r"^\W*(?:(?:now|next|instead|similarly|on the other hand)\W+)?(?:suppose|assume|case)\b"
_BESIDES = r"\b(?:also|further\w*|addition\w*|moreover|contra\w+)\b"


class Suppositions:
    """What each supposing sentence has assumed, since the claim that is being proved."""

    def __init__(self) -> None:
        self._cases: dict[str, list[Given]] = {}
        self._has_setting = False  # what holds throughout was said before the first of them

    def note(self, given: Given, words: str) -> None:
        if isinstance(given, Property):
            is_case = "rank" not in given.kind and cues.says(_SUPPOSING, words)
        else:
            is_case = cues.says(_SUPPOSING, words) and not isinstance(given.last, Reals)
            is_case |= isinstance(given.last, Space)
        if is_case and not cues.says(r"\b(?:show|prove) that\b", words):
            self._cases.setdefault(" ".join(words.replace("$", " ").split()), []).append(given)

    def ended_by(self, sentence: str) -> list[Given]:
        words, cases = cues.words_of(sentence), [*self._cases.values()]
        is_converse = cues.says(_CONVERSE, words)
        if is_converse or cues.says(_ARROW, sentence):
            if not (self._has_setting or (is_converse and len(cases) == 1)):
                del cases[:1]
            self._cases, self._has_setting = {}, True
            return [given for case in cases for given in case]
        if cues.says(r"\b(?:show|prove) that\b", words):
            self._cases, self._has_setting = {}, True
        elif cues.says(_ANOTHER, words) and not cues.says(_BESIDES, words):
            vectors = _subjects(sentence)
            return [g for case in cases for g in case if not vectors.isdisjoint(_names(g))]
        return []


def _subjects(sentence: str) -> set[Key]:
    """The small letters of its first equation."""
    found = re.search(r"\$([^$=]+)=([^$=]+)\$", sentence)
    with suppress(SymprojError):
        names = (n for side in (found.groups() if found else ()) for n in names_in(read_term(side)))
        return {key_of(name) for name in names if re.fullmatch("[a-z]", name.letter)}
    return set()


def _names(given: Given) -> set[Key]:
    members = (given.term,) if isinstance(given, Property) else given.members
    return {key_of(name) for member in members for name in names_in(member)}
