"""A link with a side that has no value: it was not read, or the work does not give its data."""

from __future__ import annotations

import re
from dataclasses import replace

from symproj.errors import ShapeError, SymprojError
from symproj.exact import scalars
from symproj.marking.context import cues
from symproj.marking.context.claims import Claim, Sides
from symproj.marking.context.forms import (
    contains,
    listed_names,
    slot,
    sort_of,
    typed,
    undotted,
    unread_in,
)
from symproj.marking.context.readings import read
from symproj.marking.context.scope import Scope
from symproj.marking.marks import NO_DATA, Finding, found
from symproj.marking.values.doubts import fair
from symproj.marking.values.settling import settled
from symproj.marking.values.shapes import failure
from symproj.terms import (
    Dots,
    Inner,
    Name,
    Norm,
    Number,
    Summation,
    Term,
    Transpose,
    Unread,
    equation,
)
from symproj.terms.roles import A, b


def with_unread(scope: Scope, claim: Claim, sides: Sides, unread: Unread) -> Finding:
    if re.match(r"H_\S*\s*:", unread.text):
        return found("given", "a hypothesis to be tested")
    if re.match(r"\W*arg\W*min", unread.text) and listed_names(claim.left):
        return found("given", "it says what its names stand for")
    scope.premises.note_unknown(claim.left, claim.right)
    if scope.task and scope.task.source == "equations" and "\\begin" in unread.text:
        scope.stale |= {A, b}  # it may be the next system
    bridged = None if unread_in(sides.right) else across(scope, claim)
    return bridged or found("unchecked", "this could not be read: {}", unread.why)


def across(scope: Scope, claim: Claim) -> Finding | None:
    """A chain that passes through a member with no value can still end in a false one."""
    for k in reversed(range(claim.index)):
        if claim.statement.written.chain.links[k].sign not in ("=", "≈"):
            break
        if _may_hide_sign(claim.statement.members[k + 1]):
            break
        bridge = replace(claim, left=claim.statement.members[k])
        sides = read(scope, bridge)
        if scope.open_names(*sides) or any(scope.truth.get(side) is None for side in sides):
            continue
        finding = settled(scope, bridge, sides)
        has_slipped = any(f.verdict == "wrong" for f in claim.statement.findings)
        if finding.verdict == "wrong" and has_slipped:
            return found("unchecked", "this rests on the line above, and is not the true value")
        return finding if finding.verdict in ("wrong", "follows") else None
    return None


def _may_hide_sign(member: Term) -> bool:
    """An unknown command after a matrix may be an arrow to the next equation."""
    is_unknown = isinstance(member, Unread) and "command" in member.why
    return is_unknown and typed(member).count("\\begin") > 1


def lacks_data(scope: Scope, term: Term) -> bool:
    if any(name.style == "bold" for name in scope.glossary.free(term)):
        return True
    try:
        value = scope.truth.value(term)
    except SymprojError as error:
        is_named = isinstance(term, Name) or contains(term, Summation, Unread, Dots)
        return is_named and not isinstance(error, ShapeError)
    is_sum = contains(term, Summation) and sort_of(value) == "scalar"
    return is_sum and bool(scalars.symbols(value) - scope.parameters)


def value_given(scope: Scope, claim: Claim, sides: Sides) -> Finding:
    """XᵀX = […] or Σx = 15, where the work does not give X or x. Later lines may use it."""
    glossary, value = scope.glossary, scope.truth.get(sides.right)
    if value is None and (finding := failure(scope, claim, sides.right)):
        return fair(scope, claim, Sides(sides.right, sides.right), finding)
    head = glossary.resolve(claim.statement.members[0])
    if (
        value is not None
        and not isinstance(head, Name)
        and lacks_data(scope, head)
        and not (unread_in(head) or (claim.words.is_goal and sort_of(value) == "scalar"))
    ):
        name = slot(Name("value", str(len(glossary.definitions))), sort_of(value))
        glossary.facts[undotted(head)] = name
        glossary.definitions[name] = sides.right
        glossary.changed()
        is_stated = claim.words.is_introduced or not cues.says(cues.CONSEQUENCE, claim.words.lead)
        is_alone = scope.task is None and not scope.survey.has_table
        is_unit = claim.words.is_introduced and claim.right == Number(1)
        if is_stated and claim.index == 0 and (is_alone or is_unit):
            if claim.right == Number(1) and contains(claim.left, Norm, Transpose, Inner):
                scope.premises.assume(equation(claim.left, claim.right), claim.words)  # ‖u‖ = 1
            return found("given", "a value that the work starts from")
    return NO_DATA
