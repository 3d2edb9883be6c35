"""A LaTeX document, with its macros expanded → headings, prose, formulas and tables."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cache
from typing import Any

from pylatexenc import latexwalker, macrospec

from symproj.reading.documents.formulas import formulas_in
from symproj.reading.documents.located import Located
from symproj.reading.documents.patterns import STRESS
from symproj.reading.documents.pieces import (
    NUMBER,
    PROBLEM_NAME,
    PROBLEM_WORDS,
    Formula,
    Heading,
    Piece,
    Rank,
    Tabular,
    heading,
)

_SECTIONS: dict[str, Rank] = {
    **dict.fromkeys(("chapter", "section"), "problem"),
    "subsection": "item",
    **dict.fromkeys(("subsubsection", "paragraph"), "part"),
}
_UNSEEN = (
    *("label", "ref", "eqref", "cite", "url", "includegraphics", "vspace", "hspace", "color"),
    *("stepcounter", "refstepcounter", "textcolor", "colorbox", "href", "index", "cref", "Cref"),
    *("autoref", "pageref"),
)
# These only change the look of words, so the sentence runs on through them.
_FACES = rf"{STRESS}|text(?:sl|sf|rm|tt|up)|uline|hl|mbox|@"
_TABLES = {"tabular": "[{", "longtable": "[{", "tabularx": "{{", "tblr": "{"}
_LETTERS = [f"({letter})" for letter in "abcdefgh"]
_STRUCK = ("sout", "st", "xout")
_PROBLEM = rf"{PROBLEM_NAME}|(?i:theorem|lemma|proposition)\*?"
_NUMBERED = (
    rf"(?:^|\n)[ \t]*((?![a-z])(?i:{PROBLEM_WORDS})[ \t]*#?(?:\d+(?:\.\d+)*|[A-H]\b)"
    r"(?:\(?[a-h]\b\)?)?"
    r"|(?:Example|Exercise)(?=:)|(?<=\n\n)\(?\d{1,2}[.)](?=\s)|(?<=\n\n)\(?[a-h]\)"
    r"|(?<=\n\n)\([ivx]{1,4}\)|(?<=\n)\d{1,2}\.\d{1,2}\.\d{1,2}(?=[.:)]?\s)"
    r"|(?:(?<=\A\n)|(?<=\A \n)|(?<=\.\n))\(?[b-h]\)(?= ))"
)
_STYLE = rf"\\{STRESS}\{{|\{{(?:\\(?:bf|it|em)\b)?"
_PART_LABEL = (
    rf"\\(?:{STRESS}\{{|bf )\s*"
    r"(?:(?i:part)\W{1,2}([a-hA-H])\b|\(?([a-h])[.)]+\s*\})"
)
_LINE_START = r"(?:\A|\n|\\\\)[ \t]*(?:\\(?:noindent|\w+skip)\s*)*\{?\Z"
_COUNTED = re.compile(
    r"\\(?:ref)?stepcounter\s*\{(?!equation|footnote|figure|table|\w*(?:step|part))"
)
_HASHED = r"\n[ \t]*(?:\\noindent\s*)?\\# ?\d"
_TITLED_PROOF = r"\\begin\{(?:proof|solution)\}\s*\[[a-zA-Z ~]*\d[\d.]*\]"
_ROW = r"\\\\|(?=\S)((?:\\[^\\]|[^\\])++)"
_RULES = (
    r"\\(?:hline|toprule|midrule|bottomrule|(?:cline|cmidrule|rowcolor|cellcolor)\{.*?\})"
    r"|(?<=\\\\)\s*\[[\d.]+\s*[a-z]{2}\]"
)


@cache
def _context() -> Any:
    """Only the commands whose arguments matter here; all others are passed over."""
    context = macrospec.LatexContextDb()
    macros = [
        macrospec.MacroSpec(name, "*[{") for name in (*_SECTIONS, *_UNSEEN, *_STRUCK, "footnote")
    ]
    context.add_context_category(
        "work",
        macros=[*macros, macrospec.MacroSpec("item", "["), macrospec.MacroSpec("textbf", "{")],
        environments=[macrospec.EnvironmentSpec(*table) for table in _TABLES.items()],
    )
    context.set_unknown_macro_spec(macrospec.MacroSpec(""))
    context.set_unknown_environment_spec(macrospec.EnvironmentSpec(""))
    return context


def latex_pieces(source: Located) -> Iterator[Piece]:
    body = re.search(r"(?s)\\begin\{document\}(.*?)(?:\\end\{document\}|\Z)", source.text)
    source = source[body.start(1) : body.end(1)] if body else source
    # Formulas are found first and hidden, so that a fault inside one cannot derail the rest.
    formulas = {start: (formula, end) for start, end, formula in formulas_in(source, wraps=True)}
    masked = list(source.text)
    for start, (_, end) in formulas.items():
        masked[start:end] = "\0" + " " * (end - start - 1)
    walker = latexwalker.LatexWalker("".join(masked).replace("$", " "), _context())
    yield from _run_on(_Walk(source, formulas).whole(walker.get_latex_nodes()[0]))


def _run_on(pieces: Iterator[Piece]) -> list[Piece]:
    """With the words of a phrase in one piece, whatever commands and braces stood among them."""
    joined: list[Piece] = []
    for piece in pieces:
        last = joined[-1] if joined else None
        is_open = isinstance(last, Located) and re.search(r"[\w,-] *\Z", last.text[-8:])
        if is_open and isinstance(piece, Located) and isinstance(last, Located):
            last.extend(piece)
        else:
            joined.append(piece)
    return joined


class _Walk:
    def __init__(self, source: Located, formulas: dict[int, tuple[Formula, int]]) -> None:
        self.source = source
        self.formulas = formulas
        self.covered = 0  # the end of the last formula
        self.footnotes: list[Piece] = []
        self.letters: list[Iterator[str]] = []  # those that TeX gives the items of each open list

    def whole(self, nodes: list[Any]) -> Iterator[Piece]:
        """A footnote that would cut a sentence in two waits for the next heading."""
        for piece in self.pieces(nodes, 0):
            if isinstance(piece, Heading):
                yield from self.footnotes
                self.footnotes = []
            yield piece
        yield from self.footnotes

    def pieces(self, nodes: list[Any], lists: int) -> Iterator[Piece]:
        """`lists` counts the numbered lists around these nodes."""
        for node in filter(None, nodes):
            if isinstance(node, latexwalker.LatexCharsNode):
                yield from self._characters(node)
            elif isinstance(node, latexwalker.LatexGroupNode):
                yield from self.pieces(node.nodelist, lists)
            elif isinstance(node, latexwalker.LatexMacroNode):
                yield from self._command(node, lists)
            elif isinstance(node, latexwalker.LatexEnvironmentNode):
                yield from self._environment(node, lists)

    def _characters(self, node: Any) -> Iterator[Piece]:
        at, end = node.pos, node.pos + node.len
        for match in re.finditer("\0", node.chars):
            start = node.pos + match.start()
            if start in self.formulas:
                yield from self._prose(max(at, self.covered), start)
                formula, self.covered = self.formulas[start]
                yield formula
        yield from self._prose(max(at, self.covered), end)

    def _prose(self, start: int, end: int) -> Iterator[Piece]:
        prose, at = self.source[start:end].blanked("~"), 0
        for title in re.finditer(_NUMBERED, prose.text):
            if self._opens_line(start + title.start(1)):
                yield prose[at : title.start(1)]
                yield heading(title[1], "item", prose.origins[title.start(1)])
                at = title.end(1)
        yield prose[at:]

    def _opens_line(self, at: int) -> bool:
        """Whether a title can stand here, and not just a mention: as in \\textbf{Problem 2}."""
        before = re.sub(_STYLE, " ", self.source.text[max(0, at - 120) : at])
        return re.search(r"(?<![\\a-zA-Z])[A-Za-z]+,?[ ~\t]*\n?[ \t]*\Z", before) is None

    def _command(self, node: Any, lists: int) -> Iterator[Piece]:
        name, origin = node.macroname, self.source.origins[node.pos]
        arguments = node.nodeargd.argnlist if node.nodeargd else []
        last = arguments[-1] if arguments else None
        title = self.source.text[last.pos + 1 : last.pos + last.len - 1] if last else ""
        if name in _SECTIONS:
            is_numbered = _SECTIONS[name] == "part" and re.match(NUMBER, title)
            yield heading(title, "item" if is_numbered else _SECTIONS[name], origin)
        elif name == "item":
            is_numbered = lists < 3 and re.fullmatch(r"(?:\\\w+\{)?\d[\d.]*[):]?\}?", title)
            rank: Rank = "item" if lists == 1 or is_numbered else "part"
            yield heading(title or (self._letter() if rank == "part" else ""), rank, origin)
        elif name == "part":
            yield Heading(self._letter(), "part", origin)
        elif re.fullmatch(_PROBLEM, name):
            yield Heading("", "problem", origin)
        elif (
            name in ("hrule", "hrulefill")
            or (name in ("bf", "textbf", "underline") and self._is_numbered(node.pos))
            or _COUNTED.match(self.source.text, node.pos)
            or (
                name == "#"
                and re.search(_HASHED, self.source.text[max(0, node.pos - 20) : node.pos + 6])
            )
        ):
            yield Heading("", "item", origin)
        elif name == "textbf" and re.match(r"\s*\d{1,2}[.):](?!\d)", title):
            yield heading(title, "item", origin)
        elif letter := self._lettered(node.pos):
            yield Heading(f"({letter})", "part", origin)
        elif name == "textbf" and not re.match(_NUMBERED, title) and self._opens_line(node.pos):
            yield from [h for h in [heading(title, "part", origin)] if h.rank != "part"]
        elif name == "par":
            yield Located.at("\n\n", origin)
        elif name == "\\":
            yield Located.at("\n", origin)
        if name == "footnote" and self._is_inside_sentence(node):
            self.footnotes += [Located.at(".\n\n", origin), *self.pieces(arguments, lists)]
        elif name not in _UNSEEN + _STRUCK:
            yield from self.pieces(arguments, lists)
            yield from [Located.at(" ", origin)] * (not re.fullmatch(_FACES, name))

    def _is_inside_sentence(self, node: Any) -> bool:
        """Of mere words. A formula stays where it is, since its names may change later."""
        text, end = self.source.text, node.pos + node.len
        has_formula = any(start in self.formulas for start in range(node.pos, end))
        return not has_formula and "." not in (text[node.pos - 1], text[end : end + 1])

    def _lettered(self, at: int) -> str:
        """The letter of a label such as \\textbf{Part b}, which opens a line."""
        label = re.compile(_PART_LABEL).match(self.source.text, at)
        opens = label and re.search(_LINE_START, self.source.text[max(0, at - 40) : at])
        return (label[1] or label[2]).lower() if label and opens else ""

    def _letter(self) -> str:
        return next(self.letters[-1], "") if self.letters else ""

    def _is_numbered(self, at: int) -> bool:
        """A bold number, such as 5.17, that opens a paragraph."""
        before, after = self.source.text[max(0, at - 60) : at], self.source.text[at : at + 40]
        opens = re.search(
            r"\n\s*(?:\n|\\\w+skip)\s*(?:\\\w+skip\s*)?(?:\\noindent\s*)?\{?\Z", before
        )
        number = r"\\(?:bf|textbf\{|underline\{)\s*(?:\\#)?\d[\d.]*a?[):]?\s*\}"
        return bool(opens and re.match(number, after))

    def _environment(self, node: Any, lists: int) -> Iterator[Piece]:
        name, origin = node.environmentname, self.source.origins[node.pos]
        if re.fullmatch(_PROBLEM, name):
            yield Heading(name, "problem", origin)
        elif re.match(_TITLED_PROOF, self.source.text[node.pos : node.pos + 60]):
            yield Heading("", "item", origin)
        if name in _TABLES and node.nodelist:
            body = self.source[node.nodelist[0].pos : node.pos + node.len]
            body = body.blanked(rf"{_RULES}|\\end\{{{name}\}}")
            if rows := [row for row in re.finditer(_ROW, body.text) if row[1]]:
                cells = (tuple(cell.strip() for cell in row[1].split("&")) for row in rows)
                yield Tabular(tuple(cells), tuple(body.origins[row.start()] for row in rows))
        opening = self.source.text[node.pos : node.pos + 60]
        lettered = re.match(r"\\begin\{\w+\}\s*\[[^\]]*(?:alph|roman|\b[ai]\b)", opening)
        deeper = 2 if name == "itemize" or lettered else "enum" in name
        has_parts = lettered or name == "parts" or ("enum" in name and lists)
        is_inner = lists > 1 and name != "parts"  # its items are within one part
        self.letters.append(iter(_LETTERS if has_parts and not is_inner else ()))
        yield from self.pieces(node.nodelist, lists + deeper)
        self.letters.pop()
