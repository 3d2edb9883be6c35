"""One file, with more in it than one problem."""

import pytest

A = r"⟦1&0\\1&1\\1&3⟧"
SOLVED = rf"$A = {A}$, $b = ⟦2\\0\\5⟧$, $A^Tb = ⟦7\\15⟧$, $\hat x = (5/7, 17/14)$."
THROUGH_THE_ORIGIN = r"$A = ⟦0\\1\\3⟧$, $A^TA = 10$, $A^Tb = 15$, $\hat x = 3/2$."
OTHER_SYSTEM = r"$⟦2&1\\1&5⟧⟦x_1\\x_2⟧ = ⟦4\\11⟧$, so $x_1 = 1$."


def listed(*items):
    return r"\begin{enumerate}" + "".join(rf"\item {item}" for item in items) + r"\end{enumerate}"


def blamed(lines):
    return [line.mistake for line in lines if line.verdict in ("wrong", "follows")]


@pytest.mark.parametrize(
    ("problem", "other"), [("line", THROUGH_THE_ORIGIN), ("system", OTHER_SYSTEM)]
)
def test_an_item_on_other_data_is_skipped_where_another_works_the_problem(mark, problem, other):
    lines = mark(listed(other, SOLVED), problem)
    assert [line.verdict for line in lines] == ["right"] * 4


def test_the_same_item_is_a_slip_where_it_is_all_there_is(mark):
    assert blamed(mark(listed(THROUGH_THE_ORIGIN), "line"))[0] == "missing-ones-column"


def test_a_miscopy_that_later_items_follow_stays_a_slip(mark):
    first = rf"$A = {A}$, $b = ⟦2\\0\\4⟧$, $A^Tb = ⟦6\\12⟧$, $\hat x = (6/7, 6/7)$."
    lines = mark(listed(first, r"$p = (6/7, 12/7, 24/7)$."), "system")
    assert blamed(lines) == ["miscopied-data", None, None, None]


@pytest.mark.parametrize("problem", [None, "plane"])
@pytest.mark.parametrize(("entry", "slips"), [(10, []), (11, ["arithmetic"])])
def test_the_usual_names_go_with_the_matrix_in_use(mark, problem, entry, slips):
    text = (
        rf"Project onto the columns of $A = ⟦1&0\\1&1\\1&0⟧$ and of $B = {A}$. "
        r"$A^TA = ⟦3&1\\1&1⟧$, $P = \frac12⟦1&0&1\\0&2&0\\1&0&1⟧$. "
        rf"$B^TB = ⟦3&4\\4&10⟧$, $P = \frac1{{14}}⟦{entry}&6&-2\\6&5&3\\-2&3&13⟧$."
    )
    assert blamed(mark(text, problem)) == slips


def test_a_system_with_no_names_takes_over_those_of_the_one_before(mark):
    text = SOLVED + r" Now $⟦1\\2\\2⟧⟦m⟧ = ⟦3\\3\\0⟧$, so $A^TA = 9$ and $A^Tb = 8$."
    assert [line.verdict for line in mark(text)[-2:]] == ["right", "wrong"]


@pytest.mark.parametrize(
    ("problem", "text"),
    [
        ("system", r"$g(x) = 1 + x^2$"),
        ("system", r"$Rx = Q^Tb$, and we call $y = Q^Tb$."),
        ("line", r"$X^TX = ⟦3&4\\4&10⟧$. With $A = X^TX$, $\det A = 14$."),
        (None, r"$A^TA = 7$, $A^Tb = 14$. With $A = ⟦1&\cdots&1⟧$, $A^TA = ⟦1&2\\2&5⟧$"),
        (
            None,
            r"Least squares, $A = ⟦1&0.33333\\1&0.66667\\1&0.14286⟧$, "
            r"$A^TA = ⟦3&1.14286\\1.14286&0.57597⟧$",
        ),
    ],
)
def test_a_name_that_is_put_to_another_use_is_no_slip(mark, problem, text):
    assert not blamed(mark(text, problem))


