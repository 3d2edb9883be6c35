"""Work that never states its problem outright, or states its answers with no sign."""

import pytest

GRAM = r"$A^TA = ⟦1&1&1\\0&1&3⟧⟦1&0\\1&1\\1&3⟧ = ⟦3&4\\4&10⟧$, "
MOMENTS = r"$A^Tb = ⟦1&1&1\\0&1&3⟧⟦2\\0\\5⟧ = ⟦7\\15⟧$, "
DATA = r"Least squares: $A = ⟦1&0\\1&1\\1&3⟧$, $b = ⟦2\\0\\5⟧$. "
NORMAL = r"Regression with $X^TX = ⟦3&4\\4&10⟧$ and $X^Ty = ⟦7\\15⟧$. "
AUGMENTED = r"$$\left[\begin{array}{cc|c}%s\end{array}\right]$$"

PUT_IN = [
    ("grgrr", GRAM + MOMENTS + r"so $\hat x = (5/7, 17/14)$"),
    ("grgrw", GRAM + MOMENTS + r"so $\hat x = (5/7, 15/14)$"),
    ("w", r"$A^TA = ⟦1&1&1\\0&1&2⟧⟦1&0\\1&1\\1&3⟧$"),
    ("gr", r"$A^T = ⟦1&1&1\\0&1&3⟧$, $A^TA = ⟦3&4\\4&10⟧$"),
    ("ggrw", r"$q = \frac{a}{\|a\|} = \frac{(3,0,4)}{5} = (0.6, 0, 0.8)$, $a^Ta = 24$"),
    ("gg", r"$\frac{a^Tb}{a^Ta}a = \frac53⟦1\\1\\1⟧$, $a^Ta = 12$"),
    ("ggrgr", DATA + r"$\hat x = (5/7, 17/14)$. Next, $A^TA = ⟦1&2⟧⟦1\\2⟧ = 5$"),
    ("ggw", DATA + r"$A^TA = ⟦1&0\\1&1\\1&3⟧⟦1&1&1\\0&1&3⟧$"),
    ("grw", r"$A = ⟦1&0\\1&1\\1&3⟧$, $A^TA\hat x = A^T⟦2\\0\\5⟧$, so $\hat x = (1, 1)$"),
]
NORMAL_EQUATIONS_ALONE = [
    ("ggr", NORMAL + r"So $\hat\beta = (5/7, 17/14)$"),
    ("ggw", NORMAL + r"So $\hat\beta = (1, 17/14)$"),
    ("ggr", NORMAL + r"The slope is $\hat\beta_1 = 17/14$"),
    ("gw", r"The normal equations $⟦3&4\\4&10⟧⟦c\\d⟧ = ⟦7\\15⟧$ give $\hat x = (1, 1)$"),
]
UNKNOWNS = [
    ("ggr", DATA + r"$\bar x = (5/7, 17/14)$"),
    ("ggrw", DATA + r"$A^TA\bar x = A^Tb$, $(\bar x_1, \bar x_2) = (5/7, 1)$"),
    ("grr", r"Least squares: $⟦1&0\\1&1\\1&3⟧⟦u\\v⟧ = ⟦2\\0\\5⟧$. $u = 5/7$, $v = 17/14$"),
    ("gw", r"Least squares: $⟦1&0\\1&1\\1&3⟧⟦u\\v⟧ = ⟦2\\0\\5⟧$. $⟦u\\v⟧ = ⟦5/7\\1⟧$"),
    ("gr", r"$(s, t) = (2, 3)$, $s + t = 5$"),
    ("rggw", r"$X^TXb = X^Ty$, $X = ⟦1&0\\1&1\\1&3⟧$, $y = ⟦2\\0\\5⟧$, $b = ⟦1\\1⟧$"),
    (
        "ggw",
        DATA + r"$p = \frac{b \cdot a_1}{a_1 \cdot a_1}a_1 + \frac{b \cdot a_2}{a_1 \cdot a_1}a_2$",
    ),
]
RESTATED = [
    ("gr", r"$v = (1, 2) + 3(1, 0)$, $v = (4, 2)$"),
    ("gw", r"$v = (1, 2) + 3(1, 0)$, $v = (4, 5)$"),
    ("gg", r"$v = (1, 2)$, $v = (4, 5)$"),
    ("gw", r"$s = 1 + 4 + 9$, $s = 15$"),
    ("gg", r"$s = 1 + \sqrt2$, $s = 1 - \sqrt2$"),
    ("ggrw", r"$u = (2, 3, 5)$, $v = 2u = (4, 6, 10)$, and so $v = (4, 7, 10)$"),
]
IN_WORDS = [
    ("ggr", DATA + r"The least squares solution is $(5/7, 17/14)$."),
    ("ggw", DATA + r"The least-squares solution of the system is $$⟦5/7\\1⟧$$"),
    ("ggrw", DATA + r"Then $A^TA$ is $⟦3&4\\4&10⟧$, and the determinant of $A^TA$ is $13$."),
    (
        "ggwf",
        DATA + r"The projection of $b$ onto $C(A)$ is $(1,2,3)$ and the residual is $(1,-2,2)$.",
    ),
    ("gg", DATA + r"The second column of $A$ is $(0, 1, 3)$. A multiple of $b$ is $(4, 0, 10)$."),
    ("gg", DATA + r"The projection is $7$."),
    ("w", r"Matrix $B$ is $⟦1&2\\3&4⟧$. The rank of $B$ is $1$."),
    ("w", r"The reduced row echelon form of $⟦1&2\\2&4⟧$ is $⟦1&3\\0&0⟧$."),
    ("", r"The least squares solution is $(1, 2)$."),
]
WITH_NO_ARROW = [
    ("r", AUGMENTED % r"3&4&7\\4&10&15" + AUGMENTED % r"3&4&7\\0&14&17"),
    ("w", AUGMENTED % r"3&4&7\\4&10&15" + AUGMENTED % r"3&4&7\\0&14&18"),
    ("", AUGMENTED % r"3&4&7\\4&10&15" + AUGMENTED % r"1&2&3\\5&6&9"),
    ("", r"Compare $$⟦1&2\\3&4⟧$$ with $$⟦1&2\\2&4⟧$$"),
]


