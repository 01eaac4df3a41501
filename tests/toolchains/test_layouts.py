"""Programs as their languages lay them out: named classes, packages, modules and headers."""

import pytest

from tests.kit import matrix, require_language

READ = "new java.util.Scanner(System.in).nextInt()"
MAIN = f"public static void main(String[] args) {{ System.out.println(2 * {READ}); }}"
WRONG_MAIN = "public static void main(String[] args) { System.out.println(0); }"

# The factor is on line 2 of the last file.
SEVERAL = {
    "cpp": {
        "main.cpp": '#include <iostream>\n#include "lib/twice.h"\n'
        "int main() { int n; std::cin >> n; std::cout << twice(n); }",
        "lib/twice.h": "int twice(int n);",
        "lib/twice.cpp": '#include "twice.h"\nint twice(int n) { return 2 * n; }',
    },
    "java": {
        "src/app/Start.java": "package app; public class Start {"
        f" {MAIN.replace('2 * ', 'lib.Twice.FACTOR * ')} }}",
        "src/lib/Twice.java": "package lib;\npublic class Twice { public static int FACTOR = 2; }",
    },
    "kotlin": {
        "Start.kt": "fun main() { println(lib.twice(readLine()!!.toInt())) }",
        "lib/Twice.kt": "package lib\nfun twice(n: Int) = 2 * n",
    },
    "csharp": {
        "Program.cs": "class Program { static void Main() {"
        " System.Console.Write(Twice.Of(int.Parse(System.Console.ReadLine()))); } }",
        "Twice.cs": "static class Twice {\npublic static int Of(int n) { return 2 * n; } }",
    },
    "go": {
        "go.mod": "module sample\n\ngo 1.19\n",
        "main.go": 'package main\nimport ("fmt"; "sample/lib")\n'
        "func main() { fmt.Println(lib.Twice(read())) }",
        "read.go": 'package main\nimport "fmt"\nfunc read() (n int) { fmt.Scan(&n); return }',
        "lib/twice.go": "package lib\nfunc Twice(n int) int { return 2 * n }",
    },
    "rust": {
        "Cargo.toml": '[package]\nname = "sample"\n',
        "src/main.rs": "mod twice;\nfn main() { let mut s = String::new();"
        " std::io::stdin().read_line(&mut s).unwrap();"
        ' println!("{}", twice::of(s.trim().parse().unwrap())); }',
        "src/twice.rs": "// Doubles.\npub fn of(n: u64) -> u64 { 2 * n }",
    },
    "haskell": {
        "Main.hs": "import Lib.Twice\nmain = readLn >>= print . twice\n",
        "Lib/Twice.hs": "module Lib.Twice where\ntwice n = 2 * n :: Int\n",
    },
    "ruby": {
        "main.rb": "require_relative 'lib/twice'\nputs twice(gets.to_i)",
        "lib/twice.rb": "def twice(n)\n2 * n\nend",
    },
    "php": {
        "main.php": "<?php require __DIR__ . '/lib/twice.php'; echo twice((int) fgets(STDIN));",
        "lib/twice.php": "<?php\nfunction twice($n) { return 2 * $n; }",
    },
    "lua": {
        "main.lua": "print(require('lib.twice')(io.read('n')))",
        "lib/twice.lua": "return function(n)\nreturn 2 * n end",
    },
}


@pytest.mark.parametrize("language", matrix(SEVERAL, quick=["cpp", "lua"]))
def test_several_files_and_a_slip_in_one(doubling, language):
    require_language(language)
    *_, last = files = SEVERAL[language]
    for name, text in files.items():
        doubling.entry("right", f"double/{name}", text)
        doubling.entry("slip", f"double/{name}", text.replace("2", "2)]") if name == last else text)
    results = doubling.results()
    assert results["right"]["verdict"] == "accepted", results["right"]["cases"][0]
    message = results["slip"]["cases"][0]["message"]
    assert results["slip"]["verdict"] in ("compile-error", "runtime-error")
    assert f"{last.rpartition('/')[2]}, line 2: " in message


@pytest.mark.matrix
def test_a_java_class_of_any_name_and_package(doubling):
    require_language("java")
    sources = {
        "packaged": f"package a.b;\npublic final class Solution {{ {MAIN} }}",
        "not-public": f"class Any {{ {MAIN} }}",
        "second": f"class Helper {{ {WRONG_MAIN} }}\npublic class Zed {{ {MAIN} }}",
        "mentioned": f'// public class A\nclass Main {{ String s = "public class B"; {MAIN} }}',
        "nested": f"public class Outer {{ public static class Inner {{ {MAIN} }} }}",
        "no-main": "public class Idle {}",
    }
    for who, source in sources.items():
        doubling.entry(who, "double.java", source)
    results = doubling.results()
    idle = results.pop("no-main")
    assert {each["verdict"] for each in results.values()} == {"accepted"}
    assert idle["verdict"] == "compile-error"
    assert "no class has a main method" in idle["cases"][0]["message"]


CPP_MAIN = "#include <iostream>\nint main() { int n; std::cin >> n; std::cout << twice(n); }"
TWICE = "int twice(int n) { return 2 * n; }\n"
PYTHON_MAIN = "print(twice(int(input())))"
PROJECTS = {
    "cpp": [
        {"main.cpp": TWICE + CPP_MAIN, "build/main.cpp": TWICE + CPP_MAIN},
        {"src/main.cpp": f'#include "twice.h"\n{CPP_MAIN}', "include/twice.h": TWICE},
        {"main.cpp": f'#include "lib/twice.cpp"\n{CPP_MAIN}', "lib/twice.cpp": TWICE},
    ],
    "java": [
        {
            "src/main/java/Main.java": f"public class Main {{ {MAIN} }}",
            "src/test/java/MainTest.java": "import org.junit.Test; class MainTest {}",
        }
    ],
    "lua": [
        {
            "README.md": "",
            "src/main.lua": "print(require('n') * 2)",
            "src/n.lua": "return io.read('n')",
        }
    ],
    "python": [
        {"double.py": "twice = (2).__mul__", "main.py": f"from double import twice\n{PYTHON_MAIN}"},
        {
            "double.py": f"twice = (2).__mul__\nif __name__ == '__main__': {PYTHON_MAIN}",
            "main.py": "from double import twice\nassert twice(1) == 2",
        },
    ],
}


@pytest.mark.parametrize("language", matrix(PROJECTS, quick=["lua", "python"]))
def test_projects_as_people_keep_them(doubling, language):
    require_language(language)
    for number, files in enumerate(PROJECTS[language]):
        for name, text in files.items():
            doubling.entry(str(number), f"double/{name}", text)
    assert list(doubling.verdicts().values()) == ["accepted"] * len(PROJECTS[language])


@pytest.mark.matrix
def test_an_entry_that_holds_a_copy_of_the_events_main_file(doubling):
    require_language("java")
    driver = f"public class Main {{ {MAIN.replace('2 * ', 'Solution.FACTOR * ')} }}\n"
    doubling.write("events/double/include/java/Main.java", driver)
    solution = "public class Solution { static int FACTOR = 2; }"
    doubling.entry("alone", "double.java", solution)
    doubling.entry("both", "double/Solution.java", solution)
    doubling.entry("both", "double/Main.java", driver.replace("\n", "\r\n").encode())
    assert doubling.verdicts() == {"alone": "accepted", "both": "accepted"}
