"""Compiles the system-call filter, with the system's libseccomp.

The filter closes what file rules leave open: the network, other processes, files' metadata, and
kernel objects that would outlast a case or hide its use of memory.
"""

import ctypes
import errno
import os
import tempfile
from collections.abc import Iterator
from typing import NamedTuple

from grader.sandbox.inside.confine import OWN_PID, PR_SET_DUMPABLE
from grader.sandbox.values import Filters, SandboxError

_ALLOW, _ERRNO = 0x7FFF0000, 0x00050000
_NE, _LT, _EQ, _GT, _MASKED = 1, 2, 4, 6, 7
_LOW_WORD = 0xFFFFFFFF
_AF_UNIX, _SOCK_DGRAM, _SOCK_RAW = 1, 2, 3
_FIRST_UNREVIEWED, _LAST_UNREVIEWED = 451, 511  # numbers are the same on every architecture

_REFUSED = """
    ptrace process_vm_readv process_vm_writev process_madvise pidfd_getfd kcmp
    migrate_pages move_pages perf_event_open bpf userfaultfd keyctl add_key request_key syslog
    shmget shmat shmctl semget semop semtimedop semctl msgget msgsnd msgrcv msgctl ipc
    mq_open mq_unlink unshare setns mount umount2 pivot_root chroot fsopen fspick open_tree
    open_by_handle_at fanotify_init inotify_add_watch socketcall ioprio_set
    chown lchown fchownat chown32 lchown32
    setxattr lsetxattr fsetxattr removexattr lremovexattr fremovexattr
"""
# Libraries fall back on older calls when told that these do not exist.
_ABSENT = "clone3 io_uring_setup memfd_create memfd_secret openat2"
# Copying a file makes these calls, and fails if they do.
_IGNORED = "fchmod fchown utime utimes futimesat utimensat"
_ON_ITSELF_ONLY = "prlimit64 sched_setaffinity sched_setscheduler sched_setparam sched_setattr"
_NAMESPACE_FLAGS = (0x20000, 0x2000000, 0x4000000, 0x8000000, 0x10000000, 0x20000000, 0x40000000)
# TIOCSTI, FS_IOC_SETFLAGS, FS_IOC_FSSETXATTR, FS_IOC_SETVERSION, FS_IOC_ENABLE_VERITY
_IOCTLS = (0x5412, 0x40086602, 0x401C5820, 0x40087602, 0x40806685)


class _Argument(ctypes.Structure):
    _fields_ = (
        ("index", ctypes.c_uint),
        ("test", ctypes.c_int),
        ("first", ctypes.c_uint64),
        ("second", ctypes.c_uint64),
    )


class _Rule(NamedTuple):
    """`call` returns `error` where its argument passes the test. Error 0 feigns success."""

    call: str | int
    error: int = errno.EPERM
    argument: tuple[int, ...] = ()


def compile_filters(
    *, unix_sockets: bool, signals: bool = True, truncation: bool = True
) -> Filters:
    """Each flag allows something that is safe only where the sandbox confines it otherwise."""
    return Filters(_compile(_box_rules(unix_sockets, truncation)), _compile(_case_rules(signals)))


def _compile(rules: Iterator[_Rule]) -> bytes:
    try:
        library = ctypes.CDLL("libseccomp.so.2")
    except OSError as error:
        raise SandboxError("libseccomp is not installed") from error
    library.seccomp_init.restype = ctypes.c_void_p
    context = ctypes.c_void_p(library.seccomp_init(_ALLOW))
    try:
        for call, code, argument in rules:
            number = call if isinstance(call, int) else _resolve(library, call)
            test = ctypes.byref(_Argument(*argument))
            failed = number >= 0 and library.seccomp_rule_add_array(
                context, _ERRNO | code, number, len(argument[:1]), test
            )
            if failed:
                raise SandboxError(f"libseccomp refused a rule for {call}: {os.strerror(-failed)}")
        with tempfile.TemporaryFile(buffering=0) as file:  # conda's Python has no memfd_create
            if library.seccomp_export_bpf(context, file.fileno()):
                raise SandboxError("libseccomp could not compile the filter")
            file.seek(0)
            return file.read()
    finally:
        library.seccomp_release(context)


def _resolve(library: ctypes.CDLL, call: str) -> int:
    """Negative where this architecture has no such call."""
    return int(library.seccomp_syscall_resolve_name(call.encode()))


def _equal(index: int, value: int, mask: int = _LOW_WORD) -> tuple[int, ...]:
    # The kernel ignores the high half of an int, so a test for a forbidden value must too.
    return index, _MASKED, mask, value


def _box_rules(unix_sockets: bool, truncation: bool) -> Iterator[_Rule]:
    yield from (_Rule(call) for call in _REFUSED.split())
    yield from (_Rule(call, errno.ENOSYS) for call in _ABSENT.split())
    yield from (_Rule(n, errno.ENOSYS) for n in range(_FIRST_UNREVIEWED, _LAST_UNREVIEWED + 1))
    yield from (_Rule(call, 0) for call in _IGNORED.split())
    yield from (_Rule(call, argument=(0, _NE, 0)) for call in _ON_ITSELF_ONLY.split())
    yield from (_Rule("clone", argument=_equal(0, flag, flag)) for flag in _NAMESPACE_FLAGS)
    yield from (_Rule("ioctl", argument=_equal(1, request)) for request in _IOCTLS)
    yield _Rule("setpriority", argument=(0, _NE, os.PRIO_PROCESS))
    yield _Rule("setpriority", argument=(1, _NE, 0))
    yield _Rule("fallocate", errno.EOPNOTSUPP)  # it fills a disk faster than we poll
    for call, index in (("chmod", 1), ("fchmodat", 2)):
        # New files have this mode already, so that copying one asks for no change.
        yield _Rule(call, 0, (index, _EQ, 0o644))
        yield from (_Rule(call, argument=(index, test, 0o644)) for test in (_LT, _GT))

    yield _Rule("socket", errno.EACCES, (0, _NE, _AF_UNIX) if unix_sockets else ())
    if not unix_sockets:  # one of a datagram pair can still send to any address
        for kind in (_SOCK_DGRAM, _SOCK_RAW):
            yield _Rule("socketpair", errno.EACCES, _equal(1, kind, 0xF))
    if not truncation:
        yield _Rule("truncate")
        for call, index in (("open", 1), ("openat", 2)):
            for mode in (os.O_RDONLY, os.O_ACCMODE):  # neither counts as a write
                flags = _equal(index, os.O_TRUNC | mode, os.O_TRUNC | os.O_ACCMODE)
                yield _Rule(call, argument=flags)


def _case_rules(signals: bool) -> Iterator[_Rule]:
    # Leaving the process group would escape the one signal that ends a case.
    yield from (_Rule("setsid", 0), _Rule("setpgid", 0))
    yield _Rule("prctl", 0, _equal(0, PR_SET_DUMPABLE))  # it would hide open files from the poll
    if not signals:
        for call in ("kill", "tkill", "tgkill", "rt_sigqueueinfo", "rt_tgsigqueueinfo"):
            yield _Rule(call, argument=(0, _NE, OWN_PID))
        yield _Rule("pidfd_send_signal")
        # F_SETOWN and F_SETOWN_EX, FIOSETOWN and SIOCSPGRP: each aims SIGIO at a process.
        yield from (_Rule("fcntl", argument=_equal(1, command)) for command in (8, 15))
        yield from (_Rule("ioctl", argument=_equal(1, request)) for request in (0x8901, 0x8902))
