"""A regression on two sets of columns."""

import pytest

MODEL = r"Regression: $y = X_1b_1 + X_2b_2 + e$, and $M_1 = I - X_1(X_1'X_1)^{-1}X_1'$. So "
NESTED = r"Regression: $P = X(X'X)^{-1}X'$ and $P_1 = X_1(X_1'X_1)^{-1}X_1'$. "


@pytest.mark.parametrize(
    ("true", "false"),
    [
        ("X_1'X_1b_1 + X_1'X_2b_2 = X_1'y", "X_1'X_1b_1 - X_1'X_2b_2 = X_1'y"),
        ("b_1 = (X_1'X_1)^{-1}X_1'(y - X_2b_2)", "b_1 = (X_1'X_1)^{-1}X_1'(y + X_2b_2)"),
        ("X_2'M_1X_2b_2 = X_2'M_1y", "X_2'M_1X_2b_2 = -X_2'M_1y"),
        ("b_2 = (X_2'M_1X_2)^{-1}X_2'M_1y", "b_2 = (X_2'M_1X_2)^{-1}X_1'M_1y"),
    ],
)
def test_the_coefficients_are_those_of_the_whole_fit(mark, true, false):
    assert mark(f"{MODEL}${true}$.")[-1].verdict == "right"
    assert mark(f"{MODEL}${false}$.")[-1].verdict == "wrong"


def test_the_columns_of_a_part_are_among_those_of_the_whole(mark):
    line = mark(NESTED + "$PP_1 = P_1$.")[-1]
    assert (line.verdict, line.message) == ("right", "for every size, where X₁ is a part of X")
    assert mark(NESTED + "$PP_1 = P$.")[-1].verdict != "right"


def test_the_short_regression_is_not_blamed(mark):
    work = MODEL + r"$X_1'X_2 = 0$ gives $b_2 = (X_2'X_2)^{-1}X_2'y$."
    assert "wrong" not in {line.verdict for line in mark(work)}
