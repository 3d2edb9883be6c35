"""Equations in scalars that have no values: identities, and equations that are being solved."""

from __future__ import annotations

from itertools import islice, pairwise

import sympy

from symproj.errors import SymprojError
from symproj.exact import Matrix, scalar, scalars
from symproj.marking.context import cues
from symproj.marking.context.claims import Claim, Sides
from symproj.marking.context.forms import (
    contains,
    is_literal,
    is_written_out,
    key_of,
    sort_of,
    undotted,
    variants,
)
from symproj.marking.context.readings import fit
from symproj.marking.context.scope import Scope
from symproj.marking.marks import NO_DATA, Finding, found
from symproj.marking.values.changes import are_misprints, resigned
from symproj.marking.values.comparison import compared, holds
from symproj.marking.values.conditions import gaps_of
from symproj.marking.values.settling import settled
from symproj.terms import (
    Apply,
    Derivative,
    Grid,
    Integral,
    Name,
    Power,
    Sum,
    Term,
    factors_of,
    terms_of,
)

_COMBINED = found("right", "it follows from the equations before it")
_SIGNS = 12  # that are turned, one at a time


def with_symbols(scope: Scope, claim: Claim, sides: Sides) -> Finding:
    if holds(scope, claim, sides):
        return compared(scope, claim, sides)
    if any(_is_misshapen(scope, side) for side in sides) or _is_integrated(scope, sides):
        return settled(scope, claim, sides)
    left, right = ({key_of(name) for name in scope.open_names(side)} for side in sides)
    is_rewriting = bool(right) and right <= left
    is_calculation = contains(sides.left, Apply, Derivative) or (
        contains(sides.left, Grid) and not is_written_out(sides.left)
    )
    is_step = claim.index > 0 or is_calculation or isinstance(sides.left, Name)
    is_entrywise = claim.index > 0 and contains(sides.right, Grid)
    is_expansion = left == right and (
        is_entrywise or contains(claim.statement.members[0], Derivative)
    )
    is_expansion |= left == right and _is_simplified(claim, sides)
    is_under_way = claim.index > 1 and claim.is_after_right
    is_expansion |= left == right and is_under_way and not claim.words.is_conditional
    is_expansion |= left == right and claim.index > 0 and _has_wrong_sign(scope, claim, sides)
    if is_rewriting and is_step and (is_expansion or not left & scope.premises.unknown):
        finding = settled(scope, claim, sides)
        is_tied = finding.verdict == "unchecked" and _is_consequence(scope, sides)
        return _COMBINED if is_tied else finding
    scope.premises.unknown |= left | right
    is_drawn = claim.statement.written.implied or cues.says(cues.THEREFORE, claim.words.lead)
    is_posed = claim.words.is_introduced or not (
        is_drawn or (is_rewriting and contains(sides.left, Power))
    )
    if (
        is_posed
        and is_literal(claim.right)
        and isinstance(claim.right, Sum)
        and not claim.stands_alone
    ):
        finding = NO_DATA  # numbers are being put in, and nothing is posed
    elif is_posed and (claim.index == 0 or is_literal(claim.right)):
        finding = found("given", "an equation to be solved")
    elif _is_consequence(scope, sides):
        finding = _COMBINED
    else:
        finding = found(
            "unchecked", "it is not an identity, nor a combination of the equations before it"
        )
    scope.constraints += [sides] * (not claim.words.is_goal)
    return finding


def _has_wrong_sign(scope: Scope, claim: Claim, sides: Sides) -> bool:
    """No condition on the letters makes up for that, unless the sign is all that changes."""
    changes = islice(variants(sides.right, resigned), _SIGNS)
    return not are_misprints(*sides) and any(
        holds(scope, claim, Sides(sides.left, right)) for right in changes
    )


def _is_simplified(claim: Claim, sides: Sides) -> bool:
    """A formula that has just been given a name is rewritten, and keeps its first term."""
    is_named = claim.index > 0 and isinstance(claim.statement.members[0], Name)
    are_sums = all(isinstance(side, Sum) for side in sides)
    return is_named and are_sums and terms_of(sides.left)[0] == terms_of(sides.right)[0]


def _is_integrated(scope: Scope, sides: Sides) -> bool:
    """The variable of p₁ = t − 1 is gone once that is integrated."""
    value = scope.truth.get(sides.left) if contains(sides.left, Integral) else None
    is_number = value is not None and sort_of(value) == "scalar" and not scalars.symbols(value)
    return is_number and is_literal(sides.right)


def _is_misshapen(scope: Scope, term: Term) -> bool:
    """Matrices that are written out do not multiply, whatever their symbols stand for."""
    if not scope.open_names(term):
        return not fit(scope, Sides(term, term))
    grids = [factor for factor in factors_of(undotted(term)) if isinstance(factor, Grid)]
    values = [scope.truth.get(grid) for grid in grids]
    shapes = [value.shape for value in values if isinstance(value, Matrix)]
    is_whole = len(shapes) == len(factors_of(undotted(term)))
    return is_whole and any(left[1] != right[0] for left, right in pairwise(shapes))


def _is_consequence(scope: Scope, sides: Sides) -> bool:
    """Whether it is a combination of the last few equations, where those are consistent."""
    try:
        earlier = [gap for known in scope.constraints[-6:] for gap in gaps_of(scope, known)]
        gaps = gaps_of(scope, sides)
    except SymprojError:
        return False
    runs = (earlier[start:] for start in reversed(range(len(earlier))))
    return any(rank_of(run) == rank_of(run + gaps) < rank_of([*run, sympy.S.One]) for run in runs)


def rank_of(forms: list[sympy.Expr]) -> int:
    rows = [form.as_coefficients_dict() for form in forms]
    monomials = list(dict.fromkeys(monomial for row in rows for monomial in row))
    return Matrix.of([[scalar(sympy.S(row.get(m, 0))) for m in monomials] for row in rows]).rank()