@pytest.mark.parametrize(
    ("problem", "text"),
    [
        ("line", r"$A^TA\bar x = A^Tb$, so $A\bar x = p$."),
        ("line", r"$\|X\hat\beta - y\|^2 = \sum (X\hat\beta - y)^2$"),
        ("line", r"Off the diagonal, $I_{ij} = 0$."),
        ("dependent", r"The projection is $x^* = s u + t v$."),
        (None, r"$q_1 = (1,0,0)$, $q_2 = (0,1,0)$, $q_3 = (0,0,1)$, $⟦q_1 | q_2 | q_3⟧ = I$"),
        ("line", r"At the first point $y = 0$."),
        ("system", r"Gram-Schmidt gives $B = b - \frac{A^Tb}{A^TA}A$."),
        ("columns", r"$H = ⟦0&1&0\\1&0&0\\0&0&1⟧$"),
        ("columns", r"$u_1 \cdot u_2 = 0$, and $2u_1 = (6, 6, 0)$."),
        ("columns", r"$v_1 = (1, 0, 1)$. Next $v_1 = (3, 1, 1, 3)$."),
        ("columns", r"$y = (9, 0, 0)$, $y = (8, 3, 0)$."),
        ("plane", r"$Q = ⟦0&1&0\\1&0&0\\0&0&1⟧$, and in general $P = Q(Q^TQ)^{-1}Q^T$."),
        (None, r"$f = 1$, $g = 2$, and $(f, g) = 3$."),
        (None, r"$A = ⟦T&S\\O&O⟧$, $X = ⟦T^{-1}&O\\O&O⟧$, $AX = ⟦I&O\\O&O⟧$."),
        (None, r"$v = (1, 2)$, $w - u = w - \frac{w \cdot v}{v \cdot v} \cdot v$."),
        (
            None,
            r"Least squares: $⟦1&1\\1&2\\1&3⟧⟦C\\D⟧ = ⟦1\\3\\5⟧$. Rescaled, "
            r"$⟦1&2\\1&4\\1&6⟧⟦c\\d⟧ = ⟦1\\3\\5⟧$, $d = 1$ and $D = 2$.",
        ),
        (
            None,
            r"Invert $A = ⟦2&0\\0&2⟧$ and $A = ⟦5&1\\9&2⟧$. \paragraph{First} $A^{-1} = I/2$."
            r"\section{}",
        ),
    ],
)
def test_a_usual_name_with_another_meaning_is_no_slip(mark, problem, text):
    assert not blamed(mark(text, problem))


def test_dividing_by_the_gram_matrix_is_a_slip_outside_gram_schmidt(mark):
    assert blamed(mark(r"$P = \frac{AA^T}{A^TA}$", "plane")) == ["shapes"]


@pytest.mark.parametrize(("last", "verdict"), [(0, "right"), (1, "wrong")])
def test_pi_is_a_projection(mark, last, verdict):
    text = (
        rf"Project $x=(1,2,3)$ onto $U$, spanned by $(1,0,0)$, $(0,1,0)$: $\pi_U(x)=(1,2,{last})$"
    )
    assert mark(text)[-1].verdict == verdict


@pytest.mark.parametrize(
    ("verdicts", "text"),
    [
        ("wr", r"$A^TA = ⟦0&1&3\\1&1&1⟧⟦1&0\\1&1\\1&3⟧$, $A^Tb = ⟦7\\15⟧$"),
        ("gr", r"$A^TA = ⟦1&1&1\\2&2&2⟧⟦1&2\\1&2\\1&2⟧$, $\det(A^TA) = 0$"),
        ("rw", r"$A^TA\bar x^* = A^T\bar b$, $A^T\bar b = ⟦7\\16⟧$"),
    ],
)
def test_other_numbers_for_the_matrix_are_new_data_only_where_they_agree(mark, verdicts, text):
    lines = mark("Least squares: " + SOLVED + text)[4:]
    assert "".join(line.verdict[0] for line in lines) == verdicts


