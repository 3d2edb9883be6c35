"""Spellings with two meanings, between which the rest of the document decides."""

import re
from typing import NamedTuple

from symproj.reading.documents.located import Located, Spellings
from symproj.reading.documents.mixed import with_mixed_numbers
from symproj.reading.documents.patterns import END, GROUP
from symproj.reading.documents.products import without_product_signs

_FULL_WIDTH = str.maketrans("，；：（）＝＋－［］　\u00a0", ",;:()=+-[]  ")
_ENTRY_END = r"\s*(?:&|\\\\|\\end)"
# 0,5 where it can be no list: as an entry, in a fraction, or as a result.
_DECIMAL_COMMA = (
    rf"&\s*-?\d+,(?!\d{{3}}\b)\d+{_ENTRY_END}|(?:=|\\approx|&|\\\\)\s*-?0,\d\d+(?![\d,])"
    r"|(?:frac|sqrt)\{-?\d+,(?!\d{3}\b)\d+\}|\\approx\s*-?\d+,(?!\d{3}\b)\d+(?![\d,])"
    r"|=\s*-?\d+,(?:(?:\d\d|\d{4,})(?![\w,])|\d\s*(?:[-+*]|\\cdot\b)(?![^=$\n]{0,12}=))"
)
# What follows the 1,2 or the 3,4 of (1,2)·(3,4) = 11.
_TO_NO_DECIMAL = r"\)(?:\s*(?:[-+]|\\cdot)\s*\(-?\d+,-?\d+\))?\s*=\s*(?:-?\d+\s*\$|\()"


class _Convention(NamedTuple):
    spellings: Spellings
    shown: str  # what in a document shows that this is meant
    denied: str = "(?!)"  # and what shows that it is not


def _around(match: re.Match[str]) -> tuple[str, str]:
    text = match.string
    return text[max(0, match.start() - 24) : match.start()], text[match.end() : match.end() + 12]


def _decimal(match: re.Match[str]) -> str:
    """(1,2) is still a point, and a_{1,2} an entry."""
    before, after = _around(match)
    is_pair = re.search(r"[(\[]\s*-?$", before) and re.match(r"\s*(?:\\right)?[)\]]", after)
    is_operand = re.search(r"(?:[-+*]|\\cdot|\\times)\s*(?:\\left)?\(\s*-?$", before) or re.match(
        r"(?:\\right)?\)\s*(?:\^\{?2|[-+*]|\\cdot\b|\\times)", after
    )
    has_partner = re.search(r"\d,-?\d+\)\W*(?:cdot)?\W*$", before) or re.match(
        r"\)\s*[-+\\]", after
    )
    is_vector = has_partner and re.compile(_TO_NO_DECIMAL).match(match.string, match.end())
    is_index = re.search(r"(?:[_^]\{|\b[ijk]\s*=\s*)$", before)
    is_between = re.search(r"=\s*-?$", before) and re.match(r"[a-z](?:_\d)?\s*=", after)  # x=1,2y=3
    return (
        match[0]
        if is_index or is_between or (is_pair and (is_vector or not is_operand))
        else match[0].replace(",", ".")
    )


def _thousands(match: re.Match[str]) -> str:
    """1,200 is one number where no list could stand, and 9,000 is one anywhere."""
    before, after = _around(match)
    is_operand = re.search(r"(?:(?<![\\_])\{|[&+*/]|\\\\|\\cdot|\\times|matrix\})\s*-?$", before)
    is_result = re.search(r"(?:=|\\approx|[\d)}]\s*-)\s*-?(?:\\\$)?$", before)
    is_list = re.fullmatch(r"\d{3}(?:,\d{3}){2,}", match[0]) or re.match(r"\s*[)\]]", after)
    if before.endswith("/") and after.startswith("/"):  # (17/95,143/285)
        return match[0]
    is_number = ",0" in match[0] or ((is_operand or is_result) and not is_list)
    return match[0].replace(",", "") if is_number else match[0]


def _times_entry(match: re.Match[str]) -> str:
    """The 2e3 of e1 + 2e3 is no power of ten."""
    before, after = _around(match)
    is_in_sum = re.search(r"(?<![\w.])e\d\s*[-+](?:\s*\d*e\d\s*[-+])*\s*$", before)
    is_in_sum = is_in_sum or re.match(r"\s*[-+]\s*e\d\b", after)
    return f"{match[1]} e_{match[2]}" if is_in_sum else match[0]


def _inner(match: re.Match[str]) -> str:
    """A = (u, v) still lists two columns, and span(u, v) two vectors."""
    before, _ = _around(match)
    is_list = re.search(r"[A-Z]\}?\s*=\s*$|(?i:span|point)\W{0,3}$|\\in\s*$", before)
    return match[0] if is_list else rf"\langle {match[1]},{match[2]}\rangle "


