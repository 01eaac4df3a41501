"""Which links out of a package are followed: a validator's, to code that packages share.

A validator can tell a contestant whatever it reads, so it gets only what is plainly meant for it.
"""

from pathlib import Path

from grader import EventFolder
from grader.plugins.kattis.languages import HEADERS, is_code

_PACKED = ("output_validator", "output_validators")
_TOOLS = (*_PACKED, "input_validators", "input_format_validators", "graders")
_SHARED = ("shared", "common", "lib", "validator", "validators")
_COPY = "put a copy in the link's place"


def sharing_fault(source: EventFolder, link: Path, real: Path) -> str:
    """Why a link that leaves the package is refused and what to do, or nothing if it is not."""
    part = link.relative_to(source.path).parts[0]
    if part not in _TOOLS:
        return f"only validators and graders may share files; {_COPY}"
    if source.publishes_judge and part in _PACKED:
        return f"publish-judges would hand it out; take {source.name} off that list, or {_COPY}"
    if not real.exists():
        return f"there is no {real}; {_COPY}"
    if fault := source.sharing_fault(real):
        return f"{fault}; {_COPY}{_or_name_more(source, real)}"
    if real.is_dir() or real.suffix in HEADERS or _is_shared_code(source, real):
        return ""
    return f"it is neither a header nor source code in a folder named shared; {_COPY}"


def _is_shared_code(source: EventFolder, real: Path) -> bool:
    assert source.named
    folders = real.relative_to(source.named.resolve()).parent.parts
    return is_code(real, source.plugins) and any(name.lower() in _SHARED for name in folders)


def _or_name_more(source: EventFolder, real: Path) -> str:
    if source.named and not real.is_relative_to(source.named.resolve()):
        return ", or work on a folder that holds both"
    return ""
