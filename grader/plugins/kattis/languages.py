"""The format's names and file endings for languages, and which of ours each one is."""

import re
from pathlib import PurePath

from grader.formats import Plugins
from grader.model import Blob

HEADERS = (".h", ".hh", ".hpp", ".hxx")
_OURS = {"python3": "python"}
# These mean something else to us, or nothing. `.pl` is Prolog in a package, and never Perl.
_ENDINGS = {
    **{".C": "cpp", ".py3": "python3", ".py2": "python2", ".pl": "prolog", ".pm": "perl"},
    **{".adb": "ada", ".a68": "algol68", ".apl": "apl", ".cob": "cobol", ".cr": "crystal"},
    **{".d": "d", ".dart": "dart", ".ex": "elixir", ".erl": "erlang", ".fth": "forth"},
    **{".f90": "fortran", ".fs": "fsharp", ".ss": "gerbil", ".jl": "julia", ".lisp": "lisp"},
    **{".cl": "lisp", ".mod": "modula2", ".nim": "nim", ".m": "objectivec", ".ml": "ocaml"},
    **{".odin": "odin", ".pas": "pascal", ".rkt": "racket", ".scala": "scala", ".sim": "simula"},
    **{".st": "smalltalk", ".sno": "snobol", ".swift": "swift", ".ts": "typescript"},
    **{".vb": "visualbasic", ".zig": "zig", ".viva": "viva"},
}
_PYTHON_2 = re.compile(r"#!.*(python2|pypy2)")
_PERL = re.compile(r"#!.*\bperl")


def our_name(code: str) -> str:
    """A contest adds a language that we lack under the format's own name for it."""
    return _OURS.get(code, code)


def their_name(language: str) -> str:
    return next((code for code, ours in _OURS.items() if ours == language), language)


def is_code(path: PurePath, plugins: Plugins) -> bool:
    return path.suffix.lower() in (*HEADERS, *plugins.extensions)


def language_of(name: str, data: Blob, plugins: Plugins) -> str | None:
    """The name of a source file's language, which we may not have. None if it is no source."""
    ending = PurePath(name).suffix
    if ending == ".py" and _PYTHON_2.match(data.head(200)):
        return "python2"
    if ending == ".pl" and _PERL.match(data.head(200)):
        return "perl"
    known = plugins.extensions.get(ending.lower())
    if ending in _ENDINGS and (known is None or ending in (".C", ".pl")):
        return our_name(_ENDINGS[ending])
    return known.name if known else None
