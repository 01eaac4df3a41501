"""Applies the seccomp filters that the grader prepared, and the sandbox's own module."""

import ctypes
import os
import struct
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import CodeType

PR_SET_DUMPABLE, _PR_SET_SECCOMP, _PR_SET_CHILD_SUBREAPER, _PR_SET_NO_NEW_PRIVS = 4, 22, 36, 38
OWN_PID = 0x7E57C0DE  # stands in a filter for the case's process, which does not exist yet
_OWN_PID = struct.pack("I", OWN_PID)
_PR_SET_THP_DISABLE = 41
_SECCOMP_MODE_FILTER, _SECCOMP_SET_MODE_FILTER, _NEW_LISTENER = 2, 1, 8
_CAPABILITY_VERSION = 0x20080522


class Kernel:
    """System calls that the standard library lacks. Each raises OSError when it fails."""

    def __init__(self) -> None:
        libc = ctypes.CDLL(None, use_errno=True)
        # Looked up now, and not in each case's fork.
        self._functions = {name: libc[name] for name in ("prctl", "syscall", "ioctl", "capset")}

    def call(self, function: str, *arguments: object) -> int:
        words = [ctypes.c_long(each) if isinstance(each, int) else each for each in arguments]
        answer: int = self._functions[function](*words)
        if answer < 0:
            code = ctypes.get_errno()
            raise OSError(code, f"{function}({arguments[0]!r}): {os.strerror(code)}")
        return answer

    def prctl(self, option: int, first: int, second: bytes | None = None) -> None:
        self.call("prctl", option, first, second, 0, 0)

    def filter(self, program: bytes) -> None:
        self.prctl(_PR_SET_SECCOMP, _SECCOMP_MODE_FILTER, program)

    def watched_filter(self, seccomp: int, program: bytes) -> int:
        """Load a filter that hands some calls over, and return the file that they come through."""
        return self.call("syscall", seccomp, _SECCOMP_SET_MODE_FILTER, _NEW_LISTENER, program)

    def exchange(self, file: int, request: int, data: bytes) -> tuple[int, bytes]:
        """An ioctl, with its result and what it left of the data."""
        buffer = ctypes.create_string_buffer(data, len(data))
        return self.call("ioctl", file, request, buffer), buffer.raw


class _Filter:
    """A compiled filter, ready for the kernel. Empty code makes a false one."""

    def __init__(self, code: bytes) -> None:
        self._code = code  # the struct sock_fprog points into it
        address = ctypes.cast(ctypes.c_char_p(code), ctypes.c_void_p).value
        self.program = struct.pack("HP", len(code) // 8, address)
        self._names_its_process = _OWN_PID in code

    def __bool__(self) -> bool:
        return bool(self._code)

    def for_this_process(self) -> _Filter:
        if not self._names_its_process:
            return self
        return _Filter(self._code.replace(_OWN_PID, struct.pack("I", os.getpid())))


class Confinement:
    """Made once, in the supervisor, which it shields. Each case then calls `enter`."""

    def __init__(
        self,
        module: CodeType | None,
        files: tuple[int, ...],
        filters: tuple[bytes, bytes, bytes, dict[str, int]],
        own_proc: bool,
    ) -> None:
        self.files, self._own_proc, self._enter = files, own_proc, None
        if module:
            exec(module, vars(loaded := type(sys)("sandbox")))
            self._enter = loaded.enter
        for_box, self._for_case, self._watched = map(_Filter, filters[:3])
        self.numbers = filters[3]
        self.kernel = Kernel() if sys.platform == "linux" else None
        self.adopt_orphans()  # the supervisor can then count their time and kill them
        if self.kernel:
            # Huge pages would make a case's memory depend on how this machine is set up.
            self.kernel.prctl(_PR_SET_THP_DISABLE, 1)
        if self.kernel and for_box:
            # Without this, root would get its capabilities back at the next exec.
            self.kernel.prctl(_PR_SET_NO_NEW_PRIVS, 1)
            self.kernel.call("capset", struct.pack("Ii", _CAPABILITY_VERSION, 0), bytes(24))
            # A case runs as the same user, and could otherwise open /proc/<supervisor>/mem.
            self.kernel.prctl(PR_SET_DUMPABLE, 0)
            self.kernel.filter(for_box.program)

    def adopt_orphans(self) -> None:
        """Have those of this process's descendants come to it, even after an exec."""
        if self.kernel:
            self.kernel.prctl(_PR_SET_CHILD_SUBREAPER, 1)

    def enter(self, *, watched: bool) -> int | None:
        """Confine this process. Returns the file that its watched calls come through, if any."""
        if self.kernel and self._for_case:
            # The grader reads /proc/<case>/fd, and so does /dev/stdin.
            self.kernel.prctl(PR_SET_DUMPABLE, 1)
        if self._enter:
            self._enter(self.files, self._own_proc)
        if not (self.kernel and self._for_case):
            return None
        if watched and self._watched:
            own = self._watched.for_this_process()
            try:
                return self.kernel.watched_filter(self.numbers["seccomp"], own.program)
            except OSError:
                pass  # a container's manager may hold the one listener that the kernel allows
        own = self._for_case.for_this_process()
        self.kernel.filter(own.program)
        return None
