"""C#, on .NET where its SDK is installed, and otherwise on Mono.

The compiler is called directly: `dotnet build` takes seconds, and wants the network.
"""

import json
import os
import re
import shutil
from collections.abc import Iterable, Mapping
from pathlib import Path

from msgspec.structs import replace

from grader.languages import Command, Language, Placeholders, Runtime, Setup, installation
from grader.model import MIB
from grader.plugins.languages import signs, versions
from grader.plugins.languages.dotnet import DOTNET_ENVIRONMENT, NO_TELEMETRY
from grader.plugins.languages.patterns import OWN_FILE, SOME_LINES
from grader.plugins.languages.pitfalls import LanguageWithPitfalls

# Those that a new console project has without asking.
_USINGS = ("", ".Collections.Generic", ".IO", ".Linq", ".Threading", ".Threading.Tasks")
_FRAME = rf"{SOME_LINES} +at (?!System\.|Mono\.).* in {OWN_FILE}:(?:line )?(?P<line>[1-9]\d*)"
_THROWN = r"(?:Unhandled exception\. |Unhandled Exception:\n)(?P<what>.*)"
_CONSOLE = """
static class GradeConsole {
    public static System.Text.Encoding OutputEncoding {
        set { System.Console.OutputEncoding =
            value.CodePage == 65001 ? new System.Text.UTF8Encoding(false) : value; }
    }
}
"""


class CSharp(LanguageWithPitfalls):
    name = "csharp"
    title = "C#"
    extensions = (".cs",)
    program = "dotnet"
    signs = signs.CSHARP
    pitfalls = versions.CSHARP
    alternatives = ("mcs",)
    build = (
        *("{compiler}", "-optimize+", "-unsafe", "-define:ONLINE_JUDGE", "-warn:0"),
        *("-out:.built/entry.exe", "{sources}"),
    )
    product = ".built/"
    run = ("{runner}", ".built/entry.exe")
    environment = DOTNET_ENVIRONMENT | {
        "DOTNET_GCHeapHardLimit": "{heap-in-hex}",
        "DOTNET_SYSTEM_GLOBALIZATION_INVARIANT": "1",  # or it needs ICU installed
        "DOTNET_SYSTEM_GLOBALIZATION_PREDEFINED_CULTURES_ONLY": "0",
        "MONO_ENV_OPTIONS": "--debug",  # for the line of an exception
        "MONO_GC_PARAMS": "soft-heap-limit={heap}m",
        "MONO_DISABLE_SHARED_AREA": "1",
    }
    blank = "class Blank { static void Main() {} }"
    comment = "//"
    aliases = ("c#",)
    install = "conda install -c conda-forge dotnet-sdk"
    entry_point = r"\bstatic\b[^;{}()]{0,200}\bMain\s*\("
    error = (
        rf"^{OWN_FILE}\((?P<line>\d+),\d+\): error \w+: (?P<what>.*)",
        r"^error \w+: (?P<what>.*)",
        rf"^ ---> (?P<what>.*)\n{_FRAME}",  # the cause of another, as in a static field
        rf"{_THROWN}\n{_FRAME}",
        _THROWN,
        r"^(?P<what>Stack overflow)",
    )
    heap_error = "[Oo]ut of memory|OutOfMemory"
    needs_no_terminal = True

    def find_runtime(self) -> Runtime | None:
        for name in (self.program, *self.alternatives):
            find = _find_dotnet if Path(name).name == "dotnet" else _find_mono
            if runtime := find(name):
                return runtime
        return None

    def placeholders(self, setup: Setup) -> Placeholders:
        values = super().placeholders(setup)
        return {**values, "heap-in-hex": f"{int(str(values['heap'])) * MIB:x}"}

    def build_command(self, setup: Setup, source: str) -> Command | None:
        command = super().build_command(setup, source)
        references = setup.runtime.placeholders.get("references")
        if command is None:
            return None
        if not references:
            return _without_byte_order_mark(command, setup.script, source)
        files = {
            ".usings.cs": "".join(f"global using System{name};\n" for name in _USINGS),
            ".options": "\n".join([*(f'-r:"{each}"' for each in references), ".usings.cs"]),
        }
        return replace(command, files={**command.files, **files})

    def finish_build(self, setup: Setup, files: Mapping[str, bytes]) -> Mapping[str, bytes]:
        version = setup.runtime.placeholders.get("framework")
        if not version:
            return files
        options = {"framework": {"name": "Microsoft.NETCore.App", "version": version}}
        settings = json.dumps({"runtimeOptions": options}).encode()
        return {**files, ".built/entry.runtimeconfig.json": settings}


def _without_byte_order_mark(command: Command, script: str, source: str) -> Command:
    """Mono prints one when the console is set to UTF-8, which .NET and Windows never do."""
    owner = r"(?:global::)?(?:System\.)?Console\."
    if "using static System.Console" in source:
        owner = f"(?:{owner})?"
    mended, count = re.subn(
        rf"(?<![\w.]){owner}(?=OutputEncoding\s*=[^=])", "GradeConsole.", source
    )
    if not count:
        return command
    return replace(command, files={**command.files, script: mended + _CONSOLE})


def _find_dotnet(name: str) -> Runtime | None:
    """conda-forge keeps it in `lib/dotnet`, which is on PATH only once that is activated."""
    beside = [f"{folder}/../lib/dotnet" for folder in os.get_exec_path()]
    for folder in (*os.get_exec_path(), *beside):
        if not (found := shutil.which(name, path=folder)):
            continue
        program = Path(found).resolve()
        home = program.parent
        compiler = _newest(home.glob("sdk/*/Roslyn/bincore/csc.dll"))
        library = _newest(home.glob("packs/Microsoft.NETCore.App.Ref/*/ref/net*"))
        if compiler and library:
            options = ("-nologo", "-noconfig", "-debug:embedded", "@.options")
            placeholders: Placeholders = {
                "compiler": (str(program), str(compiler), *options),
                "runner": str(program),
                "references": tuple(sorted(map(str, library.glob("*.dll")))),
                "framework": library.name.removeprefix("net") + ".0",
            }
            readable = (str(home), *installation(str(program)))
            return Runtime(str(program), readable, placeholders, NO_TELEMETRY)
    return None


def _newest(paths: Iterable[Path]) -> Path | None:
    def version(path: Path) -> list[int]:
        return [int(number) for number in re.findall(r"\d+", str(path))]

    return max(paths, key=version, default=None)


def _find_mono(name: str) -> Runtime | None:
    mono = {"program": name, "runner": "mono", "readable": ("/etc/mono", "etc/mono")}
    runtime = Language().adjusted(mono).find_runtime()
    if runtime is None:
        return None
    compiler = (runtime.program, "-debug", "-r:System.Numerics")
    return replace(runtime, placeholders={**runtime.placeholders, "compiler": compiler})
