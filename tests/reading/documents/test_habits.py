"""How people really set their work. ⟦ ⟧ is a bmatrix."""

import pytest

import symproj
from symproj.reading.arguments import Inline
from symproj.reading.documents import Heading, Sentence, read_document
from symproj.rendering.text import text_of
from symproj.terms import Unread, factors_of


def typeset(text):
    return text.replace("⟦", r"\begin{bmatrix}").replace("⟧", r"\end{bmatrix}")


def statements(text, name="work.tex"):
    """Those with a sign, between bars. A member that is not read is a question mark."""

    def shown(term):
        return "?" if isinstance(term, Unread) else text_of(term)

    sentences = (s for s in read_document(typeset(text), name).items if isinstance(s, Sentence))
    chains = (written.chain for sentence in sentences for written in sentence.statements)
    return " ▌ ".join(
        shown(chain.first) + "".join(f" {link.sign} {shown(link.term)}" for link in chain.links)
        for chain in chains
        if chain.links
    )


def display(math):
    return statements(rf"\[ {math} \]")


@pytest.mark.parametrize(
    "matrix",
    [
        r"\pmatrix{7&0\cr 2&9\cr}",
        r"\left[\matrix{7&0\cr 2&9}\right]",
        r"\spalignmat[r]{7 0; 2 9}",
        r"\begin{gmatrix}[p] 7&0\\2&9 \rowops \add[-3]{0}{1} \end{gmatrix}",
        r"\begin{bNiceMatrix}[margin] 7&0\\2&9 \end{bNiceMatrix}",
        r"\mat{7&0\\2&9}",
        r"\mqty(7&0\\2&9)",
        r"\left[\array{rr} 7&0\\2&9 \endarray\right]",
        r"\begin{pmatrix}[1.25] 7&0\\2&9 \end{pmatrix}",
        r"\begin{bmatrix}{cc} 7&0\\2&9 \end{bmatrix}",
        r"⟦&7&&0\\&2&&9⟧",
        r"⟦7&\\2&9⟧",
        r"⟦7,&0\\2,&9⟧",
        r"⟦7 0\\2 9⟧",
        r"⟦7&0\\2&9⟧_{2x2}",
        r"⟦\colorbox{red}{$7$}&\mathchoice{0}{0}{0}{0}\\\textbf{2}&\hl{9}⟧",
        r"\arraycolsep=2pt ⟦7&0\\*2&9⟧",
    ],
)
def test_a_matrix_is_read_however_it_is_set(matrix):
    assert display(f"M = {matrix}") == "M = [7, 0; 2, 9]"


