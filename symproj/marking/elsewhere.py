"""Which parts of a document work other problems than the one that was posed."""

from __future__ import annotations

from collections.abc import Sequence

from symproj.exact import agree
from symproj.marking.context import cues
from symproj.marking.context.forms import is_literal, is_written_out
from symproj.marking.context.survey import Survey
from symproj.marking.context.task import Task
from symproj.marking.evidence import Evidence
from symproj.marking.independence import (
    count,
    described_in,
    has_values,
)
from symproj.marking.introductions.data import resembles
from symproj.marking.items import stem_and_items
from symproj.marking.listings import ANEW, STEM, Listing
from symproj.marking.marker import Marker
from symproj.marking.problems import problem_marker
from symproj.reading.documents import Item, Origin, Sentence
from symproj.terms.roles import A, b

_NO_INTERCEPT = rf"(?:^\W*\d*|\b(?:line|fit|model|regression)(?: with)?)\W*(?:{cues.NO_INTERCEPT})"
_OTHER_ESTIMATE = r"\bweighted (?:least|fit|version|regression|estimate)|\bridge\b"


def reconsidered(
    problems: Sequence[Sequence[Item]], posed: Task, markers: list[Marker]
) -> list[Marker]:
    """Parts that make sense as other problems are taken so, if the rest does work this one."""
    judged = [part for marker in markers for part in marker.parts if part.verdicts]
    if len(judged) > 1 and any(part.shows_problem for part in judged):
        for items, marker in zip(problems, markers, strict=True):
            _note_other_problems(items, marker, posed)
    others = [{k for k, part in enumerate(m.parts) if part.may_be_elsewhere} for m in markers]
    if not any(others):
        return markers
    again = [
        problem_marker(items, posed, None, parts) if parts else marker
        for items, marker, parts in zip(problems, markers, others, strict=True)
    ]
    has_variant = any(p.has_variant and not p.is_apart for m in markers for p in m.parts)
    confirmed = {name for marker in again for part in marker.parts for name in part.confirmed}
    is_worked = any(marker.works_problem for marker in again) and (
        not has_variant or confirmed >= ({A, b} if posed.b else {A})
    )
    is_worked |= all(p.is_elsewhere for m in markers for p in m.parts if p.may_be_elsewhere)
    return again if is_worked and _blamed(again) <= _blamed(markers) else markers


def _blamed(markers: Sequence[Marker]) -> set[Origin]:
    marks = (mark for marker in markers for mark, is_foreign in marker.marks if not is_foreign)
    return {mark.origin for mark in marks if mark.finding.verdict == "wrong"}


def _note_other_problems(items: Sequence[Item], marker: Marker, posed: Task) -> None:
    """Of the parts that the posed problem finds fault with, those that pose one of their own."""
    stem, *parts = stem_and_items(items)
    for number, evidence in enumerate(marker.parts if len(stem) <= STEM else ()):
        if evidence.verdicts["wrong"] and not evidence.confirmed:
            own = (stem, parts[number - 1]) if number else ([], stem)
            evidence.is_apart = _is_apart(*own, posed, evidence)


def _is_apart(stem: Sequence[Item], part: Sequence[Item], posed: Task, evidence: Evidence) -> bool:
    """Whether nothing in it is wrong with no problem posed, and it gives a sign of another."""
    unposed = Listing(stem, None, None, None, None)
    marks, scope = unposed.marker.marks, unposed.marker.scope
    described = described_in(scope)
    marks.clear()
    unposed.read(part)
    task = scope.task if scope.task is not unposed.task else None
    if count(marks, "wrong") or (task and _is_miscopy(task, posed)):
        return False
    is_better = count(marks, "right") > evidence.verdicts["right"] + evidence.verdicts["follows"]
    is_general = described_in(scope) > described and not has_values(marks)
    is_general &= Survey(part).says(ANEW)
    return (
        (task is not None and _differs(task, posed))
        or ((is_better or is_general) and not evidence.shows_problem)
        or _asks_another(part, posed, evidence)
    )


def _asks_another(items: Sequence[Item], posed: Task, evidence: Evidence) -> bool:
    """By its words, or by opening with a question that has numbers of its own."""
    survey = Survey(items)
    if (posed.intercept is not None and survey.says(_NO_INTERCEPT)) or (
        not posed.weights and survey.says(_OTHER_ESTIMATE)
    ):
        return True
    sentences = [item for item in items if isinstance(item, Sentence) and item.statements]
    if len(sentences) < 2 or evidence.shows_problem:
        return False
    first = sentences[0]
    has_numbers = any(
        is_literal(w.chain.last) and is_written_out(w.chain.last) for w in first.statements
    )
    return has_numbers and cues.says(r"^\W*(?:let|find|fit|project|given)\b", first.text)


def _is_miscopy(task: Task, posed: Task) -> bool:
    pairs = [(x, y) for x, y in ((task.A, posed.A), (task.b, posed.b)) if x and y]
    return all(resembles(*pair) for pair in pairs) and not all(agree(*pair) for pair in pairs)


def _differs(task: Task, posed: Task) -> bool:
    if task.source == "equations":
        return False
    has_other_b = bool(task.b and posed.b) and not agree(task.b, posed.b)
    return task.rows != posed.rows or has_other_b or not posed.is_spanned_by(task.A)
