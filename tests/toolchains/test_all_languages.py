"""One contest in all 17 languages, on a machine that has them and on one that does not."""

import re
import shutil
import subprocess

import pytest

from grader.core.loading import Plugins
from tests.kit import ROOT, require_language

# Each doubles a number, with the factor alone on line 2.
PROGRAMS = {
    "python": "print(int(input()) *\nFACTOR\n)",
    "perl": "print <STDIN> *\nFACTOR\n;",
    "powershell": "[int](Read-Host) * (\nFACTOR\n)",
    "vbscript": "n = WScript.StdIn.ReadLine\nWScript.Echo n * FACTOR\n",
    "javascript": "console.log(require('fs').readFileSync(0, 'utf8') *\nFACTOR\n)",
    "bash": "read n\nfactor=FACTOR\necho $((n * factor))",
    "c": '#include <stdio.h>\nint main() { int n; scanf("%d", &n); printf("%d", n * FACTOR); }',
    "cpp": "#include <iostream>\nint main() { int n; std::cin >> n; std::cout << n * FACTOR; }",
    "java": "public class Twice { public static void main(String[] args) { System.out.print(\n"
    "FACTOR\n* new java.util.Scanner(System.in).nextInt()); } }",
    "kotlin": "fun main() {\nprintln(readLine()!!.trim().toInt() * FACTOR)\n}",
    "csharp": "class Twice { static void Main() {\n"
    "System.Console.Write(int.Parse(System.Console.ReadLine()) * FACTOR);\n} }",
    "go": 'package main; import "fmt"\n'
    "func main() { var n int; fmt.Scan(&n); fmt.Println(n * FACTOR) }",
    "rust": "fn main() { let mut s = String::new(); std::io::stdin().read_line(&mut s).unwrap();\n"
    'println!("{}", s.trim().parse::<i32>().unwrap() * FACTOR); }',
    "haskell": "main :: IO ()\nmain = readLn >>= \\n -> print (n * FACTOR)\n",
    "ruby": "n = gets.to_i\nputs n * FACTOR\n",
    "php": "<?php\necho (int) fgets(STDIN) * FACTOR;\n",
    "lua": 'local n = io.read("n")\nprint(n * FACTOR)\n',
}
BUILT_IN = {"python", "vbscript"}  # they need nothing installed
FACTORS = {"accepted": "2", "wrong-answer": "3", "compile-error": "2)]"}


def enter_all(contest, verdicts):
    languages = Plugins().languages
    for name, source in PROGRAMS.items():
        for verdict in verdicts:
            file = f"double{languages[name].extensions[0]}"
            contest.entry(f"{name}-{verdict}", file, source.replace("FACTOR", FACTORS[verdict]))


@pytest.mark.matrix
def test_a_right_a_wrong_and_a_broken_entry_in_each(doubling, sandbox):
    assert PROGRAMS.keys() == Plugins().languages.keys()
    for name in PROGRAMS:
        require_language(name)
    # A wrong entry is built and run just as a right one is, so one sandbox is enough for those.
    enter_all(doubling, FACTORS if sandbox == "bubblewrap" else ["accepted", "compile-error"])
    results = doubling.results("--sandbox", sandbox)
    for who, result in results.items():
        message = result["cases"][0]["message"]
        assert who == f"{result['language']}-{result['verdict']}", message
        if result["verdict"] == "compile-error":
            assert message.startswith("line 2: "), (who, message)


def test_with_none_installed_the_rest_is_graded(doubling, tmp_path):
    enter_all(doubling, ["accepted"])
    doubling.write("events/double/reference.cpp", PROGRAMS["cpp"].replace("FACTOR", "2"))
    report = doubling.report(env={"PATH": str(tmp_path)})
    for part in ("references", "results"):
        verdicts = {each["language"]: each["verdict"] for each in report[part]}
        assert {"python", "cpp"} <= verdicts.keys()
        for language, verdict in verdicts.items():
            assert verdict == ("accepted" if language in BUILT_IN else "unavailable"), language


def test_doctor_names_what_ci_installs(contest, tmp_path):
    """The other tests run on those very packages, which shows that the commands work."""
    said = contest.grade("doctor", env={"PATH": str(tmp_path)}).stdout
    missing = r"(\w+) is (?:missing: no .* on PATH|not installed)\n +(.*)"
    commands = dict(re.findall(missing, said.partition("Languages")[2]))
    assert commands.keys() == PROGRAMS.keys() - BUILT_IN | {"PyPy"}
    installed = {"bash", *re.findall(r"[\w.+-]+", (ROOT / ".ci/run").read_text())}
    for command in commands.values():
        packages = re.fullmatch(r"(?:sudo apt install|conda install -c conda-forge) (.+)", command)
        assert set(packages[1].split()) <= installed


@pytest.mark.matrix
def test_rust_through_rustup(doubling, tmp_path, sandbox):
    """Its `rustc` is a shim, which reads settings in a home that no sandbox shows."""
    require_language("rust")
    rustup = tmp_path / "rustup"
    (tmp_path / "rustc").symlink_to("rustup")
    root = subprocess.check_output(["rustc", "--print", "sysroot"], text=True).strip()
    env = {"PATH": f"{tmp_path}:/usr/bin:/bin", "RUSTUP_HOME": str(tmp_path / "home")}
    if real := shutil.which("rustup"):
        shutil.copy(real, rustup)
        for words in (["toolchain", "link", "own", root], ["default", "own"]):
            subprocess.run([rustup, *words], env=env, check=True, capture_output=True)
    else:  # neither Debian 12 nor conda-forge has it, so this answers as it does
        rustup.write_text(f'#!/bin/sh\n[ "$*" = "which rustc" ] && echo {root}/bin/rustc\n')
        rustup.chmod(0o755)
    doubling.entry("right", "double.rs", PROGRAMS["rust"].replace("FACTOR", "2"))
    assert doubling.verdicts("--sandbox", sandbox, env=env) == {"right": "accepted"}
