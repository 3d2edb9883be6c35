"""Work whose letters are not those of the notes. The data is (0, 2), (1, 0) and (3, 5)."""

import pytest

SYSTEM = r"Least squares: $⟦1&0\\1&1\\1&3⟧%s = ⟦2\\0\\5⟧$. "
IN_M = SYSTEM % "x" + r"$M^TMx = M^Tb$. "
POINTS = "Fit a line to the points (0, 2), (1, 0), (3, 5). "
SQUARE = r"$S = ⟦2&0\\0&1\\0&0⟧$, $S^{-1} = ⟦1/2&0&0\\0&1&0⟧$"


@pytest.mark.parametrize(
    ("verdict", "text"),
    [
        ("right", IN_M + r"$M^TM = ⟦3&4\\4&10⟧$"),
        ("wrong", IN_M + r"$M^TM = ⟦3&4\\4&9⟧$"),
        ("wrong", IN_M + r"$M = UV$, $U = ⟦1&0\\1&1\\1&2⟧$, $V = ⟦1&0\\0&1⟧$, $M = UV$"),
        ("right", SYSTEM % "X" + r"$M^TMX = M^Tb$, so $X = ⟦5/7\\17/14⟧$"),
        ("wrong", SYSTEM % "X" + r"$M^TMX = M^Tb$, so $X = ⟦5/7\\1⟧$"),
        ("right", "Put $b = 0$. " + SYSTEM % "x" + r"$M^TMx = M^T\mathbf b = ⟦7\\15⟧$"),
        ("given", IN_M + r"The plane $2y + z = 1$ has $⟦2&1⟧⟦y\\z⟧$ in it. $y - z = 4$"),
        ("given", IN_M + "On the plane $3y + 4z = 8$"),
        ("right", r"$M^TMX = 0$. $X = ⟦1&0\\1&1\\1&3⟧$, $X^TX = ⟦3&4\\4&10⟧$"),
        ("right", POINTS + "$(w, b) = (17/14, 5/7)$"),
        ("wrong", POINTS + "$(w, b) = (5/7, 17/14)$"),
        ("right", POINTS + r"$⟦b\\k⟧ = ⟦5/7\\17/14⟧$"),
        ("wrong", SQUARE),
        (
            "right",
            r"Project $b = (1,1,3)$ onto $a = (2,1,2)$: $\alpha = 1$. "
            + SYSTEM % r"⟦\alpha\\\gamma⟧"
            + r"$3\alpha + 4\gamma = 7$",
        ),
        ("right", IN_M + r"$x = ⟦\alpha\\\beta⟧$, $3\alpha + 4\beta = 7$"),
        ("right", POINTS + "With $P_2(x) = a_0 + a_1x + a_2x^2$, $a_0 = 2$"),
        ("wrong", r"Gram-Schmidt on $A = ⟦1&2\\0&1\\1&0⟧$: $w = a_2 - r_{12}q_1$, $\|w\| = 3$"),
        ("wrong", "Minimise the squared error of a line through (0,2), (1,0), (3,5): $y = x + 4$"),
        ("right", POINTS + r"$SSTO = 38/3$"),
        ("right", "Fit:\n\n|i|x|y|\n|-|-|-|\n|1|0|2|\n|2|1|0|\n|4|3|5|\n\n" + r"$\sum xy = 15$"),
        ("unchecked", r"$x = ⟦3\\4⟧$, $v = x + \|x\|e_1$"),
        ("unchecked", r"$u = (3, 4)$. Up to a sign, $u/5 = (-3/5, -4/5)$"),
        ("wrong", r"Gram-Schmidt on $A = ⟦1&2\\0&1\\1&0⟧$: $w = a_2 - a_1$, $\|w\| = 3$"),
        ("unchecked", "With the pseudoinverse: " + SQUARE),
        ("wrong", r"The pseudoinverse of $A = ⟦1&0\\1&1\\1&3⟧$: $A^{-1} = ⟦1&0&0\\0&1&0⟧$"),
        ("wrong", r"$G = ⟦2&0\\0&3⟧$, $k = 1$, $(G - kI)^{-1} = ⟦1/3&0\\0&1/4⟧$"),
        ("wrong", r"$Mv = ⟦1\\2⟧ + ⟦1\\2\\3⟧$"),
        ("unchecked", r"$5 - ⟦1\\2⟧ \cdot ⟦1&1⟧ = 2$"),
        ("right", r"$⟦2&4\\1&3⟧ \xleftrightarrow{R_1 \leftarrow R_1/2} ⟦1&2\\1&3⟧$"),
    ],
)
def test_the_last_line(mark, verdict, text):
    assert mark(text)[-1].verdict == verdict


