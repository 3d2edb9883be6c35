"""A document, cut into its problems, and the marks of those that count."""

from __future__ import annotations

from collections.abc import Sequence

from symproj.derivation import Prose
from symproj.marking.context.forms import has_numerals
from symproj.marking.context.task import Task
from symproj.marking.elsewhere import reconsidered
from symproj.marking.items import cut
from symproj.marking.marker import Marker
from symproj.marking.marks import Mark, MarkedWork
from symproj.marking.problems import as_sequel, problem_marker
from symproj.reading.documents import Document, Item

_FOR_ALL = r"\b(?:let|throughout|notation|denotes?|below|inner product is|in (?:all )?problems)\b"
_PREAMBLE = 24  # sentences or formulas, each of which is read again for every problem


def marked(document: Document, name: str, posed: Task | None, lines: range | None) -> MarkedWork:
    """With a `posed` problem, only the parts that work it are marked, or else just `lines`."""
    problems = [document.items] if lines else cut(document.items, "problem")
    markers = [opening := problem_marker(problems[0], posed, lines)]
    shared = problems[0] if posed is None and _is_preamble(problems[0], opening) else []
    earlier = opening.scope
    for items in problems[1:]:
        marker = problem_marker([*shared, *items], posed, lines)
        del marker.marks[: len(opening.marks) if shared else 0]
        markers.append(marker if posed else as_sequel(items, marker, earlier))
        earlier = markers[-1].scope if marker.marks or marker.scope.task else earlier
    if posed and not lines:
        markers = reconsidered(problems, posed, markers)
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
    is_said = marker.scope.survey.says(_FOR_ALL)
    is_short = len(chains) <= _PREAMBLE and len(cut(items, "item")) == 1
    return is_given and is_general and is_said and is_short and len(items) <= _PREAMBLE
