"""Translates a body's statements, and with them `On Error` and `Exit`."""

from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass, field
from itertools import count

from ..errors import Code
from ..syntax import nodes
from . import assignments
from .expressions import ExpressionTranslator, written
from .listing import Listing
from .scopes import Scope

_MOST_LOOPS_IN_A_FUNCTION = 16  # Python allows 20 blocks, and a handler takes some of those


@dataclass
class _OpenLoop:
    """A loop that is being translated.

    Python's `break` leaves one loop, so an `Exit` that leaves more sets `flag` as well.
    """

    keyword: str
    flag: str
    passing_flags: list[str] = field(default_factory=list)  # of outer loops that are left from it


class StatementTranslator:
    """Writes a body's code to `listing`. `leave` is the Python that ends the procedure."""

    def __init__(self, scope: Scope, handles_errors: bool, leave: str) -> None:
        self.listing = Listing()
        self._scope, self._handles_errors, self._leave = scope, handles_errors, leave
        self._expressions = ExpressionTranslator(scope)
        self._loops: list[_OpenLoop] = []
        self._numbers = count()

    def block(self, block: nodes.Block) -> None:
        for statement in block:
            self.listing.script_line = statement.line
            self._statement(statement)

    def _statement(self, statement: nodes.Statement) -> None:
        expressions = self._expressions
        match statement:
            case nodes.Assignment():
                self._attempt(assignments.assignment(expressions, statement))
            case nodes.CallStatement(call=call):
                self._attempt(expressions.value(call))
            case nodes.ReDim():
                self._attempt(assignments.redim(expressions, statement))
            case nodes.Erase():
                self._attempt(assignments.erase(expressions, statement))
            case nodes.If():
                tests = [expressions.condition(branch.tests[0]) for branch in statement.branches]
                self._branches(statement.branches, tests, statement.otherwise)
            case nodes.Select():
                self._select(statement)
            case nodes.Loop():
                self._loop(statement)
            case nodes.For():
                self._for(statement)
            case nodes.ForEach():
                self._for_each(statement)
            case nodes.With():
                self._with(statement)
            case nodes.Exit(keyword=keyword):
                self._exit(keyword)
            case nodes.OnError(resume=resume):
                switch = f"handler.switch({resume})" if self._handles_errors else "clear_error()"
                self.listing.add(switch)

    def _attempt(self, code: str, after_error: str = "") -> None:
        """One step, of those between which `On Error Resume Next` resumes."""
        if not self._handles_errors:
            self.listing.add(code)
            return
        self.listing.add(f"try: {code}")
        self.listing.add(f"except CATCHABLE as error: handler.catch(error); {after_error}")

    def _new_name(self, purpose: str) -> str:
        return f"{purpose}{next(self._numbers)}"

    def _held(self, purpose: str, code: str, after_error: str) -> str:
        """Work a value out once, and give the Python name that it then has."""
        name = self._new_name(purpose)
        self._attempt(f"{name} = {code}", f"{name} = {after_error}")
        return name

    def _branches(
        self, branches: list[nodes.Branch], tests: list[str], otherwise: nodes.Block
    ) -> None:
        """Add the branches of an `If` or a `Select`.

        They share a flag, since `elif` has no room for the `try` around a test. A test that fails
        with an error resumes at the next statement, which is in its branch.
        """
        listing, taken = self.listing, self._new_name("taken")
        listing.add(f"{taken} = False")
        for branch, test in zip(branches, tests, strict=True):
            listing.script_line = branch.line
            with listing.block(f"if not {taken}"):
                self._attempt(f"{taken} = {test}", f"{taken} = True")
                with listing.block(f"if {taken}"):
                    self.block(branch.block)
        if otherwise:
            with listing.block(f"if not {taken}"):
                self.block(otherwise)

    def _select(self, statement: nodes.Select) -> None:
        code = self._expressions.stored(statement.value, "assignable")
        value = self._held("value", code, after_error="FAILED")

        def matches(case: nodes.Expression) -> str:
            candidate = self._expressions.value(case)
            return f"matches_case({value}, {candidate}, {written(statement.value, case)})"

        tests = [" or ".join(map(matches, case.tests)) for case in statement.cases]
        with self.listing.block(f"if {value} is not FAILED"):
            self._branches(statement.cases, tests, statement.otherwise)

    def _with(self, statement: nodes.With) -> None:
        code = f"as_object({self._expressions.value(statement.owner)})"
        owner = self._held("owner", code, after_error="None")
        self._expressions.with_objects.append(owner)
        self.block(statement.block)
        self._expressions.with_objects.pop()
        self.listing.add(f"del {owner}")

    def _loop(self, statement: nodes.Loop) -> None:
        with self._open_loop(statement.keyword, "while True"):
            self._loop_test(statement.before, goes_on_after_error=True)
            self.block(statement.block)
            self._loop_test(statement.after, goes_on_after_error=False)

    def _loop_test(self, test: nodes.LoopTest | None, goes_on_after_error: bool) -> None:
        if test:
            self.listing.script_line = test.line
            condition = self._expressions.condition(test.condition)
            code = f"not {condition}" if test.until else condition
            goes_on = self._held("goes_on", code, str(goes_on_after_error))
            self.listing.add(f"if not {goes_on}: break")

    def _for(self, statement: nodes.For) -> None:
        ends = map(self._expressions.value, (statement.first, statement.last, statement.step))
        counter = assignments.loop_variable(self._expressions, statement.counter)
        steps = f"count({', '.join(ends)}, {counter})"
        self._stepping(steps, statement.block, Code.LOOP_NOT_INITIALIZED)

    def _for_each(self, statement: nodes.ForEach) -> None:
        item = assignments.loop_variable(self._expressions, statement.item)
        steps = f"go_through({self._expressions.value(statement.collection)}, {item})"
        self._stepping(steps, statement.block, Code.NOT_A_COLLECTION)

    def _stepping(self, steps: str, block: nodes.Block, if_unstarted: Code) -> None:
        if self._handles_errors:
            steps = f"handler.guard({self._held('steps', steps, 'None')}, {if_unstarted.value})"
        with self._open_loop("for", f"for _ in {steps}"):
            self.block(block)

    @contextmanager
    def _open_loop(self, keyword: str, header: str) -> Iterator[None]:
        loop = _OpenLoop(keyword, self._new_name("leaving"))
        self._loops.append(loop)
        is_too_deep = len(self._loops) % _MOST_LOOPS_IN_A_FUNCTION == 0
        with self._own_function() if is_too_deep else nullcontext(), self.listing.block(header):
            yield
        self._loops.pop()
        for flag in dict.fromkeys(loop.passing_flags):
            is_reached = flag == self._loops[-1].flag
            self.listing.add(f"if {flag}: {flag} = {not is_reached}; break")

    @contextmanager
    def _own_function(self) -> Iterator[None]:
        """Put code in a function that is called at once, and says whether the procedure ends."""
        outer, leave = self.listing, self._leave
        self.listing, self._leave = Listing(outer.script_line), "return True"
        yield
        name = self._new_name("nested")
        with outer.block(f"def {name}()"):
            for shared in self._scope.setup:
                outer.add(f"nonlocal {shared}")
            outer.extend(self.listing)
        outer.add(f"if {name}(): {leave}")
        self.listing, self._leave = outer, leave

    def _exit(self, keyword: str) -> None:
        if keyword not in ("do", "for"):
            self.listing.add(self._leave)
            return
        place = max(place for place, loop in enumerate(self._loops) if loop.keyword == keyword)
        left, *inner_loops = self._loops[place:]
        for loop in inner_loops:
            loop.passing_flags.append(left.flag)
        if inner_loops:
            self._scope.setup[left.flag] = "False"
            self.listing.add(f"{left.flag} = True")
        self.listing.add("break")