@pytest.mark.parametrize(
    ("verdicts", "text"),
    [*PUT_IN, *NORMAL_EQUATIONS_ALONE, *UNKNOWNS, *RESTATED, *IN_WORDS, *WITH_NO_ARROW],
)
def test_each_link_gets_its_verdict(mark, verdicts, text):
    assert "".join(line.verdict[0] for line in mark(text)) == verdicts


def test_the_working_for_a_square_system_uses_its_own_inverse(mark):
    assert "(5/7)·7 + (-2/7)·15" in mark(NORMAL + r"So $\hat\beta = (1, 17/14)$")[-1].message


def test_a_report_shows_a_function_and_a_prime_as_they_were_written(mark):
    function, scaled = mark("$h(x) = 1 + x$, $v' = 4v$")
    assert "h(x)" in function.latex
    assert "top" not in scaled.latex


@pytest.mark.parametrize(
    ("verdicts", "text"),
    [
        ("ggr", r"Project $y = (7, 1)$ onto $u = (2, 1)$. Then $\hat y = (6, 3)$."),
        ("ggw", r"Project $y = (7, 1)$ onto $u = (2, 1)$. Then $\hat y = (6, 4)$."),
        ("w", r"Project $⟦1\\2\\2⟧$ onto the line through $⟦1\\1\\1⟧$: $p = \frac53⟦1\\1\\2⟧$"),
        (
            "gggw",
            r"$W$ is spanned by $u = (1,0,1)$ and $v = (0,1,0)$. The projection of $x = (1,2,3)$ "
            r"onto $W$ has $\|x - \operatorname{proj}_W x\| = \sqrt3$.",
        ),
        (
            "gggg",
            r"Project $y = (7,1)$ onto $u = (2,1)$, and project $y$ onto $v = (1,0)$: $p = (7,0)$",
        ),
        ("ggg", r"Project $y = (7, 1)$ onto the line perpendicular to $u = (2, 1)$: $p = (1, -2)$"),
    ],
)
def test_words_pose_a_projection(mark, verdicts, text):
    assert "".join(line.verdict[0] for line in mark(text)) == verdicts


