"""Mathematics typed among words, with no dollar signs: "so beta = (2/3, 1/2)"."""

import re
import unicodedata
from collections.abc import Iterator

from symproj.reading.documents.located import Located, Spellings
from symproj.reading.documents.patterns import FOREIGN
from symproj.reading.documents.pieces import Formula, Piece
from symproj.terms import FUNCTIONS
from symproj.terms.greek import GREEK

_MATH_WORDS = {
    *FUNCTIONS,
    *GREEK,
    "sqrt",
    "norm",
    "inv",
    "trace",
    "abs",
    "sum",
    "hat",
    "grad",
    "eps",
}
_SHORT_WORDS = "am an as at be by do go he if in is it me my no of ok on or so to up us we"
_UNITS = ("mm", "cm", "km", "kg", "mg", "ft", "lb", "ml", "ms", "hr")
_WORTH_READING = (
    r"[=≈~]|[pP]roj_|\\approx|\\sim|->|→|\(\s*-?[\d./]+\s*,|\[\s*-?[\d./]+\s*[,;][^\]]*\d\]\W*$"
    r"|\b[mnpk] ?[<>] ?[mnpk]\b|\b[Ss]pan[{(]"
)
# A bare number after these words is their value.
_ANNOUNCED = r"\b(?:slope|intercept|squared errors|answer|distance)\b[^.\n]{0,120}?\b(?:is|be|to)"
_ANSWERED = (
    r"\b(?:(?:comes|turns|works) out to(?: be)?|(?:slope|intercept|distance) is)"
    r"\s+(-?\d+(?:[./]\d+)?)(?=\.?(?:\s+[A-Za-z]|\s*$))"
)
# What a sentence only mentions: ‖Ax − b‖², u₁, or a letter that is no word.
_NAME = r"(?:beta|theta|[A-Za-zα-ω])\d?(?:\^?T|ᵀ|_\w|[₀-₉])?"
_MENTION = (
    rf"(?!a$|I$){_NAME}(?:, ?{_NAME})*|\d[a-z]"
    r"|(?=.*(?:\w[_^][\w(-]|\)\^|\|\||[‖ᵀ⁻²]))[\w\s()|‖^*·+⁻−-]+(?<![-+*·^−])"
)
_AFTER_NO_ARTICLE = r"[ \t]*(?:[.,;:?]|(?:on|onto|to|is|and)\b|\n?$)"
# Without its function, ker(A) = 0 would say A = 0.
_APPLIED = (
    r"(?!(?i:slope|intercept|error|line|projection|residual|perp)\()"  # slope(m) is a label
    r"\w+\([^()=]{1,16}\)[ \t]*[=≈]|(?:[kK]er|Null?) [A-Z]\b|Col [A-Z]\b(?! ?= ?\{)"
)
_LABEL = r"\s*(?:[-*•]|(?:\(?(?:[a-h]|[iv]{1,2}))?\)(?![ \t]+[-+*/=^]))[ \t]+"
_SPELLINGS: Spellings = {
    r"(?<=[\])])[ \t]{3,}(?=[A-Za-z][\w^'ᵀ ]{0,8}=)": (  # results side by side
        lambda gap: ", " if "=" in gap.string[: gap.start()] else gap[0]
    ),
    r"(?:σ²|sigma\^2)\{([^{}]{1,24})\}": r"Var(\1)",
}
_ASIDE = r"(?<=[\w)\]])\s[(\[](?:\d+|[A-Z]) $"  # the start of (2 points) or (X is tall)
_TOKEN = (
    rf"[{FOREIGN}]+|(?:(?<![\w\\^{{])|(?<=[{FOREIGN}]))[^\W\d_{FOREIGN}]{{2,}}(?![^\W{FOREIGN}]|\^)"
    r"|\\begin|\\end|[()\[\]{}\n?]|[.:](?=\s|$)|\*\*(?![\w(-])"
)


