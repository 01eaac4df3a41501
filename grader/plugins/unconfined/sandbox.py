"""No sandbox: the supervisor starts each case as the user, and holds it to its limits."""

from grader.sandboxes import Sandbox


class Unconfined(Sandbox):
    confines = False
