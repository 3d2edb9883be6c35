"""A variable that is worked out from one column of the points: u = x², or x = X − X̄."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache

from symproj.errors import SymprojError
from symproj.marking.context.forms import contains, is_literal, terms_in
from symproj.marking.context.scope import Scope
from symproj.marking.context.survey import Survey
from symproj.marking.context.worlds import World
from symproj.marking.values.rounding import agreement
from symproj.terms import (
    Apply,
    Name,
    Negative,
    Number,
    Power,
    Product,
    Quotient,
    Root,
    Sum,
    Summation,
    Term,
    Times,
    Unread,
    map_children,
    names_in,
    substitute,
    walk,
)

Recodings = dict[str, Term]  # by letter, a formula in xᵢ or yᵢ
_DEVIATIONS: Recodings = {c.lower(): Name(c, "i") - Name(c, accent="bar") for c in "XY"}
_UNCLEAR = "it is not clear whether the points were given before or after the change of variable"
ARITHMETIC = Name | Number | Sum | Negative | Product | Times | Quotient | Power | Root
_PREDICTORS, _RESPONSES = {*"xXt"}, {*"yY"}
_USUAL = _PREDICTORS | _RESPONSES


def recoding(name: Term, formula: Term) -> Term | None:
    """The formula at point i, if name = formula is no model and only recodes one variable."""
    names = names_in(formula)
    if not (isinstance(name, Name) and _is_running(name) and name.letter in (*"tuvxyzTUVXYZ",)):
        return None
    variables = [n for n in names if n.accent != "bar"]
    letters = {n.letter for n in names}
    if len(letters) != 1 or not variables or not all(map(_is_running, variables)):
        return None
    is_recoded = (letters < _PREDICTORS and name.letter not in _RESPONSES) or (
        letters < _RESPONSES and name.letter not in _PREDICTORS
    )
    if not is_recoded or name.letter in letters or isinstance(formula, Name):
        return None
    is_scalar = all(isinstance(part, ARITHMETIC | Apply) for part in walk(formula))
    return substitute(formula, {n: replace(n, index="i") for n in variables}) if is_scalar else None


def _is_running(name: Name) -> bool:
    return name.style == "plain" and not name.accent and name.index in ("", "i")


def recoded(scope: Scope, term: Term) -> Term:
    """With the formula of each such variable, in its sums and its mean."""
    return _recoded(term, recodings_in_force(scope), scope.task.rows) if scope.task else term


def recodings_in_force(scope: Scope) -> Recodings:
    task = scope.task
    is_fit = task and task.points and task.kind == "fit"
    return _in_force(scope, scope.truth) if is_fit and _suggested(scope.survey) else {}


@lru_cache(maxsize=1)
def _in_force(scope: Scope, truth: World) -> Recodings:
    """The points may have been given after the change. The values of the sums show which."""
    recodings = _suggested(scope.survey)
    as_given: Recodings = {
        letter: Name(names_in(formula)[0].letter, "i") for letter, formula in recodings.items()
    }
    if _shows(scope, truth, recodings, as_given):
        return recodings
    is_open = _shows(scope, truth, as_given, recodings)
    return {
        letter: Unread(letter, _UNCLEAR) if is_open else formula
        for letter, formula in recodings.items()
        if formula is not _DEVIATIONS.get(letter)  # that one was only guessed
    }


@lru_cache(maxsize=16)
def _suggested(survey: Survey) -> Recodings:
    """Those of the letters that are given just one formula. Beside ΣX, x may be X − X̄."""
    firsts = (chain.first for chain in survey.chains if chain.links)
    heads = Counter(name.letter for name in firsts if isinstance(name, Name) and _is_running(name))
    stated = {
        names_in(chain.first)[0].letter: formula
        for chain in survey.chains
        if chain.links and (formula := recoding(*chain.members[:2]))
    }
    sums = (part for part in terms_in(survey.chains) if isinstance(part, Summation))
    has_capitals = any(name.letter in ("X", "Y") for part in sums for name in names_in(part))
    implied = _DEVIATIONS if has_capitals and stated.keys().isdisjoint("XY") else {}
    return implied | {c: formula for c, formula in stated.items() if c in _USUAL or heads[c] == 1}


def _shows(scope: Scope, truth: World, recodings: Recodings, others: Recodings) -> bool:
    """Whether some sum has its stated value with these recodings, and not with the others."""

    def holds(term: Term, value: Term, recodings: Recodings) -> bool:
        with suppress(SymprojError):
            meant = scope.glossary.resolve(_recoded(term, recodings, truth.task.rows))
            return bool(agreement(truth, meant, value))
        return False

    return any(
        holds(member, chain.last, recodings) and not holds(member, chain.last, others)
        for chain in scope.survey.chains
        if is_literal(chain.last)
        for member in chain.members[:-1]
        if _recoded(member, recodings | others, 1) != member
    )


def rescales(recodings: Recodings) -> bool:
    """Whether a fit in the new variables has other coefficients, and not just no intercept."""
    return any(formula not in _DEVIATIONS.values() for formula in recodings.values())


def _recoded(term: Term, recodings: Recodings, count: int, *, is_summed: bool = False) -> Term:
    if not recodings:
        return term
    if isinstance(term, Name) and (formula := recodings.get(term.letter)):
        if is_summed and _is_running(term):
            return formula
        is_mean = term.accent == "bar" and not term.index
        if is_mean and formula not in _DEVIATIONS.values():
            return Summation(formula) / Number(count)
        if is_mean and formula is not _DEVIATIONS.get(term.letter):
            return Unread(term.letter, "it may be the mean of the points or of their deviations")
    is_summed |= isinstance(term, Summation) and term.counter in (None, Name("i"))
    return map_children(term, lambda child: _recoded(child, recodings, count, is_summed=is_summed))


def transforms_response(members: Sequence[Term]) -> bool:
    """z = ln y."""
    formula = recoding(*members[:2])
    return bool(formula and contains(formula, Apply) and names_in(formula)[0].letter in _RESPONSES)