@pytest.mark.parametrize(
    ("verdicts", "text"),
    [
        ("rgr", r"$\hat y = 1.5 + 0.8x$. At $x = 5$, $\hat y = 5.5$"),
        ("rgw", r"$\hat y = 1.5 + 0.8x$. At $x = 5$, $\hat y = 5.9$"),
        ("rr", r"$MSE = 0.9$, $RMSE = 0.67$"),
        ("w", r"$MSE = 0.6$"),
    ],
)
def test_the_numbers_of_a_regression_by_hand(mark, verdicts, text):
    fit = "Fit $y = a + bx$ to $(1,2)$, $(2,3)$, $(3,5)$, $(4,4)$. "
    assert "".join(line.verdict[0] for line in mark(fit + text))[1:] == verdicts


def test_short_decimals_that_are_exact_excuse_no_slip(mark):
    fit = "Fit $y = a + bx$ to $(1,2)$, $(2,3)$, $(3,5)$, $(4,4)$. "
    assert mark(fit + r"$a = \bar y - b\bar x = 3.5 - 0.8(2.5) = 1.4$")[-1].verdict == "wrong"


def test_a_slip_in_solving_normal_equations_with_no_data_costs_once(mark):
    lines = mark("$4a + 6b = 12$, $6a + 14b = 23$. Subtracting, $5b = 6$, so $b = 1.2$, $a = 1.2$.")
    assert [line.verdict for line in lines[2:]] == ["wrong", "follows", "follows"]


@pytest.mark.parametrize(
    ("problem", "verdicts", "text"),
    [
        (None, "ggrw", r"$a = (1, 0, 1)$, $y = (1, 2, 3)$, $(a, a) = 2$, $(a, y) = 5$"),
        (None, "ggr", r"$a = (1, 0, 1)$, $z = (1, 2, -1)$, $(a, z) = 0$"),
        (None, "g", r"$S = \{⟦1\\1\\0⟧, ⟦1\\-1\\2⟧\}$"),
        (None, "gu", r"Least squares: $A = ⟦1&x_1\\1&x_2\\1&x_3⟧$, $A^TA = ⟦3&4\\4&10⟧$"),
        ("line", "rr", r"$A = ⟦1&x_1\\1&x_2\\1&x_3⟧$, $A^TA = ⟦3&4\\4&10⟧$"),
        ("line", "ugr", r"$y = f(x) = mx + c$, $f(3) = 3m + c$"),
    ],
)
def test_pairs_sets_and_general_entries(mark, problem, verdicts, text):
    assert "".join(line.verdict[0] for line in mark(text, problem)) == verdicts


@pytest.mark.parametrize(("second", "verdict"), [("17/14", "right"), ("1", "wrong")])
def test_the_matrix_and_its_product_with_the_vector_fix_the_solution(mark, second, verdict):
    given = r"$A = ⟦1&0\\1&1\\1&3⟧$, $A^TA = ⟦3&4\\4&10⟧$, $A^Tb = ⟦7\\15⟧$, "
    lines = mark(given + rf"$\hat x = (A^TA)^{{-1}}A^Tb = (5/7, {second})$")
    assert [line.verdict for line in lines[-2:]] == ["right", verdict]


