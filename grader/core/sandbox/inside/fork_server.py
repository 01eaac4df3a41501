"""The fork server of every Python, and of programs that are only started.

`sandbox/forking.py` has the protocol. A Python that a contest names imports this file by itself,
and may be older than ours.
"""

import os

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

CHANNEL = "GRADE_CHANNEL"  # the variable that has the number of the server's socket
LONGEST_REQUEST = 4096


def serve(start: "Callable[[list[str]], int]") -> None:
    """`start` takes a case's arguments and acts as `os.fork` does. Only a case returns."""
    channel = int(os.environ.pop(CHANNEL))
    os.set_inheritable(channel, False)
    os.write(channel, b"ready")
    while request := os.read(channel, LONGEST_REQUEST):
        case = start(os.fsdecode(request).split("\0")[1:])
        if case == 0:
            os.setpgid(0, 0)
            os.close(channel)
            return
        os.write(channel, _account(case))
    os._exit(0)


def _account(case: int) -> bytes:
    _, status, usage = os.wait4(case, 0)
    try:
        os.waitpid(-1, os.WNOHANG)
    except ChildProcessError:
        return b"%d %d %d" % (status, 1e6 * (usage.ru_utime + usage.ru_stime), usage.ru_maxrss)
    os._exit(0)  # it has left a process behind
