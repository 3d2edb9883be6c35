"""One problem and its items, and how much of the work before it each of them goes on with."""

from __future__ import annotations

from collections.abc import Container, Sequence

from symproj.marking.context import cues
from symproj.marking.context.forms import has_numerals, key_of
from symproj.marking.context.scope import Scope
from symproj.marking.context.survey import Survey
from symproj.marking.context.task import Task
from symproj.marking.independence import (
    count,
    described_in,
    has_values,
)
from symproj.marking.items import stem_and_items
from symproj.marking.listings import STEM, Listing
from symproj.marking.marker import Marker
from symproj.marking.marks import Verdict
from symproj.reading.documents import Heading, Item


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
    stem, *parts = stem_and_items(items)
    whole = Survey(items) if parts else None
    listing = Listing(stem, whole, posed, lines, earlier, is_other=0 in others)
    for number, part in enumerate(parts, 1):
        marker, start = listing.marker, len(listing.marker.marks)
        had_numbers, was_worked = _has_numbers(marker.scope), marker.works_problem
        listing.read(part, is_other=number in others)
        marks = marker.marks[start:]
        is_open = count(marks, "unchecked", "wrong") or not count(marks, "right")
        is_open = is_open or (had_numbers and not has_values(marks))
        is_free = posed is None or not (was_worked or lines or number in others)
        if is_free and number > 1 and len(stem) <= STEM and marks and is_open:
            afresh = Listing(stem, whole, posed, lines, None, is_other=0 in others)
            listing = afresh.or_else(listing, part, start, had_numbers=had_numbers)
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