@pytest.mark.parametrize(
    ("math", "expected"),
    [
        (r"v = {4 \atop 1} + \colvec{2}{a}{b}", "v = [4; 1] + [a; b]"),
        (r"M = \begin{amatrix}{1} 7&0\\2&9 \end{amatrix}", "M = [7 | 0; 2 | 9]"),
        (r"M = ⟦7&:&0\\2&:&9⟧", "M = [7 | 0; 2 | 9]"),
        (r"M = ⟦-&u^T&-\\-&v^T&-⟧", "M = [uᵀ; vᵀ]"),
        (r"M = \left[⟦7\\2⟧ ⟦0\\9⟧\right]", "M = [[[7; 2], [0; 9]]]"),
        (r"M = [u \mid v \mid w]", "M = (u, v, w)"),
        (r"c = 2<u,w> + <a,b>v", "c = 2⟨u, w⟩ + ⟨a, b⟩v"),
        (r"c = \frac{(u,w)}{(w,w)}", "c = ⟨u, w⟩/⟨w, w⟩"),
        (r"\braket{u|v} = (u|v)", "⟨u, v⟩ = ⟨u, v⟩"),
        (r"u \not\perp v", "⟨u, v⟩ ≠ 0"),
        (r"\bM\T\by = \enVert{\vu{x}} \bbeta", "Mᵀy = ‖x̂‖β"),
        (r"\ve = \inv{M} M\inv \ve{v}", "e = M⁻¹M⁻¹v"),
        (r"N = {}^tM M", "N = MᵀM"),
        (r"M^{T^{-1}} = M^{-1^T}", "(M⁻¹)ᵀ = (M⁻¹)ᵀ"),
        (r"v = (4,0,7)^*", "v = (4, 0, 7)"),
        (r"M^{(2)} = M*", "M₍₂₎ = Mᴴ"),
        (r"c = ^1/_7 + 2 x 3 + 3/4t", "c = 1/7 + 2 × 3 + (3/4)t"),
        (r"c = \left[t^2\right]_0^4", "c = ∫₀⁴ ∂/∂t t² dt"),
        (r"M = ⟦3+4 = 7 & 0⟧", "M = [[7, 0]]"),
        (r"\overset{\wedge}{x} = \text{perp}_u(v)", "x̂ = v - proj_u(v)"),
        (r"c = \pdv{x} f", "c = ∂f/∂x"),
        (r"\Sigma xy = \overline{xy}", "∑ xy = (∑ xy)/n"),
        (r"\pi_U(x) = \Beta", "pi_U x = β"),
        (r"c = 7,000 + \sqrt{1,440,000}", "c = 7000 + √1440000"),
        (r"c = 0,25 + 1,5", "c = 0.25 + 1.5"),
        (r"M = ⟦0.5&0,25⟧", "M = [[0.5, 0.25]]"),
        (r"c = 12 \text{ cm}", "c = 12"),
        (r"a, b = 4, 7", "(a, b) = (4, 7)"),
        (r"c = \begin{cases} 0 & i \ne j \\ 1 & i = j \end{cases}", "c = ?"),
        # And these only look like those.
        (r"x < 1, y > 0", "x < 1 ▌ y > 0"),
        (r"v = (1,250)", "v = (1, 250)"),
        (r"v = (4,7), c = 0,25", "v = (4, 7) ▌ c = 0.25"),
        (r"M = (u, v), c = \frac{(u,v)}{(v,v)}", "M = (u, v) ▌ c = ⟨u, v⟩/⟨v, v⟩"),
        (r"2a=12,5a=7", "2a = 12 ▌ 5a = 7"),
        (r"c = 1/2n", "c = ?"),
    ],
)
def test_notation_is_read_as_it_was_meant(math, expected):
    assert display(math) == expected


