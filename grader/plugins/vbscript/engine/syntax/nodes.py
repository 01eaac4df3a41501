"""The tree of a script. Names that are not in a `Name` are in lower case."""

from dataclasses import dataclass, field

from ..values.subtypes import Value


@dataclass
class Literal:
    value: Value


@dataclass
class Name:
    spelling: str

    @property
    def key(self) -> str:
        return self.spelling.lower()


@dataclass
class Me:
    pass


@dataclass
class WithObject:
    """What stands before a leading dot."""


@dataclass
class New:
    class_name: Name


@dataclass
class Member:
    owner: Expression
    name: str


@dataclass
class Call:
    """A call or an index: only the value of the target can tell which."""

    target: Expression
    arguments: list[Expression]


@dataclass
class Parenthesized:
    """An expression in parentheses. As an argument, it is passed by value."""

    inner: Expression


@dataclass
class Unary:
    operator: str
    operand: Expression


@dataclass
class Binary:
    operator: str
    left: Expression
    right: Expression


type Expression = (
    Literal | Name | Me | WithObject | New | Member | Call | Parenthesized | Unary | Binary
)


@dataclass
class Statement:
    line: int


type Block = list[Statement]


@dataclass
class Assignment(Statement):
    target: Expression
    value: Expression
    with_set: bool


@dataclass
class CallStatement(Statement):
    call: Call


@dataclass
class ReDim(Statement):
    arrays: list[tuple[Name, list[Expression]]]
    preserve: bool


@dataclass
class Erase(Statement):
    arrays: list[Expression]


@dataclass
class Branch:
    """An `If` or `ElseIf` with its one condition, or a `Case` with its values."""

    line: int
    tests: list[Expression]
    block: Block


@dataclass
class If(Statement):
    branches: list[Branch]
    otherwise: Block


@dataclass
class Select(Statement):
    value: Expression
    cases: list[Branch]
    otherwise: Block


@dataclass
class LoopTest:
    line: int
    condition: Expression
    until: bool


@dataclass
class Loop(Statement):
    """A loop with a condition. `keyword` is `do` or `while`."""

    keyword: str
    before: LoopTest | None
    block: Block
    after: LoopTest | None


@dataclass
class For(Statement):
    counter: Name
    first: Expression
    last: Expression
    step: Expression
    block: Block


@dataclass
class ForEach(Statement):
    item: Name
    collection: Expression
    block: Block


@dataclass
class With(Statement):
    owner: Expression
    block: Block


@dataclass
class Exit(Statement):
    """An `Exit`. `keyword` names the kind of loop or procedure that it leaves."""

    keyword: str


@dataclass
class OnError(Statement):
    resume: bool


type Bounds = tuple[int, ...] | None
"""Those of a declared variable: None if it is no array, and empty if `ReDim` is to give them."""


@dataclass
class Body:
    """The code of a procedure, or that outside any. Its declarations hold from its first line."""

    block: Block = field(default_factory=list)
    variables: dict[str, Bounds] = field(default_factory=dict)
    constants: dict[str, Value] = field(default_factory=dict)
    handles_errors: bool = False  # whether it has an `On Error Resume Next`
    evaluates: bool = False  # whether it names `Eval` or `Execute`, which see its variables


@dataclass
class Parameter:
    name: str
    by_value: bool


@dataclass(eq=False)
class Procedure:
    """A Sub, a Function, or one accessor of a property.

    `kind` is `sub`, `function`, `get`, `let` or `set`.
    """

    line: int
    kind: str
    name: str
    parameters: list[Parameter]
    body: Body
    is_public: bool = True
    is_default: bool = False

    @property
    def returns(self) -> bool:
        return self.kind in ("function", "get")


@dataclass
class Class:
    """A script's class. `members` has its procedures by name: a property may have up to three."""

    spelling: str
    fields: dict[str, Bounds] = field(default_factory=dict)
    public_fields: set[str] = field(default_factory=set)
    members: dict[str, list[Procedure]] = field(default_factory=dict)

    @property
    def procedures(self) -> list[Procedure]:
        return [procedure for member in self.members.values() for procedure in member]


@dataclass
class Script:
    body: Body = field(default_factory=Body)
    procedures: dict[str, Procedure] = field(default_factory=dict)
    classes: dict[str, Class] = field(default_factory=dict)
    assigned: set[str] = field(default_factory=set)  # the names that are given a value anywhere
    is_explicit: bool = False  # whether it has `Option Explicit`
    executes: bool = False  # whether it names `Execute` or `ExecuteGlobal`, which can declare names