def test_a_later_item_may_use_the_same_letters_for_its_unknowns(mark):
    text = listed(r"$b = Dt$ gives $D = 2$.", r"Fit $b = C + Dt$, so $\hat x = (C, D)$.")
    assert not blamed(mark(text, "line")[2:])


def test_shapes_that_fit_no_tall_matrix_are_a_slip_whatever_the_data(mark):
    text = listed(SOLVED, r"For another loss, $(Ax)^T(Ax) = A^Tx^TAx$ in least squares.")
    assert mark(text)[-1].verdict == "wrong"


def test_a_vector_is_not_taken_for_one_unknown_to_make_a_line_true(mark):
    text = rf"Least squares: $A = {A}$, $b = ⟦2\\0\\5⟧$, $(Ax)^T(Ax) = A^Tx^TAx$."
    assert mark(text)[-1].mistake == "product-order"


def test_a_shared_column_of_ones_does_not_make_another_fit_a_miscopy(mark):
    other = r"$A = ⟦1&4\\1&6\\1&9⟧$, $b = ⟦1\\1\\8⟧$."
    assert not blamed(mark(listed(other, SOLVED), "system"))
    assert blamed(mark(other, "system")) == ["miscopied-data"]


def test_work_of_another_size_altogether_is_skipped(mark):
    assert mark(r"$u = (1, 0, 0, 1)$, and $P = ⟦1&0\\0&0⟧$.", "plane") == []
    assert blamed(mark(r"$P = ⟦1&0\\0&0⟧$.", "plane")) == ["shapes"]


@pytest.mark.parametrize(("vector", "slips"), [("7, 1, 1, 4, 9", []), ("2, 0, 5, 5", ["shapes"])])
def test_a_vector_of_another_length_starts_afresh_unless_it_is_a_miscopy(mark, vector, slips):
    assert blamed(mark(f"Least squares: {SOLVED} $b = ({vector})$")) == slips


def test_a_new_matrix_does_not_keep_the_old_vector_where_another_is_put_in(mark):
    text = SOLVED + r" Now $A = ⟦2\\1\\7⟧$ and $A^Tb = ⟦2&1&7⟧⟦3\\3\\1⟧ = 16$."
    assert not blamed(mark("Least squares: " + text))


FIRST_ITEM = r"1. Project $b = (2, 0, 5)$ onto the column space of $A = ⟦1&0\\1&1\\1&3⟧$." + "\n2. "


@pytest.mark.parametrize(
    ("verdict", "text"),
    [
        ("right", r"Find the multiple of $a = (2,1,2)$ closest to $b = (1,1,3)$. $\hat x = 1$"),
        ("wrong", r"Find the multiple of $a = (2,1,2)$ closest to $b = (1,1,3)$. $\hat x = 2$"),
        ("unchecked", r"Project $b = (1,1,3)$ in the direction we chose. $p = (2,1,2)$"),
        ("wrong", r"Project $b = (1,1,3)$ with the same matrix. $p = (2,1,2)$"),
    ],
)
def test_a_new_vector_need_not_go_with_the_matrix_of_the_item_before(mark, verdict, text):
    assert mark(FIRST_ITEM + text)[-1].verdict == verdict


def test_a_norm_is_no_equation_of_the_system(mark):
    text = r"For $x = (3, -4, 1)$ we have $\|x\|_1 = 8$."
    assert [line.verdict for line in mark(text, "system")] == ["given", "right"]


FIT = r"Fit a line to $(0,6),(1,0),(2,0)$. $\hat x=⟦5\\-3⟧$."
SYSTEM = r"$A=⟦1&0\\1&1\\1&3⟧$, $b=⟦2\\0\\5⟧$. Least squares gives $\hat x=⟦5/7\\17/14⟧$."
SQUARE = r"$A=⟦2&1\\1&2⟧$ has $\det A=3$."
LISTS = (
    "\\begin{enumerate}\n\\item %s\n\\item %s\n\\end{enumerate}",
    "\\section*{Problem 1}\n%s\n\\section*{Problem 2}\n%s",
)