@pytest.mark.parametrize(
    ("math", "expected"),
    [
        (r"\eqalign{a &= b\cr &= c\cr d &= 2}", "a = b = c ▌ d = 2"),
        (r"\systeme{x + y = 1, x - y = 2}", "x + y = 1 ▌ x - y = 2"),
        (r"v = \begin{cases} a = 1 \\ b = 2 \end{cases}", "a = 1 ▌ b = 2"),
        (r"A = ⟦7&0⟧.b = ⟦4⟧", "A = [[7, 0]] ▌ b = [4]"),
        (r"u = ⟦7\\0⟧ v = ⟦4\\1⟧", "u = [7; 0] ▌ v = [4; 1]"),
        (r"Ax = ⟦7&0⟧ x = ⟦4⟧", "Ax = [[7, 0]]x = [4]"),
        (r"p = ⟦7&0⟧ b = ⟦4⟧", "p = [[7, 0]]b = [4]"),
        (r"a = 2 \; b = 3", "a = 2 ▌ b = 3"),
        (r"a = 2 \mathrm{and}\; b = 3 \ so \ c = 4", "a = 2 ▌ b = 3 ▌ c = 4"),
        (r"\forall x \in R^n : Px = x", "x ∈ ℝⁿ ▌ Px = x"),
        (r"(a)\ c = 2 \qquad (1) \\ = 3 \quad \cdots (*)", "c = 2 = 3"),
        (r"c = 2 \quad (\because a = b) \\ = 3", "c = 2 = 3"),
        (r"c &= 2 \quad \text{as } a = b \\ &= 3", "c = 2 = 3 ▌ a = b"),
        (r"(a = b) \to (c = d)", "a = b ▌ c = d"),
        (r"a = b \xrightarrow{\text{solve}} c = d", "a = b ▌ c = d"),
        (r"c &= a \\ &\quad - b = 0", "c = a - b = 0"),
        (r"c &= a - \\ &- b", "c = a - b"),
        (r"c &= 2\left(a \right. \\ &\left. + b\right)", "c = 2(a + b)"),
        (r"c &= \frac{a \\ + b}{2}", "c = (a + b)/2"),
        (r"c &= (a + b \\ &= 2 \\ d &= 3", "c = ? = 2 ▌ d = 3"),
        (r"c &= 2 \\ \text{Total cost} &= 4", "c = 2 ▌ ? = 4"),
        (r"c &= 2 \text{ by symmetry} \\ &= 4 \intertext{in short} &= 5", "c = 2 = 4 = 5"),
        (r"\text{the shadow on } a = 2a", "? = 2a"),
        (r"a & +b & = 6 \\ & -b & = 1", "a + b = 6 ▌ -b = 1"),
        (r"(2) - (1): 2b = 0!", "2b = 0"),
        (r"c = 2 \\ \underset{3\times 2}{\mathbf{M}} = N", "c = 2 ▌ M = N"),
        (r"c = a = \cdots = b =", "c = a = b"),
        (r"p = \text{the shadow of } b", ""),
        (r"⟦7&0⟧ R_1 \to R_1/7 ⟦1&0⟧ \to \cdots \to ⟦2&0⟧", "[[7, 0]] ~ [[1, 0]] ~ [[2, 0]]"),
    ],
)
def test_statements_are_cut_where_they_end(math, expected):
    assert display(math) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("$⟦7⟧$ - $⟦2⟧$ = $⟦5⟧$", "[7] - [2] = [5]"),
        ("So (M$^T$M)$^{-1}$ = 1/6 $⟦2⟧$.", "(MᵀM)⁻¹ = (1/6)[2]"),
        ("the matrix M = ⟦7&2⟧ is wide", "M = [[7, 2]]"),
        (r"$c =$ 3.5. And $p = M$ $\hat x$", "c = 3.5 ▌ p = Mx̂"),
        ("$x$: so C = 7 and D = 4. The size of M = 2.", "C = 7 ▌ D = 4"),
        (r"the $x$-axis, $v$ = a vector, \includegraphics[trim=1, a=2]{b}", ""),
        ("Step 1 - $c = 3$ - 2 marks. $a = 1$ - $b = 2$", "c = 3 ▌ a = 1 ▌ b = 2"),
        (r"\newcommand{\Ex}{\mathbb{E}} $\Ex[x] = 0$", "E[x] = 0"),
        (r"the length of $e = \sqrt{7}$", "‖e‖ = √7"),
        (r"\[a = b\] Since $P^2 = P$, \[= c\]", "a = b = c ▌ P² = P"),
        (r"\[a =\] and then \[b = 2\]", "b = 2"),
        (r"\newcommand{\m}{\ifmmode M\else x\fi} $\m = 2$", "M = 2"),
        (r"\DeclarePairedDelimiterX{\n}[1]{\|}{\|}{#1} $\n*{v} = 2$", "‖v‖ = 2"),
        (r"\NewDocumentCommand{\n}{s m}{\|#2\|} $\n{v} = 2$", "‖v‖ = 2"),
        (r"\NewEnviron{shown}{\[\BODY\]} \begin{shown} c = 2 \end{shown}", "c = 2"),
        (r"\newcommand{\T}{7} $\T = 2$", "7 = 2"),
    ],
)
def test_a_latex_document_is_read_beyond_its_dollars(text, expected):
    assert statements(text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("設定Mx=v，所以$c = 2$。", "Mx = v ▌ c = 2"),
        ("```ad-note\n$c = 2$\n```\n```r\nd = 3\n```", "c = 2"),
        ("$$c = 2 + `r d`$$", "c = ?"),
        ("**$c$** = 2, *d = 3*, M<sup>T</sup>M = $⟦1⟧$", "c = 2 ▌ d = 3 ▌ MᵀM = [1]"),
        ("Title\n=====\n![[a.pdf#page=3]] `tol=None` http://a.b/?c=1", ""),
        ("- $a = 1$\n- $b = 2$", "a = 1 ▌ b = 2"),
        ("    [7 0]      [4]\nM = [2 9], v = [1]", "M = [7, 0; 2, 9] ▌ v = [4; 1]"),
        ("u = [7 0]\nv = [2 9]", "u = (7, 0) ▌ v = (2, 9)"),
        ("AtA = [7]", "AᵀA = [7]"),
        (r"$M = ⟦7 & 0 \ 2 & 9⟧$", "M = [7, 0; 2, 9]"),
    ],
)
def test_markdown_is_told_from_the_mathematics_in_it(text, expected):
    assert statements(text, "work.md") == expected


