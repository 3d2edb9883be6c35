"""A section may go on with the data before it, and an item may start afresh."""

import pytest

FIRST = (
    r"\section{Fit} Least squares for $A = ⟦1&0\\1&1\\1&3⟧$ and $b = ⟦2\\0\\5⟧$: "
    r"$A^TA = ⟦3&4\\4&10⟧$, so $\hat x = ⟦5/7\\17/14⟧$."
    "\n"
)
NOTATION = (
    r"Let $X$ be $n \times k$ of rank $k$, $H = X(X'X)^{-1}X'$ and $M = I - H$."
    "\n"
    r"\section{One} $H' = H$."
    "\n"
)


def verdicts(lines):
    return [line.verdict for line in lines]


@pytest.mark.parametrize(
    "heading", [r"\section{Residual}", r"\section{Remark} Nothing to add. \section{Residual}"]
)
def test_a_section_with_no_data_goes_on_with_the_last(mark, heading):
    work = FIRST + heading + r" $e = b - A\hat x = \frac1{14}⟦18\\-27\\@⟧$"
    assert mark(work.replace("@", "9"))[-1].verdict == "right"
    assert mark(work.replace("@", "8"))[-1].verdict == "wrong"


def test_a_section_may_bring_only_a_new_vector(mark):
    work = FIRST + r"\section{Again} Now $b = (1, 2, 4)$, and $\hat x = ⟦1\\1⟧$."
    assert mark(work)[-1].verdict == "right"


def test_a_slip_is_followed_into_the_next_section(mark):
    work = FIRST.replace("17/14", "1") + r"\section{Next} $p = A\hat x = \frac17⟦5\\12\\26⟧$"
    assert verdicts(mark(work)).count("wrong") == 1
    assert mark(work)[-1].verdict == "follows"


def test_values_far_from_the_last_data_are_not_blamed(mark):
    lines = mark(FIRST + r"\section{Page 12} $\hat x = ⟦4\\-3⟧$ and $e = ⟦2\\2\\-7⟧$.")
    assert verdicts(lines[-2:]) == ["given", "given"]


@pytest.mark.parametrize(("value", "verdict"), [(r"⟦2\\4⟧", "right"), (r"⟦2\\5⟧", "wrong")])
def test_an_item_with_its_own_vectors_is_its_own_problem(mark, value, verdict):
    first = FIRST.replace(r"\section{Fit}", r"\begin{enumerate}\item")
    item = (
        r"\item How far is $y = ⟦6\\2⟧$ from the line through the origin and $u = ⟦1\\2⟧$? "
        rf"The nearest point is $\hat y = 2u = {value}$. \end{{enumerate}}"
    )
    lines = mark(first + item)
    assert verdicts(lines[-2:]) == ["right", verdict]
    assert len(lines) == 8


def test_a_counter_of_the_writers_own_starts_an_item(mark):
    work = (
        r"\newcommand{\pb}{\stepcounter{pn}\textbf{\thepn.}}"
        r"\pb Gram-Schmidt on $a = (1, 1, 0)$, $b = (2, 0, 1)$: $q_1 = \frac1{\sqrt2}(1, 1, 0)$. "
        r"\pb Take $Q = ⟦1\\0⟧$. Then $QQ^T = ⟦1&0\\0&0⟧$."
    )
    assert verdicts(mark(work)) == ["given", "given", "right", "given", "right"]


@pytest.mark.parametrize(
    ("claim", "verdict"), [("MX = 0", "right"), ("M^2 = M^2 + H = I", "wrong")]
)
def test_notation_before_the_first_problem_holds_in_all(mark, claim, verdict):
    lines = mark(NOTATION + rf"\section{{Two}} So ${claim}$.")
    assert verdicts(lines[:4]) == ["given", "given", "right", verdict]
