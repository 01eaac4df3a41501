"""Makes a fork server of a Python that is starting. Each child goes on as a new one would."""

import os
import sys


def _fork(args: "list[str]") -> int:
    sys.argv[1:] = args
    return os.fork()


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
_server.serve(_fork)