@pytest.mark.parametrize(
    ("text", "name", "ranks"),
    [
        (r"\begin{ex}\end{ex} \begin{homeworkProblem}\end{homeworkProblem}", "a.tex", "pp"),
        (r"\newtheorem{zz}{Exercise} \begin{zz}\end{zz} \question", "a.tex", "pp"),
        (r"\begin{itemize}\item[12.]\end{itemize}", "a.tex", "i"),
        (r"Use the data of \textbf{Question 1} again.", "a.tex", ""),
        ("7)\nfirst\n\n8\\)\n\n---\n\n<ins>Example:</ins> second\n**例2.1**", "a.md", "iiipp"),
        ("q1 = (7, 0)\nQ1 = [7]\n\nQ2. Next", "a.md", "p"),
        ("The data.\n\n---\n\n**Solution**", "a.md", ""),
    ],
)
def test_the_start_of_a_problem_is_found(text, name, ranks):
    items = read_document(text, name).items
    assert "".join(item.rank[0] for item in items if isinstance(item, Heading)) == ranks


def test_an_item_of_a_list_starts_a_sentence():
    items = read_document("- If it is square $$a = b$$\n- Next $c = d$", "work.md").items
    assert [len(item.statements) for item in items] == [1, 1]


@pytest.mark.parametrize(
    ("work", "right", "wrong"),
    [
        (r"$\frac12 \begin{pmatrix}[1.5] 4\\6 \end{pmatrix} = ⟦%s\\3⟧$", "2", "3"),
        (r"$<⟦1\\2⟧, ⟦3\\4⟧> = %s$", "11", "10"),
        (r"$⟦5\\1⟧$ - $⟦2\\1⟧$ = $⟦%s\\0⟧$", "3", "2"),
        (r"$3 \cdot 4,000 = %s$", "12,000", "12,500"),
    ],
)
def test_what_is_read_is_marked(work, right, wrong):
    for value, verdict in ((right, "right"), (wrong, "wrong")):
        (line,) = symproj.check(Inline(typeset(work % value))).lines
        assert line.verdict == verdict


def test_a_link_is_shown_as_it_was_typed():
    (sentence,) = read_document(r"$c = \sqrt14 = 2 x 3$").items
    assert [sentence.statements[0].text(k) for k in (0, 1)] == [r"c = \sqrt14", r"\sqrt14 = 2 x 3"]


@pytest.mark.parametrize(
    "unit", [" ", ".", "-", "<a,", "(", "R_1", r"\|", "$a$ + ", "<", "A*", "1+2", "roj_{a,}"]
)
@pytest.mark.parametrize("name", ["work.tex", "work.md"])
def test_a_long_run_of_anything_is_read_to_its_end(unit, name):
    text = typeset(f"$$⟦1⟧{unit * 4000} = 1$$ x = {unit * 4000}\n\nLast: $$p = q$$")
    assert statements(text, name).endswith("p = q")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (r"\begin{align*} (1) - 2(2):\ & 3x = 6 \end{align*}", "3x = 6"),
        (r"\[c = d\] Computing $AB$, we get \[= C\]", "c = d ▌ AB = C"),
        (r"\[c = d\] and, as $A$ is small, \[= e\]", "c = d = e"),
        (r"\[S_+ b = c\]", "S₊b = c"),
        (
            r"\begin{align*} s &= \left(a \right.\\ &\relax\left. + b\right) \end{align*}",
            "s = a + b",
        ),
    ],
)
def test_labels_and_announcements_stay_out_of_a_statement(text, expected):
    assert statements(text) == expected


def written(text):
    sentences = (s for s in read_document(typeset(text), "a.tex").items if isinstance(s, Sentence))
    return [statement for sentence in sentences for statement in sentence.statements]


