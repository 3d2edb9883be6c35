"""Markdown, notebooks and plain text → headings, prose, formulas and tables."""

from __future__ import annotations

import html
import json
import re
from collections.abc import Iterator
from json.decoder import scanstring  # type: ignore[attr-defined]
from json.scanner import py_make_scanner  # type: ignore[attr-defined]
from typing import Any

from symproj.errors import InputError
from symproj.reading.documents.columns import with_columns
from symproj.reading.documents.formulas import formulas_in
from symproj.reading.documents.located import Located, Origin, Spellings
from symproj.reading.documents.patterns import STRESS
from symproj.reading.documents.pieces import NUMBER, PROBLEM_WORDS, Piece, Rank, Tabular, heading
from symproj.reading.documents.stacks import stacked
from symproj.reading.documents.typed import typed_pieces
from symproj.terms.greek import GREEK

_FENCED = r"(?ms)^([ \t>]*(`{3,}|~{3,})[ \t]*([^\n`]*))$(.*?)(^[ \t>]*\2`*|\Z)"
_UNSEEN = (
    r"(?ms)\A---\n\w[\w-]*:.*?\n---|<!--.*?(?:-->|\Z)|~~[^~\n]+~~|^\^\w+$"
    r"|^[ \t]*(?:>[ \t]?)+|!?\[[^\]\n]{0,200}\]\((?:http|[\w./-]+\.[a-z]{3})[^)\n]*\)"
    r"|</?(?:img|div|span|font|br|center|details|summary|strong|em|ins|mark|h\d|li|ul|ol)\b[^>\n]*>"
    r"|<[ap] \w+=[^>\n]*>|</?[abipu]>|&[ne][bmn]sp;"
    r"|^={3,}[ \t]*$|%%[^%]{1,400}%%|!\[\[[^\[\]\n]{1,400}\]\]|\[\[[^\[\]\n]{0,200}#[^\[\]\n]*\]\]"
    r"|https?://[^\s)]+|(?<![^\s)])\{(?:[#.][a-z]|width|height)[^{}\n]{0,200}\}"
    r"|(?<=[ \t])% ?[A-Za-z][^\n$]*"
    # Code among the words.
    r"|`(?!r |\{)(?=[^`\n]{0,80}(?:=\s*(?:True|False|None|TRUE|FALSE)|[a-z]{3}=|\"|<-|\blen\())"
    r"(?<![^\s(]`)[^`\n$]{1,200}`"
)
# Typed by hand, a table of numbers often has no rule under its first row.
_TABLE = (
    r".*\n[ \t:-]*\|[ :|-]+(?:\n[^\n|]*\|.*)+"
    r"|(?<!\|\n)\| ?\$?[A-Za-z].*\|(?:\n\|[^\n|=]*(?:\|[-\d./ ]+)+\|(?![^\n]))+"
)
_ENTITY = rf"&(?:amp|[lg][te]|ne|times|minus|middot|sdot|asymp|radic|sup[23]|{'|'.join(GREEK)});"
_ESCAPES: Spellings = {
    r"`(?:r|\{(?:r|python|julia)\}) [^`\n]*`": "?",  # R Markdown or Quarto computes this
    r"([=≈] ?-?[\d.]{1,20}) ?%": r"\1\\%",
    r"(?<= )(?:~=|=~)(?= -?\d+\.\d)": "≈",
    r"(?<= )(?:~=|=~) (?![^$\n]{0,200}\$)[-\w]+": "≈ ?",  # "about", or MATLAB's ≠
    r"\b[Ss]um of ((?:[xyt](?:\^\d|²)?){1,2})(?= ?=)": r"sum(\1)",
    # A full stop for the dot product, as in y . u = 5 or v1.v2 = 0.
    r"(?<![\w.])([a-z]\d?) \. (?=[a-z]\d?\b)|(?<![\w.])([a-z]\d)\.(?=[a-z]\d\b)": r"\1\2·",
    _ENTITY: lambda match: html.unescape(match[0]),
    r"<sup>([^<>\n]{1,20})</sup>": r"^{\1}",
    r"<sub>([^<>\n]{1,20})</sub>": r"_{\1}",
    r"(?<![\w)\]*])\*\*(?=[^\s*])((?:[^*\n]|\*(?!\*)){1,400})(?<=\S)\*\*(?![A-Za-z\d(])": r"\1",
    # An item of a list starts a sentence.
    r"(\n[ \t]{0,40}\n|\n)[ \t]{0,40}[-*+](?= +(?:[A-Z][a-z]|[a-z]{3}))": r".\1",
    r"\n[ \t]{0,40}\n[-*+](?= +\$[^$])": ".\n\n",
    r"(?<!\S)(\*|__?|==)(?=[A-Za-z$])([^\n*]{1,200}?)(?<=[\w$)\]])\1(?=[\s.,;]|$)": r"\2",
    r"(?s)(?<!\S)\\(\\\[\s(?:(?!\\\\\[).){1,4000}?)\\(\\\])": r"\1\2",
    r"(?m)(?<=\d)(?:[ \t]+\((?i:eq\w*\.?) ?\d+\)|[ \t]{2,40}\(\d\))[ \t]*$": "",
    r"(?<!\\)\\([_*])": r"\1",
    r"(?m)^([ \t]*\\?\(?(?:\d{1,2}|[a-h]))\\([.)])": lambda m: m[1].replace("\\", "") + m[2],
    r"(?s)\\(\\\((?:(?!\\\\\().){1,400}?)\\(\\\))(?<!\\right\\\\\))": r"\1\2",
}
_STRUCTURE = (
    r"(?m)^ {0,3}(?P<hashes>#{1,6})[ \t]+(?P<title>.*)"
    r"|^[ \t]*(?P<bar>\||[^\n|]{1,40}(?=\|.*\n[ :-]+\|[ :|-]+$))"
    r"|(?<=\n\n)(?:-{3,}|\*{3,}|_{3,})[ \t]*$(?!\W{0,20}(?i:solution|answer))"
    r"|^(?P<number>\d+[.)]|\(\d+\)(?= +\S)|\\?#\d+|\d+\.\d+\.\d+)(?=\s)"
    r"|^[ \t]*(?:[-*+] +)?(?P<letter>\(?[a-h]\))(?=\s)"
    rf"|^(?!(?:(?<= of\n)|(?<= in\n)|(?<= from\n)|(?<= see\n))[a-z])"
    rf"[^\w\n]{{0,9}}(?P<named>(?:(?i:{PROBLEM_WORDS}|ex\.?)|Q(?=\d+(?:[.:)]|$)))"
    r"[ \t#]*\d[\d.]*(?:\(?[a-h]\b\)?)?"
    r"|(?:Example|Exercise|Ex)(?=[:.]))"
)
_STRESSED = (
    rf"\\(?:{STRESS}|textcolor\{{\w+\}})"
    r"\{([A-Za-z][a-z]{2}[A-Za-z .:-]{0,80}|\(?[a-h][.)])\}"
)
_RANKS: dict[int, Rank] = {1: "problem", 2: "item"}


