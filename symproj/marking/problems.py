"""One problem and its items, and how much of the work before it each of them goes on with."""

from __future__ import annotations

import re
from collections.abc import Container, Sequence

from symproj.marking.context import cues
from symproj.marking.context.forms import has_numerals, is_literal, key_of
from symproj.marking.context.premises import Premises
from symproj.marking.context.scope import Scope
from symproj.marking.context.survey import Survey
from symproj.marking.context.task import Task
from symproj.marking.independence import (
    Marks,
    count,
    described_in,
    has_values,
    reconciled,
    stands_alone,
)
from symproj.marking.marker import Marker
from symproj.marking.marks import Verdict
from symproj.reading.documents import Heading, Item
from symproj.terms import Name, Term
from symproj.terms.roles import A, b

_STEM = 40  # sentences that are read again, to try an item with no others before it


def cut(items: Sequence[Item], rank: str) -> list[list[Item]]:
    """A new run at each heading of this rank. The first run is what precedes them all."""
    runs: list[list[Item]] = [[]]
    for item in items:
        if isinstance(item, Heading) and item.rank == rank:
            runs.append([])
        runs[-1].append(item)
    return runs


def problem_marker(
    items: Sequence[Item],
    posed: Task | None,
    lines: range | None,
    others: Container[int] = (),
    earlier: Scope | None = None,
) -> Marker:
    """Each item of a list shares the data of the stem, and perhaps that of earlier items.

    `others` are those that do not work the posed problem; the stem is 0.
    """
    stem, *parts = cut(items, "item")
    whole = Survey(items) if parts else None
    listing = _Listing(stem, whole, posed, lines, earlier, is_other=0 in others)
    for number, part in enumerate(parts, 1):
        marker, start = listing.marker, len(listing.marker.marks)
        had_numbers = _has_numbers(marker.scope)
        listing.read(part, is_other=number in others)
        marks = marker.marks[start:]
        is_open = count(marks, "unchecked", "wrong") or not count(marks, "right")
        is_open = is_open or (had_numbers and not has_values(marks))
        if posed is None and number > 1 and len(stem) <= _STEM and marks and is_open:
            afresh = _Listing(stem, whole, None, lines, None)
            if alone := afresh.alone(part, marks, had_numbers=had_numbers):
                afresh.marker.marks[:] = [*marker.marks[:start], *alone]
                afresh.marker.readings[:0] = marker.readings
                listing = afresh
    return listing.marker


def as_sequel(items: Sequence[Item], afresh: Marker, earlier: Scope) -> Marker:
    """The marks of a problem with no data of its own, by the `earlier` data if it fits that."""
    is_valued = has_values(afresh.marks)
    task = afresh.scope.task
    has_formulas = count(afresh.marks, "unchecked") and earlier.glossary.definitions
    is_due = (is_valued and _has_numbers(earlier)) or has_formulas
    if not is_due or (task and task.source != "equations"):
        return afresh
    is_whole = (
        task and count(afresh.marks, "right") and not count(afresh.marks, "unchecked", "wrong")
    )
    is_described = afresh.scope.premises.introduced & {*map(key_of, earlier.glossary.definitions)}
    is_described |= described_in(afresh.scope) if _has_numbers(earlier) and not is_valued else set()
    is_weighted = earlier.task is not None and earlier.task.weights is not None
    if is_whole or is_described or (is_weighted and ("W", "", "") not in afresh.scope.survey.names):
        return afresh
    sequel = problem_marker(items, None, None, earlier=earlier)

    def gain(*verdicts: Verdict) -> int:
        return count(sequel.marks, *verdicts) - count(afresh.marks, *verdicts)

    if not is_valued and gain("wrong"):
        return afresh  # a letter is too easily reused for that
    is_near = gain("right", "follows") == 0 and gain("wrong") > 0 >= gain("unchecked")
    is_near &= not (isinstance(items[0], Heading) and cues.says(r"\d", items[0].title))
    return sequel if gain("right", "follows") > 0 or is_near else afresh


def _has_numbers(scope: Scope) -> bool:
    return scope.task is not None or any(map(has_numerals, scope.glossary.definitions.values()))


class _Listing:
    """A stem that has been read, and the items after it so far."""

    def __init__(
        self,
        stem: Sequence[Item],
        whole: Survey | None,
        posed: Task | None,
        lines: range | None,
        earlier: Scope | None,
        *,
        is_other: bool = False,
    ) -> None:
        self.stem, self.whole = stem, whole
        survey = Survey(stem, (), whole)
        scope = earlier or Scope(survey, posed, is_confined=lines is not None)
        if earlier:
            self._go_on(scope, survey, survey)
            scope.premises, scope.posed_equations, scope.constraints = Premises(), [], []
            scope.stale = {*scope.glossary.definitions, A, b}
        if is_other:
            scope.adopt(None)
        self.marker = Marker(scope, lines)
        self.marker.read(stem)
        self.inherited: set[Name] = set(scope.stale) if earlier else set()
        self.names = {*scope.glossary.definitions}
        self.premises, self.task = list(scope.premises.standing), scope.task
        self.stated: set[Term] = set()  # since the data was last given

    @staticmethod
    def _go_on(scope: Scope, survey: Survey, own: Survey) -> None:
        """`own` is the `survey` without its stem. A P that it only uses is the one from before."""
        is_renaming = any(own.heads[Name(letter)] for letter in "PHper")
        is_apart = (survey if is_renaming else own).gives_matrix
        survey.in_chapter |= scope.survey.in_chapter and bool(scope.task) and not is_apart
        survey.marked |= {(n.letter, False) for n in scope.glossary.definitions if "′" in n.index}
        scope.glossary.survey = survey
        scope.glossary.changed()

    def alone(self, part: Sequence[Item], after: Marks, *, had_numbers: bool) -> Marks:
        """The marks of an item just after the stem, if they fit it better than those `after`."""
        marks, scope = self.marker.marks, self.marker.scope
        marks.clear()
        described = described_in(scope)
        self.read(part)
        task = scope.task
        has_data = task is not None and task is not self.task and task.source != "equations"
        describes = had_numbers and described_in(scope) > described
        is_alone = stands_alone(marks, after, has_data=has_data, describes=describes)
        return reconciled(marks, after) if is_alone else []

    def read(self, part: Sequence[Item], *, is_other: bool = False) -> None:
        marker, scope, own = self.marker, self.marker.scope, Survey(part)
        posed = scope.posed
        goes_on = not scope.stale & {A, b} and _goes_on(scope, own, self.stated)
        self._go_on(scope, survey := Survey(part, self.stem, self.whole), own)
        scope.premises.start_item(self.premises)
        scope.stale = {*scope.glossary.definitions} - self.names | self.inherited
        if is_other:
            scope.adopt(None)
        elif scope.is_foreign and not marker.works_problem:
            scope.adopt(posed)
            scope.release_retired()
        elif posed is None and scope.task is not self.task and own.poses_vectors:
            scope.adopt(self.task)
        is_ours = posed is not None and not any(is_foreign for _, is_foreign in marker.marks)
        is_ours = is_ours and not _is_apart(own, marker.works_problem)
        is_shared = posed is None and (scope.task is self.task or goes_on)
        scope.stale |= set() if is_ours or is_shared else {A, b}
        before = scope.trail
        marker.read(part)
        self.stated = _stated(survey) | (self.stated if scope.trail is before else set())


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
