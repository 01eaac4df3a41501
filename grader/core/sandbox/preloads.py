"""Builds the small libraries that some cases have loaded into their processes."""

import os
import shutil
import subprocess
import tempfile
from contextlib import suppress


def built_library(name: str) -> bytes | None:
    """The library whose source lies beside this file, or None if `cc` cannot build it."""
    compiler, source = shutil.which("cc"), os.path.join(os.path.dirname(__file__), f"{name}.c")
    if compiler is None:
        return None
    with suppress(OSError, subprocess.SubprocessError), tempfile.TemporaryDirectory() as folder:
        argv = [compiler, "-shared", "-fPIC", "-o", f"{folder}/out", source, "-ldl"]
        subprocess.run(argv, check=True, capture_output=True, timeout=60)
        with open(f"{folder}/out", "rb") as library:
            return library.read()
    return None
