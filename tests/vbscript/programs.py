"""Hypothesis strategies for well-formed VBScript, and a writer that knows nothing of the parser.

Code is a list of tokens, so that a test can lay the same code out in several ways.
"""

from hypothesis import strategies as st

from grader.plugins.vbscript.engine.syntax import nodes

BREAK = object()
"""The end of a statement, which a colon can stand for."""
LINE_END = object()
"""The end of a statement that must also be the end of its line."""

# From the loosest to the tightest, as in the language's reference. A sign binds tighter still.
_ORDER = "imp, eqv, xor, or, and, not, = <> < <= > >= is, &, + -, mod, \\, * /, ^"
_RANKS = {word: rank for rank, words in enumerate(_ORDER.split(", ")) for word in words.split()}
_SIGN, _ATOM = len(_RANKS), len(_RANKS) + 1
BINARY = [word for word in _RANKS if word != "not"]
UNARY = ["-", "+", "not"]

# Some are keywords in other places, and some only start like one.
_NAMES = st.sampled_from(["a", "b_2", "step", "error", "default", "remark", "endless", "len"])
_MEMBERS = st.sampled_from(["count", "end", "rem", "true"])
_LITERALS = st.integers(0, 99) | st.sampled_from([0.5, True, None, "", "' rem : _", 'A "b"'])


def _larger(inner):
    name = st.builds(nodes.Name, _NAMES)
    owner = name | st.builds(nodes.Call, name, st.lists(inner, max_size=2))
    binary = st.builds(nodes.Binary, st.sampled_from(BINARY), inner, inner)
    return st.one_of(
        binary,
        st.builds(nodes.Binary, st.sampled_from(BINARY), binary, inner),
        st.builds(nodes.Unary, st.sampled_from(UNARY), inner),
        owner | st.builds(nodes.Member, owner, _MEMBERS),
    )


def expressions(leaves):
    """Trees with no `Parenthesized` in them."""
    atoms = st.builds(nodes.Literal, _LITERALS) | st.builds(nodes.Name, _NAMES)
    return st.recursive(atoms, _larger, max_leaves=leaves)


def tokens_of(tree, least=0):
    """An expression, with parentheses only around what binds more loosely than its place needs."""
    rank = _ATOM
    match tree:
        case nodes.Literal(str(text)):
            tokens = ['"' + text.replace('"', '""') + '"']
        case nodes.Literal(value):
            tokens = ["empty" if value is None else str(value)]
        case nodes.Name(spelling):
            tokens = [spelling]
        case nodes.Member(owner, name):
            *tokens, last = tokens_of(owner)
            tokens.append(f"{last}.{name}")  # in a `With`, a space before the dot has a meaning
        case nodes.Call(target, arguments):
            tokens = [*tokens_of(target), "(", *_with_commas(map(tokens_of, arguments)), ")"]
        case nodes.Unary(operator, operand):
            rank = _RANKS["not"] if operator == "not" else _SIGN
            tokens = [operator, *tokens_of(operand, rank)]
        case nodes.Binary(operator, left, right):
            rank = _RANKS[operator]
            tokens = [*tokens_of(left, rank), operator, *tokens_of(right, rank + 1)]
    return ["(", *tokens, ")"] if rank < least else tokens


def _with_commas(items):
    return [token for item in items for token in (",", *item)][1:]


# In a form, E is an expression, N a name, M a member, S a simple statement and B a block. NEW is a
# name that nothing else has, a colon is a BREAK, and a semicolon is a LINE_END.
_SIMPLE = [
    "N = E",
    "set N = new N",
    "N ( E , E ) = E",
    "call N ( E , , E )",
    "N ( E ) , E",
    "wscript.echo 1 , E",
    "dim NEW , NEW ( 2 , 3 )",
    "const NEW = - 1",
    "redim preserve N ( E )",
    "erase N",
    "on error resume next",
    "on error goto 0",
]
_COMPOUND = [
    "if E then S ;",
    "if E then S else S ;",
    "if E then ; B elseif E then ; B else : B end if :",
    "select case E : case E , E : B case else : B end select :",
    "for N = E to E : B next :",
    "for N = E to 9 step E : B exit for : next :",
    "for each N in E : B next :",
    "do while E : B exit do : loop :",
    "do : B loop until E :",
    "while E : B wend :",
    "with E : M = E : N M : B end with :",
]
_PROCEDURES = [
    "sub NEW : B exit sub : end sub :",
    "private function NEW ( byval NEW , NEW ( ) ) : B end function :",
    "class NEW : public NEW : public default property get NEW : B end property : end class :",
    "class NEW : property let NEW ( NEW ) : B end property : sub NEW : B end sub : end class :",
]
_DEEPEST_BLOCK = 2
_EXPRESSIONS = expressions(3)


@st.composite
def programs(draw):
    """The tokens of a script that has no syntax error."""
    tokens = []

    def add_one_of(forms, depth):
        for word in draw(st.sampled_from(forms)).split():
            add(word, depth)

    def add(word, depth):
        match word:
            case "E":
                tokens.extend(tokens_of(draw(_EXPRESSIONS)))
            case "N":
                tokens.append(draw(_NAMES))
            case "M":
                tokens.append(f".{draw(_MEMBERS)}")
            case "NEW":
                tokens.append(f"new{len(tokens)}")
            case "S":
                add_one_of(_SIMPLE, depth)
            case "B":
                forms = ["", "S :", "S : S :"] + (_COMPOUND if depth < _DEEPEST_BLOCK else [])
                add_one_of(forms, depth + 1)
            case _:
                tokens.append({":": BREAK, ";": LINE_END}.get(word, word))

    add_one_of(["", "option explicit :"], 0)
    for _ in range(draw(st.integers(1, 2))):
        add_one_of(_COMPOUND + _PROCEDURES, 0)
    return tokens


def plainly(tokens):
    """The text, with one statement on each line."""
    return " ".join("\n" if token in (BREAK, LINE_END) else token for token in tokens)
