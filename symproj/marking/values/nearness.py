"""How near a written value is to the true one, and so whether it was meant for that."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

from symproj.exact import Matrix
from symproj.marking.context.claims import Sides
from symproj.marking.context.forms import is_literal
from symproj.marking.context.scope import Scope
from symproj.marking.marks import Finding, Position
from symproj.marking.values.mending import is_mendable
from symproj.terms import Term

_REORDERED = r"swap|revers|(?<!in )\border|permut|interchang|(?:power|slope|column) first|polyfit"


def is_near(written: Term, finding: Finding, scope: Scope) -> bool:
    """Whether it is plainly an attempt at the true value: a classic mistake, or half right."""
    value = scope.truth.get(written)
    is_classic = finding.mistake not in ("arithmetic", "shapes")
    if not isinstance(value, Matrix):  # a single number meets most mistakes by chance
        return finding.mistake == "square-root"
    return is_classic or is_close(value, finding.entries)


def is_attempt(scope: Scope, sides: Sides, finding: Finding) -> bool:
    """Whether it is too nearly right for this data to be about anything else."""
    is_meant = is_near(sides.right, finding, scope) or _is_shuffled(scope, sides)
    return is_meant or is_mendable(scope, sides)


def _is_shuffled(scope: Scope, sides: Sides) -> bool:
    """The true entries, in another order."""
    true, written = map(scope.truth.get, sides)
    if not (isinstance(true, Matrix) and isinstance(written, Matrix)) or true.shape[1] > 1:
        return False
    is_telling = len({*true.flat} - {0, 1, -1}) > 1 and not scope.survey.says(_REORDERED)
    return (
        is_telling and true.shape == written.shape and Counter(true.flat) == Counter(written.flat)
    )


def is_close(value: Matrix, off: Sequence[Position]) -> bool:
    """One entry is off, or at most half. Zeros and ones agree too often by chance to count."""
    cells = ((i, j, x) for i, row in enumerate(value.rows) for j, x in enumerate(row))
    telling = sum(x not in (0, 1) and (i, j) not in off for i, j, x in cells)
    return 0 < len(off) <= max(telling, len(value.flat) > 2)


def is_telling(scope: Scope, sides: Sides) -> bool:
    """Whether a right line would hardly be right for other data, as one that gives 0 or 1 may."""
    value = scope.truth.get(sides.right)
    if not isinstance(value, Matrix):
        return value not in (0, 1)
    return any(x not in (0, 1) for x in value.flat) or len(value.flat) > 4


def is_void(scope: Scope, term: Term) -> bool:
    """Numbers alone that have no value, as when they do not multiply. No reading can save them."""
    return is_literal(term) and scope.truth.get(term) is None
