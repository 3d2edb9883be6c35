"""Marks as records of plain text, and the reports that are made of those."""

from __future__ import annotations

import csv
import io
import json
import os
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from symproj.derivation import Prose
from symproj.marking.marks import VERDICTS, Mark, MarkedWork, Verdict
from symproj.rendering.escaping import ascii_text, printable
from symproj.rendering.latex import latex_of
from symproj.rendering.text import text_of
from symproj.terms import Term

FORMATS = ("text", "markdown", "html", "csv")
_SHOWN = 150  # characters of a line that the terminal repeats


class Summary(NamedTuple):
    works: list[MarkedWork]
    hint: bool
    tally: dict[str, int]
    notes: list[str]


class MarkedLine(NamedTuple):
    """One relation. `entries` are the rows and columns, from 1, at which its value is off."""

    line: int
    latex: str
    verdict: Verdict
    mistake: str | None
    message: str
    entries: list[tuple[int, int]]
    source: str | None  # the included file that holds it
    cell: int | None  # of a notebook


class MarkedFile(NamedTuple):
    file: str
    lines: list[MarkedLine]
    readings: list[str]
    skipped: list[tuple[int, int]]
    notes: list[str]
    error: str | None
    exercise: str | None

    def as_json(self) -> dict[str, Any]:
        return self._asdict() | {"lines": [line._asdict() for line in self.lines]}


_IS_LATEX = r"\\|^[\w\s=+-]*'[\w\s'=+-]*$"  # a prime needs no command


def sentence(prose: Prose) -> str:
    return "".join(text_of(part) if isinstance(part, Term) else str(part) for part in prose)


def message_of(mark: Mark, *, hint: bool) -> Prose:
    finding = mark.finding
    return finding.hint if hint and finding.hint is not None else finding.message


def file_record(work: MarkedWork, *, hint: bool) -> MarkedFile:
    lines = [
        MarkedLine(
            mark.origin.line,
            mark.typed if re.search(_IS_LATEX, mark.typed) else latex_of(mark.link),
            mark.finding.verdict,
            mark.finding.mistake,
            sentence(message_of(mark, hint=hint)),
            [(row + 1, column + 1) for row, column in mark.finding.entries],
            mark.origin.file or None,
            mark.origin.cell,
        )
        for mark in work.marks
    ]
    readings = [*map(sentence, work.readings)]
    return MarkedFile(
        work.file, lines, readings, list(work.skipped), list(work.notes), work.error, work.exercise
    )


def outcome(work: MarkedWork) -> str:
    """What became of a file, in a few words."""
    if work.error:
        return f"not marked: {work.error}"
    if not work.marks:
        return (
            "nothing here works this problem"
            if work.skipped
            else "no mathematics to check was found"
        )
    counts = ", ".join(f"{work.count(v)} {v}" for v in VERDICTS if work.count(v))
    return (
        counts if work.status != 3 or work.count("unchecked") else f"{counts}; nothing was checked"
    )


def remarks(work: MarkedWork) -> Iterator[str]:
    if work.skipped:
        spans = ", ".join(str(a) if a == b else f"{a}-{b}" for a, b in work.skipped)
        lines, them = ("line", "it") if spans.isdecimal() else ("lines", "them")
        yield f"skipped as work on another problem: {lines} {spans}; --lines marks {them}"
    yield from work.notes


def write(summary: Summary, format: str, *, ascii: bool = False) -> str:
    if format == "html":
        from symproj.rendering.marks_html import write_html

        return write_html(summary)
    if format == "csv":
        return _csv(summary)
    text = "".join(f"{printable(line)}\n" for line in _text(summary))
    if format == "markdown":
        fence = "`" * max(3, *(len(run) + 1 for run in re.findall("`*", text)))
        return f"{fence}text\n{text}{fence}\n"
    return "\n".join(map(ascii_text, text.split("\n"))) if ascii else text


def write_json(report: dict[str, Any]) -> str:
    return json.dumps(report, indent=2) + "\n"


def _text(summary: Summary) -> Iterator[str]:
    """Each line starts with file:line:, which editors can jump to."""
    is_single = len(summary.works) == 1
    for work in summary.works:
        for mark in work.marks:
            if mark.finding.verdict not in (
                ("right", "given") if is_single else ("right", "given", "follows")
            ):
                yield from _mark(work, mark, summary.hint)
        if is_single and work.readings:
            yield f"{work.file}: read as: " + "; ".join(map(sentence, work.readings))
        yield from (f"{work.file}: {remark}" for remark in remarks(work))
        yield f"{work.file}: {outcome(work)}"
    if not is_single:
        clean = sum(work.status == 0 for work in summary.works)
        yield from ("", f"{len(summary.works)} files, {clean} all right")
        yield from (f"{count:5} {mistake}" for mistake, count in summary.tally.items())
    yield from summary.notes


def _mark(work: MarkedWork, mark: Mark, hint: bool) -> Iterator[str]:
    origin, finding = mark.origin, mark.finding
    file = os.path.join(os.path.dirname(work.file), origin.file) if origin.file else work.file
    cell = f" (cell {origin.cell})" if origin.cell else ""
    mistake = f" [{finding.mistake}]" if finding.mistake else ""
    message = sentence(message_of(mark, hint=hint))
    yield f"{file}:{origin.line}: {finding.verdict}{cell}: {message}{mistake}"
    shown = text_of(mark.link)
    yield f"    {shown if len(shown) <= _SHOWN else shown[:_SHOWN] + '…'}"


def _csv(summary: Summary) -> str:
    out = io.StringIO()
    writer = csv.writer(out, lineterminator="\n")
    has_ids = any(work.exercise for work in summary.works)
    writer.writerow(
        [*["id"] * has_ids, "file", "result", *VERDICTS, "first_wrong_line", "mistakes", "message"]
    )
    for work in summary.works:
        first = next((mark for mark in work.marks if mark.finding.verdict == "wrong"), None)
        result = (
            "not marked" if work.error else {0: "right", 1: "wrong", 3: "unchecked"}[work.status]
        )
        message = (
            sentence(message_of(first, hint=summary.hint))
            if first
            else work.error or ("" if work.marks else outcome(work))
        )
        counts = [work.count(verdict) for verdict in VERDICTS]
        mistakes = " ".join(dict.fromkeys(work.mistakes))
        writer.writerow(
            [
                *[_inert(work.exercise or "")] * has_ids,
                _inert(work.file),
                result,
                *counts,
                first and first.origin.line,
                mistakes,
                _inert(message),
            ]
        )
    return out.getvalue()


def _inert(text: str) -> str:
    """A spreadsheet would run a cell that starts like a formula."""
    text = printable(text)
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text
