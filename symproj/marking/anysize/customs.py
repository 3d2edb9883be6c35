"""Hypotheses that are not spelled out: those that a name implies, and those that it suggests."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations
from typing import TYPE_CHECKING

from symproj.marking.anysize.usage import (
    equates,
    is_said_orthonormal,
    is_weighting,
    multiplies,
    partitioned,
    spelling,
)
from symproj.marking.context.forms import contains, key_of, slot, terms_in, unstyled
from symproj.marking.context.survey import Survey
from symproj.marking.marks import PROVED, Finding, found
from symproj.reading.givens import Given, Property
from symproj.terms import (
    Coordinates,
    Identity,
    Inner,
    Name,
    Norm,
    Number,
    Product,
    Quotient,
    Reals,
    Space,
    Term,
    Transpose,
    equation,
    map_children,
    relation,
    walk,
)

if TYPE_CHECKING:
    from symproj.marking.anysize.theory import Theory

_QR = r"\bQR\b|gram.{1,2}schmidt"
_SVD = r"\bSVD\b|singular value decomp"
# A factorization says something of its factors, by its name or by its letters alone.
_KINDS = {**dict.fromkeys("QUV", "orthonormal columns"), "R": "invertible"}
_DIAGONALS = ("Sigma", "D", "S")
_TURNED = (Transpose(Name("V")), Transpose(Name("V"), True))
# In work with these words, these letters are symmetric wherever their shapes allow it.
_SYMMETRIC = {"W": "weighted", "Sigma": rf"{_SVD}|singular value|covariance"}
# What a letter suggests, and the words that would say the same of any letter.
_CUSTOMS = {
    "symmetric": (
        ("Sigma", "Lambda", "D", "W", "S"),
        "symmetric|definite|covariance|hermitian|diagonal|reflection",
    ),
    "orthonormal columns": (("Q", "U", "V"), "orthonormal|orthogonal col"),
    "orthogonal": (("Q", "U", "V"), "unitary|orthogonal matri"),
    "projection": (("P", "H", "M"), "idempotent|projector"),
}
_UNIT_VECTORS = ("u", "q", "v", "n", "w")
_COLUMNS = 4  # of Q, that are taken to be orthonormal by their names


def implied(theory: Theory) -> Iterator[Given]:
    """What the names of QR, Gram–Schmidt and the SVD say."""
    survey = theory.scope.survey
    for cue, letters in ((_QR, "Q R"), (_SVD, f"U {_diagonal(survey)} V")):
        factors = [theory.name(Name(letter)) for letter in letters.split()]
        if survey.says(cue) or multiplies(survey, letters):
            reduced = (theory.name(replace(name, accent="hat")) for name in factors)
            written = (*factors, *(name for name in reduced if key_of(name) in survey.names))
            yield from (Property(n, _KINDS[n.letter]) for n in written if n.letter in _KINDS)
        body = theory.scope.glossary.definitions.get(slot(theory.M, "array"))
        if body and spelling(body) == letters:  # so that a line in the factors alone has shapes
            yield equation(theory.M, theory.term(body))
        elif not equates(survey, letters) and _is_factored(theory, factors):
            *front, last = factors
            yield equation(theory.M, Product((*front, last.T if cue == _SVD else last)))
    if survey.says(r"full QR|householder|givens rotation") and not survey.says("reduced|thin"):
        yield Property(theory.name(Name("Q")), "orthogonal")
    yield from _halves(theory)
    if theory.M.letter == "A" and survey.says("columns") and not survey.says(r"\brows?\b|\bnew\b"):
        parts = (theory.name(Name("a", str(k + 1))) for k in range(_COLUMNS))
        yield from (
            relation(a, "∈", Space("C", theory.M)) for a in parts if a.T in walk(theory.left)
        )
    if survey.says("ridge|regulari[sz]") and ("lambda", "", "") not in survey.arrays:
        yield relation(Name("lambda"), "∈", Reals())
    if survey.says(f"{_QR}|orthonormal") and any(key[0] == "q" for key in survey.arrays):
        columns = (Name("q", str(k + 1)) for k in range(_COLUMNS))
        defined = theory.scope.glossary.definitions
        qs = [
            theory.name(q)
            for q in columns
            if key_of(q) in survey.names and slot(q, "array") not in defined
        ]
        yield from (equation(q.T @ q, Number(1)) for q in qs)
        yield from (equation(q.T @ other, Number(0)) for q, other in combinations(qs, 2))


def _diagonal(survey: Survey) -> str:
    """Its letter for the middle factor of an SVD."""
    turned = (unstyled(S) for S, V in survey.neighbours if unstyled(V) in _TURNED)
    letters = {S.letter for S in turned if isinstance(S, Name)}
    return next((c for c in _DIAGONALS if c in letters and multiplies(survey, f"U {c} V")), "Sigma")


def _halves(theory: Theory) -> Iterator[Given]:
    """The [Q₁ Q₂] of a full QR or the [U₁ U₂] of an SVD is an orthogonal matrix."""
    survey = theory.scope.survey
    letters = ["Q"] * survey.says(_QR) + ["U", "V"] * survey.says(_SVD)
    for grid in partitioned(survey) if letters else ():
        match grid.rows:
            case ((Name() as first, Name() as second),) if first.letter == second.letter in letters:
                U, V = theory.name(first), theory.name(second)
                yield from (Property(half, "orthonormal columns") for half in (U, V))
                yield equation(U.T @ V, Number(0))
                if not survey.says("thin|reduced|economy") or survey.says(r"\bfull (?:QR|SVD)"):
                    yield equation(U @ U.T + V @ V.T, Identity())


def _is_factored(theory: Theory, factors: Sequence[Name]) -> bool:
    """Whether a factorization is named, whose factors can be those of no other matrix."""
    survey, own = theory.scope.survey, {key_of(name) for name in (theory.M, *factors)}
    others = {key[0] for key in survey.names - own if len(key[0]) == 1 and key[0].isupper()}
    is_named = survey.says(_SVD if len(factors) == 3 else r"\bQR\b")
    is_named |= multiplies(survey, " ".join(name.letter for name in factors))
    is_written = own - {("U", "", "")} <= survey.names  # it cancels in AᵀA
    return is_named and is_written and others <= {"P", "H", *(n.letter for n in factors)}


def as_reduced_or_full(theory: Theory) -> Finding | None:
    """Of a tall matrix, Q and R cannot both be square, and the words seldom say which is."""
    Q, R = theory.name(Name("Q")), theory.name(Name("R"))
    for square in (Property(Q, "orthogonal"), Property(R, "invertible")):
        others = [given for given in theory.givens if given != square]
        if square in theory.givens and {Q, R} & {*theory.written} and theory.proves(others):
            premises = theory.scope.premises
            premises.loosened = premises.loosened or square
            if premises.loosened != square:
                return found("unchecked", "this and an earlier line need different sizes of Q")
            return PROVED
    return None


def by_convention(theory: Theory) -> Finding | None:
    """Right, for the weights of a weighted fit or the Σ of an SVD as they are usually meant."""
    for given in _conventions(theory):
        if theory.proves([*theory.givens, given]):
            return found("right", "for every size, where {} is symmetric", given.term)
    return None


def as_usually_meant(theory: Theory) -> Theory:
    return theory.under([*theory.givens, *_conventions(theory)])


def _conventions(theory: Theory) -> Iterator[Property]:
    survey = theory.scope.survey
    for name in theory.undefined:
        is_meant = name.letter in _SYMMETRIC and survey.says(_SYMMETRIC[name.letter])
        is_meant |= name.letter == _diagonal(survey) and multiplies(survey, f"U {name.letter} V")
        is_meant &= not (name.letter in _DIAGONALS and survey.says(r"full (?:SVD|singular)"))
        if is_meant or is_weighting(survey, name):
            yield Property(name, "symmetric")


def with_pairs_as_products(theory: Theory) -> Finding | None:
    """Some write (u, v) for the inner product."""

    def paired(term: Term) -> Term:
        term = map_children(term, paired)
        return (
            Inner(*term.entries)
            if isinstance(term, Coordinates) and len(term.entries) == 2
            else term
        )

    other = theory.about(*map(paired, theory.sides))
    is_of_vectors = contains(theory.left - theory.right, Norm, Transpose)
    is_right = is_of_vectors and other.sides != theory.sides and other.proves()
    return found("right", "for every size, with (u, v) for the inner product") if is_right else None


def is_saved(theory: Theory, *, by_words: bool = True) -> bool:
    """Whether it is true under hypotheses that the writer may have had in mind."""
    return any(theory.proves([*theory.givens, *custom]) for custom in _customs(theory, by_words))


def _customs(theory: Theory, by_words: bool) -> Iterator[Sequence[Given]]:
    survey, names = theory.scope.survey, [name for name in theory.undefined if name != theory.v]
    units: list[Given] = [
        equation(n.T @ n, Number(1))
        for n in names
        if n.letter in _UNIT_VECTORS and n.style == "bold" and not _is_divided_by(survey, n)
    ]
    for kinds in (("symmetric", "projection", "orthonormal columns"), ("symmetric", "orthogonal")):
        by_letter = [
            Property(n, kind)
            for kind in kinds
            for n in names
            if n.letter in _CUSTOMS[kind][0] and not _is_idempotent(theory, n)
        ]
        yield from [[*by_letter, *units]] if by_letter or units else []
    for name in names if by_words else ():
        if is_said_orthonormal(survey.whole, name):
            yield [Property(name, "orthonormal columns")]
    for kind, (_, words) in _CUSTOMS.items():
        # That XᵀX is symmetric says nothing of X.
        is_design = key_of(theory.M) == survey.design and kind in ("symmetric", "projection")
        capitals = [n for n in names if n.letter[0].isupper() and not (is_design and n == theory.M)]
        if kind == "symmetric" and survey.has_svd:
            capitals = [n for n in capitals if n.letter not in ("U", "V")]
        if kind == "projection":  # with an inverse, it would be I
            capitals = [n for n in capitals if Property(n, "invertible") not in theory.givens]
        if kind.startswith("ortho"):
            capitals = [n for n in capitals if not _is_idempotent(theory, n)]
        is_read = any(isinstance(g, Property) and g.kind == kind for g in theory.givens)
        if by_words and len(re.findall(words, survey.words, re.IGNORECASE)) > is_read:
            yield from ([Property(name, kind)] for name in capitals[:3])
            yield from [[Property(name, kind) for name in capitals]] if len(capitals) > 1 else []


def _is_divided_by(survey: Survey, vector: Name) -> bool:
    """Nobody writes vvᵀ/vᵀv for a unit vector, unless they go on to say that it is one."""
    v = unstyled(vector)
    divisors = (part.denominator for part in terms_in(survey.chains) if isinstance(part, Quotient))
    is_said = vector.letter == "q" or survey.says("unit|normal|length|norm")
    return not is_said and any(unstyled(divisor) == v.T @ v for divisor in divisors)


def _is_idempotent(theory: Theory, M: Name) -> bool:
    return any(Property(M, kind) in theory.givens for kind in ("projection", "idempotent"))
