"""A table of points, which may have columns of working and a row of sums."""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from symproj.derivation import say
from symproj.exact import Hand, Matrix, Scalar, agree, evaluate
from symproj.marking.context.scope import Scope
from symproj.marking.context.worlds import held
from symproj.marking.introductions.points import number_in, state_points, term_in
from symproj.marking.marks import Finding
from symproj.marking.values.rounding import is_copy
from symproj.terms import Name, Summation, names_in

_HEADINGS = (r"[xXt](?:_?[ik])?(?:\(.*\))?", r"(?:[yYb](?:_?[ik])?|f\(.*\))(?:\(.*\))?")
_WORKING = r"(?:[xXtyY](?:_i)?(?:\^\d)?\s*){1,2}"


class _Line(NamedTuple):
    """A row or a column of the table: its heading, and the cells under it."""

    heading: str
    cells: Sequence[str]
    rows: Sequence[int]  # of the table, for each cell

    @property
    def bare(self) -> str:
        return "" if "\\hat" in self.heading else re.sub(r"\\[a-zA-Z]+|[\s${}*]", "", self.heading)


def state_table(scope: Scope, table: Sequence[Sequence[str]]) -> tuple[int, Finding | None]:
    """Take its points for the data. There is a verdict, and its row, only for a wrong number."""
    lines = _lines(table)
    x, y = ([line for line in lines if re.fullmatch(pattern, line.bare)] for pattern in _HEADINGS)
    is_named = bool(x and y)
    if (not is_named and len(lines) != 2) or any(line.bare in ("z", "z_i") for line in lines):
        _note_response(scope, lines)
        return 0, None
    columns = [
        [number_in(cell) for cell in line.cells] for line in ((x[0], y[0]) if is_named else lines)
    ]
    if any(value is None for column in columns for value in column[:-1]):
        return 0, None
    has_sums = _has_sums(lines, columns)
    points = Matrix.of([column[:-1] if has_sums else column for column in columns]).T
    finding = state_points(scope, points, "", sure=is_named)
    is_taken = scope.task is not None and scope.task.rows == points.shape[0] and scope.task.points
    slips = (_slip(scope, line, points, has_sums) for line in lines if is_named and is_taken)
    found = [slip for slip in slips if slip]
    return (0, finding) if finding or not found else found[0]


def _note_response(scope: Scope, lines: list[_Line]) -> None:
    """With several predictors, the writer's matrix will say what the model is."""
    line = next((line for c in "zyY" for line in lines if line.bare in (c, f"{c}_i")), None)
    column = [number_in(cell) for cell in line.cells] if line and not scope.posed else [None]
    if line and all(x is not None for x in column) and not _has_sums(lines, [column]):
        scope.adopt(None)
        scope.glossary.define(Name(line.bare[0]), held(Matrix.column(column)), "array")


def _lines(table: Sequence[Sequence[str]]) -> list[_Line]:
    """Its columns, or its rows if the headings stand at the left."""
    width = max(map(len, table), default=0)
    full = [k for k, row in enumerate(table) if len(row) == width]
    by_row = [_Line(table[k][0], table[k][1:], [k] * width) for k in full if width]
    by_column = [
        _Line(table[full[0]][j], [table[k][j] for k in full[1:]], full[1:]) for j in range(width)
    ]
    for lines in (by_column, by_row):
        is_headed = all(line.bare == "i" or number_in(line.heading) is None for line in lines)
        if len(lines) > 1 and len(lines[0].cells) > 2 and is_headed:
            return lines
    return []


def _has_sums(lines: list[_Line], columns: list[list[Scalar]]) -> bool:
    if any(line.cells[-1].strip() and number_in(line.cells[-1]) is None for line in lines):
        return True
    if any(column[-1] is None for column in columns):
        return True
    # One column may add up by chance, as 1, 2, 3 does, and one of many may hold a slip.
    numbers = ([number_in(cell) for cell in line.cells] for line in lines)
    sums = [agree(c[-1], sum(c[:-1])) for c in numbers if all(x is not None for x in c)]
    if len({later - earlier for earlier, later in pairwise(columns[0])}) == 1:
        return len(sums) > 3 and all(sums)  # the 3 of 0, 1, 2, 3 is else the next point
    return 2 * sum(sums) > len(sums) and len(columns[0]) > 3


def _slip(scope: Scope, line: _Line, points: Matrix, has_sums: bool) -> tuple[int, Finding] | None:
    """In a column such as xy or x², a wrong cell or a wrong sum, which later lines may use."""
    heading = term_in(line.heading) if re.fullmatch(_WORKING, line.bare) else None
    if heading is None:
        return None
    cells = [number_in(cell) for cell in line.cells]
    true = [
        evaluate(heading, {n: row[n.letter in "yY"] for n in names_in(heading)})
        for row in points.rows
    ]
    own = [true[k] if cell is None else cell for k, cell in enumerate(cells[: len(true)])]
    total = cells[-1] if has_sums and cells[-1] is not None else sum(own)
    where = [(f"for point {k + 1}", x, y) for k, (x, y) in enumerate(zip(own, true, strict=True))]
    where.append(
        ("in the sum", total, sum(own) if not is_copy(total, sum(true), places=1) else total)
    )
    if (slip := next((w for w in where if not is_copy(w[1], w[2], places=1)), None)) is None:
        return None
    scope.trail.depart(scope.glossary.resolve(Summation(heading)), held(total))
    hint = say("look again at {} {}", heading, slip[0])
    hand = Hand(decimals=any("." in cell for cell in line.cells))
    message = say("{} {} should be {}, not {}", heading, slip[0], hand(slip[2]), hand(slip[1]))
    return line.rows[where.index(slip)], Finding("wrong", message, hint, "arithmetic")
