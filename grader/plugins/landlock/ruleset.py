"""Landlock's system calls. The supervisor runs this too, so it has only the standard library."""

import ctypes
import os
import struct

WRITE_FILE, READ_FILE, READ_DIR = 1 << 1, 1 << 2, 1 << 3
_CREATE_RULESET, _ADD_RULE, _RESTRICT_SELF = 444, 445, 446
_SYSCALL = ctypes.CDLL(None, use_errno=True)["syscall"]  # looked up now, not in each case's fork


def offered_abi() -> int:
    return _call(_CREATE_RULESET, None, 0, 1)


def create(rights: int, scopes: int) -> int:
    """An open ruleset, which refuses those rights wherever no rule allows them."""
    return _call(_CREATE_RULESET, struct.pack("QQQ", rights, 0, scopes), 24, 0)


def allow(ruleset: int, path: str, rights: int) -> None:
    """Add a rule for a file, or for a folder and all beneath it."""
    handle = os.open(path, os.O_PATH)
    try:
        _call(_ADD_RULE, ruleset, 1, struct.pack("=Qi", rights, handle), 0)
    finally:
        os.close(handle)


def enter(files: tuple[int, ...], own_proc: bool) -> None:
    """Confine a case. The supervisor stays outside this domain, and so beyond its signals."""
    (ruleset,) = files
    if own_proc:
        allow(ruleset, "/proc/self", READ_FILE | READ_DIR)
    if os.isatty(0):  # for /dev/stdin and /dev/stdout
        allow(ruleset, "/proc/self/fd/0", READ_FILE | WRITE_FILE)
    _call(_RESTRICT_SELF, ruleset, 0)


def _call(*arguments: int | bytes | None) -> int:
    answer: int = _SYSCALL(*(ctypes.c_long(a) if isinstance(a, int) else a for a in arguments))
    if answer < 0:
        code = ctypes.get_errno()
        raise OSError(code, f"syscall({arguments[0]!r}): {os.strerror(code)}")
    return answer
