"""Eigenvalues and singular values, and which matrix they are of."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import compress, islice, takewhile
from typing import TypeGuard

from symproj.exact import Matrix, Scalar, Value, agree
from symproj.exact.operations import as_matrix
from symproj.marking.context import cues
from symproj.marking.context.claims import Claim, Statement
from symproj.marking.context.forms import cells_of, contains, is_literal, unstyled
from symproj.marking.context.scope import Scope
from symproj.marking.introductions.naming import Naming
from symproj.marking.marks import FOLLOWS, Finding, found, wrong
from symproj.marking.values.rounding import decimals_in
from symproj.marking.values.spectra import has_eigenvalue, multiplicity
from symproj.terms import (
    Grid,
    Inverse,
    Name,
    Number,
    Power,
    Product,
    Sum,
    Term,
    Times,
    factors_of,
    magnitude,
    names_in,
    walk,
)

_NEAR = 120  # characters of the sentences before
_LARGEST = 6  # rows of a matrix whose eigenvalues are found by hand
_REACH = 12  # statements between a matrix and its eigenvalues
_OTHER = r"generali[sz]ed eigen|(?:values?|vectors?) of (?:the|its) (?!matrix|\$)|standard dev"
# Any other word may be about another matrix, or give a name another use.
_WORDS = re.compile(
    r"the|an?|its?|their|of|are|is|be|has|have|with|and|so|then|thus|hence|therefore|we|get|find"
    r"|obtain\w*|gives?|which|for|to|as|from|follows|now|first|second|next|also|th(?:ese|is|at)|in|by"
    r"|where|step|finally|matri\w+|values?|vectors?|eigen\w*|singular|svd|decomposition|roots?"
    r"|characteristic|polynomial|equation|solving|correspond\w+|respectively|normali[sz]ed|unit"
    r"|reduced|compact|full|comput\w+|calculat\w+|above|given|normali[sz]ing"
)


def is_spectral(scope: Scope, named: Naming) -> bool:
    """Whether it has numbers, among words that speak of nothing but such a decomposition."""
    survey, words = scope.survey, named.claim.words
    is_subject = (survey.has_svd or survey.says("eigen")) and not survey.says(_OTHER)
    if not (is_subject and is_literal(named.term)) or named.value is None or named.name.accent:
        return False
    # The sentence before may ask the question, unless it gave a matrix or a value.
    previous = named.claim.statement.previous
    since = (
        ""
        if previous and previous.words.earlier == words.earlier
        else _asking(words.earlier, previous)
    )
    said = re.findall(r"[^\W\d_]{2,}", (since + words.clause + words.tail).lower())
    return all(map(_WORDS.fullmatch, said)) and not as_matrix(named.value).symbols


def _asking(earlier: str, previous: Statement | None) -> str:
    """The words since the last statement with a sign."""
    known = previous.words.leading.strip() if previous else ""
    return earlier.strip().removeprefix(known)[-_NEAR:] + " "


def _is_small(value: Value) -> TypeGuard[Matrix]:
    is_matrix = isinstance(value, Matrix) and max(value.shape) <= _LARGEST
    return is_matrix and not (value.symbols or value.is_enclosed)


def _value(scope: Scope, term: Term) -> Value | None:
    resolved = scope.glossary.resolve(term)
    is_known = not (scope.open_names(resolved) or scope.stale & {*scope.glossary.beneath(resolved)})
    return scope.truth.get(resolved) if is_known else None


def _mentioned(scope: Scope, claim: Claim) -> list[Value | None]:
    """The matrices that its sentence speaks of, as in "the eigenvalues of A⁻¹ are"."""
    factors = [Name(letter) for letter in ("U", "S", "Sigma", "V")] * scope.survey.has_svd
    terms = [term for term in claim.statement.mentioned if unstyled(term) not in factors]
    are_matrices = (
        contains(term, Grid) or any(name.letter[0].isupper() for name in names_in(term))
        for term in terms
    )
    return [_value(scope, term) for term in compress(terms, are_matrices)]


def decomposed(scope: Scope, claim: Claim, *, by_grams: bool = False) -> Matrix | None:
    """The one matrix whose SVD the work is after. `by_grams`: it may speak of AᵀA or AAᵀ."""
    survey = scope.survey
    M = _value(scope, replace(survey.matrix, style="bold"))
    if not (survey.has_svd and _is_small(M)) or len(survey.matrices) > 1 or scope.trail.has_slipped:
        return None
    if re.search(r"(?:SVD|decomposition) of \$[^$=]*[\^']", survey.text):
        return None  # of its transpose or its inverse
    allowed = [M, *[M.inner(M), M @ M.H] * by_grams]
    others = (
        x for x in _mentioned(scope, claim) if x is None or not any(agree(x, y) for y in allowed)
    )
    return None if [*others] else M


def subject(scope: Scope, claim: Claim) -> Matrix | None:
    """The square matrix that its sentence names, or else the one that was last worked on."""
    if scope.trail.has_slipped:
        return None
    if said := _mentioned(scope, claim):
        is_owner = cues.says(r"(?:values?|vectors?) (?:of )?\$|\$ has", claim.words.leading)
        return said[-1] if is_owner and len(said) == 1 and _is_square(said[-1]) else None
    squares = [*_written_squares(scope, claim)]
    if M := decomposed(scope, claim):
        if not squares:
            return M.inner(M)
        return squares[0] if any(agree(squares[0], x) for x in (M.inner(M), M @ M.H)) else None
    return squares[0] if squares and all(agree(x, squares[0]) for x in squares) else None


def _is_square(value: Value) -> TypeGuard[Matrix]:
    return _is_small(value) and value.shape[0] == value.shape[1]


def _written_squares(scope: Scope, claim: Claim) -> Iterator[Matrix]:
    """The latest first."""
    for statement in islice(claim.statement.before(), _REACH):
        members = (*statement.members, *statement.mentioned)
        for part in (part for member in members[::-1] for part in walk(member)):
            is_candidate = isinstance(part, Name | Product | Grid | Times | Sum | Inverse | Power)
            if is_candidate and _is_square(value := _value(scope, part)):
                yield value


def eigenvalue(scope: Scope, named: Naming) -> Finding | None:
    name, claim, value = named.name, named.claim, scope.truth.value(named.resolved)
    if name.letter not in ("lambda", "sigma") or not name.index.isdecimal() or name.index == "0":
        return None
    if places_in(named) is not None and not isinstance(magnitude(named.term), Number):
        return None  # the last digit of 3.06 × 10⁴ or √0.13 is not that of its value
    is_root = name.letter == "sigma"
    M = decomposed(scope, claim) if is_root else subject(scope, claim)
    if M is None:
        return None
    if is_root and any(agree(value * value, own) for own in scope.trail.misfactored):
        return FOLLOWS
    others = (s for s in islice(claim.statement.before(), _REACH) if not _is_vector(s))
    listed = takewhile(lambda s: _is_earlier(s.members[0], name), others)
    earlier = [scope.truth.get(s.members[-1]) for s in listed if is_literal(s.members[-1])]
    count = 1 + sum(x is not None and agree(x, value) for x in earlier)
    square = smaller_gram(M) if is_root else M
    truth = has_eigenvalue(square, value, places_in(named), count, root=is_root)
    if truth is not False:
        is_paired = cues.says(r"value (?:for|correspond\w+ to) \$", claim.words.leading)
        return found("right") if truth and not is_paired else None
    if int(name.index) > square.shape[0] or (
        is_root and (_has_rounded_eigenvalues(scope) or not value)
    ):
        return None
    if is_root:
        return not_singular(M, [value])
    return wrong(
        "arithmetic", "this is no eigenvalue of the matrix" + ", or not so often" * (count > 1)
    )


def _is_vector(statement: Statement) -> bool:
    cells = cells_of(factors_of(statement.members[-1])[-1])
    return cells is not None and len(cells[0]) == 1


def _is_earlier(term: Term, name: Name) -> bool:
    return isinstance(term, Name) and term.letter == name.letter and "" < term.index < name.index


def _has_rounded_eigenvalues(scope: Scope) -> bool:
    bodies = (body for n, body in scope.glossary.definitions.items() if n.letter == "lambda")
    return any(map(decimals_in, bodies))


def places_in(named: Naming) -> int | None:
    """The decimal places that its numbers are given to; None if they are exact."""
    decimals = [x for x in walk(named.term) if isinstance(x, Number) and x.places is not None]
    if not (decimals or named.claim.roughly):
        return None
    return min((d.places or 0 for d in decimals), default=0)


def smaller_gram(M: Matrix) -> Matrix:
    return M.inner(M) if M.shape[0] >= M.shape[1] else M @ M.H


def not_singular(M: Matrix, values: Sequence[Scalar]) -> Finding:
    if all(value and multiplicity(smaller_gram(M), value) for value in values):
        return wrong("square-root", "the singular values are the square roots of the eigenvalues")
    return wrong("arithmetic", "this is no singular value of the matrix")
