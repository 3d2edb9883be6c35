"""Equations in numbers that the writer does not assert."""

from __future__ import annotations

from symproj.marking.context import cues
from symproj.marking.context.claims import Claim
from symproj.marking.context.forms import cells_of, is_literal, is_zero, listed_names, undotted
from symproj.marking.context.scope import Scope
from symproj.marking.marks import Finding, found
from symproj.terms import Name, Number, Quotient, Term, children, factors_of, magnitude, terms_of

_CONTRADICTION = found("given", "the contradiction that the equations lead to")


def contradiction(scope: Scope, claim: Claim) -> Finding | None:
    """0 = 1, as the end of an argument."""
    terms = [factors_of(undotted(term)) for term in terms_of(claim.left)]
    if all(len(t) == 2 and t[0] == Number(0) and isinstance(t[1], Name) for t in terms):
        is_absurd = isinstance(magnitude(claim.right), Number) and not is_zero(claim.right)
        return _CONTRADICTION if is_absurd and claim.stands_alone else None
    sizes = [magnitude(side) for side in (claim.left, claim.right)]
    are_whole = all(isinstance(size, Number) and size.places is None for size in sizes)
    are_whole |= claim.left == Number(0) and is_literal(claim.right) and _is_fraction(sizes[1])
    match sorted(size.value for size in sizes if isinstance(size, Number)):
        case small, large:
            are_whole |= 10 * (large - small) > large + 1  # too far apart to be a rounding
    previous = claim.statement.previous
    is_drawn_from_system = (
        previous
        and scope.task
        and not scope.progress.is_solving
        and previous.findings[-1:]
        and previous.findings[-1].verdict == "given"
    )
    is_meant = (
        is_zero(claim.left)
        or is_drawn_from_system
        or cues.says(cues.NO_SOLUTION, claim.words.nearby)
    )
    if (
        are_whole
        and is_meant
        and claim.left != claim.right
        and claim.stands_alone
        and not claim.roughly
    ):
        return _CONTRADICTION
    return None


def _is_fraction(term: Term) -> bool:
    is_quotient = isinstance(term, Quotient) and not is_zero(term.numerator)
    return is_quotient and all(isinstance(magnitude(part), Number) for part in children(term))


def point(scope: Scope, claim: Claim) -> Finding | None:
    """At x = y = 0."""
    *names, value = claim.statement.members
    rows = cells_of(value) or ()
    are_pairs = len(rows) > 2 and len(rows[0]) == 2
    if listed_names(names[0]) == [Name("x"), Name("y")] and are_pairs:
        return found("given", "the points")
    are_coordinates = len(names) > 1 and {*names} <= {*map(Name, "xyzt")}
    is_point = (
        are_coordinates and is_literal(value) and cues.says(r"^\W*at\W*$", claim.words.before)
    )
    return found("given", "a point") if is_point else None
