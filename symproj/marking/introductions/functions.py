"""f(x) = …, where it introduces a function."""

from __future__ import annotations

from symproj.marking.context import cues
from symproj.marking.context.claims import Claim
from symproj.marking.context.designs import residual_in
from symproj.marking.context.forms import (
    Call,
    contains,
    key_of,
    slot,
    terms_in,
)
from symproj.marking.context.letters import VECTORS
from symproj.marking.context.scope import Scope
from symproj.marking.context.tidying import VARIANCES, is_expectation
from symproj.marking.introductions.assignments import misdefined
from symproj.marking.introductions.naming import naming
from symproj.marking.marks import Finding, found
from symproj.terms import (
    Derivative,
    Name,
    Norm,
    Sum,
    Summation,
    Transpose,
    names_in,
    walk,
)


def as_function(scope: Scope, claim: Claim, call: Call) -> Finding | None:
    """f(x) = …, where x is a name that the right side uses. E[x] and Var(x) are no such thing."""
    name, glossary = call.function, scope.glossary
    later = claim.statement.members[claim.index + 2 :] if call is claim.left else ()
    used = {key_of(n) for member in (claim.right, *later) for n in names_in(member)}
    used |= {(letter, "", accent) for letter, index, accent in used if index in (*"ijk01",)}
    is_average = name.letter in VARIANCES or (
        is_expectation(name)
        and not contains(claim.right, Norm)  # E(w) = ‖t − Φw‖² is an error
        and (
            scope.survey.says(cues.CHANCE)
            or (any(n.accent for n in names_in(call)) and not scope.task)
        )
    )
    is_new = claim.words.is_introduced or (
        slot(name, "scalar") in scope.stale
        and not claim.words.earlier + claim.words.before.strip()
        and name.letter in ("f", "g")
        and claim.stands_alone
    )
    is_new |= name.letter in ("f", "g") and _has_new_data(scope, claim, name)
    is_new |= claim.stands_alone and claim.statement.opens_part and not claim.words.gap.strip()
    are_parameters = all(isinstance(a, Name) for a in call.arguments) and any(
        key_of(a) in used for a in call.arguments if isinstance(a, Name)
    )
    are_parameters &= not any(n.letter == "e" and n.index for n in names_in(Sum(call.arguments)))
    squares = (part for part in walk(claim.right) if isinstance(part, Norm | Summation | Transpose))
    is_error = (
        name.letter == "E" and not is_expectation(name) and any(contains(s, Sum) for s in squares)
    )
    are_parameters |= is_error and not any(
        isinstance(t, Derivative) for t in terms_in(scope.survey.chains)
    )
    is_known = name.letter == "pi" and glossary.value(glossary.resolve(call)) is not None
    if (
        is_known
        or is_average
        or not are_parameters
        or (key_of(name) in glossary.functions and not is_new)
    ):
        return None
    scope.release_stale(call.arguments)
    if finding := misdefined(scope, naming(scope, claim, name, claim.right)):
        return finding
    glossary.functions[key_of(name)] = call.arguments, claim.right
    glossary.define(name, claim.right, "scalar")
    claim.statement.resolved[0] = slot(name, "scalar")
    return found("given", "it introduces a function")


def _has_new_data(scope: Scope, claim: Claim, name: Name) -> bool:
    """After a rule for f(x) = xᵀAx, the f(x) = ‖b − Ax‖² of a later sentence is another f."""
    _, body = scope.glossary.functions.get(key_of(name), ((), claim.right))
    old = {key_of(n) for n in scope.glossary.beneath(scope.glossary.resolve(body))}
    is_squared = any(map(residual_in, walk(claim.right))) and not contains(body, Norm, Summation)
    return (
        is_squared
        and not claim.index
        and scope.survey.matrix in names_in(body)
        and old.isdisjoint((letter, "", "") for letter in VECTORS)
    )
