"""Applies the Landlock rules and the seccomp filter that the harness prepared."""

import ctypes
import os
import struct
import sys

LANDLOCK_CREATE_RULESET, LANDLOCK_ADD_RULE, LANDLOCK_RESTRICT_SELF = 444, 445, 446
LANDLOCK_READ_FILE, LANDLOCK_READ_DIR = 1 << 2, 1 << 3
PR_SET_DUMPABLE, _PR_SET_SECCOMP, _PR_SET_CHILD_SUBREAPER, _PR_SET_NO_NEW_PRIVS = 4, 22, 36, 38
OWN_PID = 0x7E57C0DE  # stands in a filter for the case's process, which does not exist yet
_SECCOMP_MODE_FILTER = 2
_CAPABILITY_VERSION = 0x20080522


class Kernel:
    """System calls that the standard library lacks. Each raises OSError when it fails."""

    def __init__(self) -> None:
        self._libc = ctypes.CDLL(None, use_errno=True)

    def call(self, function: str, *arguments: int | bytes | None) -> int:
        words = [ctypes.c_long(each) if isinstance(each, int) else each for each in arguments]
        answer: int = getattr(self._libc, function)(*words)
        if answer < 0:
            code = ctypes.get_errno()
            raise OSError(code, f"{function}({arguments[0]!r}): {os.strerror(code)}")
        return answer

    def prctl(self, option: int, first: int, second: bytes | None = None) -> None:
        self.call("prctl", option, first, second, 0, 0)

    def filter(self, code: bytes) -> None:
        address = ctypes.cast(ctypes.c_char_p(code), ctypes.c_void_p).value
        self.prctl(
            _PR_SET_SECCOMP, _SECCOMP_MODE_FILTER, struct.pack("HP", len(code) // 8, address)
        )

    def allow(self, ruleset: int, path: str, rights: int) -> None:
        """Add a Landlock rule for a file, or for a folder and all beneath it."""
        handle = os.open(path, os.O_PATH)
        try:
            rule = struct.pack("=Qi", rights, handle)
            self.call("syscall", LANDLOCK_ADD_RULE, ruleset, 1, rule, 0)
        finally:
            os.close(handle)


class Confinement:
    """Made once, in the supervisor, which it shields. Each case then calls `enter`."""

    def __init__(self, ruleset: int, filters: tuple[bytes, bytes], own_proc: bool) -> None:
        self._ruleset, self._own_proc = ruleset, own_proc
        seccomp, self._seccomp = filters
        self._kernel = Kernel() if sys.platform == "linux" else None
        if self._kernel:
            # Orphans come to the supervisor, which can then count their time and kill them.
            self._kernel.prctl(_PR_SET_CHILD_SUBREAPER, 1)
        if self._kernel and seccomp:
            # Without this, root would get its capabilities back at the next exec.
            self._kernel.prctl(_PR_SET_NO_NEW_PRIVS, 1)
            self._kernel.call("capset", struct.pack("Ii", _CAPABILITY_VERSION, 0), bytes(24))
            # A case runs as the same user, and could otherwise open /proc/<supervisor>/mem.
            self._kernel.prctl(PR_SET_DUMPABLE, 0)
            self._kernel.filter(seccomp)

    def enter(self) -> None:
        if not (self._kernel and self._seccomp):
            return
        # The harness reads /proc/<case>/fd, and so does /dev/stdin.
        self._kernel.prctl(PR_SET_DUMPABLE, 1)
        if self._ruleset >= 0:
            if self._own_proc:
                rights = LANDLOCK_READ_FILE | LANDLOCK_READ_DIR
                self._kernel.allow(self._ruleset, "/proc/self", rights)
            # The supervisor stays outside this domain, and so beyond the case's signals.
            self._kernel.call("syscall", LANDLOCK_RESTRICT_SELF, self._ruleset, 0)
        code = self._seccomp.replace(struct.pack("I", OWN_PID), struct.pack("I", os.getpid()))
        self._kernel.filter(code)
