"""Makes a fork server of a Python that is starting. Each child goes on as a new one would."""

import gc
import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import NoReturn


def _is_within(path: str, folder: str) -> bool:
    return f"{os.path.abspath(path)}/".startswith(f"{folder}/")


def _fork(args: "list[str]") -> int:
    sys.argv[1:] = args
    return os.fork()


def _serve_at(path: str) -> "NoReturn":
    """The last thing that Python does before it reads a script is to ask whether that is a zip."""
    if os.path.abspath(path) == os.path.abspath(sys.argv[0]):
        sys.path_hooks.pop()
        gc.collect()  # or each child of PyPy's would, and copy all the pages that it touched
        # PyPy imports parts of `os` only when they are used, and the entry must not supply those.
        whole = sys.path[:]
        sys.path[:] = [each for each in whole if not _is_within(each, os.getcwd())]
        _server.serve(_fork)
        sys.path[:] = whole
    raise ImportError


_server = __import__("fork_server")
del sys.path[0], sys.modules["fork_server"]
_, _, os.environ["PYTHONPATH"] = os.environ["PYTHONPATH"].partition(":")
if not os.environ["PYTHONPATH"]:
    del os.environ["PYTHONPATH"]
# This file stands in the way of the one that a cold start would load.
_self = sys.modules.pop(__name__)
try:
    __import__(__name__)
except ModuleNotFoundError:
    sys.modules[__name__] = _self
sys.path_hooks.append(_serve_at)