def markdown_pieces(source: Located) -> Iterator[Piece]:
    """Outside dollar signs, mathematics is told from words by its look."""
    at = 0
    for start, end, formula in formulas_in(source, wraps=False):
        yield from _prose(source, at, start)
        yield formula
        at = end
    yield from _prose(source, at, len(source.text))


def _prose(source: Located, at: int, end: int) -> Iterator[Piece]:
    for match in re.compile(_STRUCTURE).finditer(source.text, at, end):
        origin = source.origins[match.start()]
        if match["bar"] and (table := _table(source, match.start())):
            yield table
        elif not match["bar"]:
            yield from _unstressed(source[at : match.start()])
            title = match["title"] or match["number"] or match["letter"] or match["named"] or ""
            rank = _RANKS.get(len(match["hashes"]), "part") if match["hashes"] else "item"
            is_numbered = rank == "part" and re.match(rf"\W*\d+(?:\.\d+)+\s|{NUMBER}", title)
            yield heading(title, "item" if is_numbered else rank, origin)
            at = match.start("title") if match["title"] else match.end()
    yield from _unstressed(source[at:end])


def _unstressed(prose: Located) -> Iterator[Piece]:
    """A passage that is pasted from a LaTeX file may keep its typefaces."""
    return typed_pieces(prose.respelled({_STRESSED: r"\1"}))


def _table(source: Located, start: int) -> Tabular | None:
    """The table whose heading row starts here. Its cells may hold formulas."""
    table = re.compile(_TABLE).match(source.text, start)
    lines = re.compile(".+").finditer(source.text, *table.span()) if table else ()
    rows = [line for line in lines if line[0].strip(" \t:|-")]
    cells = (tuple(map(str.strip, row[0].strip().strip("|").split("|"))) for row in rows)
    origins = (source.origins[row.start()] for row in rows)
    return Tabular(tuple(cells), tuple(origins)) if rows else None


def visible(source: Located) -> Located:
    """Without code, comments and links; a fenced block of math becomes a display."""
    source = Located(re.sub(_FENCED, _unfenced, source.text), source.origins)
    source = with_columns(stacked(source.blanked(_UNSEEN).respelled(_ESCAPES)))
    return source.blanked(r"`|(?<!\\)%")  # here % starts no comment


def _unfenced(block: re.Match[str]) -> str:
    """Code is blanked. A callout, such as Obsidian's ad-example, is prose."""
    opener, _, language, body, closer = block.groups()
    if re.match(r"\{?math\b", language):
        return "$$".rjust(len(opener)) + body + "$$".ljust(len(closer))[: len(closer)]
    if re.match(r"ad-|\{(?:admonition|note|tip|prf:\w+|exercise|solution|=(?:la)?tex)\}", language):
        title = "Example:" if "example" in language else ""
        return title.ljust(len(opener)) + body + " " * len(closer)
    return " " * len(block[0])


class _Placed(str):
    offset = 0


def notebook_text(text: str, name: str) -> Located:
    """The Markdown cells, each line placed in its cell and at its line of the file."""

    def placed(source: str, start: int, strict: bool) -> tuple[str, int]:
        string, end = scanstring(source, start, strict)
        string = _Placed(string)
        string.offset = start
        return string, end

    decoder: Any = json.JSONDecoder()
    decoder.parse_string = placed
    decoder.scan_once = py_make_scanner(decoder)
    parts, line, counted = [], 1, 0
    try:
        for number, cell in enumerate(decoder.decode(text)["cells"], 1):
            if cell["cell_type"] != "markdown":
                continue
            source: Any = cell["source"]
            for string in [source] * isinstance(source, str) or source:
                line, counted = line + text.count("\n", counted, string.offset), string.offset
                parts.append(Located.at(string, Origin(line, cell=number)))
            parts.append(Located.at("\n\n", Origin(line, cell=number)))
    except (ValueError, TypeError, KeyError, AttributeError) as error:
        raise InputError(f"{name} is not a Jupyter notebook; save it again") from error
    return Located.joined(parts)
