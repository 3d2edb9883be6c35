"""What the words around a statement say about it. They never make a line right or wrong:
they tell a hypothesis from a claim, and hold back a verdict of wrong where it might be unfair.
"""

from __future__ import annotations

import re
from typing import NamedTuple

CONDITION = (
    r"\b(?:if|when(?:ever)?)\b(?!\s+(?:we|you|one|i)\s+(?!ha[dv]|were|assume|take|let|set|choose))"
    r"|\b(?:iff|suppos\w+|assum\w+|were|provided|subject to|unless|case|otherwise|conversely)\b"
    r"|\bfor an? square \$|(?<!thought I )\bwould\b(?! (?:rather|like|prefer))"
)
LET = r"let(?! us|'s)"
# "Take x = 0", as against "take the square root".
_TAKE = (
    r"tak(?:e|ing)(?! (?:the |an? )?(?:square|root|transpos|deriv|gradient|norm|trace|expect|invers"
    r"|dot|inner|partial|limit|variance|log|determinant|length))"
)
INTRODUCTION = (
    rf"\b(?:{LET}|(?:re)?defin\w+|denot\w+|{_TAKE}|choos\w+|pick|consider|given|suppose"
    r"|assume|where|such that|subject to|s\.t|satisf\w+)\b|\b(?:if|when)\b(?!\s+(?:we|you|i)\b)"
    r"|\b(?:set(?:ting)?|put|call|write|with|for|at|try)\b[^,]{0,24}$"
    r"|^\W*(?:the case|case \w+)\W*$"
)
CHANGE = (
    r"\b(?:now|instead|another|new|second|next|chang\w+|replac\w+|add(?:ing)?|remov\w+|repeat)\b"
)
DENIAL = (
    r"\b(?:can(?:not|'t| not)(?! (?:\w+ )?(?:solv|invert|find|fit|pass|go\b))"
    r"|not (?:true|hold|write|say|mean|imply|have|use|conclude|satisf\w+)"
    r"|false|incorrect\w*|(?<!doing )(?<!go )(?<!went )(?<!done )wrong\w*"
    r"|mistake\w*|typo|invalid|fails?(?! to (?:explain|capture|fit))|absurd|whether"
    r"|tempt\w+|naive\w*|counterexample|null hypothes\w+"
    r"|(?:their|his|her) claim|lost (?:\w+ )?(?:points|marks)"
    r"|(?:classmate|friend|student|someone) (?:say|claim|write|argue|think)s"
    r"|(?:at first|originally|initially),? I (?:wrote|had|thought)"
    r"|test(?:ing)?|disprove|n't (?:hold|write|mean|imply|have|satisfy)|need not)\b|\?\s*$"
)
NO_SOLUTION = (
    r"\b(?:no (?:exact )?(?:solution|line|such)|inconsisten\w+|contradict\w+|unsolvable|impossible"
    r"|not (?:solvable|consistent|possible)|overdetermined|cannot (?:all|be solved)|force[sd]?)\b"
)
CONSEQUENCE = (
    r"\b(?:so|thus|hence|therefore|then|giv(?:es?|ing)|gets?|obtain\w*|yield\w*|solv\w+|solution"
    r"|conclude|rearrang\w+|find|found|becomes?|simplif\w+|subtract\w+|substitut\w+|reduces?|answer"
    r"|estimates?)\b"
)
ATTAINED = r"\b(?:minimi[sz]ed|smallest|least|minimum(?: is| occurs)?) (?:when|at|for)"
RECALLED = r"\b(?:know\w*|recall|since|because|by definition|using)\b"
THEREFORE = r"\b(?:so|thus|hence|therefore)\b"
GOAL = r"\b(?:show|prove|verify|claim|check|want|need|derive)\b"
THIS_CHAPTER = (
    r"least.squares?|project|normal eq|regress|\bfit|closest|residual|hat matrix|\bOLS\b"
    r"|(?<!to the )nearest(?! neighb)|gram.schmidt|\bQR\b|best approx|best (?:line|parabola)"
    r"|trend ?line"
    r"|write\W+as (?:the sum of )?a vector in"
    r"|minimi[sz]\w* (?:\w+ ){0,4}squared (?:error|distance|deviation)"
    r"|m[ií]nim\w+ [cq]uadra|moindres carr|kleinste\w*.quadrat|ausgleichs|pro[jy]e[ckç]"
    r"|proiez|minsta ?kvadrat|наименьших|проек"
    r"|拟合|擬合|法方程|正规方程|最小二乘|最小平方|投影|射影|回归|최소.?[제자]|사영"
)
TARGET = r"\$(?:\\(?:vec|mathbf|bm|boldsymbol))?\W*[by]\W*\$"  # b or y, in a text with its formulas
ROW_OPERATIONS = r"\brow|echelon|rref|eliminat|augmented"
SHORTEST = r"shortest|min\w*[ -](?:norm|length)|smallest (?:norm|length)"
SQUARE = (
    r"(?<!least.)(?<!mean.)(?<!\bwe )(?<!n't )(?<!not )(?<!non-)"
    r"\bsquare\b(?! (?:root|error|of|it|both|each))(?!(?<=the square) is)"
)
SKEW = r"\bskew\b(?:.symmetric)?|(?:skew|anti).?symm\w*"
CHANCE = r"expect|unbiased|\bbias|variance|random|probabil|distribut"
OTHER_ESTIMATE = (
    r"ridge|regulari[sz]|weighted|\b[WG]LS\b|constrain|lasso|total least|generali[sz]ed least|penal"
    r"|(?:with|using) (?:the )?weights"
)
OTHER_STATISTIC = (
    r"\b(?:adjusted|relative|standardi[sz]ed|studenti[sz]ed|raw|uncent\w+|without centering)\b"
)
EXPLAINED = r"(?:regression|explained|model) sum of squares"
OTHER_SUBSPACE = (
    r"row ?space|null ?space|kernel|complement|oblique|normal vector|perpendicular to the"
    r"|(?:range|space|image) of (?:the|its) transpose"
)
OTHER_NORM = (
    r"(?:weighted|this|new|another|different|respect to the) (?:inner product|norm|geometry|sense)"
    r"|[-\s$](?:1|infinity|max|sup|energy).norm|taxicab|manhattan|minkowski|non.?standard"
    r"|(?:inner product|\bthe product|\bnorm) (?:that|which|has|with weights|defined|given by)"
    r"|inner product\b[^.]{0,40}\b(?:weights?|from|of (?:problem|exercise))\b"
    r"|integral inner product|measur\w+ (?:length|distance)s? (?:by|with)"
)
OTHER_MATRIX = (
    r"eigen|diagonaliz|permutation|transition|change of basis|householder|singular value|hessian"
)
_ADDING_OR_REMOVING = r"\b(?:add|drop|remov|delet|omit|exclud)\w* (?:\w+ ){0,3}"
OTHER_POINTS = (
    rf"{_ADDING_OR_REMOVING}(?:point|observ|outlier)"
    r"|\b(?:point|observation|outlier) (?:\$ )?(?:is|were|was) (?:removed|dropped|omitted|deleted)"
    r"|\bwithout (?:the|this|that) (?:\w+ )?(?:point|observation|outlier)"
)
NO_INTERCEPT = r"through the origin|(?:no|without)(?: an| the)? intercept"
# Once a problem is solved, these start a variation on it.
VARIATION = (
    rf"horizontal line|{NO_INTERCEPT}|parabola|cubic"
    r"|(?:best|fit\w*|with) (?:an? |the )?(?:constant|quadratic)|eigen"
    r"|^(?!.*(?:QR|SVD|cholesky|householder|calculus|formula|method|normal eq)).*\binstead\b"
    rf"|{OTHER_POINTS}|{_ADDING_OR_REMOVING}(?:row|column)"
    r"|\b(?:doubl|halv|replac|chang|perturb)(?:e|ing)\b|column (?:only|alone)|only the \w+ column"
)
# These change the data or the model in words, so that even a near miss may be no slip.
REFITTING = (
    r"\bre-?fit|intercept (?:should|must|to) be (?:zero|\$)|\bcent(?:er|re) the|what happens"
    r"|without (?:the )?(?:weights|penalty)"
    r"|\badds? .{1,20} to (?:every|each|all)|\b(?:drop|remov|delet|swap)\w* (?:\w+ ){0,3}column"
    r"|^\W*(?:add|subtract|multiply) (?:an?|the) (?:first|second|third|last|new) column"
    r"(?: \$| by \d+| from the \w+)?\.|\b(?:with|adding) an? (?:new|f\w+th|sixth) point"
    r"|^\W*adding \$,(?! \$ and)|leave out the (?:\w+ )?point|is corrected to|\bthe same for \$,"
)
SETTING_UP = r"\b(?:let|suppose|consider|project)\s+\$|onto the \$.(?:plane|axis)"
WORKING = rf"(?!solve\b){CONSEQUENCE}|\b(?:comput|calculat|multipl|finally|using|which)\w*"
GOING_ON = (
    rf"{THIS_CHAPTER}|error|distance|length|predict|estimat|slope|intercept|coefficient|model"
    r"|\bline\b(?! through)|parabola|normali[sz]|\bpart\b|above|previous|solution|answer|result"
)
# All that an item needs to say, if it only reports one more result for the same data.
REPORTING = (
    rf"{WORKING}|least.squares?|\b(?:project(?:ion|or)|matrix|vector|residual|error|square|distance"
    r"|length|minim|fitted|value|column|space|orthogonal|equal|above|previous)\w*"
)
FLOATING_POINT = (
    r"floating.point|(?:double|single|finite|machine).precision|machine eps"
    r"|(?<!avoid )(?<!without )round.?off"
    r"|digit (?:arithmetic|rounding|chopping)"
)
GRAM_SCHMIDT = r"grah?a?m.{1,3}sc?h\w?mi[dt]|施密特"
FACTORING = rf"{GRAM_SCHMIDT}|\bQR\b"
REFLECTING = r"householder|givens|reflector"
FULL_QR = rf"{REFLECTING}|\bfull\b"
ORTHOGONALIZING = (
    rf"{FACTORING}|columns orthogonal|orthonormal"
    r"|orthogonal (?:basis|vectors|set)|orthogonali[sz]"
)
FITTING = r"\bfit|regress|\bline\b|parabola|quadratic|\bmodel|\bdata|\bpoints\b|curve|polynomial"
CURVED = (
    r"parabola|quadratic(?! (?:form|error|loss))|cubic"
    r"|degree\W{1,3}(?:2|3|two|three)\b|(?:second|third).(?:degree|order) (?:\w+ ){0,2}polynom"
)
CURVE = rf"{CURVED}|horizontal line|\bline\b(?: through the origin)?"
RESCALED = r"cent(?:e?red|er|re)|standardi[sz]|shift|scal(?:e|ing)\b|\b(?:since|after|from) \$?\d"
SPECIAL_DATA = r"cent(?:e?red|er)|standardi[sz]|origin|(?:no|without)(?: an)? intercept|zero mean"

