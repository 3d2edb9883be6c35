"""The proof that MᵀMx = 0 gives Mx = 0. In it, a slip may be true, since both sides are 0."""

from __future__ import annotations

from contextlib import suppress

from symproj.derivation import say
from symproj.errors import SymprojError
from symproj.marking.anysize.givens import is_shape, shapes_of
from symproj.marking.anysize.misprints import unsquared
from symproj.marking.anysize.theory import Theory
from symproj.marking.anysize.usage import may_be_square
from symproj.marking.context.forms import is_zero, variants
from symproj.marking.marks import Finding, found
from symproj.marking.values.changes import (
    MISPRINT,
    turned,
)
from symproj.reading.givens import Property
from symproj.terms import (
    Chain,
    factors_of,
)

_NARROWED = found("unchecked", "its shapes fit only in a case that is not said here")


def true_by_chance(theory: Theory) -> Finding | None:
    """Of a proved link, that holds only by what is yet to be shown."""
    zeros = [factors_of(g.first) for g in theory.givens if isinstance(g, Chain) and is_zero(g.last)]
    is_proof = any(factors[0] == factors[1].T for factors in zeros if len(factors) == 3)
    kinds = (given.kind for given in theory.givens if isinstance(given, Property))
    if not is_proof or theory.sign != "=" or not all("col" in kind for kind in kinds):
        return None
    bare = theory.under([*filter(is_shape, theory.givens)])
    if not _narrows_shapes(theory):
        return None if is_zero(theory.left) or bare.proves() else unsquared(bare)
    for side, other in (theory.sides[::-1], theory.sides):
        for mended in variants(side, turned):
            line = theory.about(other, mended)
            if line.proves(bare.givens) and not _narrows_shapes(line):
                message = say("{} should be {}", side, mended)
                return Finding("wrong", message, MISPRINT, "shapes")
    return _NARROWED


def _narrows_shapes(theory: Theory) -> bool:
    """Whether it makes a square of a matrix, or a number of a vector."""
    with suppress(SymprojError):
        before, after = shapes_of(theory.givens), theory.settle().problem.shapes
        narrowed = (n for n in before if len({*after.get(n, before[n])}) < len({*before[n]}))
        return any(narrowed) and not may_be_square(theory.scope.survey)
    return False
