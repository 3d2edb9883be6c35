"""A regression on two sets of columns, X₁ and X₂, with coefficients b₁ and b₂."""

from __future__ import annotations

from dataclasses import replace

from symproj.marking.anysize.edits import near_equation, near_miss
from symproj.marking.anysize.givens import fit_together, is_shape, names_of
from symproj.marking.anysize.theory import Theory
from symproj.marking.context import cues
from symproj.marking.context.forms import key_of, listed_names, slot, unstyled
from symproj.marking.marks import Finding, found
from symproj.reading.givens import Given
from symproj.terms import Identity, Inverse, Name, Norm, Term, Transpose, equation, names_in, walk

_COEFFICIENTS = (Name("b"), Name("beta", accent="hat"))
_OUTSIDE = r"omit|true model|\b(?:add(?:s|ed|ing)?|new|extra|additional|le(?:ft|ave) out)\b"
_OTHER_FITS = rf"{cues.OTHER_ESTIMATE}|separate"
_NO_ONES = (
    rf"{cues.SPECIAL_DATA}|mean (?:zero|\$)|sums? to (?:zero|\$)|\bnot in\b"
    r"|(?:\bno|not|n't|without|drop\w*|remov\w+) (?:\w+ ){0,3}(?:intercept|bias|constant|ones)"
)
_PARTS = (Name("X", "1"), Name("X", "2"))


def for_both_parts(theory: Theory) -> Finding | None:
    """Right, as X₁ and its coefficients are usually meant."""
    if (givens := _at_solution(theory)) and theory.proves(givens):
        return found("right", "for the fit on both {} and {}, at every size", *_PARTS)
    for part in (name for name in theory.names if _is_part(theory, name)):
        if theory.proves(_with_part(theory, part)):
            return found("right", "for every size, where {} is a part of {}", part, theory.M)
    return None


def nearly_for_both_parts(theory: Theory) -> Finding | None:
    if givens := _at_solution(theory):
        return near_equation(theory.under(givens))
    parts = [name for name in theory.names if _is_part(theory, name)]
    if (
        len(parts) != 1
        or theory.is_in_doubt
        or {*theory.undefined} - {theory.M, theory.v, *parts, Name("n")}
    ):
        return None
    return near_miss(theory.under(_with_part(theory, *parts)))


def nearly_a_coefficient(theory: Theory) -> Finding | None:
    """A formula for b₁ in terms of b₂, or the reverse, is for the fit on both parts."""
    is_joint = _has_coefficient(theory.left) and _has_coefficient(theory.right)
    givens = _at_solution(theory) if is_joint else None
    return near_miss(theory.under(givens)) if givens and not theory.proves(givens) else None


def _with_part(theory: Theory, part: Name) -> list[Given]:
    chosen = Name("S" if part.letter.isupper() else "s", f"part{part.letter}{part.index}")
    return [*theory.givens, equation(part, theory.M @ theory.name(chosen))]


def _is_part(theory: Theory, part: Name) -> bool:
    """X₁ or 1 beside X, or a block that the work puts in it."""
    survey = theory.scope.survey
    M, name = (replace(n, style="plain") for n in (theory.M, part))
    blocks = listed_names(theory.scope.glossary.definitions.get(slot(M, "array"), M)) or ()
    is_split = Name("X") == M and name in _PARTS and key_of(_PARTS[0]) in survey.names
    is_split |= Name("X") == M and name == Name("1") and not survey.says(_NO_ONES)
    is_split = (is_split and not survey.says(_OUTSIDE)) or name in map(unstyled, blocks)
    return theory.M in theory.names and is_split and survey.in_chapter and part in theory.undefined


def _has_coefficient(term: Term) -> bool:
    return any(replace(name, index="", style="plain") in _COEFFICIENTS for name in names_in(term))


def _at_solution(theory: Theory) -> list[Given] | None:
    """The givens, with the coefficients that they leave open set to their least-squares values."""
    survey = theory.scope.survey
    if not {*map(key_of, _PARTS)} <= survey.names or survey.says(_OTHER_FITS):
        return None
    if any(
        isinstance(part, Norm | Transpose) and _has_coefficient(part)
        for part in walk(theory.left - theory.right)
    ):
        return None  # a sum of squares is multiplied out for any coefficients
    pairs = ([replace(b, index=X.index) for X in _PARTS] for b in _COEFFICIENTS)
    pair = next((pair for pair in pairs if {*map(key_of, pair)} <= survey.names), None)
    y = next((theory.name(Name(c)) for c in "yY" if (c, "", "") in survey.names), None)
    if pair is None or y is None or {*map(key_of, pair)}.isdisjoint(map(key_of, theory.written)):
        return None
    X1, X2, b1, b2 = map(theory.name, (*_PARTS, *pair))
    onto = Inverse(X1.T @ X1) @ X1.T
    M1 = Identity() - X1 @ onto
    values: dict[Term, Term] = {
        b2: Inverse(X2.T @ M1 @ X2) @ X2.T @ M1 @ y,
        b1: onto @ (y - X2 @ b2),
    }
    body = theory.definition(y)
    fit = equation(y, body) if body and b1 in names_in(body) else None
    kept = [g for g in theory.givens if g != fit]
    if fit and len(rest := {*names_of(fit)} - {y, X1, X2, b1, b2}) == 1:
        values[residual := rest.pop()] = y - X1 @ b1 - X2 @ b2
        kept = [g for g in theory.without(residual) if g != fit]
    defined = {given[0] for given in kept if not is_shape(given)}
    givens = [*kept, *(equation(*pair) for pair in values.items() if pair[0] not in defined)]
    return givens if fit_together(givens) else None
