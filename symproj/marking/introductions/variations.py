"""Signs that the work has gone on from a solved problem to a variation of it."""

from __future__ import annotations

import re

from symproj.exact import Matrix
from symproj.marking.context import cues
from symproj.marking.context.claims import Claim
from symproj.marking.context.forms import is_literal
from symproj.marking.context.scope import Scope
from symproj.marking.introductions.points import POWERS
from symproj.marking.marks import Finding
from symproj.terms import Name
from symproj.terms.roles import A, P, b, p, x_hat

_ANOTHER = (
    rf"{cues.REFITTING}|{cues.ADDING_OR_REMOVING}(?:point|row|observ|outlier)"
    r"|\b(?:replace|double|halve|change) (?:\$|the \w+ entry|each|every)|\bcent(?:e?red) \w+ \$"
    r"|^\W*(?:now )?(?:project \$ )?onto\b"
)
_CENTERING = r"subtract\w* the (?:mean|average)|mean.deviation|([xt])\^\{?\*\}? ?= ?\1 ?-"


def varying_words(scope: Scope, sentence: str) -> str:
    """Its words, if it comes after a solution. Before that, only centering changes the problem."""
    if scope.task and scope.task.source == "points" and cues.says(_CENTERING, sentence):
        scope.progress.is_varied = True
    is_after = scope.is_solved or p in scope.progress.results
    return cues.topic_of(sentence) if is_after else ""


def note_variation(scope: Scope, words: str) -> None:
    if cues.says(cues.VARIATION, words):
        scope.stale |= {A, b}
    scope.progress.is_varied |= cues.says(cues.REFITTING, words)
    curve = re.search(cues.CURVE, words.lower())
    task, powers = scope.task, POWERS.get(curve[0]) if curve else None
    is_other_curve = task and task.kind == "fit" and powers and len(powers) != task.unknowns
    if is_other_curve or cues.says(_ANOTHER, words):
        _outdate(scope)


def note_new_value(scope: Scope, claim: Claim, finding: Finding) -> None:
    """ "For c = (4, 1, 4)", or a second x̂ or p that could not be checked."""
    if not (
        scope.task and isinstance(claim.statement.members[0], Name) and is_literal(claim.right)
    ):
        return
    value = scope.truth.get(claim.right)
    is_data = isinstance(value, Matrix) and len(value.flat) == scope.task.rows
    is_data &= finding.verdict == "given" and cues.says(r"\bfor\W*$", claim.words.gap)
    is_result = scope.glossary.resolve(claim.statement.members[0]) in (x_hat, p, P)
    scope.progress.is_varied |= is_data and x_hat in scope.progress.results
    if is_data or (is_result and finding.verdict == "unchecked"):
        _outdate(scope)


def _outdate(scope: Scope) -> None:
    scope.progress.outdated |= scope.progress.results