RETRACTED = r"^\W*(?:which|that|but (?:this|that)) (?:is|was) (?:wrong|false|incorrect|not )"
_LIMITED = r"^\W*(?:which )?(?:needs|requires|(?:(?:is|holds|works|applies)(?: \w+)? )?only)\b"
_UNSPACED = r"(?<=[a-zA-Z,])(?=\$)|(?<=\$)(?=[a-zA-Z])"


def says(cue: str, text: str) -> bool:
    return re.search(cue, text, re.IGNORECASE) is not None


_PLAINLY = {
    r"\\(?:left|right|[bB]igg?[lr]?)(?![a-z])\.?|\\displaystyle ?": "",
    r" ?(?<!\\)\\[,;:!] ?": " ",
    r"\\[lr]?Vert ?|\|\|": r"\\|",
    r"\^(?:\\(?:top|intercal)\b|\{(?:\\top|\\intercal|\\(?:math|text)\w\w ?\{?T\}?|[Tt])\})": "^T",
    r"\^\{(\d)\}": r"^\1",
    **{"‖": r"\\|", "ᵀ": "^T", "²": "^2", "λ": r"\\lambda "},
}


def words_of(text: str) -> str:
    """With a bare $ for each formula."""
    return re.sub(r"\$[^$]*\$", "$", text)


