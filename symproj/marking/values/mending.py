"""A false line that one small change makes right for the data is about that data."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from symproj.errors import SymprojError
from symproj.exact import Matrix
from symproj.marking.context.claims import Sides
from symproj.marking.context.forms import variants
from symproj.marking.context.scope import Scope
from symproj.marking.context.task import BY_HAND
from symproj.marking.values.changes import resigned, squared, transposed
from symproj.marking.values.rounding import agreement
from symproj.terms import Inverse, Name, Product, Term

_TRIES = 40  # changes to one side


def is_mendable(scope: Scope, sides: Sides) -> bool:
    if scope.task and scope.task.rows > BY_HAND:
        return False
    if is_mislabelled(scope, sides):
        return True
    for side, other in (sides, sides[::-1]):
        if not _is_particular(scope, other):
            continue
        for mended in islice(variants(side, _changes), _TRIES):
            if _agree(scope, mended, other):
                return not _agree(scope, *sides)  # as they may, either side of a ≠
    return False


def is_mislabelled(scope: Scope, sides: Sides) -> bool:
    """AᵀA = …, copied down from the line above, before the value of Aᵀb."""
    task = scope.task
    if not (task and task.b and task.unknowns > 1) or isinstance(sides.left, Name):
        return False
    steps = (task.gram, task.moments, Inverse(task.gram))
    return _is_particular(scope, sides.right) and any(
        _agree(scope, step, sides.right) and not _agree(scope, step, sides.left) for step in steps
    )


def _agree(scope: Scope, left: Term, right: Term) -> bool:
    with suppress(SymprojError):
        return bool(agreement(scope.truth, left, right))
    return False


def _changes(term: Term) -> Iterator[Term]:
    yield from (*transposed(term), *squared(term))
    if isinstance(term, Inverse):
        yield term.term
    yield from resigned(term)
    if isinstance(term, Product):
        *front, first, second = term.factors
        yield from (Inverse(term), Product((*front, second, first)))


def _is_particular(scope: Scope, term: Term) -> bool:
    """Whether nothing would come to its value by chance."""
    value = scope.truth.get(term)
    entries = value.flat if isinstance(value, Matrix) else [value]
    return value is not None and any(x not in (0, 1, -1, 2) for x in entries)
