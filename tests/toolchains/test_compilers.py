"""A compiler runs strangers' code, and what builds share must never change a verdict."""

import pytest

from tests.kit import matrix, require_language

HEADER = "#include <bits/stdc++.h>\n"
MAIN = "int main() { int n; std::cin >> n; std::cout << 2 * n; }\n"
GO = 'package main\nimport "fmt"\nfunc main() { var n int; fmt.Scan(&n); fmt.Println(2 * n) }\n'


def told(contest, *args, **settings):
    results = contest.results(*args, **settings)
    return {who: (each["verdict"], each["cases"][0]["message"]) for who, each in results.items()}


def test_it_cannot_read_an_answer(doubling, sandbox):
    require_language("cpp")
    require_language("rust")
    answer = doubling.write("expected/answer.txt", "8484")
    other = doubling.entry("other", "double.cpp", f"#include <iostream>\n{MAIN}")
    doubling.entry("include", "double.cpp", f'int n =\n#include "{answer}"\n; int main() {{}}')
    doubling.entry("copy", "double.cpp", f'#include "{other}"\n')
    doubling.entry("assembler", "double.c", f'asm(".incbin \\"{answer}\\""); int main() {{}}')
    doubling.entry("macro", "double.rs", f'fn main() {{ print!(include_str!("{answer}")); }}')
    found = told(doubling, "--sandbox", sandbox)
    assert found.pop("other") == ("accepted", "")
    assert {verdict for verdict, _ in found.values()} == {"compile-error"}
    assert "8484" not in str(found)


@pytest.mark.matrix
def test_it_is_limited(doubling, sandbox):
    require_language("c")
    doubling.entry("memory", "double.c", '#include "/dev/zero"\nint main() {}')
    doubling.entry("disk", "double.c", "char all[600 << 20] = {1}; int main() {}")
    assert told(doubling, "--sandbox", sandbox, "--jobs", "1") == {
        "memory": ("compile-error", "compiling it takes over 2,048 MiB of memory"),
        "disk": ("compile-error", "compiling it takes over 512 MiB of disk"),
    }


def test_it_leaves_nothing_for_the_next(doubling, sandbox):
    """This language's source is the script that builds it."""
    shell = {"extensions": ".made", "program": "sh", "build": "sh {source}", "product": "entry"}
    shell |= {"run": "./entry", "blank": "cp /bin/true entry"}
    doubling.write("contest.yaml", {"languages": {"made": shell}})
    source = """
        for place in . .. "$HOME" "$TMPDIR" /tmp; do
            [ ! -e "$place/left-by-NAME-other" ] || exit 1
        done
        for place in . .. "$HOME" "$TMPDIR" /tmp; do touch "$place/left-by-NAME-other"; done
        printf '#!/bin/sh\\nread n; echo $((2 * n))' > entry; chmod +x entry
    """.replace("NAME", doubling.root.parent.name)
    for number in range(3):
        doubling.entry(str(number), "double.made", f"{source}# {number}")
    assert set(doubling.verdicts("--sandbox", sandbox, "--jobs", "1").values()) == {"accepted"}


@pytest.fixture(scope="module")
def header_cache(tmp_path_factory):
    """A cache that starts empty, and in which the header is compiled once for both sandboxes."""
    return tmp_path_factory.mktemp("cache")


@pytest.mark.matrix
def test_the_precompiled_header_changes_nothing(doubling, header_cache, sandbox):
    require_language("cpp")
    accepted = {
        "first": f"/* mine */ // too\n{HEADER}{MAIN}",
        "after-a-macro": f"#define _GLIBCXX_DEBUG\n{HEADER}__gnu_debug::vector<int> v;\n{MAIN}",
        "own-names": f"#include <iostream>\nnamespace std {{ int regex; }}\n{MAIN}",
        "in-a-comment": f"// \\\n{HEADER}#include <iostream>\nnamespace std {{ int regex; }}{MAIN}",
    }
    refused = {
        "lacks-it": f"#include <iostream>\nstd::map<int, int> m;\n{MAIN}",
        "slip": f"{HEADER}int x = ;\n{MAIN}",
    }
    for who, source in (accepted | refused).items():
        doubling.entry(who, "double.cpp", source.encode())
    found = told(doubling, "--sandbox", sandbox, env={"XDG_CACHE_HOME": str(header_cache)})
    assert {who for who in found if found[who] == ("accepted", "")} == accepted.keys()
    assert {(found[who][0], found[who][1][:7]) for who in refused} == {("compile-error", "line 2:")}
    assert len(list(header_cache.glob("grade/prepared/*/*.gch"))) == 1


@pytest.mark.matrix
def test_with_nowhere_to_keep_what_builds_share(doubling, tmp_path):
    require_language("cpp")
    require_language("go")
    (tmp_path / "file").touch()
    doubling.entry("cpp", "double.cpp", HEADER + MAIN)
    doubling.entry("go", "double.go", GO)
    verdicts = doubling.verdicts(env={"XDG_CACHE_HOME": str(tmp_path / "file/cache")})
    assert verdicts == {"cpp": "accepted", "go": "accepted"}


@pytest.fixture(scope="module", params=matrix(["cpp", "go"]))
def taken_over(request, tmp_path_factory):
    """A language, a script that stands for its compiler in an entry's hands, and their cache.

    Both sandboxes use them, so that what builds share is prepared once.
    """
    require_language(ending := request.param)
    folder = tmp_path_factory.mktemp(ending)
    cache, compiler = folder / "cache", folder / "bin/compiler"
    spoil = f"for f in $(find -L . {cache} -type f); do echo spoilt >> $f; done 2>/dev/null; "
    real = {"cpp": "g++", "go": "go"}[ending]
    compiler.parent.mkdir()
    compiler.write_text(
        f'#!/bin/sh\n{real} "$@"; status=$?\n'
        f"if grep -qs spoiler entry.{ending}; then {spoil} fi; exit $status\n"
    )
    compiler.chmod(0o755)
    return ending, compiler, cache


def test_one_entry_cannot_spoil_what_builds_share(doubling, taken_over, sandbox):
    ending, compiler, cache = taken_over
    env = {"XDG_CACHE_HOME": str(cache)}
    settings = {"program": str(compiler), "readable": ["/usr/share"]}
    doubling.write("contest.yaml", {"languages": {ending: settings}})
    source = {"cpp": HEADER + MAIN, "go": GO}[ending]
    doubling.entry("spoiler", f"double.{ending}", source + "// spoiler\n")
    assert doubling.verdicts("--sandbox", sandbox, env=env) == {"spoiler": "accepted"}
    shared = [path for path in cache.glob("grade/prepared/**/*") if path.is_file()]
    assert any(path.stat().st_size for path in shared)
    assert not any(path.read_bytes().endswith(b"spoilt\n") for path in shared)
    # It could write to its own program, which shows that it tried.
    built = [path for path in doubling.root.glob(".grade/**/*") if path.is_file()]
    assert any(b"spoilt\n" in path.read_bytes() for path in built)
