"""The rules of the system-call filters.

They close what file rules leave open: the network, other processes, files' metadata, and kernel
objects that would outlast a case or hide its use of memory.
"""

import errno
import mmap
import os
import platform
import re
from collections.abc import Iterator

from msgspec import Struct

from grader.core.sandbox.inside.confine import OWN_PID, PR_SET_DUMPABLE
from grader.core.sandbox.libseccomp import (
    ASK_SUPERVISOR,
    Libseccomp,
    Rule,
    above,
    equal,
    exactly,
    other,
)
from grader.core.sandbox.resources import physical_memory

_AF_UNIX, _SOCK_DGRAM, _SOCK_RAW = 1, 2, 3
_MAP_NORESERVE = 0x4000
_FIRST_UNREVIEWED, _LAST_UNREVIEWED = 451, 511  # numbers are the same on every architecture
_FIRST_KERNEL_TO_ASK = (5, 9)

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
_METADATA = "fchmod fchown utime utimes futimesat utimensat"
# No file outlasts its case, and waiting for the disk would look like a busy machine.
_SYNCING = "fsync fdatasync sync syncfs sync_file_range"
_ON_ITSELF_ONLY = "prlimit64 sched_setaffinity"
# A case that gave way to all others would pass for one that the machine had starved. A thread is
# named by its id in these calls, and Mono complains on stdout if one of them fails.
_SCHEDULING = "sched_setscheduler sched_setparam sched_setattr"
# F_SETLK, F_SETLKW, their 64-bit and OFD forms, F_SETLEASE and F_NOTIFY. Every box reads the same
# system files, so by these a hidden case could pass its input to a public one.
_LOCKING = (6, 7, 13, 14, 37, 38, 1024, 1026)
_SIGNALLING = "kill tkill tgkill rt_sigqueueinfo rt_tgsigqueueinfo"
_NAMESPACE_FLAGS = (0x20000, 0x2000000, 0x4000000, 0x8000000, 0x10000000, 0x20000000, 0x40000000)
# TIOCSTI, TIOCSETD, FS_IOC_SETFLAGS, FS_IOC_FSSETXATTR, FS_IOC_SETVERSION, FS_IOC_ENABLE_VERITY
_IOCTLS = (0x5412, 0x5423, 0x40086602, 0x401C5820, 0x40087602, 0x40806685)


class Policy(Struct, frozen=True):
    """What a sandbox leaves to its filters."""

    signals: bool  # it keeps signals within the case by other means
    truncation: bool  # and truncation within its folders
    own_mounts: bool = False  # /tmp and all Unix sockets in sight are the case's own
    watch_refusals: bool = False  # show the supervisor each file and socket that a case makes


class Filters(Struct, frozen=True):
    """Compiled seccomp filters. Loading one is slow, so the supervisor takes all that it can.

    `watched` is the case's filter where the kernel lets the supervisor answer some calls itself.
    `numbers` has the system calls that the supervisor must know, by name.
    """

    box: bytes = b""
    case: bytes = b""
    watched: bytes = b""
    numbers: dict[str, int] = {}


def compile_filters(policy: Policy, architecture: str | None = None) -> Filters:
    """The filters for this machine, or for an architecture as libseccomp names it."""
    library = Libseccomp(architecture)
    watched = list(_case_rules(policy, watched=True))
    known = {str(rule.call) for rule in watched if rule.error == ASK_SUPERVISOR} | {"seccomp"}
    return Filters(
        box=library.compile(_box_rules(policy, architecture or platform.machine())),
        case=library.compile(_case_rules(policy, watched=False)),
        watched=library.compile(watched) if _kernel() >= _FIRST_KERNEL_TO_ASK else b"",
        numbers={name: library.number(name) for name in known},
    )


def _kernel() -> tuple[int, ...]:
    return tuple(map(int, re.findall(r"\d+", platform.release())[:2]))


