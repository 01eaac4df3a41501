"""What Java and Kotlin share: the virtual machine, and finding the class to start."""

import re
from collections.abc import Mapping
from pathlib import PurePath

from grader.languages import Placeholders, Setup
from grader.plugins.languages.compiled.class_files import ClassFile, read_class
from grader.plugins.languages.patterns import OWN_LINE, SOME_LINES
from grader.plugins.languages.pitfalls import LanguageWithPitfalls

# A compiler ends too soon to gain from the optimising JIT or from more threads.
COMPILER_OPTIONS = ("-J-XX:+UseSerialGC", "-J-XX:TieredStopAtLevel=1", "-J-XX:-UsePerfData")
# With the usual thresholds, the JIT spends an eighth of a short case on the JVM's own start. The
# JVM's warnings would go to stdout, and so spoil a right answer. An entry that caught the error of
# a full heap would hide that our cap was the cause.
JAVA = (
    *("{runner}", "-XX:+UseSerialGC", "-XX:-UsePerfData", "-XX:CompileThresholdScaling=4"),
    *("-Xlog:disable", "-Xss{stack}m", "-Xmn{young}m", "-Xms{first-heap}m", "-Xmx{heap}m"),
    *("-XX:+ExitOnOutOfMemoryError", "-XX:+DisplayVMOutputToStderr"),
    *("-DONLINE_JUDGE=true", "-Djava.io.tmpdir={tmp}"),
)
_OWN_FRAME = rf"{SOME_LINES}\tat (?!java\.|jdk\.|sun\.|kotlin\.)[^\s(]+\({OWN_LINE}\)"
_LARGEST_FIRST_HEAP, _LARGEST_YOUNG = 1024, 64  # MiB


class JvmLanguage(LanguageWithPitfalls):
    runner = "java"
    readable = ("/etc/java*", "/etc/ssl/certs/java", "conf", "release")
    product = ".built/"
    comment = "//"
    heap_error = r"java\.lang\.OutOfMemoryError"
    error = (
        rf"^{OWN_LINE}:(?:\d+:)? error: (?P<what>.*)",
        rf"^Caused by: (?P<what>.*)\n{_OWN_FRAME}",
        rf'Exception in thread "(?>.*?" )(?P<what>.*+)\n{_OWN_FRAME}',
        r'(?:Exception in thread ".*?"|Terminating due to|^[Ee]rror:) (?P<what>.*)',
        rf"^(?P<what>[\w.$]+(?:Exception|Error)\b.*)\n{_OWN_FRAME}",  # printStackTrace()
    )

    def placeholders(self, setup: Setup) -> Placeholders:
        """Garbage is resident too, so these two go by the limit even where the heap is raised."""
        values = super().placeholders(setup)
        first = min(int(setup.limits.memory * 3 / 4), _LARGEST_FIRST_HEAP)
        young = min(first // 6, _LARGEST_YOUNG)
        return {**values, "first-heap": str(max(first, 8)), "young": str(max(young, 2))}

    def finish_build(self, setup: Setup, files: Mapping[str, bytes]) -> Mapping[str, bytes]:
        """Name the class to start in `.built/main`, which `java` reads as an argument."""
        classes = [read_class(data) for name, data in files.items() if name.endswith(".class")]
        starters = [each for each in classes if each.has_main]
        if not starters:
            raise ValueError("no class has a main method to start it by")
        main = max(starters, key=lambda each: _likeliness(each, PurePath(setup.script)))
        return {**files, ".built/main": main.name.encode()}

    def summarise_error(self, errors: str) -> str:
        summary = super().summarise_error(errors)
        symbol = re.search(r"^ +symbol: +(.*)", errors, re.MULTILINE)
        if symbol and summary.endswith("cannot find symbol"):
            return f"{summary}: {symbol[1]}"
        return summary.partition(", please define the main method")[0]

    def reports_error(self, errors: str) -> bool:
        # Many run in a thread of their own for its stack, and its death leaves the status at 0.
        return 'Exception in thread "' in errors


def _likeliness(found: ClassFile, script: PurePath) -> tuple[bool, ...]:
    name = found.name.rpartition(".")[2]
    return (
        found.source == script.name,
        found.main_is_static,
        name.lower() in (script.stem.lower(), f"{script.stem.lower()}kt"),
        name == "Main",
        "$" not in name,
    )