_VECTOR = (
    r"(?:(?:\\(?:vec|mathbf|bm|boldsymbol)\s*)?\{?(?:[A-Za-z]|\\[a-z]{2,8})(?:_\w|_\{\w\})?\}?"
    r"(?:_\w|_\{\w\})?)"
)
_DAGGER = r"\^\s*(?:\\dagger|\{\s*\\dagger\s*\})"
_ADJOINT = r"(?i:hermitian|adjoint|conjugate transpose)|\\dagger\}?\s*\w\s*(?:\\right)?\)\s*\^\{-1"
_BRACED_DECIMAL = r"\d\{,\}(?!\d{3}(?!\d))\d|(?<!\d)(?:0|\d{4})\{,\}\d"
_BRACED_THOUSANDS = r"\{,\}000|\{,\}\d{3}\{,\}"
_CONVENTIONS = (
    _Convention({r"(?<=\d)\{,\}(?=\d)": r"\\,"}, rf"\d\.\d|{_BRACED_THOUSANDS}", _BRACED_DECIMAL),
    _Convention(
        {
            r"(?<=[\d)])\.(?=\d{1,2},\d)": r"\\cdot ",  # as in 3.4,5
            r"(?<![\d.])(?<!\d,)(?<!\d,-)\d++,\d++(?![.,]-?\d|,\s*(?:\\[lc]?dots|\.\.))": _decimal,
        },
        _DECIMAL_COMMA,
        rf"&\s*-?\d+\.\d+{_ENTRY_END}|(?:=|\\approx)\s*-?\d+\.\d+\s*\$",
    ),
    _Convention({r"(?<=\d)\{,\}(?=\d)": "."}, _BRACED_DECIMAL, _BRACED_THOUSANDS),
    _Convention({r"(?<![\d.])(?<!\d,)[1-9]\d{0,2}(?:,\d{3})++(?!,?\d)": _thousands}, r",\d{3}"),
    _Convention(
        {_DAGGER: "^{+}"},
        r"(?i)pseudo.?inverse|penrose|\\dagger\W*=\s*(?:\\left)?\(.{3,40}\)\s*\^\{-1\}",
        _ADJOINT,
    ),
    _Convention(
        {_DAGGER: "^{*}"},
        rf"{_ADJOINT}|\A(?=[\s\S]*?unitary)[\s\S]*?[QUV]\}}?{_DAGGER}",
        r"(?i)pseudo.?inverse|penrose",
    ),
    _Convention({r"(?<![\w.])(\d+)e(\d)\b": _times_entry}, r"(?<![\w.])e\d\b"),
    # Beside θᵗ⁺¹, θᵗ is an iterate.
    _Convention({r"(?<=[a-z}])\^(?:t(?![a-zA-Z])|\{t\})": "^{(t)}"}, r"[a-z}]\^\{t ?[-+] ?1\}"),
    # Beside RMSE, SE is the squared error.
    _Convention({r"(?<![\w\\])(?<!xt\{)(?<!rm\{)SE(?![\w(])": r"\\text{SE}"}, "RMSE"),
    # Beside eˣ, the 4e-10 of a calculus exercise is a difference.
    _Convention(
        {r"(?<![\w.])([2-9]|\d\d)e(?=[-+][1-9])": r"\1 e "},
        r"(?<![a-zA-Z\\])e\^(?:x|\{-?\d?x\}|\{-\d?t\})",
    ),
    # Some editors halve the backslashes that end a row.
    _Convention({r"(?<=[\w}] )\\(?=\s)": r"\\\\"}, r"&[^&\\$\n]{1,20} \\\s[^&\\$]{1,20}&", r"\\\\"),
    # Others double every backslash.
    _Convention(
        {r"\\\\(\\\\|[a-zA-Z]{2}|[{}|,;])": lambda m: m[1] if m[1] == "\\\\" else f"\\{m[1]}"},
        r"(?<!\\)\\\\(?:frac|hat|begin|beta)\b",
        r"(?<!\\)\\(?:frac|hat|begin|beta|end|sum|cdot)\b",
    ),
    # A star on the line is the conjugate transpose, as in A*Ax = A*b.
    _Convention(
        {r"(?<=[A-Z])\*(?![*\d]|\s*\d)": "^*"},
        r"([A-Z])\*(?:\s*\1\s*(?:\)\s*\^\{?-1\}?\s*\1\*|[a-z]\s*=\s*\1\*|(?<=Q)\s*=\s*I\b)"
        r"|\s*=\s*\1\b)|\b([A-Z])\s*=\s*\2\*\s*\$",
        r"(?:\^\{?T\}?|\\top\}?|'|\d|-1\})\s*\*|[A-Z]\*x\b|\bP\*P",
    ),
    # So is ⋆ on a capital, in work that has A⋆A. Elsewhere it marks an optimum.
    _Convention(
        {r"(?<![\\_])(?<!_\{)([A-Z]\}*(?:_\w)?|\))\^\s*(?:\\star|\{\s*\\star\s*\})": r"\1^{*}"},
        r"([A-Z])\}*\^\{?\\star\}?[\s=]*(?:\\\w+\s*)?\{?\1(?!\^\{?\\star)",
        r"[A-Z]\}*\^\{?\\star\}?\s*=\s*(?:\\arg|\\m(?:in|ax)|\d)|\\star\s*(?:\\prime|T|\\top)",
    ),
    # A transpose that is written on the left.
    _Convention(
        {
            r"(?:\{\}|(?<=[=($,;])\s?|\\[,; ])\^\{?[tT]\}?(?:\s|\\!)*"
            rf"([A-Za-z](?:_\w)?|\([^()]{{1,40}}\)|{GROUP})": r" {\1^T}"
        },
        r"[=(]\s*(?:\{\}|\\,)?\^\{?[tT]\}?(?:\s|\\!)*[A-Z]|\$\{\}\^\{?[tT]\}?(?:\\!)?[A-Z]",
    ),
    _Convention(
        {r"(?:\\Sigma|Σ)(?=\s*(?:\\left)?[(xyXYt]|e_?i)": r"\\sum "},
        r"(?:\\Sigma|Σ)\s*(?:xy|XY|[xX](?:_i)?(?:\^\{?2|²))|Σ ?\(?[xy]_?i\b",
    ),
    # Beside yi, xi is an entry and not ξ.
    _Convention({r"(?<![A-Za-z\\])([xye])i\b": r"\1_i"}, r"(?:Σ|\bsum) ?\(?(?:xi ?\*? ?)?yi\b"),
    # As in Mathematica.
    _Convention(
        {
            r"\bTranspose\[(\w)\]": r"\1^T",
            r"\bInverse\[([^\[\]]{1,40})\]": r"(\1)^{-1}",
            r"(?<![\w.])([a-z])\.(?=[A-Z](?![a-z]))": r"\1^T ",  # on the left, a list is a row
            r"(?<=[A-Z}])\.(?=[A-Za-z](?![a-z])|\()": " ",
        },
        r"\b(?:Transpose|Inverse)\[\w",
    ),
    # At*A, as in a program.
    _Convention({r"\b([A-Z])t(?= ?[*=])": r"\1^T"}, r"\b([A-Z])t ?\* ?\1\b"),
    _Convention(
        {r"(?<![\w\\{])d([A-Z]|SSE|RSS|f) ?/ ?d([A-Za-z]\d?)(?= ?=)": r"∂\1/∂\2"}, r"/ ?d[A-Za-z]"
    ),
    _Convention(
        {rf"(?<![\^{{])\\circ{END}": r"\\cdot "},
        r"\\circ",
        r"(?i)hadamard|(?:element|entry|component).?wise|\b[fgTS]\s*\\circ"
        r"|(?-i:[A-Z])\}?\s*\\circ",
    ),
    # An inner product in round or square brackets, as in (u, v)/(v, v).
    _Convention(
        {
            rf"(?<![\w}}])(?:\\left)?[(\[]\s*({_VECTOR})\s*,\s*({_VECTOR})\s*(?:\\right)?[)\]]"
            r"(?!\s*(?:\^|=\s*(?:\\left)?[(\[]|=\s*\\begin))": _inner
        },
        rf"(?:\{{|&|\\\\)\s*(?:\\left)?[(\[]\s*({_VECTOR})\s*,\s*\1\s*(?:\\right)?[)\]]",
    ),
    # P_W(x) is a projection, unless P_W is also a matrix.
    _Convention(
        {r"(?<![\w\\])P(?=_(?:[A-Z]|\{[A-Z]\})\s*(?:\\left)?\()": r"\\pi"},
        r"P_\{?[UVWSLMEFH]\}?\s*(?:\\left)?\(",
        r"P_(?:[A-Z]|\{[A-Z]\})(?!\s*(?:\\left)?\()",
    ),
)


# Its dollar signs would end the formula that it stands in.
_BOLD_BOX = r"\\[hm]box\s*\{\s*\\boldmath\s*\$([^$]{1,80})\$\s*\}"
_BOLD_LABEL = r"\\math(?:bf|rm|it)\{([A-Za-z][a-z]{2}[A-Za-z ]{0,20}:) ?\}"  # as in Answer:


def by_its_conventions(document: Located) -> Located:
    """7{,}200 is in thousands, and A† is the pseudoinverse, where the document shows that."""
    document = Located(document.text.translate(_FULL_WIDTH), document.origins)
    document = document.respelled({_BOLD_BOX: r"\\boldsymbol{\1}", _BOLD_LABEL: r"\\text{\1}"})
    for spellings, shown, denied in _CONVENTIONS:
        if re.search(shown, document.text) and not re.search(denied, document.text):
            document = document.respelled(spellings)
    return with_mixed_numbers(without_product_signs(document))
