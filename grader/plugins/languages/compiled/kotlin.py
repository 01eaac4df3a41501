"""Kotlin, on the JVM."""

from pathlib import Path

from msgspec.structs import replace

from grader.languages import Runtime
from grader.plugins.languages import signs, versions
from grader.plugins.languages.compiled.jvm import COMPILER_OPTIONS, JAVA, JvmLanguage

# As JetBrains and Debian, conda-forge, and Homebrew lay it out.
_LIBRARIES = ("lib", "libexec/kotlin/lib", "libexec/lib")
_STANDARD = ("kotlin-stdlib.jar", "kotlin-stdlib-jdk7.jar", "kotlin-stdlib-jdk8.jar")


class Kotlin(JvmLanguage):
    name = "kotlin"
    title = "Kotlin"
    extensions = (".kt",)
    program = "kotlinc"
    signs = signs.KOTLIN
    pitfalls = versions.KOTLIN
    build = (
        *("{program}", *COMPILER_OPTIONS, "-J-Xmx1g", "-J-Xss64m", "-Djava.io.tmpdir={tmp}"),
        *("-nowarn", "-jvm-target", "1.8", "-d", ".built", "{sources}"),
    )
    run = (*JAVA, "-cp", ".built:{library}", "@.built/main")
    blank = "fun main() {}"
    install = "conda install -c conda-forge kotlin"
    version_flag = "-version"
    entry_point = r"\bfun\s+main\s*\("

    def find_runtime(self) -> Runtime | None:
        runtime = super().find_runtime()
        if runtime is None:
            return None
        prefix = Path(runtime.program).parent.parent
        jars = [prefix / folder / name for folder in _LIBRARIES for name in _STANDARD]
        library = ":".join(str(jar) for jar in jars if jar.exists())
        return replace(runtime, placeholders={**runtime.placeholders, "library": library})
