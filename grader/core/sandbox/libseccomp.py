"""Compiles rules into a system-call filter, with the system's libseccomp."""

import ctypes
import errno
import os
import struct
import tempfile
from collections.abc import Iterable
from typing import NamedTuple

from grader.core.sandbox.values import SandboxError

ASK_SUPERVISOR = 4000
"""An error number that stands for SECCOMP_RET_USER_NOTIF, which an old libseccomp lacks."""

_ALLOW, _ERRNO, _USER_NOTIF = 0x7FFF0000, 0x00050000, 0x7FC00000
_NE, _EQ, _GT, _MASKED = 1, 4, 6, 7
_LOW_WORD = 0xFFFFFFFF
_UNKNOWN_NAME = -1
_NATIVE = 0
# An old libseccomp does not know these. Since Linux 5.1, all architectures share new numbers.
_RECENT = {
    **{"pidfd_send_signal": 424, "io_uring_setup": 425, "open_tree": 428, "fsopen": 430},
    **{"fspick": 433, "clone3": 435, "openat2": 437, "pidfd_getfd": 438},
    **{"process_madvise": 440, "memfd_secret": 447},
}


class Test(NamedTuple):
    """A comparison of one argument, laid out as libseccomp wants it."""

    argument: int
    operator: int
    first: int
    second: int = 0


class Rule(NamedTuple):
    """`call` returns `error` where its arguments pass all the tests. Error 0 feigns success."""

    call: str | int
    error: int = errno.EPERM
    tests: tuple[Test, ...] = ()


def equal(argument: int, value: int, mask: int = _LOW_WORD) -> Test:
    # The kernel ignores the high half of an int, so a test for a forbidden value must too.
    return Test(argument, _MASKED, mask, value)


def exactly(argument: int, value: int) -> Test:
    return Test(argument, _EQ, value)


def other(argument: int, value: int) -> Test:
    return Test(argument, _NE, value)


def above(argument: int, value: int) -> Test:
    return Test(argument, _GT, value)


class Libseccomp:
    """A compiler of filters. It raises SandboxError for a rule that it cannot honour."""

    def __init__(self, architecture: str | None) -> None:
        try:
            self._library = ctypes.CDLL("libseccomp.so.2")
        except OSError as error:
            raise SandboxError("libseccomp is not installed") from error
        self._library.seccomp_init.restype = ctypes.c_void_p
        self._foreign = architecture

    def number(self, call: str) -> int:
        """A call's number here.

        A negative one is libseccomp's own stand-in, and it takes rules for those too. It uses
        them for calls that an architecture lacks, and for those that it reaches in two ways, as
        `socket` is on ppc64le, s390x and i386.
        """
        number = int(self._library.seccomp_syscall_resolve_name(call.encode()))
        if number != _UNKNOWN_NAME:
            return number
        if call not in _RECENT:
            raise SandboxError(f"this libseccomp is too old to know the system call {call}")
        return _RECENT[call]

    def compile(self, rules: Iterable[Rule]) -> bytes:
        context = ctypes.c_void_p(self._library.seccomp_init(_ALLOW))
        try:
            if self._foreign:
                token = self._library.seccomp_arch_resolve_name(self._foreign.encode())
                self._library.seccomp_arch_remove(context, _NATIVE)
                _check(self._library.seccomp_arch_add(context, token), self._foreign)
            for rule in rules:
                # libseccomp can carry only names over to another architecture.
                if isinstance(rule.call, str) or not self._foreign:
                    self._add(context, rule)
            with tempfile.TemporaryFile(buffering=0) as file:  # conda's Python has no memfd_create
                _check(self._library.seccomp_export_bpf(context, file.fileno()), "the filter")
                file.seek(0)
                code = file.read()
        finally:
            self._library.seccomp_release(context)
        stand_in = struct.pack("I", _ERRNO | ASK_SUPERVISOR)
        return code.replace(stand_in, struct.pack("I", _USER_NOTIF))

    def _add(self, context: ctypes.c_void_p, rule: Rule) -> None:
        number = rule.call if isinstance(rule.call, int) else self.number(rule.call)
        tests = b"".join(struct.pack("IiQQ", *test) for test in rule.tests)
        status = self._library.seccomp_rule_add_array(
            context, _ERRNO | rule.error, number, len(rule.tests), tests
        )
        _check(status, f"a rule for {rule.call}")


def _check(status: int, subject: str) -> None:
    if status:
        raise SandboxError(f"libseccomp refused {subject}: {os.strerror(-status)}")