def topic_of(text: str) -> str:
    """Its words, among which QR counts even where it is set as a formula."""
    return words_of(re.sub(r"\$(?:[AX] ?= ?)?QR\$|(?<=ind )\$?Q\$? and \$?R\b\$?", "QR", text))


class Surroundings(NamedTuple):
    """The words around one statement."""

    before: str = ""  # in its sentence
    after: str = ""
    earlier: str = ""  # in its part, before its sentence
    later: str = ""  # the next few sentences
    passage: str = ""  # the end of `earlier`, as far back as an "if" may reach

    @staticmethod
    def spaced(before: str, after: str, earlier: str, later: str) -> Surroundings:
        """A formula in plain text takes in the spaces around it, which the cues expect."""
        parts = (
            re.sub(_UNSPACED, " ", text) for text in (f"{before}$", f"${after}", earlier, later)
        )
        before, after, earlier, later = parts
        return Surroundings(before[:-1], after[1:], earlier, later)

    @property
    def sentence(self) -> str:
        return f"{self.before}${self.after}"

    @property
    def gap(self) -> str:
        """The words since the formula before it."""
        return self.before.rpartition("$")[2]

    @property
    def clause(self) -> str:
        """The words among the last few formulas, since some work never ends a sentence."""
        return "$".join(self.before.split("$")[-5:])

    @property
    def lead(self) -> str:
        """The words that lead to it. A comma or an "and" carries them on from the last formula."""
        clauses = self.before.split("$")
        while len(clauses) > 1 and re.fullmatch(r"\s*(?:,|and|,\s*and)\s*", clauses[-1]):
            clauses.pop()
        return " ".join(clauses[-1].split()[-8:])

    @property
    def tail(self) -> str:
        """The first words after it, which may still qualify it: "…, provided that"."""
        return " " + " ".join(self.after.partition("$")[0].split()[:8])

    @property
    def is_introduced(self) -> bool:
        """Whether the last cue before it is one such as "let", and not one such as "so"."""
        cues = list(re.finditer(f"({INTRODUCTION})|{CONSEQUENCE}|{GOAL}", self.lead, re.IGNORECASE))
        return bool(cues and cues[-1][1]) and not self.is_attained

    @property
    def is_goal(self) -> bool:
        """Whether it is yet to be shown, so that no later line may rest on it."""
        asking = r"(?:^|[,:]|\b(?:to|must|will|we|then|and))\W*(?:show|prove|verify|claim)"
        return says(rf"{asking}(?: that)?\W*$", self.lead)

    @property
    def is_universal(self) -> bool:
        return says(r"for (?:all|any|every) \$", self.sentence)

    @property
    def is_attained(self) -> bool:
        """In "the error is least when", the "when" leads to an answer and to no condition."""
        return says(f"{ATTAINED}$", self.lead)

    @property
    def is_conditional(self) -> bool:
        is_limited = says(_LIMITED, self.tail)
        before = re.sub(ATTAINED, "", self.passage + self.before)
        return is_limited or says(CONDITION, before + self.tail)

    @property
    def leading(self) -> str:
        """All that comes before it in its part."""
        return self.earlier + self.before

    @property
    def nearby(self) -> str:
        return self.earlier + self.sentence + self.later


def plainly(text: str) -> str:
    """With one spelling of each sign, so that a cue in the mathematics needs no other."""
    for pattern, spelling in _PLAINLY.items():
        text = re.sub(pattern, spelling, text)
    return text
