"""Someone's written work → its headings, tables and sentences, with the statements they make.

TeX is never run. The text passes through: `macros` and `conventions`; `latex` or `markdown`, which
find the pieces; `dressing` and `layouts`, which leave what a formula says; `fragments` and
`drafts`, which find where statements start and end; `respellings`; `sentences`; and `labels`.
"""

from __future__ import annotations

import re
from pathlib import Path
from typing import NamedTuple

from symproj import limits
from symproj.errors import LimitError
from symproj.reading.documents.abbreviations import with_capital_words
from symproj.reading.documents.conventions import by_its_conventions
from symproj.reading.documents.labels import with_labels
from symproj.reading.documents.latex import latex_pieces
from symproj.reading.documents.located import Located, Origin
from symproj.reading.documents.macros import Expander
from symproj.reading.documents.markdown import markdown_pieces, notebook_text, visible
from symproj.reading.documents.pieces import Heading, Tabular
from symproj.reading.documents.sentences import Item, Sentence, sentences_of
from symproj.reading.documents.spacing import SPACING
from symproj.reading.documents.statements import Written

__all__ = [
    "Document",
    "Heading",
    "Item",
    "Origin",
    "Sentence",
    "Tabular",
    "Written",
    "read_document",
]

_LATEX_SUFFIXES = (".tex", ".ltx", ".latex", ".rnw")
_MARKDOWN_SUFFIXES = (".md", ".markdown", ".rmd", ".qmd")
SUFFIXES = (*_LATEX_SUFFIXES, *_MARKDOWN_SUFFIXES, ".ipynb", ".txt")
_LOOKS_LIKE_LATEX = (
    r"(?m)\\(?:documentclass|(?:sub)*section|item|input|usepackage|noindent|footnote)\b|^%"
    r"|\\begin\{(?:tabular|proof|solution)"
)


class Document(NamedTuple):
    items: list[Item]
    included: list[Path]
    notes: list[str]  # what was left unread


def read_document(text: str, name: str = "", folder: Path | None = None) -> Document:
    """The suffix of `name`, else the text's look, tells the markup. Only `folder` is read."""
    suffix, text = Path(name).suffix.lower(), text.replace("\r\n", "\n")  # as a form sends it
    has_math = re.search(r"\$|\\[(\[]|\\begin|\\in(?:put|clude)", text)
    is_latex = suffix not in (*_MARKDOWN_SUFFIXES, ".ipynb") and (
        (suffix in _LATEX_SUFFIXES and has_math) or re.search(_LOOKS_LIKE_LATEX, text)
    )
    expander = Expander(folder)
    try:
        limits.require(len(text) * (suffix != ".ipynb"), limits.TEXT_CHARACTERS, "characters")
        source = notebook_text(text, name) if suffix == ".ipynb" else Located.of(text)
        source = source.respelled(SPACING)
        source = by_its_conventions(expander.expand(source if is_latex else visible(source)))
        pieces = latex_pieces(source) if is_latex else markdown_pieces(source)
        items = [*with_labels(sentences_of(with_capital_words(list(pieces))))]
        return Document(items, expander.included, expander.notes)
    except RecursionError:
        raise LimitError(f"{name or 'the work'} is nested too deeply to read") from None