def _box_rules(policy: Policy, architecture: str) -> Iterator[Rule]:
    yield from (Rule(call) for call in _REFUSED.split())
    yield from (Rule(call, errno.ENOSYS) for call in _ABSENT.split())
    yield from (Rule(n, errno.ENOSYS) for n in range(_FIRST_UNREVIEWED, _LAST_UNREVIEWED + 1))
    yield from (Rule(call, 0) for call in (_METADATA + " " + _SYNCING).split())
    yield from (Rule(call, tests=(other(0, 0),)) for call in _ON_ITSELF_ONLY.split())
    flags = 1 if architecture.startswith("s390") else 0  # clone's first two change places there
    yield from (Rule("clone", tests=(equal(flags, flag, flag),)) for flag in _NAMESPACE_FLAGS)
    yield from (Rule("ioctl", tests=(equal(1, request),)) for request in _IOCTLS)
    yield Rule("flock", 0)
    for call in ("fcntl", "fcntl64"):
        yield from (Rule(call, 0, (equal(1, command),)) for command in _LOCKING)
    yield Rule("setsid", 0)  # the meter finds a case's processes by their session
    # Turning it off would hide open files from the meter.
    yield Rule("prctl", 0, (equal(0, PR_SET_DUMPABLE), equal(1, 0)))
    yield from (Rule(call, 0) for call in _SCHEDULING.split())
    yield Rule("setpriority", 0, (exactly(1, 0),))
    yield Rule("setpriority", tests=(other(1, 0),))
    yield Rule("fallocate", errno.EOPNOTSUPP)  # it fills a disk faster than we poll

    if policy.own_mounts or policy.watch_refusals:  # for the latter, see the case's rules
        yield Rule("socket", errno.EACCES, (other(0, _AF_UNIX),))
    else:
        yield Rule("socket", errno.EACCES)
    if not policy.own_mounts:
        for kind in (_SOCK_DGRAM, _SOCK_RAW):  # one of such a pair can still send to any address
            yield Rule("socketpair", errno.EACCES, (equal(1, kind, 0xF),))
    if not policy.truncation:
        yield Rule("truncate")
        for call, flags in (("open", 1), ("openat", 2)):
            for access in (os.O_RDONLY, os.O_ACCMODE):  # neither counts as a write
                yield Rule(
                    call, tests=(equal(flags, os.O_TRUNC | access, os.O_TRUNC | os.O_ACCMODE),)
                )


def _case_rules(policy: Policy, *, watched: bool) -> Iterator[Rule]:
    """A `watched` case has the supervisor answer what no fixed rule can; see inside/calls.py.

    Each case pays for loading these, so all that the supervisor can live with is in the box's.
    """
    ask_or_refuse = ASK_SUPERVISOR if watched else errno.EPERM
    yield Rule("setpgid", ASK_SUPERVISOR, (other(1, 0),)) if watched else Rule("setpgid", 0)
    for call, mode in (("chmod", 1), ("fchmodat", 2)):
        if watched:
            yield Rule(call, ASK_SUPERVISOR)
        else:  # new files have this mode already, so that copying one asks for no change
            yield Rule(call, 0, (exactly(mode, 0o644),))
            yield Rule(call, tests=(other(mode, 0o644),))
    if policy.watch_refusals:
        yield Rule("socket", ASK_SUPERVISOR if watched else errno.EACCES)
    if not policy.signals:
        for call in _SIGNALLING.split():
            yield Rule(call, ask_or_refuse, (other(0, OWN_PID),))
        yield Rule("pidfd_send_signal")
        # F_SETOWN and F_SETOWN_EX, FIOSETOWN and SIOCSPGRP: each aims SIGIO at a process.
        yield from (Rule("fcntl", tests=(equal(1, command),)) for command in (8, 15))
        yield from (Rule("ioctl", tests=(equal(1, request),)) for request in (0x8901, 0x8902))
    if not watched:
        return
    memory = physical_memory()
    writable = equal(2, mmap.PROT_WRITE, mmap.PROT_WRITE)
    yield Rule("mmap", ASK_SUPERVISOR, (above(1, memory), writable, equal(3, 0, _MAP_NORESERVE)))
    yield Rule("mremap", ASK_SUPERVISOR, (above(2, memory),))
    for call, flags in (("open", 1), ("openat", 2)):
        if not policy.own_mounts:
            yield Rule(call, ASK_SUPERVISOR, (equal(flags, os.O_TMPFILE, os.O_TMPFILE),))
        if policy.watch_refusals:
            yield Rule(call, ASK_SUPERVISOR, (equal(flags, os.O_CREAT, os.O_CREAT),))
    if policy.watch_refusals:
        yield from (Rule(call, ASK_SUPERVISOR) for call in ("mkdir", "mkdirat"))
