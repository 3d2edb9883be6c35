"""The same work gets the same verdicts, however its signs are typed."""

import random
import re
from pathlib import Path

import pytest


def in_formulas(*spellings):
    def respelled(formula):
        text = formula[0]
        for pattern, spelling in spellings:
            text = re.sub(pattern, spelling, text)
        return text

    return lambda text: re.sub(r"\$[^$]+\$", respelled, text)


def stressed(face):
    words = r"\$[^$]+\$|(?<![\\{\w])(symmetric|orthogonal|projection|least squares|not|line)\b"
    return lambda text: re.sub(words, lambda m: face % m[1] if m[1] else m[0], text)


def signed(sign):
    return in_formulas((r"([AX]\^T|\)\^\{-1\})(?=[AXby])", rf"\1{sign}"))


VARIANTS = {
    "star": signed("*"),
    "dot": signed(r"\\cdot "),
    "cross": signed(r"\\times "),
    "prime": in_formulas((r"(?<=[AX])\^T(?=[AXby])", "'*")),
    "top": in_formulas((r"\^T", r"^{\\top}")),
    "sans": in_formulas((r"\^T", r"^{\\mathsf{T}}")),
    "emphasis": stressed(r"\emph{%s}"),
    "colour": stressed(r"\textcolor{red}{%s}"),
    "braces": in_formulas((r"\^(\d)", r"^{\1}")),
    "norms": in_formulas((r"\\\|(.*?)\\\|", r"\\left\\lVert \1\\right\\rVert ")),
}


def sampled(variant):
    files = sorted((Path(__file__).parent / "lines").glob("*.txt"))
    lines = (line for file in files for line in file.read_text(encoding="utf-8").splitlines())
    changed = [line for line in lines if "*" not in line and VARIANTS[variant](line) != line]
    # Each line draws its own lot, so a new line changes no other's.
    return [line.replace(" ¶ ", "\n") for line in changed if random.Random(line).random() < 0.06]


@pytest.mark.parametrize(("variant", "text"), [(v, text) for v in VARIANTS for text in sampled(v)])
def test_a_spelling_changes_no_verdict(mark, variant, text):
    plain, respelled = ([line.verdict for line in mark(t)] for t in (text, VARIANTS[variant](text)))
    assert respelled == plain


@pytest.mark.parametrize(
    "text",
    [
        r"$u=⟦1&2⟧$, $v=⟦3&4⟧$. $u^T\cdot v^T=11$",
        r"$A=⟦1\\1\\0⟧$, $b=⟦1\\0\\1⟧$. $\frac{A^Tb}{A^TA}=\frac12$. $A\cdot b=1$",
        r"$a=⟦1\\2\\2⟧$, $b=⟦1\\1\\1⟧$. $P=a(a^Ta)^{-1}a^Tb$, $e=b-P$. $P\cdot e=0$",
        r"$X=⟦1\\2\\2⟧$, $Y=⟦1\\1\\1⟧$. $\beta=(X^TX)^{-1}X^TY$. $X\cdot Y=5$",
        r"$a=⟦1\\2\\2⟧$, $b=⟦1\\1\\1⟧$. $a^T\cdot (a-b)^T=4$",
        r"$P=(1,2)$, $Q=(3,4)$. $P\cdot Q=11$",
    ],
)
def test_a_dot_between_vectors_is_still_the_inner_product(mark, text):
    assert mark(text)[-1].verdict == "right"


def test_windows_line_ends_change_no_verdict(mark):
    text = "Fit a line to\nx y\n0 6\n1 0\n2 0\n\ny = 5 + 3x\n\nQ2.\nA =\n1 0\n1 1\nA'A =\n2 1\n1 1"
    lines = mark(text.replace("\n", "\r\n"))
    assert [(line.line, line.verdict) for line in lines] == [
        (7, "wrong"),
        (10, "given"),
        (13, "right"),
    ]
