"""The label of a part or a problem, however it is typed, becomes a heading."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator

from symproj.reading.documents.pieces import Heading, heading
from symproj.reading.documents.sentences import Item, Sentence

_PART = (
    r"\s*(?:[-*•]\s*)?(?:(?i:part)\W{1,2}(?P<named>[a-hA-H\d])\b[.:)]*"
    r"|\(?(?P<bracketed>[a-h])\)[.:]?(?![^\s$])|(?P<bare>[a-h])\.\s*$)"
)
# In "part (a) shows that" and "(a) and (b) agree", a part is only spoken of.
_MENTION = {
    "named": r"(?<![.:])\s*[a-z,]",
    "bracketed": r"\s*(?:and|is|holds|follows|gives|yields|implies|[a-z]+s that)\b",
}
_NUMBERED = (
    r"\s*(?:(?i:(?:solution to )?(?:problem|question|exercise)|prob|section|solution|answer)"
    r"[ #(]{1,3}\d[\d., #]{0,12}?\)?(?:[.:]|\s*$|(?= [A-Z][a-z]))"
    r"|[QP]\d{1,2}[.:)]|\d{1,2}[.)]|\(\d{1,2}\)(?= [A-Z][a-z]|\s*$))(?!\S)"
)


def with_labels(items: Iterable[Item]) -> Iterator[Item]:
    """A part's label leaves its sentence, so that every cue sees how that begins."""
    last: Item | None = None
    due = "a"  # only in its turn is a bare "b." a label
    for item in items:
        if isinstance(item, Sentence) and (label := re.match(_PART, item.text)):
            letter = label[label.lastgroup or 0].lower()
            is_repeated = isinstance(last, Heading) and last.letter == letter
            if is_repeated or _is_label(label, due):
                name = f"part {letter}" if letter.isdecimal() else f"({letter})"
                yield from [Heading(name, "part", item.origin)] * (not is_repeated)
                item = item._replace(text=item.text[label.end() :].rjust(len(item.text)))
                due = chr(ord(letter) + 1)
        elif isinstance(item, Sentence) and (title := _number_of(item, last)):
            yield heading(title, "item", item.origin)
        if not isinstance(item, Sentence) or item.text.strip():
            yield item
        last = item


def _number_of(sentence: Sentence, last: Item | None) -> str:
    """That of a problem, where it opens a paragraph with no heading before it."""
    is_inside = isinstance(last, Sentence) and last.paragraph == sentence.paragraph
    label = None if is_inside or isinstance(last, Heading) else re.match(_NUMBERED, sentence.text)
    return re.sub(r"(?i)solution to|solution|answer", "", label[0]) if label else ""


def _is_label(label: re.Match[str], due: str) -> bool:
    if label["bare"]:
        return label["bare"] in ("a", due)
    return re.compile(_MENTION[label.lastgroup or ""]).match(label.string, label.end()) is None
