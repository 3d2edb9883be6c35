"""The work on one problem, marked from top to bottom."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import pairwise

from symproj import limits
from symproj.derivation import Prose, say
from symproj.errors import explained
from symproj.marking.appearances import lone_formula
from symproj.marking.context import cues
from symproj.marking.context.claims import Claim, Statement, in_order_of_use, statements_of
from symproj.marking.context.forms import (
    cells_of,
    is_literal,
    is_written_out,
    key_of,
    typed,
    unstyled,
)
from symproj.marking.context.scope import Scope
from symproj.marking.context.task import Task
from symproj.marking.context.tidying import as_shown, tidied
from symproj.marking.context.usual import described
from symproj.marking.evidence import Evidence
from symproj.marking.introductions.bases import note_listed_basis
from symproj.marking.introductions.definitions import definition
from symproj.marking.introductions.planes import note_plane
from symproj.marking.introductions.points import note_curve, points_in, state_points
from symproj.marking.introductions.residuals import note_residuals
from symproj.marking.introductions.series import note_rescaled
from symproj.marking.introductions.spans import note_span, note_subspaces
from symproj.marking.introductions.summaries import note_other_sums, note_summary
from symproj.marking.introductions.tables import state_table
from symproj.marking.introductions.variations import note_variation
from symproj.marking.links import judged
from symproj.marking.marks import Finding, Mark, found
from symproj.reading.documents import Heading, Item, Origin, Sentence
from symproj.terms import Chain, Labelled, Name, Unread, names_in, walk
from symproj.terms.roles import A, b

_PARTS = 12  # for each, the words so far are read again
_NEAR = 2  # statements that the words after them may still be about


class Marker:
    def __init__(self, scope: Scope, lines: range | None) -> None:
        self.scope, self.lines = scope, lines
        self.marks: list[tuple[Mark, bool]] = []  # and whether it is on other data than was posed
        self.readings: list[Prose] = []
        self.parts: list[Evidence] = []
        self._is_stem_varied = False  # a variation was asked for, and its parts follow

    @property
    def works_problem(self) -> bool:
        return any(part.shows_problem for part in self.parts)

    def read(self, items: Sequence[Item]) -> None:
        scope, statements = self.scope, statements_of(items, self.scope.survey)
        self.parts.append(Evidence())
        survey, ends = scope.survey, _ends_of_parts(items)
        for position, item in enumerate(items):
            limits.check_time()
            if position in ends:
                scope.glossary.survey = survey.without_last(len(items) - ends[position])
                scope.glossary.changed()
            if isinstance(item, Heading):
                scope.premises.conditional.clear()
                if item.letter == "a":
                    self._is_stem_varied = scope.progress.is_varied
                self._is_stem_varied &= item.rank == "part" and scope.progress.is_varied
                scope.progress.is_varied, scope.progress.is_guessed = self._is_stem_varied, False
                scope.stale |= {A, b} if scope.has_choice else set()
                if not _is_step(scope, item):
                    scope.recent.clear()
                    scope.progress.past = set(scope.progress.results)
                if item.letter:
                    scope.premises.start_part()
            elif isinstance(item, Sentence):
                scope.premises.read(item.text)
                words = cues.topic_of(item.text) if scope.is_solved else ""
                earlier, later = _around_variation(statements[position], words)
                self._statements(earlier)
                note_variation(scope, item.text)
                points = points_in(scope, item.text)
                if points and self._is_wanted(item.origin):
                    self._slip(item.origin, "the points", state_points(scope, points, item.text))
                elif not points:
                    note_curve(scope, item.text)
                note_subspaces(scope, item)
                note_listed_basis(scope, item)
                self._statements(later)
            elif self._is_wanted(item.origin):
                row, finding = state_table(scope, item.rows)
                self._slip(item.origins[row], "the table", finding)
                scope.progress.is_guessed |= A in scope.stale

    def _is_wanted(self, origin: Origin) -> bool:
        return not self.lines or origin.line in self.lines

    def _slip(self, origin: Origin, what: str, finding: Finding | None) -> None:
        """Data has no sign to mark, so it gets a mark only where it is wrong."""
        if finding:
            mark = Mark(origin, what, Chain(Unread(what, "")), False, finding)
            self.marks.append((mark, self.scope.is_foreign))
            if not self.scope.is_foreign:
                self.parts[-1].shows_problem = True
                self.parts[-1].note_data(finding)

    def _statements(self, statements: Sequence[Statement]) -> None:
        """Their marks stand in the order written, whichever is judged first."""
        start, marks = len(self.marks), {}
        for statement in statements if self.scope.posed else in_order_of_use(statements):
            note_span(self.scope)
            self._statement(statement)
            marks[statement], self.marks[start:] = self.marks[start:], []
        note_plane(self.scope, statements)
        self.marks += (mark for statement in statements for mark in marks[statement])

    def _statement(self, statement: Statement) -> None:
        scope, written, members = self.scope, statement.written, statement.members
        origins = [written.origin(index) for index in range(max(1, len(members) - 1))]
        if not any(map(self._is_wanted, origins)):
            return None
        if len(members) == 1:
            if finding := lone_formula(scope, statement):
                shown = Chain(as_shown(written.chain.first, scope.survey))
                mark = Mark(origins[0], written.source.text.strip(), shown, False, finding)
                self.marks.append((mark, scope.is_foreign))
            note_residuals(scope, members[0])
            note_rescaled(scope, statement)
            rows = [[typed(cell) for cell in row] for row in cells_of(written.chain.first) or ()]
            return self._slip(origins[0], "the table", state_table(scope, rows)[1])
        note_other_sums(scope, statement)
        scope.premises.enter(statement.words.gap, members)
        statement.case = scope.premises.case
        for index, link in enumerate(written.chain.links):
            claim = Claim(statement, index, *members[index : index + 2])
            statement.findings.append(finding := self._finding(claim))
            self.readings += self._readings(claim)
            is_shown = statement.is_signed or finding.verdict not in ("given", "unchecked")
            if is_shown and self._is_wanted(origins[index]):
                left, right = (as_shown(m, scope.survey) for m in written.chain.members[index:][:2])
                shown = Chain(left, (link._replace(term=right),))
                mark = Mark(origins[index], written.text(index), shown, index > 0, finding)
                self.marks.append((mark, scope.is_foreign))
                if scope.posed and not scope.is_foreign:
                    self.parts[-1].note(scope, claim, finding)
        note_rescaled(scope, statement)
        note_summary(scope, statement)
        scope.premises.seen |= {key_of(name) for member in members for name in names_in(member)}
        if isinstance(head := statement.resolved.get(0), Name) and is_literal(members[-1]):
            scope.valued.add(head)
        return None

    def _finding(self, claim: Claim) -> Finding:
        limits.check_time()
        try:
            slips = [finding for finding in self._labels(claim) if finding.verdict == "wrong"]
            finding = judged(self.scope, claim)
        except Exception as error:  # whatever fails on one line, the others are still marked
            limits.check_time()
            self.scope.premises.note_unknown(claim.left, claim.right)
            return found("unchecked", "{}", explained(error).message)
        return slips[0] if slips else finding

    def _labels(self, claim: Claim) -> Iterator[Finding]:
        """A brace under a matrix names it."""
        written = claim.statement.written
        members = written.chain.members[claim.index + bool(claim.index) : claim.index + 2]
        for part in (part for member in members for part in walk(member)):
            if isinstance(part, Labelled) and isinstance(part.label, Name) and _is_named(part):
                name, term = (tidied(term, self.scope.survey) for term in (part.label, part.term))
                assert isinstance(name, Name)
                yield from filter(None, [definition(self.scope, claim.naming(name, term))])

    def _readings(self, claim: Claim) -> list[Prose]:
        """The usual meanings that the names of this link were given."""
        task, glossary = self.scope.task, self.scope.glossary
        understood, glossary.understood = glossary.understood, {}
        if task is None or self.scope.is_foreign:
            return []
        written = {key_of(name) for side in (claim.left, claim.right) for name in names_in(side)}
        names = [n for n in understood if key_of(n) in written and not claim.statement.variables]
        said = ((name, described(understood[name], task)) for name in names)
        return [
            say("{} is {}", unstyled(name), words)
            for name, words in said
            if words and words != say(f"the {name.letter}")
        ] + [*_readings_of_data(self.scope, task)]


def _ends_of_parts(items: Sequence[Item]) -> dict[int, int]:
    """By where each starts. A question with no working in it goes with the part after it."""
    starts, is_worked = [0], False
    for position, item in enumerate(items):
        is_next = isinstance(item, Heading) and item.letter not in ("", "a")
        if is_next and is_worked and len(starts) < _PARTS:
            starts, is_worked = [*starts, position], False
        is_worked |= isinstance(item, Sentence) and any(w.chain.links for w in item.statements)
    return dict(pairwise([*starts, len(items)]))


def _is_step(scope: Scope, heading: Heading) -> bool:
    """Whether it heads the next stage of one solution, as "2. The normal equations" does."""
    is_titled = scope.posed is not None and cues.says(r"^\d+\. .*[a-z]{4}", heading.title)
    is_stage = is_titled and not cues.says(rf"{cues.CHANGE}|again|other", heading.title)
    return is_stage or cues.says(r"^\W*(?:solution|answer|step)", heading.title)


def _readings_of_data(scope: Scope, task: Task) -> Iterator[Prose]:
    """What the points were taken to be, where the work only implies it."""
    if scope.posed and task.observed != scope.posed.observed:
        yield say("{} is the observed value", Name(task.observed))
    if scope.posed and task.predictor != scope.posed.predictor:
        yield say("{} is the predictor", Name(task.predictor))
    if scope.glossary.is_stand_in:
        yield say("the sums that the work gives are its data")


def _around_variation(
    statements: Sequence[Statement], words: str
) -> tuple[Sequence[Statement], Sequence[Statement]]:
    """Work with no full stops is one sentence, whose last words say nothing of its first lines."""
    cue = f"{cues.VARIATION}|{cues.REFITTING}"
    numbered = enumerate(statements) if cues.says(cue, words) else ()
    first = next((k for k, s in numbered if cues.says(cue, s.words.clause + s.words.tail)), 0)
    first = first if first > _NEAR else 0
    return statements[:first], statements[first:]


def _is_named(part: Labelled) -> bool:
    """Under a formula, a small letter may be its size or its value."""
    is_capital = isinstance(part.label, Name) and part.label.letter.isupper()
    return is_written_out(part.term) or (is_capital and ":" in typed(part))
