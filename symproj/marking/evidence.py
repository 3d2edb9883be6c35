"""What the lines of one part of a document show about the problem that it works."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, field

from symproj.exact import Matrix, agree
from symproj.marking.context.claims import Claim, Sides
from symproj.marking.context.forms import cells_of, contains, is_literal
from symproj.marking.context.scope import Scope
from symproj.marking.context.task import data_behind
from symproj.marking.marks import Finding, Verdict
from symproj.marking.values.nearness import is_near, is_telling
from symproj.terms import Coordinates, Grid, Integral, Name, Term, walk
from symproj.terms.roles import A, b

_VARIANTS = ("miscopied-data", "missing-ones-column")


@dataclass
class Evidence:
    shows_problem: bool = False  # a line is right for the posed data, or plainly aims to be
    confirmed: set[Name] = field(default_factory=set)  # the data that right numbers rest on
    has_own_numbers: bool = False  # it names a matrix, or calculates with some
    has_variant: bool = False  # its data or model is nearly the problem's
    far: int = 0  # wrong lines that are nothing like the problem's values
    misshapen: int = 0  # those of them that have not even its shape
    verdicts: Counter[Verdict] = field(default_factory=Counter)
    is_apart: bool = False  # with no problem posed, it makes better sense
    differences: int = 0  # entries in which its data is not the problem's

    @property
    def may_be_elsewhere(self) -> bool:
        """Whether its slips would all be explained by its working another problem."""
        if self.has_variant and not self.is_apart:
            return self.verdicts["follows"] > 1 or self.differences > 1
        return self.is_apart or (bool(self.far) and self.has_own_numbers and not self.confirmed)

    @property
    def is_elsewhere(self) -> bool:
        """Whether that is plain even if no other part works the problem."""
        is_misshapen = self.misshapen == self.far and self.has_own_numbers and not self.confirmed
        return bool(self.far) and is_misshapen and not self.shows_problem

    def note_data(self, finding: Finding) -> None:
        """Of a copy of the data. Points and tables have no link."""
        self.verdicts[finding.verdict] += 1
        if finding.mistake in _VARIANTS:
            self.shows_problem = self.has_variant = True
            self.differences += len(finding.entries)

    def note(self, scope: Scope, claim: Claim, finding: Finding) -> None:
        glossary, verdict = scope.glossary, finding.verdict
        has_matrix = is_literal(claim.right) and contains(claim.right, Grid, Coordinates)
        self.has_own_numbers |= has_matrix and (verdict == "given" or is_literal(claim.left))
        self.note_data(finding)
        quoted = _quoted(scope, claim.right) if is_literal(claim.right) else set()
        self.shows_problem |= bool(quoted)
        self.confirmed |= quoted
        if verdict not in ("right", "wrong"):
            return
        sides = Sides(glossary.resolve(claim.left), glossary.resolve(claim.right))
        data = data_behind({name for side in sides for name in glossary.beneath(side)})
        is_about_data = claim.statement.variables or (data and not claim.is_law)
        if not is_about_data or any(contains(side, Integral) for side in sides):
            self.misshapen += finding.mistake == "shapes" and bool(data)
            self.far += verdict == "wrong" and bool(data)
        elif verdict == "right":
            self.shows_problem = True
            self.confirmed |= data if is_telling(scope, sides) else set()
        elif is_near(sides.right, finding, scope):
            self.shows_problem = True
        else:
            self.far += 1
            self.misshapen += finding.mistake == "shapes"
            self.has_own_numbers |= has_matrix and not isinstance(claim.left, Name)


def _quoted(scope: Scope, numbers: Term) -> set[Name]:
    """The data that stands in a calculation, whatever is made of it."""
    posed = scope.posed
    assert posed is not None
    values = [scope.truth.get(part) for part in walk(numbers) if cells_of(part)]
    return {
        name
        for name, data in ((A, posed.A), (b, posed.b))
        for value in values
        if data and isinstance(value, Matrix) and len(value.flat) == len(data.flat) > 2
        if (agree(value, data) or agree(value.T, data)) and any(x not in (0, 1) for x in value.flat)
    }
