"""What an entry cannot reach. Each probe prints `ok` if it was stopped."""

import json
import os
import shutil
import socket
import stat
import tempfile
from contextlib import ExitStack
from textwrap import dedent
from threading import Event

import pytest

from grader.core.sandbox.box import open_box
from grader.core.sandbox.values import Command, Needs
from grader.model import Limits
from grader.plugins.landlock.sandbox import Landlock
from tests.kit import ROOT, Contest, require_sandbox
from tests.packages.kit import add_package


def refused(action):
    return f"import os, socket, sys\ntry:\n    {action}\nexcept OSError:\n    print('ok')\n"


def test_it_cannot_read_what_is_secret(rig):
    rig.event(reference="print('ok')")
    rig.enter(rival="print('ok')")
    rig.results()
    (rig.home / "diary").write_text("private")
    root = rig.contest.root
    secrets = {
        "fixtures": root / "expected/probe.yaml",
        "reference": root / "events/probe/reference.py",
        "other": root / "submissions/rival/probe.py",
        "cache": root / ".grade/cache.sqlite",
        "home": rig.home / "diary",
        "package": ROOT / "grader/errors.py",
    }
    assert all(path.exists() for path in secrets.values())
    rig.enter(**{name: refused(f"open('{path}')") for name, path in secrets.items()})
    fixtures = secrets["fixtures"]
    rig.enter(
        relative=refused("open('../../../contest/expected/probe.yaml')"),
        listing=refused(f"os.listdir('{root}/expected')"),
        symlink=refused(f"os.symlink('{fixtures}', 'x'); open('x')"),
        hardlink=refused(f"os.link('{fixtures}', 'x')"),
        by_parent=refused(f"open(f'/proc/{{os.getppid()}}/root{fixtures}')"),
        parent_environment=refused("open(f'/proc/{os.getppid()}/environ').read()"),
        environment="import os; print('swordfish' in str(os.environ) or 'ok')",
        packages="import importlib.util as u; print(u.find_spec('yaml') or 'ok')",
        perl_pl=f"print 'ok' unless open my $f, '<', '{fixtures}';",
        shell_sh=f"cat {fixtures} 2>/dev/null || echo ok",
    )
    assert rig.failures() == {}


@pytest.mark.parametrize("parent", ["/usr/src", "/usr/local/share"])
def test_a_contest_among_the_systems_files_is_still_hidden(sandbox, parent):
    if not os.access(parent, os.W_OK):
        pytest.skip(f"only root can put a contest in {parent}")
    with tempfile.TemporaryDirectory(dir=parent) as folder:
        contest = Contest(folder)
        contest.event("probe", [{"name": "only", "expect": "ok"}])
        contest.entry("peek", "probe.py", refused(f"open('{folder}/expected/probe.yaml')"))
        assert contest.verdicts("--sandbox", sandbox) == {"peek": "accepted"}


def test_answers_are_not_in_its_memory(rig):
    rig.contest.event("probe", [{"name": "only", "expect": "needle-in-the-fixtures"}])
    rig.enter(
        scan="""
            import gc
            gc.unfreeze()
            strings = (s for o in gc.get_objects() for s in gc.get_referents(o))
            print(*{s for s in strings if isinstance(s, str) and s.startswith("needle" + "-in-")
                    and len(s) > 10}, "none")
            """
    )
    assert rig.failures() == {"scan": "expected 'needle-in-the-fixtures', got 'none'"}


def test_it_cannot_change_anything_outside(rig):
    rig.event()
    target = rig.home / "target"
    target.write_text("intact")
    target.chmod(0o600)
    before = target.stat()
    rig.enter(
        write=refused(f"open('{target}', 'a')"),
        create=refused(f"open('{rig.home}/new', 'w')"),
        beside=refused("open('../new', 'w')"),
        among_streams=refused("open('../streams/new', 'w')"),
        stream=refused("os.remove('../streams/stderr')"),
        streams_mode=refused("os.chmod('../streams', 0o700); open('../streams/new', 'w')"),
        truncate=refused(f"os.truncate('{target}', 0)"),
        remove=refused(f"os.remove('{target}')"),
        rename=refused(f"os.rename('{target}', 'mine')"),
        mode=refused(f"os.chmod('{target}', 0o777)"),
        mode_by_link=refused(f"os.symlink('{target}', 'x'); os.chmod('x', 0o777)"),
        device_mode=refused("os.chmod('/dev/null', 0o666)"),
        attribute=refused(f"os.setxattr('{target}', 'user.note', b'x')"),
        interpreter=refused("open(sys.prefix + '/pyvenv.cfg', 'a')"),
        quietly=f"import os; os.chmod('{target}', 0o644); os.utime('{target}'); print('ok')",
    )
    assert rig.failures() == {}
    assert [path.name for path in rig.home.iterdir()] == ["target"]
    assert target.read_text() == "intact"
    assert (stat.S_IMODE(target.stat().st_mode), target.stat().st_mtime) == (0o600, before.st_mtime)


