"""The label of a part, however it is typed, becomes a heading and leaves the sentence."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator

from symproj.reading.documents.pieces import Heading
from symproj.reading.documents.sentences import Item, Sentence

_LABEL = (
    r"\s*(?:[-*•]\s*)?(?:(?i:part)\W{1,2}(?P<named>[a-hA-H])\b[.:)]*"
    r"|\(?(?P<bracketed>[a-h])\)[.:]?(?![^\s$])|(?P<bare>[a-h])\.\s*$)"
)
# In "part (a) shows that" and "(a) and (b) agree", a part is only spoken of.
_MENTION = {
    "named": r"(?<![.:])\s*[a-z,]",
    "bracketed": r"\s*(?:and|is|holds|follows|[a-z]+s that)\b",
}


def with_parts(items: Iterable[Item]) -> Iterator[Item]:
    last: Item | None = None
    due = "a"  # only in its turn is a bare "b." a label
    for item in items:
        if isinstance(item, Sentence) and (label := re.match(_LABEL, item.text)):
            kind = label.lastgroup or ""
            letter = label[kind].lower()
            is_repeated = isinstance(last, Heading) and last.letter == letter
            if is_repeated or _is_label(label, kind, due):
                yield from [Heading(f"({letter})", "part", item.origin)] * (not is_repeated)
                item = item._replace(text=item.text[label.end() :].rjust(len(item.text)))
                due = chr(ord(letter) + 1)
        if not isinstance(item, Sentence) or item.text.strip():
            yield item
        last = item


def _is_label(label: re.Match[str], kind: str, due: str) -> bool:
    if kind == "bare":
        return label[kind] in ("a", due)
    return re.compile(_MENTION[kind]).match(label.string, label.end()) is None