@pytest.mark.parametrize(
    ("math", "expected"),
    [
        (r"w = v - <v \cdot q> q - <v|r> r", "w = v - ⟨v, q⟩q - ⟨v, r⟩r"),
        (r"w = \langle v \cdot q \rangle q", "w = ⟨v, q⟩q"),
        (r"w = v <v q> q = 3", "w = ? = 3"),
        (r"a < 1 \text{ and } b > 2", "a < 1 ▌ b > 2"),
        (r"a < 1 \Rightarrow b > 2", "a < 1 ▌ b > 2"),
        (r"0 < a \le b \ge c > 0", "0 < a ≤ b ≥ c > 0"),
    ],
)
def test_angle_brackets_are_told_from_inequalities(math, expected):
    assert display(math) == expected


def test_a_chain_that_may_be_cut_at_a_bracket_is_doubtful():
    assert [s.doubtful for s in written("$w = v - <q = 3$, $w = v < q = 3$")] == [True, False]


@pytest.mark.parametrize("arrow", ["Leftrightarrow", "Longrightarrow", "Longleftrightarrow"])
def test_a_labelled_arrow_between_equations_is_therefore(arrow):
    assert display(rf"2a = 4 \x{arrow}[b]{{\text{{halve}}}} a = 2") == "2a = 4 ▌ a = 2"


@pytest.mark.parametrize(
    "arrow",
    [
        r"\xrightarrow[R_2 - R_1]{2R_1}",
        r"\\ \xleftrightarrow[R_2 - R_1]{2R_1} \\",
        r"\\ \overset{2R_1, R_2 - R_1}{\sim} \\",
        r"\overset{2R_1}{\underset{R_2 - R_1}{\longrightarrow}}",
        r"\underset{R_2 - R_1}{\overset{2R_1}{\sim}}",
        r"\xrightarrow[\text{R2 - R1}]{2R_1}",
    ],
)
def test_every_label_of_an_arrow_is_kept(arrow):
    (statement,) = written(rf"\begin{{gather}} ⟦1&2\\2&5⟧ {arrow} ⟦2&4\\0&1⟧ \end{{gather}}")
    (link,) = statement.chain.links
    assert list(map(text_of, link.operations)) == ["2R₁", "R₂ - R₁"]


@pytest.mark.parametrize(
    ("definition", "expected"),
    [
        (r"\NewDocumentCommand{\f}{o m}{\IfNoValueTF{#1}{#2}{#1 #2}}", "a = 2b"),
        (r"\NewDocumentCommand\f{o m}{\IfValueT{#1}{#1} #2}", "a = 2b"),
        (r"\NewDocumentCommand{\f}{s O{7} m}{\IfBooleanTF#1{0}{#2 #3}}", "7a = 2b"),
        (r"\newcommand{\f}[2][]{\ifthenelse{\equal{#1}{}}{3}{#1}#2}", "3a = 2b"),
        (r"\newcommand{\f}[2][]{\ifstrempty{#1}{3}{#1}#2}", "3a = 2b"),
        (r"\newcommand{\f}[2][]{\ifthenelse{#1 > 1}{3}{#1}#2}", "? = ?"),
        (r"\NewDocumentCommand{\f}{o m}{\IfValueTF{#1}{\ifx#1#2\fi}{#2}}", "? = ?"),
    ],
)
def test_a_macro_may_ask_whether_an_argument_was_given(definition, expected):
    assert statements(definition + r" $\f{a} = \f[2]{b}$") == expected


def test_an_optional_argument_may_come_last():
    definition = r"\NewDocumentCommand{\f}{m o}{\IfNoValueTF{#2}{#1}{#1^{#2}}}"
    assert statements(definition + r" $\f{a} = \f{b}[2]$") == "a = b²"


@pytest.mark.parametrize(
    ("math", "expected"),
    [
        (r"N = 2M*+I* - M* - N", "N = 2Mᴴ + Iᴴ - Mᴴ - N"),
        (r"M*Mx = M*v", "MᴴMx = Mᴴv"),
        (r"M*M = M", "M·M = M"),
        (r"M*M = I", "M·M = I"),
        (r"Q*Q = I", "QᴴQ = I"),
        (r"c = a*-2 + M*-1", "c = a·(-2) + M·(-1)"),
        (r"(M^\star M)^\star = M^{\star} M", "(MᴴM)ᴴ = MᴴM"),
        (r"M^\star M x^\star = M^\star v", "MᴴMx_⋆ = Mᴴv"),
        (r"W^\star = X^T Y", "W_⋆ = XᵀY"),
        (r"c = z^{\star T} z^{*\top}", "c = z_⋆ᵀ(zᴴ)ᵀ"),
    ],
)
def test_a_star_is_a_product_a_transpose_or_part_of_a_name(math, expected):
    assert display(math).replace(" ", "") == expected.replace(" ", "")


