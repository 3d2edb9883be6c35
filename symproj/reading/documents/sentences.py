"""Pieces → sentences, each with the statements that it makes."""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import NamedTuple

from symproj import limits
from symproj.reading.documents.drafts import Draft, Drafts, joined_cells
from symproj.reading.documents.fragments import fragments_of
from symproj.reading.documents.idioms import in_plain_words
from symproj.reading.documents.located import Located, Origin
from symproj.reading.documents.pieces import Formula, Heading, Piece, Tabular
from symproj.reading.documents.statements import Written, read_statement
from symproj.reading.documents.typed import with_announced
from symproj.terms import Name

_SENTENCE_END = r"(?<!\b\w\.\w)(?<!\.)([.?!。](?:\s+|$)|\n[ \t]*\n\s*)"
# The next question, after an answer with no full stop.
_NEW_LINE = r"[ \t]*\n\s*(?:Fit|Find|Project|Solve|Compute|Determine|Apply|Repeat) "
_SUBJECT = r"([A-Za-z][A-Za-z -]{0,40}?)[ \t]*$|[\w)\]][ \t]*$|\bis [a-z]+ \($"
_NO_SUBJECT = r"(?i).*\b(?:so|and|then|thus|hence|therefore|which|this|it|is|get|gives?|have|or)$"
_MEASURES = {
    **dict.fromkeys(("length", "norm", "magnitude"), r"\|%s\| "),
    **dict.fromkeys(("determinant", "det"), r"\det(%s) "),
    **{name: rf"\operatorname{{{name}}}(%s) " for name in ("rank", "trace")},
}


class Sentence(NamedTuple):
    """In `text`, each statement stands between dollar signs."""

    text: str
    paragraph: int
    origin: Origin
    statements: tuple[Written, ...]


Item = Heading | Tabular | Sentence


class _Open(NamedTuple):
    parts: list[str | Draft]
    paragraph: int
    origin: Origin


def sentences_of(pieces: Iterable[Piece]) -> list[Item]:
    writer = _Writer()
    for piece in pieces:
        limits.check_time()
        if isinstance(piece, Formula):
            writer.formula(piece)
        elif isinstance(piece, Located):
            for part in with_announced(piece):
                if isinstance(part, Formula):
                    writer.formula(part)
                else:
                    writer.prose(part)
        else:
            writer.items.append(piece)
            writer.sentence = None
            writer.paragraph += 1
            writer.drafts.break_off()
    return [_finished(item) if isinstance(item, _Open) else item for item in writer.items]


class _Writer:
    def __init__(self) -> None:
        self.items: list[Heading | Tabular | _Open] = []
        self.drafts = Drafts()
        self.sentence: _Open | None = None
        self.paragraph = 0
        self.gap = "."  # the prose since the last formula

    def _add(self, part: str | Draft, origin: Origin) -> None:
        if self.sentence is None:
            self.sentence = _Open([], self.paragraph, origin)
            self.items.append(self.sentence)
        self.sentence.parts.append(part)

    def prose(self, prose: Located) -> None:
        self.drafts.hear(prose.text)
        for text in filter(None, re.split(_SENTENCE_END, prose.text)):
            # A blank line before or after a display often leaves the sentence unfinished.
            is_apart = (
                self._follows_display()
                or re.search(r"[^\s:,]\s*\n\s*\n\s*$", self.gap)
                or (not self.gap.strip() and re.match(_NEW_LINE, text))
            )
            if self.sentence and is_apart and re.match(r"\s*[A-Z]", text):
                self.sentence = None
                self.paragraph += "\n\n" in self.gap
            if text.strip() or self.sentence:
                self._add(text, prose.origins[0])
            if re.fullmatch(_SENTENCE_END, text) and text.strip():
                self.sentence = None
            if self.sentence is None and re.search(r"\n[ \t]*\n", text):
                self.paragraph += 1
            self.gap = (self.gap + text)[-200:]

    def _follows_display(self) -> bool:
        return not self.gap.strip() and (self.drafts.displayed or "\n" in self.gap)

    def formula(self, formula: Formula) -> None:
        adjacent = not (self.gap.strip(" \t") or formula.displayed)
        subject = "" if formula.displayed else _subject(self.gap)
        if not formula.displayed and self.drafts.displayed and not self.gap.strip():
            self.sentence = None
        is_after_words = False
        self.drafts.begin_formula(formula.displayed)
        for part in joined_cells(
            list(fragments_of(formula.math, "adjacent" if adjacent else "start"))
        ):
            if isinstance(part, Located):
                if part.text.strip():
                    self._add(f" {part.text} ", formula.math.origins[0])
                self.drafts.hear(part.text)
                subject, is_after_words = _subject(part.text), True
                continue
            part = part._replace(math=_measured(subject, part.math))
            if draft := self.drafts.take(part, subject):
                if (
                    part.joint in ("comma", "gap", "cell")
                    and not draft.implied
                    and not is_after_words
                ):
                    self._add(",", part.math.origins[0])
                self._add(draft, part.math.origins[0])
            subject, is_after_words = "", False
        self.gap = ""
        if re.search(r"(?<!\.)(?<!right)\.\s*(?:\\end\{\w+\*?\}\s*)*$", formula.math.text[-60:]):
            self.sentence = None