def test_the_inputs_of_a_pair_of_inputs_and_output_are_no_points(mark):
    text = r"Regression on ((0, 1), 2), ((1, 1), 0), ((3, 2), 5), ((4, 4), 1). $\bar y = 7$"
    assert [line.verdict for line in mark(text)] == ["given"]


def test_a_forward_substitution_may_use_x_beside_beta(mark):
    text = r"$⟦1&0\\4/3&1⟧⟦x_1\\x_2⟧ = ⟦7\\15⟧$, $\beta = (5/7, 17/14)$"
    assert [line.verdict for line in mark(text, "line")] == ["given", "right"]


def test_one_short_decimal_does_not_cast_doubt_on_a_rounded_product(mark):
    (line,) = mark(r"$0.5 \cdot 1.41421 \cdot 1.73205 = 1.224745$")
    assert line.verdict == "right"


@pytest.mark.parametrize(
    ("head", "row", "tail"),
    [
        ("Fit:\n\n| x | y | x^3 |\n|-|-|-|\n", "| {} | {} | {} |\n", ""),
        ("Fit:\n\n\\begin{tabular}{ccc}\nx & y & x^3\\\\\n", "{}&{}&{}\\\\\n", r"\end{tabular}"),
    ],
)
def test_a_slip_in_a_table_is_marked_on_its_row(mark, head, row, tail):
    rows = (row.format(*cells) for cells in ((0, 2, 0), (1, 0, 1), (3, 5, 9)))
    (line,) = mark(head + "".join(rows) + tail, "line")
    assert (line.line, line.verdict) == (7, "wrong")


def test_a_table_in_decimals_is_corrected_in_decimals(mark):
    (line,) = mark(
        "Fit:\n\n| x | y | xy |\n|-|-|-|\n|1|0.5|0.5|\n|2|1.5|3|\n|3|1.1|3.2|\n\nregression"
    )
    assert line.message == "xy for point 3 should be 3.3, not 3.2"


@pytest.mark.parametrize(
    ("verdicts", "text"),
    [
        ("ggr", r"The normal is $n = (2,-3,1)$. $P = \frac{nn^T}{n^Tn}$, $(I - P)n = 0$"),
        ("gw", r"The normal is $n = (2,-3,1)$. $P = \frac{nn^T}{n^Tn}$"),
    ],
)
def test_p_may_project_onto_the_normal_if_the_work_then_takes_its_complement(mark, verdicts, text):
    assert "".join(line.verdict[0] for line in mark(text, "plane")) == verdicts


@pytest.mark.parametrize("turned", [r"X^{*\prime}", "X^{*'}", "X^{*T}"])
@pytest.mark.parametrize(("product", "verdict"), [("X'C'CX", "right"), ("X'CC'X", "wrong")])
def test_a_star_marks_a_transformed_matrix(mark, turned, product, verdict):
    work = r"Regression: $y = X\beta + \epsilon$. Let $C$ be any matrix. Define $X^* = CX$. "
    assert mark(work + f"${turned}X^* = (CX)'(CX) = {product}$.")[-1].verdict == verdict
