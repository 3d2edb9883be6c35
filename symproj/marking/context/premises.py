"""What the work assumes of matrices that have no numbers: in symbols, or in words."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress

from symproj.errors import SymprojError
from symproj.marking.context import cues
from symproj.marking.context.descriptions import MATH, descriptions_in, subject_of, with_dollars
from symproj.marking.context.forms import Key, is_literal, is_written_out, is_zero, key_of
from symproj.marking.context.suppositions import Suppositions, is_placed, lacks_hypothesis
from symproj.reading.expressions import read_term
from symproj.reading.givens import Given, Property
from symproj.terms import (
    Chain,
    Link,
    Name,
    Power,
    Product,
    Reals,
    Space,
    Sum,
    Term,
    equation,
    names_in,
)

_DENOTED = rf"[Ll]et\s+{MATH}\s+(?:denotes?|be|stand for)\s+{MATH}(?!\s*(?:matri|vector))"
_CASE = r"\b(?:if|when|conversely|case|for (?:any|every|each) vector)\b"
_DENIED = rf"{MATH} (?:is not|isn't|need not be) (?:\w+ly )?(?:symmetric|orthogonal|idempotent)"
_ANY_PROJECTION = r"\blet \$ be an?y? (?:\w+ )?(?:project|idempotent|symmetric|orthogonal)"
_GENERAL = r"\b(?:otherwise|general|arbitrary)\b|^\W*every\b"


class Premises:
    def __init__(self) -> None:
        self.standing: list[Given] = []
        self.conditional: list[Given] = []  # under an "if", until the next one
        self.wrong: dict[Term, Term] = {}  # the first and last members of the false chains
        self.gradient: tuple[Name, Term] | None = None  # the last variable, and the slope in it
        self.goals: dict[Key, Term] = {}  # the formulas that are to be shown, by their names
        self.variance: Term | None = None  # of the noise, where the work assumes one
        self.unknown: set[Key] = set()  # names of which something was said that was not checked
        self.roots: dict[Term, Name] = {}  # the prover's name for each W^½, by its W
        self.seen: set[Key] = set()
        self.misshapen: dict[Chain, int] = {}  # parts that do not fit, and their latest lines
        self.unmultiplied: set[Term] = set()  # and the two factors in each that do not fit
        self.described: set[Key] = set()  # names that a hypothesis is about
        self.introduced: set[Key] = set()  # and those that words have said anything of
        self.is_biased = False  # the noise is said to have a mean that is not 0
        self.loosened: Given | None = None  # which of Q and R has been taken not to be square
        self.unsure: list[Given] = []  # supposed in an earlier part, or stated and not checked
        self._shared: list[Given] | None = None  # what stood before the first part
        self._carried: list[Given] = []  # from an earlier part, until its name is described anew
        self._suppositions = Suppositions()
        self._condition = ""  # the sentence that set the conditional ones
        self.case = 0  # how often a supposition has ended
        self.is_general = False  # the words speak of any projection, and not of the last numbers

    @property
    def givens(self) -> list[Given]:
        return self.standing + self.conditional

    def assume(self, given: Given, words: cues.Surroundings) -> None:
        if (
            isinstance(given, Chain)
            and given.links[0].sign == "∈"
            and not isinstance(given.last, Space | Reals)
        ):
            self.note_unknown(given.first)
            return
        given = _as_rank(given)
        self.described |= {key_of(name) for name in names_in(given[0])}
        self._end(self._suppositions.note(given, words))
        sentence = " ".join(words.sentence.replace("$", " ").split())
        if not cues.says(_CASE, sentence):
            self.standing.append(given)
            return
        if sentence != self._condition:
            self.conditional, self._condition = [], sentence
        self.conditional.append(given)

    def end_cases(self, name: Name) -> None:
        """A formula for b ends the case in which b was somewhere else."""
        self.conditional = [g for g in self.conditional if not (is_placed(g) and g[0] == name)]

    def start_part(self) -> None:
        """What was supposed in part (a) may not hold in part (b), and may not have ended."""
        self._end(self._suppositions.ended_by_heading())
        if self._shared is None:
            self._shared = list(self.standing)
        own = [g for g in self.standing if g not in self._shared and not _is_lasting(g)]
        self.standing = [given for given in self.standing if given not in own]
        self.unsure += own
        self.note_unknown(*(given[0] for given in own))
        self._carried = [given for given in self.standing if given not in self._shared]

    def start_item(self, shared: Sequence[Given]) -> None:
        self.standing, self._shared = list(shared), None
        self.unsure, self._carried, self._suppositions = [], [], Suppositions()

    def note_unknown(self, *terms: Term) -> None:
        self.unknown |= {key_of(name) for term in terms for name in names_in(term)}

    def read(self, sentence: str) -> None:
        """Take in phrases such as "$Q$ is orthogonal" and "an $m \\times n$ matrix $A$"."""
        sentence = with_dollars(sentence)
        self._leave_case(sentence)
        for match in re.finditer(_DENOTED, sentence):
            with suppress(SymprojError):
                name, term = map(read_term, match.groups())
                self.standing += (
                    [equation(name, term)]
                    if isinstance(name, Name) and isinstance(term, Product | Sum)
                    else []
                )
        for description in descriptions_in(sentence):
            self.introduced |= description.subjects
            self.unsure += description.unsure
            for given in description.givens:
                self.assume(given, description.words)

    def enter(self, gap: str, members: Sequence[Term]) -> None:
        """Before a statement, which may start a new case in the middle of a sentence."""
        self._end(self._suppositions.ended_within(gap, members))
        self.is_general &= not any(is_written_out(m) and is_literal(m) for m in members)

    def _end(self, ended: Sequence[Given]) -> None:
        self.case += bool(ended)
        self.unsure += [given for given in self.givens if given in ended]
        self.standing = [given for given in self.standing if given not in ended]
        self.conditional = [given for given in self.conditional if given not in ended]

    def _leave_case(self, sentence: str) -> None:
        """A new case for a name ends the last one, even if the new one is not understood."""
        self._end(self._suppositions.ended_by(sentence))
        self.unknown |= self.described if lacks_hypothesis(sentence) else set()
        self.is_general |= cues.says(_ANY_PROJECTION, cues.words_of(sentence))
        if cues.says(_GENERAL, cues.words_of(sentence)):
            self.conditional = []
        denied = filter(None, map(subject_of, re.findall(_DENIED, sentence)))
        for name in (
            *_names_after(r"(?:general|arbitrary|for any)(?: matrix)?", sentence),
            *denied,
            *_names_after(r"(?:let(?= \$[^$]+\$ be (?:any|an arbitrary))|assume only)", sentence),
        ):
            self._end([g for g in self.standing if _is_special(g, name)])
        for name in _names_after(r"(?:let|now|suppose|assume)(?: that| now)?", sentence):
            if ended := [g for g in self._carried if _is_special(g, name)]:
                self._end(ended)
                self._carried = [g for g in self._carried if g not in ended]
                self.note_unknown(name)


def _names_after(words: str, sentence: str) -> Iterator[Term]:
    for text in re.findall(rf"(?i)\b{words} {MATH}", sentence):
        with suppress(SymprojError):
            term = read_term(text.partition("=")[0])
            yield term.base if isinstance(term, Power) else term


def _as_rank(given: Given) -> Given:
    """N(A) = {0}, in the words that the prover knows."""
    match given:
        case Chain(Space("N", M, False), (Link("=", nought),)) if is_zero(nought):
            return Property(M, "full column rank")
    return given


def _is_special(given: Given, name: Term) -> bool:
    """Whether it makes a special matrix of this one."""
    if isinstance(given, Property):
        return given.term == name and "rank" not in given.kind
    return given == equation(name.T, name) or given == equation(name, name.T)


def _is_lasting(given: Given) -> bool:
    """A shape, a rank, or a property that says what a name is."""
    return isinstance(given, Property) or isinstance(given.last, Reals)
