"""A document, cut into its problems; and which of those work the problem that was posed."""

from __future__ import annotations

import re
from collections.abc import Container, Sequence

from symproj.derivation import Prose
from symproj.marking.context import cues
from symproj.marking.context.forms import has_numerals, is_literal
from symproj.marking.context.scope import Scope
from symproj.marking.context.survey import Survey
from symproj.marking.context.task import Task
from symproj.marking.marker import Marker
from symproj.marking.marks import Mark, MarkedWork
from symproj.reading.documents import Document, Heading, Item, Origin
from symproj.terms import Term
from symproj.terms.roles import A, b

_PREAMBLE = 24  # sentences or formulas, each of which is read again for every problem


def marked(document: Document, name: str, posed: Task | None, lines: range | None) -> MarkedWork:
    """With a `posed` problem, only the parts that work it are marked, or else just `lines`."""
    problems = [document.items] if lines else _cut(document.items, "problem")
    opening = _marker(problems[0], posed, lines)
    shared = problems[0] if posed is None and _is_preamble(problems[0], opening) else []
    markers = [opening, *(_marker([*shared, *items], posed, lines) for items in problems[1:])]
    for marker in markers[1:] if shared else ():
        del marker.marks[: len(opening.marks)]
    if posed and not lines:
        markers = _reconsidered(problems, posed, markers)
    is_worked = any(marker.works_problem for marker in markers)
    marks: list[Mark] = []
    readings: list[Prose] = []
    skipped: list[tuple[int, int]] = []
    was_skipped = False
    for marker in markers:
        is_elsewhere = posed is not None and is_worked and not marker.works_problem
        readings += [] if is_elsewhere else marker.readings
        for mark, is_foreign in marker.marks:
            is_skipped = not lines and (is_foreign or is_elsewhere)
            if is_skipped:
                first = skipped.pop()[0] if was_skipped else mark.origin.line
                skipped.append((first, mark.origin.line))
            else:
                marks.append(mark)
            was_skipped = is_skipped
    notes, included = tuple(document.notes), tuple(document.included)
    return MarkedWork(
        name, tuple(marks), tuple(dict.fromkeys(readings)), tuple(skipped), notes, included
    )


def _is_preamble(items: Sequence[Item], marker: Marker) -> bool:
    """Whether what stands before the first problem only fixes the notation for them all."""
    chains = marker.scope.survey.chains
    is_given = all(mark.finding.verdict == "given" for mark, _ in marker.marks)
    is_general = not any(has_numerals(member) for chain in chains for member in chain.members)
    is_said = marker.scope.survey.says(r"\b(?:let|throughout|notation|denotes?)\b")
    is_short = 0 < len(chains) <= _PREAMBLE and len(_cut(items, "item")) == 1
    return is_given and is_general and is_said and is_short and len(items) <= _PREAMBLE


def _reconsidered(
    problems: Sequence[Sequence[Item]], posed: Task, markers: list[Marker]
) -> list[Marker]:
    """Parts that make sense as other problems are taken so, if the rest does work this one."""
    others = [{k for k, part in enumerate(m.parts) if part.may_be_elsewhere} for m in markers]
    if not any(others):
        return markers
    again = [
        _marker(items, posed, None, parts) if parts else marker
        for items, marker, parts in zip(problems, markers, others, strict=True)
    ]
    has_variant = any(part.has_variant for marker in markers for part in marker.parts)
    confirmed = {name for marker in again for part in marker.parts for name in part.confirmed}
    is_worked = any(marker.works_problem for marker in again) and (
        not has_variant or confirmed >= ({A, b} if posed.b else {A})
    )
    is_worked |= all(p.is_elsewhere for m in markers for p in m.parts if p.may_be_elsewhere)
    return again if is_worked and _blamed(again) <= _blamed(markers) else markers


def _blamed(markers: Sequence[Marker]) -> set[Origin]:
    marks = (mark for marker in markers for mark, is_foreign in marker.marks if not is_foreign)
    return {mark.origin for mark in marks if mark.finding.verdict == "wrong"}


def _cut(items: Sequence[Item], rank: str) -> list[list[Item]]:
    """A new run at each heading of this rank. The first run is what precedes them all."""
    runs: list[list[Item]] = [[]]
    for item in items:
        if isinstance(item, Heading) and item.rank == rank:
            runs.append([])
        runs[-1].append(item)
    return runs


def _is_apart(item: Survey, is_worked: bool) -> bool:
    """Whether an item of a list has a subject of its own, by its words."""
    if is_worked and item.says(cues.SETTING_UP):
        return True
    subject = re.sub(cues.WORKING, "", item.words.lower())
    is_linked = item.in_chapter or item.design or item.says(cues.GOING_ON)
    return not is_linked and cues.says(r"[a-z]{5}", subject)


def _goes_on(scope: Scope, item: Survey, stated: set[Term]) -> bool:
    """Whether an item only adds results. A second value for one may be another problem's."""
    is_new = item.says(cues.CHANGE) or item.says(cues.SETTING_UP) or item.says(r"\bdata\b|\d")
    has_data = item.has_table or any(
        is_literal(chain.last)
        and (not chain.links or scope.open_names(scope.glossary.resolve(chain.first)))
        for chain in item.chains
    )
    subject = re.sub(cues.REPORTING, "", item.words.lower())
    return not (is_new or has_data or cues.says(r"[a-z]{5}", subject) or stated & _stated(item))


def _stated(item: Survey) -> set[Term]:
    return {chain.first for chain in item.chains if chain.links}


def _marker(
    items: Sequence[Item], posed: Task | None, lines: range | None, others: Container[int] = ()
) -> Marker:
    """Each item of a list shares the data of the stem, and perhaps that of earlier items.

    `others` are those that do not work the posed problem; the stem is 0.
    """
    stem, *parts = _cut(items, "item")
    whole = Survey(items) if parts else None
    scope = Scope(Survey(stem, (), whole), posed, is_confined=lines is not None)
    marker = Marker(scope, lines)
    if 0 in others:
        scope.adopt(None)
    marker.read(stem)
    names, premises, task = {*scope.glossary.definitions}, list(scope.premises.standing), scope.task
    stated: set[Term] = set()  # since the data was last given
    for number, part in enumerate(parts, 1):
        goes_on = not scope.stale & {A, b} and _goes_on(scope, Survey(part), stated)
        survey = Survey(part, stem, whole)
        survey.in_chapter |= (
            scope.survey.in_chapter and bool(scope.task) and not survey.gives_matrix
        )
        scope.glossary.survey = survey
        scope.glossary.changed()
        scope.premises.start_item(premises)
        scope.stale = {*scope.glossary.definitions} - names
        if number in others:
            scope.adopt(None)
        elif scope.is_foreign and not marker.works_problem:
            scope.adopt(posed)
            scope.release_retired()
        elif posed is None and scope.task is not task and Survey(part).poses_vectors:
            scope.adopt(task)
        is_ours = posed is not None and not any(is_foreign for _, is_foreign in marker.marks)
        is_ours = is_ours and not _is_apart(Survey(part), marker.works_problem)
        is_shared = posed is None and (scope.task is task or goes_on)
        scope.stale |= set() if is_ours or is_shared else {A, b}
        before = scope.trail
        marker.read(part)
        stated = _stated(survey) | (stated if scope.trail is before else set())
    return marker
