"""Messages between the grader and the supervisor: a length, a marshalled value, open files."""

import marshal
import sys
from _socket import CMSG_SPACE, SCM_RIGHTS, SOL_SOCKET, socket

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

EXECUTE, RUN_SCRIPT, SPAWN_EACH = "execute", "run script", "spawn each"  # the ways to start
_HEADER = 4
_MOST_FILES = 4
_EMPTY_TEXT = len(marshal.dumps("")).to_bytes(_HEADER) + marshal.dumps("")


def send(channel: socket, value: "Any", files: tuple[int, ...] = ()) -> None:
    body = marshal.dumps(value)
    numbers = memoryview(bytearray(4 * len(files))).cast("i")
    for index, file in enumerate(files):
        numbers[index] = file
    data = len(body).to_bytes(_HEADER) + body
    sent = channel.sendmsg([data], [(SOL_SOCKET, SCM_RIGHTS, numbers)] if files else [])
    if sent < len(data):
        channel.sendall(data[sent:])


def send_file(channel: socket, file: int) -> None:
    """The same as sending an empty text with it, in as few steps as a new fork can take."""
    channel.sendmsg([_EMPTY_TEXT], [(SOL_SOCKET, SCM_RIGHTS, file.to_bytes(4, sys.byteorder))])


def receive(channel: socket) -> "tuple[Any, list[int]]":
    """Raises EOFError when the other side has gone."""
    header, extras, _, _ = channel.recvmsg(_HEADER, CMSG_SPACE(4 * _MOST_FILES))
    size = int.from_bytes(header + _exactly(channel, _HEADER - len(header)))
    files = [file for _, _, numbers in extras for file in memoryview(numbers).cast("i")]
    return marshal.loads(_exactly(channel, size)), files


def _exactly(channel: socket, size: int) -> bytes:
    data = b""
    while len(data) < size:
        part = channel.recv(size - len(data))
        if not part:
            raise EOFError
        data += part
    return data
