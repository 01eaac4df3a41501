"""Errors that hide their cause: the wrong language, the wrong version, or the wrong file."""

from pathlib import Path

import pytest
import yaml

from grader.core.languages.recognising import likelier_language
from grader.core.loading import Plugins
from tests.kit import ROOT, matrix, require, require_language

CPP = "#include <iostream>\nint main() { int n; std::cin >> n; std::cout << 2 * n; }\n"
C = '#include <stdio.h>\nint main() { int n = 0; OPEN scanf("%d", &n); printf("%d", TIMES * n); }\n'
PYTHON = "print(2 * int(input()))\n"
PYTHON_2 = "this looks like Python 2, and only Python 3 runs here"
BOTH = "it reads {} and writes {}: read the input from stdin, and print the answer on stdout"
WRITES = "it writes output.txt: print the answer on stdout"
READS = "it reads input.txt: read the input from stdin"


def in_c(opening, times=2):
    return C.replace("OPEN", opening).replace("TIMES", str(times))


def told(contest):
    return {
        who: (each["verdict"], each["cases"][0]["message"])
        for who, each in contest.results().items()
    }


MISNAMED = {
    "cpp as c": (CPP, "c", "compile-error", "sent as C, but looks like C++: name it .cpp"),
    "new as c": (in_c("int *a = new int[9];"), "c", "compile-error", "looks like C++"),
    "c as python": (in_c(""), "python", "compile-error", "looks like C: name it .c"),
    "python as cpp": (PYTHON, "cpp", "compile-error", "sent as C++, but looks like Python"),
    "python as ruby": (PYTHON, "ruby", "runtime-error", "sent as Ruby, but looks like Python"),
    "python as php": (PYTHON, "php", "wrong-answer", "sent as PHP, but looks like Python"),
    "bash as python": ("read n\necho $((2 * n))\n", "python", "compile-error", "like Bash"),
}


@pytest.mark.parametrize("name", matrix(MISNAMED, quick=["cpp as c", "c as python"]))
def test_a_source_in_another_language(doubling, name):
    source, language, verdict, cause = MISNAMED[name]
    require_language(language)
    doubling.entry("one", f"double{Plugins().languages[language].extensions[0]}", source)
    got, message = told(doubling)["one"]
    assert got == verdict and cause in message and "standard library" not in message


def test_no_program_of_ours_is_taken_for_another_language():
    plugins = Plugins()
    sources = [
        (plugins.extensions[path.suffix], path.read_text(errors="replace"))
        for folder in (
            "tests/honest/programs",
            "tests/toolchains/programs",
            "events",
            "submissions",
        )
        for path in (ROOT / folder).rglob("*")
        if path.suffix in plugins.extensions
    ]
    samples = yaml.safe_load(Path(ROOT, "tests/audit/solutions/languages.yaml").read_text())
    sources += [(plugins.languages[name], source) for name, source in samples.items()]
    sources.append((plugins.languages["c"], "// not std::cout << n\n" + in_c('puts("cin >> n");')))
    sources.append((plugins.languages["python"], f'text = """\n{CPP}"""\nprint(text)'))
    for language, source in sources:
        assert not likelier_language(source, language, plugins.languages.values()), source


def test_python_2(doubling):
    sources = {
        "prints": ("print 2 * int(raw_input())\n", "compile-error"),
        "reads": ("print(2 * int(raw_input()))\n", "runtime-error"),
        "long": ("print(2L * int(input()))\n", "compile-error"),
        "asks": ("print({}.has_key(input()))\n", "runtime-error"),
    }
    for who, (source, _) in sources.items():
        doubling.entry(who, "double.py", source)
    doubling.entry("typo", "double.py", "match input():\n    case _ print(1)\n")
    found = told(doubling)
    assert found.pop("typo")[1].count(";") == 0
    for who, (verdict, message) in found.items():
        assert verdict == sources[who][1] and message.endswith(PYTHON_2)