def _subject(words: str) -> str:
    """The words that an equals sign is about, as in: the total error $= 5$."""
    found = re.search(_SUBJECT, words)
    subject = (found[1] or "?").strip() if found else ""
    return "" if re.match(_NO_SUBJECT, subject) else subject


def _measured(words: str, math: Located) -> Located:
    """In "the length of e = 3", it is not e that is 3; nor is it a in "onto a = 2a"."""
    name, _, value = math.text.partition("=")
    if (
        re.search(r"\b(?:onto|on|of)$", words)
        and re.fullmatch(r"\s*[a-z]\s*", name)
        and re.search(rf"(?<![\\a-z]){name.strip()}(?![a-z_])", value)
    ):
        return Located.at(r"\text{?} ", math.origins[0]) + math[len(name) :]
    said = re.search(rf"(?i)\b({'|'.join(_MEASURES)}) of(?: the)?(?: vector| matrix)?$", words)
    if not said or re.search(r"[,;]|\\begin|[A-Z]{2}", value):
        return math
    measure = _MEASURES[said[1].lower()]
    return math.respelled(
        {r"^[^=|]{1,30}(?==\s*(?:\\frac\s*\{?\s*)?(?:[-\d]|\\sqrt))": lambda m: measure % m[0]}
    )


def _finished(sentence: _Open) -> Sentence:
    text = ""
    statements: list[Written] = []
    for part in sentence.parts:
        if isinstance(part, str):
            words = in_plain_words(re.sub(r"\s+", " ", part.replace("$", "")))
            text += words.lstrip() if text.endswith(" ") else words
            continue
        limits.check_time()
        source = part.finished()
        start = len(text) + text.endswith("$")
        text = f"{text.ljust(start)}${' '.join(source.text.replace('$', ' ').split())}$"
        statements.append(read_statement(part, source, (start, len(text))))
    for k in reversed(range(len(statements) - 1)):  # B, C ∈ ℝⁿ says it of each
        first, second = statements[k : k + 2]
        listed = text[first.span[1] : second.span[0]].strip(", ") in ("", "and")
        links = second.chain.links[:1]
        is_name = isinstance(first.chain.first, Name) and not first.chain.links
        if listed and is_name and links and links[0].sign == "∈" and links[0].place:
            source = first.source + second.source[links[0].place.start :]
            statements[k] = read_statement(Draft(source, first.formula, False), source, first.span)
    text = text.rstrip() + ". " if text.rstrip().endswith("$") else text
    return Sentence(text, sentence.paragraph, sentence.origin, tuple(statements))