def typed_pieces(text: Located) -> Iterator[Piece]:
    """Words and line ends cut the text, except inside brackets."""
    if not re.search(f"{_WORTH_READING}|{_ANNOUNCED}", text.text):
        yield text
        return
    start = depth = 0
    for match in re.finditer(_TOKEN, text.text):
        token = match[0]
        depth += (token in ("(", "[", "{", "\\begin")) - (token in (")", "]", "}", "\\end"))
        blank_line = token == "\n" and text.text.startswith("\n", match.end())
        if _is_word(text.text, match) or blank_line or (token[0] in "\n?.:*" and depth <= 0):
            aside = re.search(_ASIDE, text.text[max(start, match.start() - 12) : match.start()])
            if aside and aside[0][-2].isupper() and token in ("transpose", "inverse", "times"):
                aside = None  # (A transpose A)
            end = match.start() - (len(aside[0]) if aside else 0)
            yield from _stretch(text, start, end)
            yield text[end : match.end()]
            start, depth = match.end(), 0
    yield from _stretch(text, start, len(text.text))


def _is_word(text: str, match: re.Match[str]) -> bool:
    """A word next to "=" is a name or a product, as in slope = 1/2 or y = mx + c."""
    word = match[0]
    is_acronym = word in ("RREF", "OLS") and text.endswith(("the ", "n "), 0, match.start())
    if re.match(f"[{FOREIGN}]", word) or (is_acronym and not text.startswith("(", match.end())):
        return True
    if not word.isalpha() or word in _MATH_WORDS or not word[1:].islower():
        return False
    is_span = word.lower() == "span" and text.startswith(("{", "("), match.end())
    is_applied = re.match(_APPLIED, text[match.start() : match.end() + 32])
    is_scripted = any(unicodedata.category(letter) == "Lm" for letter in word)  # uuᵀ
    if is_span or is_applied or is_scripted or re.fullmatch(r"(?:[xyb]|beta)(?:hat|bar)", word):
        return False
    before, after = text[max(0, match.start() - 3) : match.start()], text[match.end() :][:3]
    if word in _SHORT_WORDS.split() and before.endswith("* ") and after.startswith(" "):
        return True  # x* is a name
    if re.match(r"[ \t]*[=≈]", after) or (len(word) < 4 and re.search(r"[=+*/][ \t]*$", before)):
        return False
    if word in _UNITS and re.search(r"\d $", before):
        return True
    return len(word) > 2 or word.lower() in _SHORT_WORDS.split()


def _stretch(whole: Located, start: int, end: int) -> Iterator[Piece]:
    text = whole[start:end]
    if label := re.match(_LABEL, text.text):
        yield from [text[: label.end()]] * (")" in label[0])
        text = text[label.end() :]
    is_value = re.fullmatch(r"\s*-?\d[\d./]*[\s,;]*", text.text) and re.search(
        f"{_ANNOUNCED}$", whole.text[max(0, start - 150) : start]
    )
    if is_value or re.search(rf"{_WORTH_READING}|^\s*\[", text.text):
        is_after_word = whole.text[start - 1 : start].isalpha()  # then a comma is the sentence's
        first = len(text.text) - len(text.text.lstrip(" ,;" if is_after_word else " "))
        last = len(text.text.rstrip(" "))
        formula = Formula(text[first:last].respelled(_SPELLINGS), displayed=False)
        yield from (text[:first], formula, text[last:])
    elif mention := _mention(
        text.text, whole.text[max(0, start - 20) : start], whole.text[end : end + 8]
    ):
        first, last = mention.span(1)
        yield from (text[:first], Formula(text[first:last], displayed=False), text[last:])
    else:
        yield text


def _mention(stretch: str, before: str, after: str) -> re.Match[str] | None:
    """It follows a word, so it is no label, and an A is no article."""
    found = re.fullmatch(r" (\S(?:.{0,60}?\S)??)([\s,;]*)", stretch)
    if not (found and before[-1:].isalpha()):
        return None
    is_a = found[1] == "a" and re.match(_AFTER_NO_ARTICLE, found[2] + after)
    return found if is_a or re.fullmatch(_MENTION, found[1]) else None


def with_announced(prose: Located) -> Iterator[Located | Formula]:
    """In LaTeX too, a final answer may be a number with no dollar signs."""
    start = 0
    for match in re.finditer(_ANSWERED, prose.text):
        yield prose[start : match.start(1)]
        yield Formula(prose[match.start(1) : match.end(1)], displayed=False)
        start = match.end(1)
    if prose.text[start:]:
        yield prose[start:]