def test_current_csharp_on_mono(doubling):
    require("mcs", "mono")
    doubling.write("contest.yaml", {"languages": {"csharp": {"program": "mcs"}}})
    main = "using System;\nclass P {{ static void Main() {{ {} }} }}\n"
    lacks = {
        "top-level statements": "Console.WriteLine(2 * int.Parse(Console.ReadLine()!));\n",
        "local functions": main.format("int Twice(int n) => 2 * n; Console.Write(Twice(1));"),
        "switch expressions": main.format("Console.Write(1 switch { 1 => 2, _ => 0 });"),
    }
    for number, source in enumerate(lacks.values()):
        doubling.entry(f"p{number}", "double.cs", source)
    doubling.entry("typo", "double.cs", main.format("Console.Write(2)"))
    found = told(doubling)
    assert "Mono" not in found.pop("typo")[1]
    for number, feature in enumerate(lacks):
        verdict, message = found[f"p{number}"]
        assert verdict == "compile-error" and f"Mono here, which lacks {feature}" in message


NEWER = {
    "pypy": ("py", "match int(input()):\n    case n: print(2 * n)\n", "Python 3.10"),
    "cpp": ("cpp", '#include <print>\nint main() { std::print("2"); }\n', "GCC 14"),
    "go": ("go", "package main\nfunc main() { print(max(1, 2)) }\n", "Go 1.21"),
    "java": ("java", 'void main() { IO.println("2"); }\n', "Java 25"),
    "kotlin": ("kt", "fun main() { println(readln()) }\n", "Kotlin 1.6"),
}


@pytest.mark.parametrize("language", matrix(NEWER, quick=["pypy"]))
def test_syntax_that_is_newer_than_the_toolchain(doubling, language):
    """A toolchain that is new enough builds it, and must then be blamed for nothing."""
    require_language(language)
    ending, source, needed = NEWER[language]
    doubling.write(
        "contest.yaml", {"languages": {"python": {"program": "pypy3"}}} if ending == "py" else {}
    )
    doubling.entry("one", f"double.{ending}", source)
    verdict, message = told(doubling)["one"]
    assert (f"came with {needed}, and this machine has" in message) == (verdict == "compile-error")


def test_files_in_place_of_stdin_and_stdout(doubling):
    require_language("c")
    opens = 'freopen("{}", "r", stdin); freopen("{}", "w", stdout);'
    usaco = (
        "name = 'twice'\nprint(2 * int(open(name + '.in').read()), file=open(name + '.out', 'w'))"
    )
    entries = {
        "both": ("c", in_c(opens.format("a.in", "a.out")), BOTH.format("a.in", "a.out")),
        "reads": ("c", in_c('freopen("input.txt", "r", stdin);'), READS),
        "writes": ("sh", "read n; echo $((2 * n)) > output.txt", WRITES),
        "crashes": ("py", "print(2 * int(open('input.txt').read()))", READS),
        "joins": ("py", usaco, BOTH.format("twice.in", "twice.out")),
    }
    for who, (ending, source, _) in entries.items():
        doubling.entry(who, f"double.{ending}", source)
    for who, (verdict, message) in told(doubling).items():
        assert verdict == ("runtime-error" if entries[who][0] == "py" else "wrong-answer")
        assert entries[who][2] in message


def test_a_template_that_only_names_a_file_is_not_blamed(doubling):
    require_language("c")
    opens = 'freopen("input.txt", "r", stdin);'
    doubling.entry("guarded", "double.c", in_c(f"\n#ifndef ONLINE_JUDGE\n{opens}\n#endif\n", 3))
    doubling.entry("either", "double.c", in_c(f'if (fopen("input.txt", "r")) {opens}', 3))
    doubling.entry("chance", "double.py", "import os\nprint(os.urandom(9), 'input.txt'[:0])")
    doubling.entry("logs", "double.py", "open('log.txt', 'w').write('x')\nprint(0)")
    for verdict, message in told(doubling).values():
        assert verdict == "wrong-answer" and message.startswith("expected")


def test_a_file_that_is_named_after_a_hidden_input_is_told_to_nobody(contest):
    cases = [
        {"name": "secret", "input": "4242", "expect": "8484", "hidden": True},
        {"name": "open", "input": "1", "expect": "2"},
    ]
    contest.event("double", cases)
    contest.entry("one", "double.py", "open(input() + '.txt', 'w').write('x')")
    said = contest.grade("check", "submissions/one/double.py", status=1).stdout
    assert "it writes 1.txt" in said and "4242" not in said
    assert "4242.txt" not in str(contest.results())
