"""The items of a list, read one after another, each with the stem that leads up to them."""

from __future__ import annotations

import re
from collections.abc import Sequence

from symproj.marking.context import cues
from symproj.marking.context.forms import Key, is_literal, key_of
from symproj.marking.context.premises import Premises
from symproj.marking.context.scope import Scope
from symproj.marking.context.survey import Survey
from symproj.marking.context.task import Task
from symproj.marking.independence import (
    Marks,
    as_introduced,
    described_in,
    filled_in,
    has_values,
    stands_alone,
)
from symproj.marking.marker import Marker
from symproj.marking.marks import Mark, Verdict
from symproj.reading.documents import Item
from symproj.terms import Name, Term, names_in
from symproj.terms.roles import A, b

ANEW = r"\b(?:let(?! \$ be the (?![^.]*along))|suppose|assume|if(?! \$ is the)|any|every)\b"
STEM = 40  # sentences that are read again, to try an item with no others before it


class Listing:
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

    def or_else(
        self, other: Listing, part: Sequence[Item], start: int, *, had_numbers: bool
    ) -> Listing:
        """This one, if an item does better just after the stem than from `start` in the `other`.

        An item with no numbers leaves the earlier data in force for those after it.
        """
        marker, scope, after = self.marker, self.marker.scope, other.marker.marks[start:]
        formulas = _defined(other.marker.marks[len(marker.marks) : start])
        marker.marks.clear()
        described = described_in(scope)
        self.read(part)
        if not (has_values(marker.marks) or marker.works_problem):
            describes = described_in(scope) > described
            if describes and Survey(part).says(ANEW):
                other.marker.marks[start:] = as_introduced(marker.marks, after)
            else:  # what it says of a name may be false of the earlier numbers
                trusted: tuple[Verdict, ...] = ("right",) if had_numbers and not describes else ()
                own = [marked for marked in marker.marks if not _uses(marked[0], formulas)]
                other.marker.marks[start:] = filled_in(after, own, "wrong", *trusted)
            return other
        task = scope.task
        has_data = task is not None and task is not self.task and task.source != "equations"
        if not (marker.works_problem or stands_alone(marker.marks, after, has_data=has_data)):
            return other
        marker.marks[:0] = other.marker.marks[:start]
        marker.readings[:0] = other.marker.readings
        marker.parts[:-1] = other.marker.parts[:-1]
        return self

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


def _defined(marks: Marks) -> set[Key]:
    """The names that these give a formula, and so perhaps not their usual meaning."""
    given = (mark.link for mark, _ in marks if mark.finding.verdict == "given")
    named = (link for link in given if isinstance(link.first, Name) and names_in(link.last))
    return {key_of(name) for link in named for name in names_in(link.first)}


def _uses(mark: Mark, keys: set[Key]) -> bool:
    return any(key_of(name) in keys for member in mark.link.members for name in names_in(member))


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