@pytest.mark.parametrize(
    ("math", "same"),
    [
        (r"\bigtriangledown_w J = \triangledown J(w)", r"\nabla_w J = \nabla_w J(w)"),
        (r"c = \Pi_{j=1}^2 a_j", r"c = a_1 \cdot a_2"),
        (r"SS_{Res} = SSTot - SS_\text{error}", "SSE = SST - SSE"),
        (r"c = \frac{u \cdot v}{v, v}", r"c = \frac{u \cdot v}{\langle v, v \rangle}"),
        (r"c = \frac{(u,v_1)}{v_1,v_1}", r"c = \frac{<u,v_1>}{<v_1,v_1>}"),
        (r"p = \text{pr}_{\langle u,w \rangle} v", r"p = \proj_{\text{span}(u,w)} v"),
        (r"p = \text{proj}_{\mathbf{u, w}} v", r"p = \proj_{\text{span}(\bm{u},\bm{w})} v"),
        (r"p = \pi_{span[u]}(v)", r"p = \proj_u v"),
        (r"c = \abs{ort_{<u>} v}", r"c = |v - \proj_u v|"),
        (r"N = \lambdaM + u\cdotv", r"N = \lambda M + u \cdot v"),
        (r"x_j^{(i)} = x^{(i)}_j", "x_{ij} = x_{ij}"),
        (r"y_{pred} = \beta^{ridge}", r"y_\text{pred} = \beta_\text{ridge}"),
        (r"c = \frac{\partial^2 E}{\partial a^2}", r"c = \pdv{\pdv{E}{a}}{a}"),
        (r"c = \frac{\partial^2}{\partial a \partial b} E", r"c = \pdv{\pdv{E}{b}}{a}"),
        (r"M = ⟦1&2\\ :&: \\ 1&5⟧", r"M = ⟦1&2\\ \vdots \\ 1&5⟧"),
        (r"M = ⟦1&2\\ \hdotsfor{2} \\ 1&5⟧", r"M = ⟦1&2\\ \vdots \\ 1&5⟧"),
        (r"M = ⟦1&.&2\\ 1&.&5⟧", r"M = ⟦1&\cdots&2\\ 1&\cdots&5⟧"),
        (r"M = ⟦1&:&3\\&:&\\4&:&6⟧", r"M = ⟦1&|&3\\4&|&6⟧"),
        (r"\hat y = 2 + 3 \text{ exactly}", r"\hat y = 2 + 3"),
        (r"M = ⟦\pi&\\&a⟧", r"M = ⟦\pi&0\\0&a⟧"),
        (r"M = ⟦\rule{0pt}{2ex}\circled{1}&\cellcolor{red}2⟧", "M = ⟦1&2⟧"),
        (r"M = \begin{tabular}{c}$1$\\$2$\end{tabular}", r"M = ⟦1\\2⟧"),
        (r"\overset{\sim}{x} = \overset{-}{y} + \bar 0", r"\tilde x = \bar y + \vec 0"),
        (r"y = \underset{n \times p}{X}\underset{\sim}{\beta}\overset{a}{=} v", r"y = X\beta = v"),
        (r"c = 1.5\mathrm{e}{-3} + 2\text{e-}3", "c = 0.0015 + 0.002"),
        (r"c = 1.67 \ (2 d.p.)", "c = 1.67"),
        (r"c = \|v\|_{\ell_2}", r"c = \|v\|_2"),
        (r"\text{s.e.}(\hat\beta) = se(\hat\beta)", r"\text{se}(\hat\beta) = \text{se}(\hat\beta)"),
        (r"\hat y|_{x=3} = 4", r"\hat y(3) = 4"),
        (
            r"\hat y = 2 + 3 \text{ study time} - 4(\text{age})",
            r"\hat y = 2 + 3\text{studytime} - 4\text{age}",
        ),
        (r"\hat y = 2 + 3 \text{ by the above}", r"\hat y = 2 + 3"),
        (r"a = 2 \hfill b = 3 \enspace c = 4", "a = 2, b = 3, c = 4"),
        (r"a~=~b =^{?} c \mathop{=}\limits^{(1)} d", "a = b = c = d"),
        (r"2a = 4 \quad /:2 \\ 3b = 6 \quad | \cdot \frac13", "2a = 4, 3b = 6"),
        (r"2a = 4 \cdots ① \\ 3b = 6 ...... (2)", "2a = 4, 3b = 6"),
        (r"a = b \\ \shoveleft{+ c} \IEEEnonumber", "a = b + c"),
    ],
)
def test_two_spellings_are_read_alike(math, same):
    assert display(math) == display(same)
    assert "=" in display(same)
    assert "?" not in display(same)