@pytest.mark.parametrize(
    ("verdict", "text"),
    [
        ("right", r"$a = (1, 0, 1)$, $y = (1, 2, 3)$, $(a, a)s = (a, y)$, so $s = 2$"),
        ("right", r"$v = (1, -5, 2)$, $\|v\|_1 + \|v\|_\infty = 13$"),
        ("wrong", r"$v = (1, -5, 2)$, $\|v\|_\infty = 2$"),
        ("right", r"$\int_0^4 t\,dt = 8$"),
        ("wrong", r"$\int_0^4 t\,dt = 16$"),
    ],
)
def test_other_products_and_norms(mark, verdict, text):
    assert mark(text)[-1].verdict == verdict


@pytest.mark.parametrize(
    ("problem", "verdicts", "text"),
    [
        ("line", "r", "(5/7, 17/14)"),
        ("line", "w", "(4, 3)"),
        ("system", "r", "[5/7; 17/14]"),
        ("plane", "r", "(5/7, 27/14, 61/14)"),
        ("plane", "w", "Answer: (5/7, 17/14)"),
        ("line", "w", "My answer is (1, 2)."),
        ("line", "r", "the least squares solution is (5/7, 17/14)."),
        ("line", "rw", "The slope is 17/14, and the intercept is 0.9."),
        ("line", "r", "For the other set, the answer is (8, 9).\nbeta = (5/7, 17/14)"),
        (None, "", "(5/7, 17/14)"),
        (None, "ggw", NORMAL + "The least-squares solution is $(5/7, 1)$."),
    ],
)
def test_a_quick_answer_needs_no_name(mark, problem, verdicts, text):
    assert "".join(line.verdict[0] for line in mark(text, problem)) == verdicts


PLANE = "Project $b = (3, 0, 0)$ onto the plane $x + y + z = 0$. "
ORIGIN = "Find the distance from $(0, 0, 0)$ to the plane $2x + y + 2z = 6$. "


@pytest.mark.parametrize(
    ("text", "verdict"),
    [
        (PLANE + "The projection is $(2, -1, -1)$.", "right"),
        (PLANE + "The projection is $(1, 1, 1)$.", "wrong"),
        (PLANE + r"Choose $A = ⟦1 & 1 \\ -1 & 0 \\ 0 & -1⟧$.", "right"),
        (PLANE + "We project onto the normal first: $p = (1, 1, 1)$.", "given"),
        (
            ORIGIN + "The distance is $2$.",
            "right",
        ),
        (
            ORIGIN + "The distance is $6$.",
            "wrong",
        ),
        (
            r"$W$ has the basis $\{(1,1,0), (0,0,1)\}$ and $v = (2,0,5)$. Find the point of $W$"
            " closest to $v$. The projection is $(1,1,4)$.",
            "wrong",
        ),
        (
            "Let $u = (1,0,0)$, $w = (1,1,0)$ and $v = (2,3,4)$. Project $v$ onto the subspace of"
            r" $\mathbb R^3$ spanned by $u$ and $w$. $P_W(v) = 2u + \frac52 w$",
            "wrong",
        ),
    ],
)
def test_a_subspace_is_known_by_its_equation_or_its_basis(mark, text, verdict):
    assert mark(text)[-1].verdict == verdict


@pytest.mark.parametrize(("entry", "verdict"), [(4, "right"), (5, "wrong")])
def test_dot_products_show_a_projection_with_no_words(mark, entry, verdict):
    work = r"$y = ⟦7\\6⟧$, $u = ⟦4\\2⟧$. $y\cdot u = 40$, $u\cdot u = 20$. "
    assert mark(work + rf"$\hat y = ⟦8\\{entry}⟧$.")[-1].verdict == verdict


@pytest.mark.parametrize(("total", "verdict"), [(28, "right"), (26, "wrong")])
def test_the_points_may_be_listed_under_an_index(mark, total, verdict):
    work = rf"Fit a line. $x_i = 0, 2, 4$ and $y_i = 1, 2, 6$. $\sum x_iy_i = {total}$."
    assert mark(work)[-1].verdict == verdict
