"""Turns of phrase whose words, taken one by one, would set a condition or introduce a name."""

import re

_IDIOMS = {
    r"(?:arriv\w+|land\w*|(?:ends?|ended) up) at|(?:can|may) (?:now|then|thus|therefore) write"
    r"|(?:leaves? (?:us|me)|(?:are|am|is) left|(?:end|wind|c[ao]me)\w* up) with": "get",
    r"at (?:last|the end)|given (?:all )?(?:this|that|these|the above)(?= ?,)"
    r"|taking (?:all )?(?:of )?(?:this|that) into account|with (?:this|that) in mind"
    r"|(?-i:In other words|That is,|Equivalently)|as a result|consequently|it follows": "so",
    r"in (?:our|my|the present) case|at this stage|at this point(?=,| we| I\b)"
    r"|for (?:this|our) (?:problem|question|exercise)": "here",
    r"the given(?= (?:values|numbers|data),)": "the",
    # The writer's doubt of their own sums does not take back what they wrote.
    r"(?:if|unless) I(?: (?:did|have|am) not| didn't| haven't|'m not| am|'ve)?"
    r" (?:mistaken|(?:make|made) (?:an?|any|no) (?:mistake|error)s?)"
    r"|if my (?:\w+ )?(?:is|are) (?:right|correct)"
    r"|(?:not sure|unsure|don't know) (?:if|whether)(?= (?:this is|that is|I|my) )": "",
}
_PLAINLY = {rf"(?i)\b(?:{idiom})(?![a-z])": word for idiom, word in _IDIOMS.items()}


# Some write these with a capital, which elsewhere shows that a sentence starts.
_CAPITALIZED = (
    r"(?<=[\w,] )(?:Project(?:ion|or)|Ortho(?:gonal|normal)|Matri(?:x|ces)|Vector|Line|Plane"
    r"|Symmetric|Idempotent|Invertible|Column|Null|Space|Least|Squares|Normal|Rank|Basis)s?\b"
)


def in_plain_words(prose: str) -> str:
    prose = re.sub(_CAPITALIZED, lambda word: word[0].lower(), prose)
    for idiom, word in _PLAINLY.items():
        prose = re.sub(idiom, word, prose)
    return prose
