"""Pieces of regular expressions that several stages of reading share."""

import re

from symproj import limits


def _group(depth: int) -> str:
    return rf"\{{(?:[^{{}}]++{'|' + _group(depth - 1) if depth else ''})*+\}}"


GROUP = _group(4)  # a pair of braces, and all that is in it
END = r"(?![a-zA-Z])"  # of a command's name
SPACE = r"(?:\s|~|\\[ ,;:!\n])"
DISPLAYS = (
    r"(?:equation|align|alignat|flalign|gather|multline|eqnarray|displaymath|math|dmath"
    r"|IEEEeqnarray|empheq|numcases)\*?"
)
TEXT = r"\\(?:text(?:rm|bf|it|normal|tt|sf|sc|up)?|[mh]box|emph|(?:short)?intertext)"
LONG_ARROW = r"x(?:(?:[lL]ong)?(?:[rR]ight|[lL]eftright)|Left|Longleft)arrow"
_LABELLED = (
    rf"\\{LONG_ARROW}|\\(?:overset|stackrel|underset)(?=\s*{GROUP}\s*\{{?\s*"
    r"(?:[=<>]|\\(?:approx|sim|to|implies|iff|[lgn]eq?|\w*arrow|overset|underset)\b))"
)
RELATION = (
    r"(?::=|[=<>≈≠≤≥∈⊥]|(?<![\^{])\\(?:perp|bot)\b|\\(?:approx|simeq|cong|equiv|doteq|coloneqq?"
    rf"|triangleq|neq?|[lg]eq?|[lg]eqslant|[lg]t|in|notin|sim){END}|{_LABELLED})"
)
ARROW = (
    r"(?:\\(?:(?:[lL]ong)?(?:[rR]ight|[lL]eftright|Left|[dD]own|Updown|hookright|rightsquig)arrow"
    r"|to|implies|impliedby|iff|therefore|mapsto|leadsto)"
    rf"{END}|<?={{1,6}}>|-{{1,9}}>|[⇒→⟹⟶⇔⟺∴])"
)
OPERATOR = rf"(?:[-+*/−·×]|\\(?:cdot|times|pm){END})"
MATRIX_START = r"(?:\\left\s*+)?(?:[(\[]\s*+\{?)?\s*+\\begin"
MATRIX_END = r"\\end\{\w+\*?\}\s*+(?:\}?\s*+\\right\s*+)?+[)\]]?+"
NUMERAL = rf"-?(?:[\d.]*\d(?:/\d+)?|\\[dt]?frac(?:\d\d|{GROUP}{GROUP}))"
VECTOR = (
    r"(?:\\(?:vec|mathbf|bm|boldsymbol)\s*)?(?:\{[a-z](?:_\w|_\{\w\})?\}|[a-z])(?:_\w|_\{\w\})?"
)
SCRIPT = rf"({GROUP}|\w)"
DOTS = rf"(?:\\[lc]?dots{END}|\.{{3,40}}+|…|⋯)"
# Scripts that mathematics is not written in: Cyrillic to Thai, Hangul, and those of East Asia.
FOREIGN = r"\u0400-\u0e7f\u1100-\u11ff\u3001-\u3007\u300a-\ud7af"


def without_groups(text: str) -> str:
    """With a null character for each pair of braces and all that is in it."""
    for _ in range(limits.NESTING):
        text, count = re.subn(r"\\?\{[^{}]*\}", "\0", text)
        if not count:
            break
    return text


def has_relation(text: str) -> bool:
    return any(match[1] for match in re.finditer(rf"_\{{[^{{}}]*\}}|({RELATION})", text))


STRESS = r"(?:text(?:bf|it|sc)|emph|underline)"  # the commands that stress words
