"""The filters hold on architectures that these tests cannot run on, so they are interpreted."""

import errno
import socket
import struct

import pytest

from grader.core.sandbox.libseccomp import Libseccomp, Rule
from grader.core.sandbox.seccomp import Policy, compile_filters
from grader.core.sandbox.values import SandboxError
from tests.kit import require_sandbox

ALLOW, ERRNO = 0x7FFF0000, 0x00050000
# From the kernel's tables: its mark for each, and the numbers of socket, socketcall and getpid.
ARCHITECTURES = {
    "x86_64": (0xC000003E, 41, None, 39),
    "aarch64": (0xC00000B7, 198, None, 172),
    "ppc64le": (0xC0000015, 326, 102, 20),
    "s390x": (0x80000016, 359, 102, 20),
    "x86": (0x40000003, 359, 102, 20),
}


def answer(code, mark, number, first_argument):
    """What a classic BPF program returns for a system call."""
    order = "<" if mark & 0x40000000 else ">"
    call = struct.pack(f"{order}IIQ6Q", number, mark, 0, first_argument, 0, 0, 0, 0, 0)
    program = list(struct.iter_unpack(f"{order}HBBI", code))
    place = value = 0
    while True:
        operation, if_true, if_false, operand = program[place]
        place += 1
        if operation == 0x06:
            return operand
        if operation == 0x20:
            (value,) = struct.unpack_from(f"{order}I", call, operand)
        elif operation == 0x54:
            value &= operand
        elif operation == 0x05:
            place += operand
        else:
            holds = {0x15: value == operand, 0x25: value > operand, 0x35: value >= operand}
            place += if_true if holds[operation] else if_false


@pytest.mark.parametrize("own_mounts", [False, True])
@pytest.mark.parametrize("architecture", ARCHITECTURES)
def test_no_architecture_opens_a_network_socket(architecture, own_mounts):
    require_sandbox("landlock")
    mark, direct, multiplexed, getpid = ARCHITECTURES[architecture]
    code = compile_filters(Policy(True, True, own_mounts), architecture).box
    assert answer(code, mark, getpid, 0) == ALLOW
    for family in (socket.AF_INET, socket.AF_INET6):
        assert answer(code, mark, direct, family) == ERRNO | errno.EACCES
    if multiplexed:
        assert answer(code, mark, multiplexed, 1) & 0xFFFF0000 == ERRNO


def test_a_rule_that_cannot_be_compiled_refuses_the_sandbox():
    require_sandbox("landlock")
    with pytest.raises(SandboxError, match="no_such_call"):
        Libseccomp(None).compile([Rule("no_such_call")])
