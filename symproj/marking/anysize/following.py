"""Follow-through, for lines of any size."""

from __future__ import annotations

from symproj.errors import SymprojError
from symproj.marking.anysize.givens import fit_together
from symproj.marking.anysize.theory import Theory
from symproj.marking.context.claims import Claim
from symproj.marking.context.forms import (
    Call,
    replaced,
)
from symproj.marking.context.letters import ESTIMATES
from symproj.marking.context.scope import Scope
from symproj.terms import (
    Derivative,
    Name,
    Number,
    Term,
    equation,
    names_in,
    substitute,
)


def follows(scope: Scope, claim: Claim) -> bool:
    """Whether it is right once one of the writer's false lines is taken for true."""
    return any(
        _follows_from(scope, claim, *slip) for slip in list(scope.premises.wrong.items())[-3:]
    )


def _follows_from(scope: Scope, claim: Claim, head: Term, value: Term) -> bool:
    try:
        theory = Theory(scope, claim)
        name = head.function if isinstance(head, Call) else head
        if isinstance(name, Name):
            return Theory(scope, claim, {theory.name(name): theory.term(value)}).proves()
        head, value = theory.term(head), theory.term(value)
    except SymprojError:
        return False
    is_gradient = isinstance(head, Derivative)
    unknowns = {n for n in names_in(head) if n.letter in ESTIMATES and n != theory.v}
    if isinstance(head, Derivative):  # its x is the x̂ or x* that is solved for
        solved = (n for n in theory.written if n.letter == head.variable.letter and not n.index)
        unknowns |= {unknown := next(solved, head.variable)}
        value = substitute(value, {head.variable: unknown})
    if is_gradient or (unknowns and unknowns.isdisjoint(names_in(value))):  # an equation to solve
        posed = equation(value, Number(0)) if is_gradient else equation(head, value)
        return fit_together([*theory.givens, posed]) and theory.proves(
            [*theory.without(*unknowns), posed]
        )
    return theory.about(replaced(theory.left, head, value), theory.right).proves()
