"""Answers the system calls that a case's filter hands over to the supervisor.

Whatever lies in the case's memory can change at any time. So a call is let through only on the
strength of its registers, and where a path matters, the supervisor acts on its own copy.
"""

import os
import struct

from .confine import Kernel

_RECEIVE, _SEND, _ADD_FILE = 0xC0502100, 0xC0182101, 0x40182103  # SECCOMP_IOCTL_NOTIF_*
_NOTICE = "=QIIiIQ6Q"  # id, pid, flags, call, architecture, address, arguments
_CARRY_ON = 1
_EPERM, _EACCES = 1, 13
_SHARED_FOLDERS = {"/tmp": "/tmp", "/var/tmp": "/var/tmp", "/dev/shm": "shared memory or locks"}
_FILE_FLAGS = os.O_ACCMODE | os.O_APPEND | os.O_EXCL
_WORKING_DIRECTORY = -100  # AT_FDCWD
_LONGEST_PATH = 4096
_WITHOUT_A_FOLDER = ("open", "chmod", "mkdir")  # the older forms of openat and its kin


class Calls:
    """One case's calls. `folders` are those that it may write in."""

    def __init__(
        self, kernel: Kernel, listener: int, numbers: dict[str, int], folders: tuple[str, ...]
    ) -> None:
        self.listener = listener
        self.oversized = False  # whether it asked for more memory than there is
        self.refused = ""  # what it asked for that only a sandbox with its own mounts could give
        self.has_read_memory = False  # of the case's, so that some of it may linger in ours
        self._kernel, self._numbers, self._folders = kernel, numbers, folders

    def answer_next(self) -> None:
        try:
            _, notice = self._kernel.exchange(
                self.listener, _RECEIVE, bytes(struct.calcsize(_NOTICE))
            )
            ticket, caller, _, number, _, _, *arguments = struct.unpack(_NOTICE, notice)
            name = next(name for name, each in self._numbers.items() if each == number)
            try:
                result = self._answer(ticket, caller, name, arguments)
                reply = (0, 0, _CARRY_ON) if result is None else (result, 0, 0)
            except OSError as error:
                reply = (0, -(error.errno or _EPERM), 0)
            self._kernel.exchange(self.listener, _SEND, struct.pack("=QqiI", ticket, *reply))
        except FileNotFoundError, InterruptedError:
            pass  # a signal has taken the caller away, or us

    def _answer(self, ticket: int, caller: int, name: str, arguments: list[int]) -> int | None:
        """The call's result, or None to let the kernel carry it out."""
        if name in _WITHOUT_A_FOLDER:
            name, arguments = f"{name}at", [_WORKING_DIRECTORY, *arguments]
        first, second = _as_int(arguments[0]), _as_int(arguments[1])
        if name in ("mmap", "mremap"):
            self.oversized = True
        elif name == "setpgid":
            # A new group is allowed. Joining one could outlast the signal that ends that group.
            return None if second in (0, first or caller) else 0
        elif name in ("chmodat", "fchmodat"):
            return self._change_mode(self._path_of(caller, first, arguments[1]), arguments[2])
        elif name == "openat" and arguments[2] & os.O_TMPFILE == os.O_TMPFILE:
            return self._nameless_file(ticket, arguments[2])
        elif name in ("openat", "mkdirat"):
            self._note_shared_folder(self._path_of(caller, first, arguments[1]))
        elif name == "socket":
            if not second & os.O_NONBLOCK:  # the C library's own, to look users up, never blocks
                self.refused = "a Unix socket"
            raise PermissionError(_EACCES, "it could reach any socket on the machine")
        else:
            _check_signal(first)
        return None

    def _note_shared_folder(self, path: str) -> None:
        folder = os.path.realpath(os.path.dirname(path.rstrip("/")))
        if folder in _SHARED_FOLDERS:
            self.refused = _SHARED_FOLDERS[folder]

    def _change_mode(self, path: str, mode: int) -> int:
        """Make one of its own files executable. Its folders stay open to us, to be emptied."""
        if mode == 0o644:  # new files have it, so copying one asks for no change
            return 0
        file = os.open(path, os.O_PATH)
        try:
            pinned = f"/proc/self/fd/{file}"
            if not f"{os.readlink(pinned)}/".startswith(self._folders):
                raise PermissionError(_EPERM, "that is no file of this case")
            if os.path.isfile(pinned):
                os.chmod(pinned, 0o755 if mode & 0o100 else 0o644)
        finally:
            os.close(file)
        return 0

    def _nameless_file(self, ticket: int, flags: int) -> int:
        """Open it in $TMPDIR, wherever it was asked for. C's tmpfile() knows only of /tmp."""
        file = os.open(os.environ["TMPDIR"], os.O_TMPFILE | (flags & _FILE_FLAGS), 0o600)
        try:
            order = struct.pack("=QIIII", ticket, 0, file, 0, flags & os.O_CLOEXEC)
            return self._kernel.exchange(self.listener, _ADD_FILE, order)[0]
        finally:
            os.close(file)

    def _path_of(self, caller: int, folder: int, address: int) -> str:
        """Our way to a path in the caller's memory, or nothing if that cannot be read."""
        self.has_read_memory = True
        try:
            with open(f"/proc/{caller}/mem", "rb", buffering=0) as memory:
                data = os.pread(memory.fileno(), _LONGEST_PATH, address)
        except OSError, OverflowError:
            return ""
        start = "cwd" if folder == _WORKING_DIRECTORY else f"fd/{folder}"
        return os.path.join(f"/proc/{caller}/{start}", os.fsdecode(data.partition(b"\0")[0]))


def _check_signal(target: int) -> None:
    """Raise OSError unless the process or group belongs to the case."""
    if target == 0:
        return
    if target == -1 or abs(target) == os.getpid() or os.getsid(abs(target)) != os.getsid(0):
        raise PermissionError(_EPERM, "that is no process of this case")


def _as_int(register: int) -> int:
    return int.from_bytes((register & 0xFFFFFFFF).to_bytes(4), signed=True)
