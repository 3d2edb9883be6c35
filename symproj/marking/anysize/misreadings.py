"""Whether shapes that do not fit are a slip, or a sign of notation that was misread.

A slip is one small change from a line that fits. A misreading seldom is.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from itertools import islice

from symproj.errors import SymprojError
from symproj.marking.anysize.givens import is_shape, names_of, shapes_of
from symproj.marking.anysize.theory import Theory
from symproj.marking.context.claims import Claim
from symproj.marking.context.forms import Call, contains, key_of, variants
from symproj.marking.context.letters import ESTIMATES
from symproj.marking.context.scope import Scope
from symproj.marking.marks import Finding, found
from symproj.marking.values.changes import turned, with_factor
from symproj.marking.values.shapes import misquoted
from symproj.terms import (
    Apply,
    Derivative,
    Identity,
    Inverse,
    Name,
    Quotient,
    Term,
    Transpose,
    walk,
)

_TRIES = 120  # changes to one side
_MISREAD = found("unchecked", "its shapes do not fit as it is read here; it may be misread")


def unless_misread(scope: Scope, claim: Claim, finding: Finding) -> Finding:
    is_misfit = finding.mistake == "shapes" or (
        finding.mistake == "split-inverse" and not contains(claim.left - claim.right, Inverse)
    )
    if not is_misfit or claim.is_after_right or finding.hint or misquoted(claim):
        return finding
    try:
        theory = Theory(scope, claim)
    except SymprojError:
        return _MISREAD
    if _is_in_usual_names(claim, theory) or _is_declared(theory):
        return finding
    if isinstance(theory.left, Name):
        theory = theory.under(theory.without(theory.left)) if not _fits_alone(theory) else theory
    return finding if any(map(_fits, _changed(theory))) else _MISREAD


def _is_in_usual_names(claim: Claim, theory: Theory) -> bool:
    """The chapter's own algebra is not misread, however far off it is."""
    own = {theory.M.letter, theory.v.letter, *ESTIMATES, *"PHQRe", "lambda"}
    gap = theory.left - theory.right
    is_usual = all(name.letter in own for name in theory.written) and contains(gap, Transpose)
    has_formula = Inverse(theory.M.T @ theory.M) in walk(gap) and not contains(gap, Apply)
    is_plain = not contains(claim.right, Call)
    is_usual |= isinstance(claim.left, Derivative) and {theory.M, theory.v} <= {*theory.written}
    return theory.scope.survey.in_chapter and is_plain and (is_usual or has_formula)


def _is_declared(theory: Theory) -> bool:
    declared = {key_of(n) for g in theory.scope.premises.givens if is_shape(g) for n in names_of(g)}
    names = (n for n in theory.written if n.letter not in (*ESTIMATES, "lambda"))
    return bool(declared) and all(key_of(name) in declared for name in names)


def _fits_alone(theory: Theory) -> bool:
    return _fits(theory.about(theory.right, theory.right))


def _changed(theory: Theory) -> Iterator[Theory]:
    changes = partial(_reshaped, theory)
    for right in islice(variants(theory.right, changes), _TRIES):
        yield theory.about(theory.left, right)
    for left in islice(variants(theory.left, changes), _TRIES):
        yield theory.about(left, theory.right)


def _reshaped(theory: Theory, term: Term) -> Iterator[Term]:
    yield from turned(term)
    if theory.M in theory.names and theory.scope.survey.in_chapter:
        vectors = [n for n in theory.names if n.style == "bold" and n.letter.islower()]
        yield from with_factor(term, [theory.M, theory.M.T, theory.v, *vectors])
    match term:
        case Name("lambda"):
            yield from (term @ other for other in (Identity(), *theory.names))
        case Quotient(above, below) if contains(below, Transpose):
            yield Inverse(below) @ above


def _fits(theory: Theory) -> bool:
    """And makes a vector of no matrix."""
    try:
        before, after = shapes_of(theory.givens), shapes_of([*theory.givens, theory.claim()])
    except SymprojError:
        return False
    matrices = (name for name in after if name.letter in ("A", "X", "P", "H") and not name.index)
    return all(1 not in after[M] or 1 in before.get(M, ()) for M in matrices)
