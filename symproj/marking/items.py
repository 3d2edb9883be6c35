"""Where the problems of a document, and the items of a problem, start and end."""

from __future__ import annotations

import re
from collections.abc import Sequence

from symproj.marking.context import cues
from symproj.marking.context.vocabulary import is_plain
from symproj.reading.documents import Heading, Item, Sentence

_SETTING = (
    r"^[\W\d]*(?:answer \d\W*)?(?:let|suppose|assume|define|(?:we )?use)\b"
    r"(?!.*\b(?:then|so|find|show|prove|get|to)\b)"
)
_STEPS = 6  # sentences that may set one scene


def cut(items: Sequence[Item], rank: str) -> list[list[Item]]:
    """A new run at each heading of this rank. The first run is what precedes them all."""
    runs: list[list[Item]] = [[]]
    for item in items:
        if isinstance(item, Heading) and item.rank == rank:
            runs.append([])
        runs[-1].append(item)
    return runs


def stem_and_items(items: Sequence[Item]) -> list[list[Item]]:
    """An item that only sets the scene is the first step of the next."""
    stem, *parts = cut(items, "item")
    joined: list[list[Item]] = []
    for heading, *rest in parts:
        if joined and _only_sets_up(joined[-1]) and _takes_up(rest):
            joined[-1] += [Heading("step", "part", heading.origin), *rest]
        else:
            joined.append([heading, *rest])
    return [stem, *joined]


def _only_sets_up(part: Sequence[Item]) -> bool:
    sentences = [i for i in part if isinstance(i, Sentence) and cues.says(r"[a-z]{3}|\$", i.text)]
    return 0 < len(sentences) < _STEPS and all(
        cues.says(_SETTING, cues.words_of(s.text)) for s in sentences
    )


def _takes_up(part: Sequence[Item]) -> bool:
    """Whether it opens with no word of another subject."""
    words = " ".join(cues.words_of(item.text) for item in part if isinstance(item, Sentence))
    opening = re.sub(r"(?i)\b(?:suppose|assume|define)\b", "", words.partition("$")[0])
    return is_plain(opening)
