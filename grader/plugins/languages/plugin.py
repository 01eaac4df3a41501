"""Offers the languages, in the order in which people are shown them."""

from typing import TYPE_CHECKING

from grader import hookimpl

if TYPE_CHECKING:
    from grader import Language


@hookimpl
def grader_languages() -> list[Language]:
    from grader.plugins.languages.compiled.c import C
    from grader.plugins.languages.compiled.cpp import Cpp
    from grader.plugins.languages.compiled.csharp import CSharp
    from grader.plugins.languages.compiled.go import Go
    from grader.plugins.languages.compiled.haskell import Haskell
    from grader.plugins.languages.compiled.java import Java
    from grader.plugins.languages.compiled.kotlin import Kotlin
    from grader.plugins.languages.compiled.rust import Rust
    from grader.plugins.languages.interpreted.bash import Bash
    from grader.plugins.languages.interpreted.javascript import JavaScript
    from grader.plugins.languages.interpreted.lua import Lua
    from grader.plugins.languages.interpreted.perl import Perl
    from grader.plugins.languages.interpreted.php import Php
    from grader.plugins.languages.interpreted.python import Python
    from grader.plugins.languages.interpreted.ruby import Ruby

    return [
        Python(),
        Perl(),
        JavaScript(),
        Bash(),
        C(),
        Cpp(),
        Java(),
        Kotlin(),
        CSharp(),
        Go(),
        Rust(),
        Haskell(),
        Ruby(),
        Php(),
        Lua(),
    ]
