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
    rf"|[ \t]*{_NUMBERS}{_END}(?:\n[ \t]{{2,}}{_NUMBERS}{_END})++)"
)
_IN_COLUMNS = (
    rf"{_PREDICTOR}{_GAP}{_RESPONSE}(?:{_GAP}{_WORKING}){{0,8}}{_END}{_RULE}"
    rf"(?:\n[ \t]*{_NUMBERS}{_END}){{3,}}+"
)
_ROW = rf"(?:{_GAP}{_NUMBERS}|[ \t]*=(?:[ \t]+{_NUMBER}){{3,}}+){_END}"
_IN_ROWS = rf"{_PREDICTOR}{_ROW}{_RULE}\n[ \t]*{_RESPONSE}{_ROW}(?:\n[ \t]*{_WORKING}{_ROW})*+"
_TABLE = rf"(?m)^[ \t]*(?:{_IN_COLUMNS}|{_IN_ROWS})"


def with_columns(source: Located) -> Located:
    """A matrix is put in brackets, and a table of points between bars."""
    source, parts, at = source.respelled({_MATRIX: _bracketed}), [], 0
    for table in re.finditer(_TABLE, source.text):
        if _is_even(table[0]):
            lines = source[table.start() : table.end()].respelled({".+": _between_bars})
            parts += [source[at : table.start()], lines]
            at = table.end()
    return Located.joined([*parts, source[at:]])


def _cells(line: str) -> list[str]:
    return re.split(_GAP, line.replace("=", " ").strip()) if re.search(r"\w", line) else []


def _is_even(block: str) -> bool:
    return len({len(cells) for cells in map(_cells, block.split("\n")) if cells}) == 1


def _bracketed(match: re.Match[str]) -> str:
    rows = (" ".join(cells) for cells in map(_cells, match[2].split("\n")) if cells)
    is_matrix = _is_even(match[2]) and "," not in match[2]  # 1,5 may be one number
    return f"{match[1]} [{'; '.join(rows)}]" if is_matrix else match[0]


def _between_bars(line: re.Match[str]) -> str:
    return f"|{'|'.join(_cells(line[0]) or '--')}|"
