"""Slips that no unspoken hypothesis explains.

One who knows that a term is 0 leaves it out, and does not turn its sign or double it. So these are
wrong however little was read of what the work assumes.
"""

from __future__ import annotations

from collections.abc import Iterator

from symproj.derivation import say
from symproj.marking.anysize.customs import as_usually_meant
from symproj.marking.anysize.edits import LEFT_SIDE, near_miss
from symproj.marking.anysize.givens import is_shape
from symproj.marking.anysize.theory import Theory
from symproj.marking.context import cues
from symproj.marking.context.claims import Claim
from symproj.marking.context.forms import Call, contains, is_zero, variants
from symproj.marking.marks import Finding
from symproj.marking.values.changes import (
    MISPRINT,
    are_misprints,
    are_reordered,
    misprints,
    squared,
    with_other_signs,
)
from symproj.marking.values.shapes import misquoted
from symproj.terms import (
    Apply,
    Derivative,
    Name,
    Norm,
    Number,
    Quotient,
    Sum,
    Term,
    Transpose,
    equation,
    factors_of,
    magnitude,
    walk,
)

_UNSCALED = r"constant|factor|proportional|up to|\bunit\b"
_AT_SOLUTION = r"\bat the (?:min|opt|sol)"
_PERPENDICULAR = r"orthogonal(?! proj| matri)|perpendicular|orthonormal"
_UNIT = r"\bunit\b|normali[sz]|(?:length|norm) (?:of )?(?:one|1)"


def misprinted(claim: Claim, theory: Theory) -> Finding | None:
    """Of a refuted link: wrong, if a sign, a coefficient, a square or an inverse mends it."""
    if any(map(is_zero, theory.sides)) or isinstance(theory.left, Name):
        return None
    if are_misprints(claim.left, claim.right):
        return None  # ‖u + v‖ = ‖u − v‖ is a condition
    theory = as_usually_meant(theory)
    if theory.sign != "=":
        return None if _may_be_unit(claim) else unsquared(theory)
    if _is_guessed_count(theory) or cues.says(_AT_SOLUTION, claim.words.before):
        return None
    if claim.stands_alone and cues.says(r"\b(?:need|require|must)", claim.words.lead):
        return None
    finding = _mended(claim, theory, is_right=True)
    is_first = not (claim.index or contains(theory.left, Derivative))
    is_first &= isinstance(theory.right, Sum) or not claim.stands_alone
    if finding is None and is_first:
        finding = _mended(claim, theory.about(theory.right, theory.left), is_right=False)
        finding = finding and finding._replace(message=(LEFT_SIDE, *finding.message[1:]))
    if finding is None or _is_explained(theory):
        return None
    return misquoted(claim) or finding._replace(hint=MISPRINT)


def _mended(claim: Claim, theory: Theory, *, is_right: bool) -> Finding | None:
    kept = [*variants(theory.right, squared)] if _may_be_unit(claim) else []

    def changes(term: Term) -> Iterator[Term]:
        if term is theory.right:
            wholes = [*with_other_signs(term), *_scaled(claim, theory)] if is_right else []
            for whole in (*variants(term, misprints), *wholes):
                is_copy = are_reordered(whole, theory.left) and not isinstance(claim.left, Call)
                if whole not in kept and not is_copy:
                    yield whole

    return near_miss(theory, None, changes)


def _scaled(claim: Claim, theory: Theory) -> Iterator[Term]:
    """With a 2 or a 1/n put back. Only on the way to "= 0" is it harmless to drop one."""
    if not claim.index or any(map(is_zero, claim.statement.members)):
        return
    first = factors_of(magnitude(theory.left))[0]
    scales = [first] * (isinstance(first, Number | Quotient) and not contains(first, Transpose))
    divisors = [t.denominator for t in walk(theory.left) if isinstance(t, Quotient)][:1]
    is_kept = contains(theory.right, Quotient)  # or else a length may be 1
    scales += [d for d in divisors if is_kept or not contains(d, Transpose, Norm)]
    for scale in () if cues.says(_UNSCALED, claim.words.nearby) else (*scales, Number(2)):
        yield from (scale @ theory.right, theory.right / scale)


def _may_be_unit(claim: Claim) -> bool:
    return Number(1) in claim.statement.members or cues.says(_UNIT, claim.words.nearby)


def _is_guessed_count(theory: Theory) -> bool:
    """The work may count its rows and columns by other letters."""
    is_count = isinstance(theory.left, Apply) and not contains(theory.right, Apply)
    is_declared = theory.M.letter == "X" or any(map(is_shape, theory.scope.premises.givens))
    return is_count and not is_declared


def _is_explained(theory: Theory) -> bool:
    """Mᵀ = −M and uᵀv = 0 are the usual hypotheses that let a sign be turned."""
    survey, names = theory.scope.survey, theory.undefined
    skews = (M for M in names if M.letter in ("K", "S") and M.T in walk(theory.left))
    hypotheses = [equation(M.T, -M) for M in skews]
    if len(names) == 2 and all(n.letter.islower() for n in names) and survey.says(_PERPENDICULAR):
        hypotheses.append(equation(names[0].T @ names[1], Number(0)))
    return survey.says(cues.SKEW) or any(theory.proves([*theory.givens, h]) for h in hypotheses)


def unsquared(theory: Theory) -> Finding | None:
    for mended in variants(theory.right, squared):
        if not are_reordered(theory.left, mended) and theory.about(theory.left, mended).proves():
            return Finding("wrong", say("this should be {}", mended), MISPRINT, "square-root")
    return None
