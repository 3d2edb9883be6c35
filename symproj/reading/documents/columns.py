"""Numbers that plain text sets in rows and columns, with no brackets or rules around them."""

import re

from symproj.reading.documents.located import Located

_NUMBER = r"[-−]?(?:\d+(?:[./]\d+)?|\.\d+)"
_GAP = r"(?:[ \t]*[,;|][ \t]*|[ \t]+)"
_NUMBERS = rf"{_NUMBER}(?:{_GAP}{_NUMBER})*+"
_PREDICTOR, _RESPONSE = r"[xXt](?:_?i)?", r"[yYb](?:_?i)?"
_WORKING = r"[xXtyY(][\w^()*²-]{0,14}"  # such as xy
_RULE = r"(?:\n[ \t]*[-+|= ]{3,})?"
_END = r"[ \t]*(?![^\n])"
# As MATLAB prints it, or with its first row beside the sign and the others indented.
_MATRIX = (
    rf"(?m)^(?![ \t]*ans\b)([^\n=$]{{1,40}}=)"
    rf"((?:[ \t]*\n){{1,2}}[ \t]*{_NUMBERS}{_END}(?:\n[ \t]*{_NUMBERS}{_END})++"
    rf"|[ \t]*{_NUMBER} +{_NUMBERS}{_END}(?:\n[ \t]{{2,}}{_NUMBERS}{_END})++)"
)
_IN_COLUMNS = (
    rf"{_PREDICTOR}{_GAP}{_RESPONSE}(?:{_GAP}{_WORKING}){{0,8}}{_END}{_RULE}"
    rf"(?:\n[ \t]*{_NUMBERS}{_END}){{3,}}+"
)
_ROW = rf"(?:{_GAP}{_NUMBERS}|[ \t]*=(?:[ \t]+{_NUMBER}){{3,}}+){_END}"
_IN_ROWS = rf"{_PREDICTOR}{_ROW}{_RULE}\n[ \t]*{_RESPONSE}{_ROW}(?:\n[ \t]*{_WORKING}{_ROW})*+"
_TABLE = rf"(?m)^[ \t]*(?:{_IN_COLUMNS}|{_IN_ROWS})"

# A block that goes on in a form that was not matched would be taken with rows missing.
_GOES_ON = (
    r"\s*(?!\d+[.)] +[A-Za-z])(?:[-–−+]?\.?\d|\.\.|[…⋮*/√]|(?:sqrt|times|divided|over)\b"
    r"|[xyt][ \t:|]+-?\d)"
)


def with_columns(source: Located) -> Located:
    """A matrix is put in brackets, and a table of points between bars."""
    source, parts, at = source.respelled({_MATRIX: _bracketed}), [], 0
    for table in re.finditer(_TABLE, source.text):
        if _is_whole(table, table[0]) and _has_one_response(table[0]):
            lines = source[table.start() : table.end()].respelled({".+": _between_bars})
            parts += [source[at : table.start()], lines]
            at = table.end()
    return Located.joined([*parts, source[at:]])


def _cells(line: str) -> list[str]:
    return re.split(_GAP, line.replace("=", " ").strip()) if re.search(r"\w", line) else []


def _is_whole(match: re.Match[str], block: str) -> bool:
    """Among spaces, the comma of 1,5 may be a decimal point."""
    is_even = len({len(cells) for cells in map(_cells, block.split("\n")) if cells}) == 1
    is_cut = re.compile(_GOES_ON).match(match.string, match.end())
    return is_even and not (is_cut or re.search(r"\w[ \t;|]+-?\d+,\d|\d,\d+[ \t;|]+-?\d", block))


def _has_one_response(block: str) -> bool:
    headings = _cells(block.partition("\n")[0])
    return len({*headings}) == len(headings) or re.fullmatch(_NUMBER, headings[1]) is not None


def _bracketed(match: re.Match[str]) -> str:
    rows = (" ".join(cells) for cells in map(_cells, match[2].split("\n")) if cells)
    is_divided = re.search(r"[,|]|\d -?\d+ {3,}-?\d+ -?\d", match[2])  # two may stand side by side
    is_matrix = _is_whole(match, match[2]) and not is_divided
    return f"{match[1]} [{'; '.join(rows)}]" if is_matrix else match[0]


def _between_bars(line: re.Match[str]) -> str:
    return f"|{'|'.join(_cells(line[0]) or '--')}|"
