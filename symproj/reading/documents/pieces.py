"""What a document is made of, whatever it was written in."""

from __future__ import annotations

import re
from typing import Literal, NamedTuple

from symproj.reading.documents.located import Located, Origin

# A "problem" starts afresh, an "item" may or may not, and a "part" goes on with the same data.
Rank = Literal["problem", "item", "part"]

PROBLEM_WORDS = (
    "problema?|probl[eè]me|question|exercise|example|task|aufgabe|beispiel|exercice|exemple"
    "|ejercicio|ejemplo|pregunta|exerc[ií]cio|exemplo|quest[aã]o|esercizio|esempio|opgave|oppgave"
    "|uppgift|exempel|zadanie|soal|contoh|задача|задание|пример|例题|例題|例|习题|練習|問題|问题"
    "|문제|예제"
)
# Of a command or an environment that starts a problem.
PROBLEM_NAME = (
    rf"(?i:(?:new|next|my|homework|hw)?(?:{PROBLEM_WORDS}|prob|pbm|ex[ceo]?|exer|exmp|ques|qn)\*?)"
)
_PROBLEM = (
    rf"(?i)\W*(?:(?:{PROBLEM_WORDS}|prob|ex|q|p|no)\W*\d|(?:{PROBLEM_WORDS})\b|第.{{1,3}}[题題問])"
)
_PART = (
    r"(?i)\W*(?:solution|answer|step|part\b|proof|check|[a-h]\W*$|[a-h]\)|[ivx]+\W*$"
    r"|soluci[oó]n|solu[cç][aã]o|l[oö]sung|решение|解)"
)
_LABEL = r"(?i)\W*(?:(?:part )?\(?([a-h]|[ivx]+)\b|part (\d))"
NUMBER = r"\W*\d[\d.]*\W*$"  # a title that is no more than this is a problem's, however small
_LETTERED = r"\d\W{0,2}[b-h]\b"  # "Problem 2(b)" goes on from "Problem 2(a)"


class Heading(NamedTuple):
    title: str
    rank: Rank
    origin: Origin

    @property
    def letter(self) -> str:
        """Of a lettered part. One that is numbered i, ii, iii or 1, 2, 3 has that instead."""
        label = re.match(_LABEL, self.title) if self.rank == "part" else None
        return (label[1] or label[2]).lower() if label else ""


class Tabular(NamedTuple):
    """The cells of a table, as typed."""

    rows: tuple[tuple[str, ...], ...]
    origins: tuple[Origin, ...]  # of each row

    @property
    def origin(self) -> Origin:
        return self.origins[0]


class Formula(NamedTuple):
    math: Located
    displayed: bool


# A bare `Located` is prose.
Piece = Heading | Tabular | Formula | Located


def heading(title: str, rank: Rank, origin: Origin) -> Heading:
    """`rank` is what the markup says. The title may know better."""
    title = " ".join(title.split())
    if re.match(_PART, title):
        rank = "part"
    elif re.match(_PROBLEM, title):
        rank = "item" if re.search(_LETTERED, title) else "problem"
    return Heading(title, rank, origin)
