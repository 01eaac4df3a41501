"""What every kind of sandbox provides. The base class is the kind `none`."""

from collections.abc import Sequence

from msgspec import Struct

from grader.sandbox.values import Filters, Needs
from grader.sandbox.workspace import Workspace


class Launch(Struct, frozen=True):
    """How to start a supervisor: a command to wrap it in, and what each case is to enter."""

    wrapper: tuple[str, ...] = ()
    ruleset: int = -1  # an open Landlock ruleset, which the caller closes
    seccomp: Filters = Filters()


class Sandbox:
    """`hidden` names folders that stay unreadable even where they lie among the system's."""

    name = "none"
    install = ""
    hosts_services = False

    def __init__(self, hidden: Sequence[str] = ()) -> None:
        self.hidden = tuple(hidden)

    def launch(self, space: Workspace, needs: Needs) -> Launch:
        return Launch()

    def version(self) -> str:
        return ""

    def enforces(self) -> str:
        return "the limits only: an entry can read, write and connect as you can"
