"""A plugin that saves what each compiler builds, so that grading a program again need not build it.

The grader's own cache cannot do that across sandboxes and shells, since both are part of its key.
`KEPT_BUILDS` names the folder. A program that has no file there is built in the usual way.
"""

import hashlib
import os
import pickle
from pathlib import Path
from tempfile import NamedTemporaryFile

from grader import hookimpl
from grader.languages import Command
from grader.plugins.languages.compiled import c, cpp, csharp, go, haskell, java, kotlin, rust


def kept_build(folder, source):
    return Path(folder, hashlib.sha256(source.strip().encode()).hexdigest())


def _file_for(setup):
    return kept_build(os.environ["KEPT_BUILDS"], setup.text)


class KeepsBuilds:
    def build_command(self, setup, source):
        if not _file_for(setup).exists():
            return super().build_command(setup, source)
        return Command(("true",), files=pickle.loads(_file_for(setup).read_bytes()))

    def finish_build(self, setup, files):
        # In one step, since a test beside this one may be reading it.
        with NamedTemporaryFile(dir=_file_for(setup).parent, delete=False) as part:
            pickle.dump(dict(files), part)
        Path(part.name).replace(_file_for(setup))
        return super().finish_build(setup, files)


@hookimpl
def grader_languages():
    kinds = (
        c.C,
        cpp.Cpp,
        csharp.CSharp,
        go.Go,
        haskell.Haskell,
        java.Java,
        kotlin.Kotlin,
        rust.Rust,
    )
    return [type(kind.__name__, (KeepsBuilds, kind), {})() for kind in kinds]