@pytest.mark.parametrize(
    "math", [r"\frac{\cancel{4}^2}{\cancel{2}}", r"\sum_{i \in S} x_i", r"⟦a&+b\\&b⟧", r"^{\top}M"]
)
def test_what_could_be_misread_is_left_unread(math):
    assert display(f"c ={math}") == "c = ?"


@pytest.mark.parametrize(
    "math", [r"a = 2 \ (1)", r"a = 2 \quad \times 3", r"a = 2 \text{ kg} + 3 \text{ kg}"]
)
def test_what_may_or_may_not_be_part_of_a_side_is_doubtful(math):
    assert all(statement.doubtful for statement in written(rf"\[{math}\]"))


@pytest.mark.parametrize(
    ("text", "letters"),
    [
        ("$GDP = 2$", ["GDP"]),
        (r"$\mathrm{GDP} = 2$", ["GDP"]),
        ("$GDP = 2$ for $G$ and $D$", ["G", "D", "P"]),
        ("$ABC = 2$", ["A", "B", "C"]),
        ("$MS_{Res} = 2$", ["MS"]),
        ("$SSReg = 2$", ["SS"]),
    ],
)
def test_capitals_are_one_name_unless_they_are_names_themselves(text, letters):
    assert [name.letter for name in factors_of(written(text)[0].chain.first)] == letters


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        (r"$\frac{7}{2} = 3\frac12$", "c = -(2 + 1/4)"),
        (r"$3\frac12 = 3.5$", "c = -(2 + 1/4)"),
        (r"$3\frac12 = 3.5$, $6\frac13 = 2$", "c = ?"),
        ("", "c = ?"),
    ],
)
def test_a_mixed_number_is_read_only_where_the_work_shows_one(lines, expected):
    assert statements(rf"{lines} and $c = -2\frac14$").endswith(expected)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (r"$\\hat{x} = \\frac{1}{2}$", "x̂ = 1/2"),
        ("so R^2 = 85% here", "R² = 0.85"),
        ("x-bar ~= 3.3 (2 points)", "x̄ ≈ 3.3"),
        ("&beta;<sub>1</sub> = &radic;4", "β₁ = √4"),
        ("$$c = 2 + `{r} d` x$$", "c = ?"),
        (r"$$c = 2 (\#eq:two)$$", "c = 2"),
    ],
)
def test_the_escapes_of_markdown_are_undone(text, expected):
    assert statements(text, "work.md") == expected


@pytest.mark.parametrize(
    ("opening", "ranks"),
    [
        (r"\textbf{(2)}", "i"),
        (r"{\bfseries 2.}", "i"),
        (r"\noindent 2)", "i"),
        (r"\textbf{Solution 2}", "i"),
        (r"\textbf{Section 6.5, \#3}", "i"),
        (r"\subsubsection*{6.5.3}", "i"),
        (r"Problem \#2", "p"),
        ("Q2.", "p"),
        ("Section 6 has the proof.", ""),
        ("2.5 is the mean.", ""),
    ],
)
def test_a_number_that_opens_a_paragraph_starts_a_problem(opening, ranks):
    items = read_document(f"So $x=2$.\n\n{opening}\n\nLet $A=2$.", "work.tex").items
    assert "".join(item.rank[0] for item in items if isinstance(item, Heading)) == ranks
