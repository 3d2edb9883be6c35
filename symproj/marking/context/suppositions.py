"""Where a supposition ends. A proof may not use what another case, half or claim assumed.

A line that needs one which has ended is left unchecked, so any sign of a new case is heeded.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from enum import IntEnum

from symproj.errors import SymprojError
from symproj.marking.context import cues
from symproj.marking.context.forms import Key, is_zero, key_of
from symproj.reading.expressions import read_term
from symproj.reading.givens import Given, Property
from symproj.terms import Chain, Name, Reals, Space, Term, names_in


class Reach(IntEnum):
    """How far a supposition holds."""

    PROBLEM = 0
    PART = 1
    CLAIM = 2
    HALF = 3  # of a proof
    SENTENCE = 4


# Of a lone ⇒ in brackets, the reader leaves only the brackets.
_ARROW = (
    r"^\s*\(\s*\)|^\W*\$[\s(\[]*"
    r"(?:\\(?:(?:long)?(?:left|right)arrow|implie(?:s|dby)|su[bp]set(?:eq)?)|<=|=>|[⇐⇒⊂⊃⊆⊇])\W*\$"
)
_GOAL = r"(?:^\W*(?:\(?\w{1,3}\) )?|, (?:then )?)(?:show|prove) that\b"
_STARTS = {
    Reach.CLAIM: rf"{_GOAL}|^\W*(?:lemma|claim|theorem|proposition|corollary)\b[\s\d.]*(?:[.:]|$)",
    Reach.HALF: (
        rf"{_ARROW}|\bconverse|\b(?:other|reverse|opposite|backward|second) "
        r"(?:direction|inclusion|implication|containment)|(?:going|for) the other way"
        r"|^\W*(?:(?:only )?if\W*:|necessity|sufficiency|next,? we (?:show|prove))"
        r"|^\W*(?:\$\\(?:black)?square\$|QED|[□∎])"
        r"|\b(?:drop\w*|without) (?:this|that|the) (?:assumption|hypothesis|condition)"
    ),
}
_ABSURD = (
    r"^(?!.*\b(?:suppos|assum|by contra|we (?:derive|show|seek)))"
    r".*\b(?:contradict|impossible|absurd)"
)
_PASSING = (
    r"\biff\b|only if|\btrivial|we(?: are|'re) done|nothing to (?:prove|show)|for (?:example|inst)"
    r"|equality (?:\w+ )?(?:when|if)|\beither\b"
)
# It is denied, asked or only mentioned.
_NOT_SUPPOSED = (
    r"(?:\b(?:not|cannot|never|no|nobody|without|drop|false|tempting|wanted|might|would|called)|n't)"
    r"\b(?! loss| hard| forget)(?: (?!but\b|and\b|so\b)\w+){0,5}\W*$"
    r"|\b(?:unless|except when|if only|even if|only in the special case where)\W*$"
    r"|\b(?:check|test|see|wonder|determine|ask|unknown|question is) (?:if|whether)\W*$"
    r"|\b(?:previous|last|earlier) (?:problem|exercise|week|homework),? we (?:assumed|had|took)\b"
)
_TAKEN_BACK = r"^[^$]{0,60}\b(?:but (?:that is false|it does not|it is not|cannot)|was a mistake)"
_CUE = r"\b(suppos|assum|if\b|iff\b|when|case\b|either\b|for\b|let\b|take\b|where\b|with\b)"
_LASTING = (None, "let", "take", "where", "with")
_OPENER = (
    r"^\W*(?:(?:now|next|instead|similarly|but|so|while|whereas|therefore|hence|thus|finally"
    r"|on the other hand|(?:\w+\W+){0,2}?\w+(?=\W+(?:suppose|assume)\b))\W+)*"
    r"(suppose|assume|let|take|case|for(?! some| \$ we)|(?:if|when)(?! we| you))\b"
)
_ANEW = r"^\W*(?:(?:we )?now|next|case|on the other hand|otherwise)\b|\binstead\b"
_BESIDES = (
    r"\b(?:also|further\w*|addition\w*|moreover|contradiction|too|above"
    r"|as well|(?:may|can) assume)\b"
)


@dataclass(eq=False)
class _Case:
    given: Given
    cue: str | None
    reach: Reach
    sentence: int
    is_fresh: bool  # nothing has been drawn from it yet

    @property
    def subjects(self) -> set[Key]:
        given = self.given
        return _subjects((given.term,) if isinstance(given, Property) else given.members)


class Suppositions:
    def __init__(self) -> None:
        self._cases: list[_Case] = []
        self._open: list[Reach] = [Reach.PROBLEM]  # those that have started
        self._sentence = 0
        self._supposing: list[int] = []  # the sentences that have supposed something
        self._is_refuted = False  # the last sentence came to a contradiction

    def note(self, given: Given, words: cues.Surroundings) -> list[Given]:
        """Returns what it replaces: to suppose b in two subspaces in turn is not to do both."""
        is_lasting = "rank" in given.kind if isinstance(given, Property) else False
        if is_lasting or isinstance(getattr(given, "last", None), Reals):
            return []
        said = [found.lower() for found in re.findall(_CUE, words.before, re.IGNORECASE)]
        is_fresh = not cues.says(rf"\bthen\b|{cues.THEREFORE}", words.after)
        case = _Case(given, said[-1] if said else None, Reach.HALF, self._sentence, is_fresh)
        is_idle = cues.says(_NOT_SUPPOSED, words.before) or cues.says(_TAKEN_BACK, words.after)
        if case.cue in _LASTING and not (is_idle or _are_small(case.subjects)):
            return []
        is_passing = case.cue not in (*_LASTING, "suppos", "assum")
        is_passing &= cues.says(_PASSING, words.sentence) or _is_nought(given)
        if is_passing or is_idle:
            case.reach = Reach.SENTENCE
        elif cues.says(_STARTS[Reach.CLAIM], words.sentence):
            case.reach = Reach.CLAIM
        elif case.cue in _LASTING[1:] and not is_placed(given):
            case.reach = self._open[-1]  # "let u be a unit vector" sets the scene
        self._cases.append(case)
        self._supposing += [self._sentence] * (self._sentence not in self._supposing)
        if not (is_placed(given) and case.cue) or cues.says(_BESIDES, words.before + words.tail):
            return []
        earlier = [c for c in self._cases if c.sentence < case.sentence and is_placed(c.given)]
        return self._end(lambda other: other in earlier and other.given[0] == given[0])

    def ended_by(self, sentence: str) -> list[Given]:
        """What no longer holds once this sentence has begun."""
        words = cues.words_of(sentence)
        self._sentence += 1
        ended = self._end(lambda case: case.reach == Reach.SENTENCE)
        starts = [reach for reach, cue in _STARTS.items() if cues.says(cue, sentence)]
        if self._is_refuted:
            last = [case for case in self._cases if case.cue not in _LASTING][-1:]
            ended += self._end(lambda case: case in last and case.reach >= Reach.HALF)
        self._is_refuted = cues.says(_ABSURD, words)
        if starts:
            ended += self._start(starts[0])
        ended += self._ended_by_case(sentence, words)
        if not cues.says(_OPENER, words) or cues.says(r"\bthen\b", words):
            for case in self._cases:
                case.is_fresh = False
        return ended

    def ended_within(self, gap: str, members: Iterable[Term]) -> list[Given]:
        """In "if …, while if …", or "Eigenvalue 0: …"."""
        is_turn = cues.says(
            r"(?:\b(?:while|whereas|but)|;) (?:if|for|when)\W*$|eigenvalue \d:\W*$", gap
        )
        subjects = _subjects(members) if is_turn else set()
        return self._end(lambda case: case.reach >= Reach.HALF and bool(subjects & case.subjects))

    def ended_by_heading(self) -> list[Given]:
        return self._start(Reach.PART)

    def _start(self, reach: Reach) -> list[Given]:
        """What was supposed just before it holds throughout, as the first thing said does."""
        outer = [opened for opened in self._open if opened < reach]
        is_first = self._open[-1] < min(reach, Reach.CLAIM)
        is_first &= reach < Reach.HALF or len(self._supposing) > 1  # or it is the first half's
        for case in self._cases:
            is_scene = is_first and case.sentence in self._supposing[:1]
            is_scene &= not _are_small(case.subjects)
            if case.cue in ("suppos", "assum", *_LASTING) and (case.is_fresh or is_scene):
                case.reach = min(case.reach, outer[-1])
        self._open = [*outer, reach]
        self._supposing *= reach != Reach.PART  # each part sets its own scene
        return self._end(lambda case: case.reach >= reach)

    def _ended_by_case(self, sentence: str, words: str) -> list[Given]:
        opener = re.search(_OPENER, words, re.IGNORECASE)
        if opener is None or cues.says(_BESIDES, "$".join(words.split("$")[:2])):
            return []
        cue, subjects = opener[1].lower(), _opening_subjects(sentence)
        is_branch = cue in ("if", "when", "case")
        is_anew = cues.says(_ANEW, words) or cues.says(r"\$ (?:is|are)(?: not|n't)", words)

        def is_over(case: _Case) -> bool:
            if case.is_fresh and case.cue in ("suppos", "assum", *_LASTING) and not is_anew:
                return False
            if _are_small(case.subjects) and subjects and subjects <= case.subjects:
                is_redescribed = cues.says(r"\b(?:any|arbitrary|not)\b", words)
                return case.reach >= Reach.HALF or is_redescribed
            if case.reach < Reach.HALF:
                return False
            if case.cue in ("if", "when", "case", "for"):
                return is_branch or bool(subjects & case.subjects)
            return is_anew and bool(subjects & case.subjects)

        return self._end(is_over)

    def _end(self, is_over: Callable[[_Case], bool]) -> list[Given]:
        ended = [*filter(is_over, self._cases)]
        self._cases = [case for case in self._cases if case not in ended]
        return [case.given for case in ended]


def lacks_hypothesis(sentence: str) -> bool:
    """It starts one half of a proof, and leaves unsaid what that half assumes."""
    return cues.says(_ARROW, sentence) and not cues.says(_CUE, sentence)


def is_placed(given: Given) -> bool:
    """b ∈ C(A)."""
    return isinstance(given, Chain) and isinstance(given.last, Space)


def _is_nought(given: Given) -> bool:
    """x = 0, a case that is dealt with at once."""
    return isinstance(given, Chain) and isinstance(given.first, Name) and is_zero(given.last)


def _subjects(terms: Iterable[Term]) -> set[Key]:
    """Its vectors, or if it has none, its other names."""
    keys = {key_of(name) for term in terms for name in names_in(term)}
    return {key for key in keys if re.fullmatch("[a-z]", key[0])} or keys


def _are_small(subjects: set[Key]) -> bool:
    return any(re.fullmatch("[a-z]", letter) for letter, _, _ in subjects)


def _opening_subjects(sentence: str) -> set[Key]:
    """Those of its first formula. "If x ≠ 0" and "let x = p + e" start no case."""
    formula = re.search(r"\$([^$]+)\$", sentence)
    if formula is None or re.search(r"\\neq?\b|\\neq?\d|≠|^\W*\w\W*=.*\+", formula[1]):
        return set()
    sides = re.split(r"=|\\(?:(?:not)?in|perp|subset(?:eq)?)(?![a-zA-Z])|[∈∉⊥,]", formula[1])
    terms = []
    for side in sides:
        with suppress(SymprojError):
            terms.append(read_term(side))
    is_named = terms and isinstance(terms[0], Name) and "," not in formula[1]
    return _subjects(terms[:1] if is_named else terms)