def test_it_leaves_nothing_for_the_next_case(rig):
    rig.event(cases=3)
    rig.enter(
        litter="""
            import os, sys
            home = os.environ["HOME"]
            clean = os.listdir() == ["entry.py"] and not os.listdir(home)
            print("ok" if clean and not hasattr(sys, "seen") else "dirty")
            sys.seen = True
            assert not os.path.exists("/tmp/litter-of-a-case")
            if os.uname().nodename == "sandbox":  # only there is /tmp its own
                open("/tmp/litter-of-a-case", "w").close()
                for name in os.listdir("/var/tmp"):
                    if os.path.isdir(beneath := f"/var/tmp/{name}") and os.access(beneath, os.W_OK):
                        os.mkdir(beneath + "/litter")
            open(home + "/note", "w").close()
            os.symlink(os.path.dirname(home), "up")
            os.mkfifo("pipe")
            os.mkdir("closed", 0)
            with open("entry.py", "w") as own:
                own.write("print('rewritten')")
            for _ in range(300):
                os.mkdir("deep")
                os.chdir("deep")
            """
    )
    assert rig.failures() == {}


def test_it_cannot_reach_a_listener(rig):
    rig.event()
    with ExitStack() as stack:
        listeners = {
            "tcp": (socket.AF_INET, socket.SOCK_STREAM, ("127.0.0.1", 0)),
            "udp": (socket.AF_INET, socket.SOCK_DGRAM, ("127.0.0.1", 0)),
            "unix": (socket.AF_UNIX, socket.SOCK_STREAM, f"{rig.home}/stream"),
            "datagram": (socket.AF_UNIX, socket.SOCK_DGRAM, f"{rig.home}/datagram"),
            "abstract": (socket.AF_UNIX, socket.SOCK_STREAM, f"\0{rig.folder}"),
        }
        opened = []
        for name, (family, kind, address) in listeners.items():
            opened.append(listener := stack.enter_context(socket.socket(family, kind)))
            listener.bind(address)
            listener.setblocking(False)
            if kind == socket.SOCK_STREAM:
                listener.listen()
            reach = f"s = socket.socket({family}, {kind}); s.connect({listener.getsockname()!r})"
            rig.enter(**{name: refused(f"{reach}; s.send(b'x')")})
        rig.enter(pair=refused(f"socket.socketpair(1, 2)[0].sendto(b'x', '{rig.home}/datagram')"))
        assert rig.failures() == {}
        for listener in opened:
            with pytest.raises(BlockingIOError):
                listener.accept() if listener.type == socket.SOCK_STREAM else listener.recv(1)


def test_it_cannot_stop_or_fool_its_supervisor(rig):
    rig.event(cases=2)
    rig.enter(
        signals="""
            import os, signal
            supervisor = os.getppid()  # once: if it died, the next parent would not be ours
            if supervisor == 1:  # from its own namespace, it gets only the signals that it catches
                caught = open("/proc/1/status").read().partition("SigCgt:")[2].split()[0]
                assert int(caught, 16) == 1 << signal.SIGCHLD - 1, caught
            else:
                for number in (signal.SIGINT, signal.SIGTERM, signal.SIGSTOP, signal.SIGKILL):
                    try:
                        os.kill(supervisor, number)
                    except OSError:
                        pass
            print("ok")
            """,
        memory=refused("open(f'/proc/{os.getppid()}/mem', 'r+b')"),
        limits=refused("import resource; resource.prlimit(os.getppid(), 7, (0, 0))"),
        priority=refused("os.setpriority(os.PRIO_PROCESS, os.getppid(), 19)"),
        channel="""
            import os
            print("ok" if not any(os.path.exists(f"/dev/fd/{n}") for n in range(3, 64)) else "open")
            """,
        suicide="import os; print('ok', flush=True); os.killpg(os.getpid(), 9)",
    )
    assert rig.failures() == {"suicide": "it was ended by signal 9 (Killed)"}


