"""Whether the prover has been told all that the work assumes. Then what it refutes is a slip."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import combinations

from symproj.marking.anysize.givens import is_shape
from symproj.marking.anysize.theory import Theory
from symproj.marking.anysize.usage import may_be_square
from symproj.marking.context import cues
from symproj.marking.context.forms import Key, key_of, terms_in
from symproj.marking.context.letters import ESTIMATES
from symproj.reading.givens import Given, Property
from symproj.terms import (
    Chain,
    Identity,
    Inverse,
    Name,
    Number,
    equation,
    factors_of,
    names_in,
    terms_of,
)

# Letters that suggest no property.
_PLAIN = {"A", "B", "C", "X", "Y", "y", *ESTIMATES[:6], "a", "b", "lambda", "n"} - {"w"}
_SPECIAL_DESIGN = r"orthonormal|orthogonal (?:col|design|matri)|unit |normali[sz]ed|reflect"
# Properties that are not tried one by one, so that any of them may be why a step holds.
_UNTRIED = (
    rf"hermitian|diagonal|eigen|commut|nilpotent|permutation|{cues.SKEW}|singular value|cholesky"
    r"|null ?space|kernel|\bspan|identity|rotation|reflect|similar\b|fixed point"
    r"|(?:in|to) (?:the|its) (?:column space|range)|\bboth (?:solve|satisfy|are sol)"
)
_STRANGERS = 3  # matrices of one line that are tried, each with several proofs
_TRIED = {
    "symmetric": "symmetric|definite",
    "projection": "idempotent|project(?:or|ion m)",
    "orthonormal columns": r"orthonormal|unitary|orthogonal(?! proj)|\bQR\b|\bSVD\b",
}


def is_all_said(theory: Theory) -> bool:
    survey, premises = theory.scope.survey, theory.scope.premises
    shaped = {given[0] for given in theory.givens if is_shape(given)}
    if not all(
        name.letter in _PLAIN or key_of(name) in premises.introduced or name == theory.M in shaped
        for name in theory.undefined
    ):
        return False
    if cues.says(r"\bis\W*(?:\\\w+\{\w*\}\W*)ortho", survey.text):
        return False
    if [*map(key_of, theory.undefined)] == [survey.design] and survey.in_chapter:
        # In least squares, "symmetric" and "projection" are not said of the matrix itself.
        return not (survey.says(_SPECIAL_DESIGN) or may_be_square(survey))
    suggested = [*_suggested(theory)]
    tries = [[given] for given in suggested] + [suggested] * (len(suggested) > 1)
    return not survey.says(_UNTRIED) and not any(
        theory.proves([*theory.givens, *givens]) for givens in tries
    )


def may_be_special(theory: Theory) -> bool:
    """Whether it holds for some usual kind of matrix, where the work never says what its own are.

    The question was then not copied, and may have said it.
    """
    survey, premises = theory.scope.survey, theory.scope.premises
    known = set(premises.introduced)
    kinds = (given for given in theory.givens if isinstance(given, Property) or is_shape(given))
    known |= {key_of(name) for given in kinds for name in names_in(given[0])}
    unwritten = {key_of(theory.M)} - survey.names
    known |= {*filter(None, [survey.design, *unwritten])} if survey.in_chapter else set()
    known |= _squared(theory)
    matrices = [name for name in theory.undefined if _is_matrix(name) and name != theory.v]
    customary = (*"HPRW", *["Sigma"] * survey.has_svd)
    strangers = [M for M in matrices if key_of(M) not in known and M.letter not in customary]
    return any(
        theory.proves([*theory.givens, given])
        for M in strangers[:_STRANGERS]
        for given in _kinds(M, [other for other in matrices[:_STRANGERS] if other != M])
    )


def _squared(theory: Theory) -> set[Key]:
    """Each M of an (MᵀM)⁻¹ or of Ω = MMᵀ. Nobody writes those for a special M."""
    chains = [*theory.scope.survey.chains, *(g for g in theory.givens if isinstance(g, Chain))]
    holders = [part.term for part in terms_in(chains) if isinstance(part, Inverse)]
    holders += [c.last for c in chains if isinstance(c.first, Name) and len(c.links) == 1]
    products = (factors_of(part) for holder in holders for part in terms_of(holder))
    ends = ((factors[0], factors[-1]) for factors in products)
    pairs = (pair for first, last in ends for pair in ((first, last), (last, first)))
    return {key_of(M) for M, other in pairs if isinstance(M, Name) and other == M.T}


def _kinds(M: Name, others: Sequence[Name]) -> Iterator[Given]:
    yield from (Property(M, kind) for kind in ("symmetric", "orthogonal", "idempotent"))
    yield from (equation(M.T, -M), equation(M.T @ M, M @ M.T))
    yield from (equation(M @ other, Identity()) for other in others)


def _suggested(theory: Theory) -> Iterator[Given]:
    """What the words might be saying, of the names that they have not been seen to describe."""
    survey, known = theory.scope.survey, theory.scope.premises.introduced
    arrays = [name for name in theory.undefined if name.style == "bold" or _is_matrix(name)]
    loose = [name for name in arrays if key_of(name) not in known]
    for kind, words in _TRIED.items():
        if survey.says(words):
            yield from (Property(name, kind) for name in loose if _is_matrix(name))
    if survey.says(r"\bunit\b|orthonormal|normali[sz]ed|length"):
        yield from (equation(v.T @ v, Number(1)) for v in arrays if not _is_matrix(v))
    if survey.says(r"orthogonal(?! proj)|perpendicular|orthonormal|complement"):
        yield from (equation(u.T @ v, Number(0)) for u, v in combinations(arrays, 2))


def _is_matrix(name: Name) -> bool:
    return name.letter[0].isupper()
