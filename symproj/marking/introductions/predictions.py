"""The value of the fitted curve at a point."""

from __future__ import annotations

import re
from dataclasses import replace

from symproj.exact import agree
from symproj.marking.context import cues
from symproj.marking.context.claims import Sides
from symproj.marking.context.forms import Call, is_literal, key_of
from symproj.marking.context.scope import Scope
from symproj.marking.context.shifts import are_years
from symproj.marking.context.vocabulary import is_plain
from symproj.marking.introductions.naming import Naming
from symproj.marking.marks import Finding, found
from symproj.marking.values.settling import settled
from symproj.terms import Name, Term
from symproj.terms.roles import A, b

_NEW_POINTS = ("", "0", "h", "new")
_OBSERVED = r"observ|measur|reading|\bnew\b|another|extra|held|actual|\btrue\b|\badd"
_PREDICTED = (
    r"^\W*(?:we|(?:the|this|our) (?:line|model|fit)) (?:predict|forecast)s?\W*$"
    r"|^\W*the (?:prediction|forecast|predicted value) is\W*$"
)


def prediction(scope: Scope, named: Naming) -> Finding | None:
    """At x = 5, ŷ = …"""
    statement, name = named.claim.statement, named.name
    at = statement.previous
    if not (at and is_literal(at.members[-1]) and "$" in statement.words.before):
        return None
    parameters, _ = scope.glossary.functions.get(key_of(name), ((), None))
    predictors = [Name(letter, name.index) for letter in "xt"]
    is_at = at.members[0] in predictors and name.letter == "y" and name.index in _NEW_POINTS
    is_fitted = is_at and not scope.stale & {A, b} and _is_predicted(scope, named, at.members[-1])
    is_known = name.accent and at.members[:1] == parameters
    if is_at and name.index and name.accent and not is_fitted:
        return found("unchecked", "it may be a prediction, and the model is not known")
    if not (is_fitted or is_known) or named.sort != "scalar" or not is_literal(named.term):
        return None
    curve = scope.glossary.resolve(Call(replace(name, index=""), at.members[-1:]))
    words = statement.words._replace(before=re.sub(r"(?i)\bwhen\b", "at", statement.words.before))
    claim = replace(named.claim, statement=replace(statement, words=words))  # it is no condition
    return settled(scope, claim, Sides(curve, named.resolved))


def _is_predicted(scope: Scope, named: Naming, point: Term) -> bool:
    """Whether a y is on the fitted curve, and is no observation."""
    task, words = scope.task, named.claim.words
    if not (task and task.b and task.points and task.basis and len(task.predictors) == 1):
        return False
    at, observed = scope.truth.value(point), zip(task.points.flat, task.b.flat, strict=True)
    if are_years(task.points.flat) and not are_years([at]):
        return False
    if cues.says(_PREDICTED, words.gap):
        return True
    is_new = not cues.says(_OBSERVED, words.leading) and not any(
        agree(t, at) and (named.value is None or agree(y, named.value)) for t, y in observed
    )
    is_due = scope.progress.results and cues.says(
        r"^\W*(?:so,? )?(?:at|for|when) \$[,:]? ?$", words.before
    )
    is_last = cues.says(r"^(?:\W*$|\s*[,(]|\s*after\b)[^$]*$", words.after) and is_plain(
        words.after
    )
    return bool(is_due and (named.name.accent == "hat" or (is_new and is_last)))