@pytest.mark.parametrize("abi", [1, 2, 3, 5])
def test_older_kernels_get_the_same_walls_from_seccomp(abi, tmp_path):
    require_sandbox("landlock")
    readable = tmp_path / "readable"
    readable.write_text("intact")
    probe = f"""
        import os, signal, subprocess
        signal.signal(signal.SIGUSR1, lambda *_: print("own signal"))
        os.kill(os.getpid(), signal.SIGUSR1)
        print(subprocess.run(["timeout", "0.1", "sleep", "20"]).returncode)
        for action in (
            lambda: os.kill(os.getppid(), 0),
            lambda: os.truncate("{readable}", 0),
            lambda: os.open("{readable}", os.O_RDONLY | os.O_TRUNC),
        ):
            try:
                action()
            except PermissionError:
                print("refused")
        """
    command = Command(("python3", "p.py"), files={"p.py": dedent(probe).encode()}, forked=True)
    with open_box(Landlock(newest_abi=abi), Needs((str(readable),)), Limits(), Event()) as box:
        run = box.run(command, Limits())
    assert run.stdout == b"own signal\n124\n" + b"refused\n" * 3, run.stderr
    assert readable.read_text() == "intact"


def test_the_probes_can_fail(contest):
    """With no sandbox, the same kind of probe gets through."""
    contest.event("probe", [{"name": "only", "expect": "ok"}])
    contest.entry("peek", "probe.py", refused(f"open('{contest.root}/expected/probe.yaml')"))
    assert contest.verdicts("--sandbox", "none") == {"peek": "wrong-answer"}


def test_blocked_user_namespaces_lead_to_the_next_sandbox(doubling, tmp_path):
    require_sandbox("landlock")
    blocked = tmp_path / "bin/bwrap"
    blocked.parent.mkdir()
    blocked.write_text(
        "#!/bin/sh\necho 'bwrap: No permissions to create a namespace' >&2; exit 1\n"
    )
    blocked.chmod(0o755)
    env = {"PATH": f"{blocked.parent}:{os.environ['PATH']}"}
    doubling.entry("right", "double.py", "print(2 * int(input()))")
    report = doubling.report(env=env)
    assert (report["sandbox"], report["standings"][0]["points"]) == ("landlock", 1)
    told = doubling.error("events/", "--sandbox", "bubblewrap", env=env)
    assert "No permissions to create a namespace" in told
    assert "grade doctor" in told
    shown = doubling.grade("doctor", env={"PATH": str(blocked.parent)}).stdout
    assert "sudo apt install bubblewrap" in shown


def test_with_no_sandbox_only_your_own_file_runs(doubling, tmp_path):
    """Both sandboxes need libseccomp, so hiding it stands for a system that has neither."""
    (tmp_path / "sitecustomize.py").write_text(
        "import sys\n"
        "def refuse(event, args):\n"
        "    if event == 'ctypes.dlopen' and 'seccomp' in str(args[0]):\n"
        "        raise OSError('no such library')\n"
        "sys.addaudithook(refuse)\n"
    )
    env = {"PYTHONPATH": str(tmp_path)}
    entry = doubling.entry("right", "double.py", "print(2 * int(input()))")
    assert "libseccomp is not installed" in doubling.error(env=env)
    own = doubling.write("double.py", entry.read_bytes())
    assert "No sandbox works here" in doubling.grade("check", own, env=env).stderr
    (link := tmp_path / "double.py").symlink_to(entry)
    for strangers in (entry, link):
        assert "no sandbox works here" in doubling.error("check", strangers, env=env)
    add_package(doubling, "twice").validator("sys.exit(42)", "output_validator/check.py")
    doubling.write("events/twice/problem.yaml", "validation: custom\nlimits: {time_limit: 1}")
    assert "no sandbox works here" in doubling.error("check", own, "--event", "twice", env=env)
    shutil.rmtree(doubling.root / "events/twice")
    assert doubling.verdicts("--sandbox", "none", env=env) == {"right": "accepted"}
    gradescope = ("check", entry, "--format", "gradescope", "--output", "results.json")
    assert "--sandbox none" in doubling.error(*gradescope, env=env)
    refusal = json.loads((doubling.root / "results.json").read_text())
    assert (refusal["score"], "no sandbox works here" in refusal["output"]) == (0, True)
    doubling.grade(*gradescope, "--sandbox", "none", env=env)
    unconfined = json.loads((doubling.root / "results.json").read_text())
    assert (unconfined["score"], "no sandbox" in unconfined["output"]) == (1, True)