@pytest.mark.parametrize("layout", LISTS)
@pytest.mark.parametrize("first", [FIT, SYSTEM, SQUARE])
@pytest.mark.parametrize(
    "second",
    [
        r"Let $P$ be the projection onto $U$ along $V$. Then $P^T = P$.",
        r"Let $P^2=P$. Eigenvalue 1: $Px=x$, so $(I-P)x=0$. Eigenvalue 0: $Px=0$, so $(I-P)x=0$.",
        r"Let $P$ be an orthogonal projection and $x\in\mathbb R^n$. $\|x\|^2=\|Px\|+\|x-Px\|^2$.",
        r"Least squares with $A=⟦1&2\\1&1\\1&5⟧$, $b=⟦6\\0\\1⟧$. $\|Ax-b\|^2=(Ax-b)^T(Ax-b)$",
        r"Given $\bar x=5$, $\bar y=12$, $S_{xx}=40$, $S_{xy}=80$, fit a line. $y=2x+3$.",
        r"Find the regression line for $(1,2),(2,3),(3,7),(4,8)$. $b=\frac{44}{110}=0.4$.",
    ],
)
def test_a_problem_that_is_whole_owes_nothing_to_the_one_before(mark, layout, first, second):
    alone = [line.verdict for line in mark(second)]
    after = [line.verdict for line in mark(layout % (first, second))]
    assert after == [line.verdict for line in mark(first)] + alone


@pytest.mark.parametrize("layout", LISTS)
@pytest.mark.parametrize("is_first", [True, False])
@pytest.mark.parametrize(
    "other",
    [
        r"Let $A$ be an invertible matrix. Then $\hat x = (A^TA)^{-1}A^Tb = A^{-1}b$.",
        r"Find the projection of $y=(1,2,3,6)$ onto $u=(1,1,1,1)$. $\hat y=(3,3,3,3)$.",
        r"Find the projection matrix onto the plane $x+y-z=0$. $P=\frac13⟦2&-1&1\\-1&2&1\\1&1&2⟧$.",
        r"Suppose $A^TAx = 0$ for some $x \ne 0$. Then $\|Ax\|^2 = x^TA^TAx = 0$.",
        r"The line through the origin is $y=\frac32x$.",
    ],
)
def test_the_other_problems_of_a_sheet_change_nothing_for_the_posed_one(
    mark, layout, is_first, other
):
    own = r"$A^TA=⟦3&4\\4&10⟧$ and $A^Tb=⟦7\\15⟧$, so $\hat x=⟦5/7\\15/14⟧$."
    lines = mark(layout % ((own, other) if is_first else (other, own)), "line")
    assert [line.latex for line in lines if line.verdict == "wrong"] == [mark(own, "line")[2].latex]


@pytest.mark.parametrize(
    "label",
    [
        "\n\n\\textbf{(%s)} ",
        "\n\n\\noindent\\textbf{%s.} ",
        "\n\\textbf{part %s} \\\\\n",
        "\n\\subsection*{(%s)}\n",
        "\n\n%s. ",
        "\n\nPart (%s): ",
        "\n- (%s) ",
        " (%s) ",
    ],
)
@pytest.mark.parametrize(
    ("stem", "first", "second", "verdicts"),
    [
        (
            "Let $P,Q$ be orthogonal projections.",
            "Suppose $PQ=0$. Then $(P+Q)^2=P+Q$.",
            "Suppose $PQ=Q$. Then $(P-Q)^2=P+Q$.",
            "grgu",
        ),
        (
            r"Let $A=⟦1&0\\1&1\\1&2⟧$, $b=⟦1\\2\\6⟧$.",
            r"$\hat x=⟦1/2\\5/2⟧$.",
            r"Multiply the second column by 2. Then $\hat x=⟦1/2\\5/4⟧$.",
            "ggru",
        ),
    ],
)
def test_a_part_is_a_part_however_it_is_labelled(mark, label, stem, first, second, verdicts):
    lines = mark(f"{stem}{label % 'a'}{first}{label % 'b'}{second}")
    assert "".join(line.verdict[0] for line in lines) == verdicts
