"""The Go module, against the installed C library: go.py BUILD."""

from __future__ import annotations

import platform
import re
import shutil
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from tools.dev import peers
from tools.dev.installation import Installation, go_program, guide_code, installation
from tools.dev.system import ROOT, DevError, run
from tools.dev.tally import Tally, run_script

SETS = (511, 512, 1024, 2048)
TESTIFY = "github.com/stretchr/testify@v1.9.0"
HPQC = "github.com/katzenpost/hpqc@v0.0.85-0.20260715190213-e598e7ee2843"
OURS = r"isosimd|stdc\+\+|gcc_s"
Go = Callable[..., str]


def copy_of_module(folder: Path) -> Path:
    return Path(shutil.copytree(ROOT / "bindings/go", folder))


def check_generated(go: Go, folder: Path) -> None:
    go("generate", "./...", cwd=copy_of_module(folder))
    run("diff", "-r", ROOT / "bindings/go", folder, quiet=True)


def their_tests(go: Go, folder: Path) -> None:
    """highctidh's own, in our packages. common_test.go tests one of its internals."""
    copy_of_module(folder)
    for own in folder.rglob("*_test.go"):
        own.unlink()
    for test in peers.python_source(peers.HIGHCTIDH).rglob("*_test.go"):
        if test.name != "common_test.go":
            (folder / "src" / test.parent.name).mkdir(exist_ok=True)
            shutil.copy(test, folder / "src" / test.parent.name)
    go("get", TESTIFY, cwd=folder)
    output = go("test", "-mod=mod", "./src/...", cwd=folder)
    if untested := [n for n in SETS if not re.search(rf"^ok\s+\S+/ctidh{n}\s", output, re.M)]:
        raise DevError(f"no test ran for {untested}")


def user_program(installed: Installation, name: str, code: str, *modules: str) -> None:
    program = go_program(installed, name, code, ROOT / "bindings/go", *modules)
    run(program, quiet=True)


def check_guide(installed: Installation) -> None:
    """A plain `go build` needs only the system's C library, and the release's static one none."""
    program = go_program(installed, "guide", guide_code("go"), ROOT / "bindings/go")
    run(program, quiet=True)
    if platform.system() != "Linux":
        return
    needed = re.findall(r"NEEDED\s+(\S+)", run("objdump", "-p", program, quiet=True))
    if not any(name.startswith("libc.") for name in needed) or re.search(OURS, " ".join(needed)):
        raise DevError(f"it needs {needed}")
    installed.go("build", "-ldflags", '-extldflags "-static -lstdc++ -lm"', cwd=program.parent)
    run(program, quiet=True)


def check_versioned(installed: Installation) -> None:
    """Git reads the repository from a folder, in place of a host that cannot exist."""
    repository = installed.root / "isosimd"
    copy_of_module(repository / "bindings/go")
    git = partial(
        run, "git", "-c", "user.name=test", "-c", "user.email=", cwd=repository, quiet=True
    )
    git("init")
    git("add", ".")
    git("commit", "--message=test")
    env = {
        "GOMODCACHE": str(installed.root / "modules"),
        "GOFLAGS": "-modcacherw",
        "GOPROXY": "off",
        "GOPRIVATE": "host.invalid",
        "GIT_ALLOW_PROTOCOL": "https:file",
        "GIT_CONFIG_COUNT": "1",
        "GIT_CONFIG_KEY_0": f"url.file://{installed.root}/.insteadOf",
        "GIT_CONFIG_VALUE_0": "https://host.invalid/",
    }
    version = f"host.invalid/isosimd.git/bindings/go@{git('rev-parse', 'HEAD').strip()}"
    run(go_program(replace(installed, go_env=env), "versioned", guide_code("go"), version))


def check_without_cgo(installed: Installation) -> None:
    try:
        without = replace(installed, go_env={"CGO_ENABLED": "0"})
        without.go("build", "./src/ctidh511", cwd=ROOT / "bindings/go")
    except DevError as error:
        if "isosimd needs cgo" in str(error) and str(error).count(".go:") == 1:
            return
        raise
    raise DevError("it compiled")


def check_documentation(go: Go) -> None:
    for key, own in {"PublicKey": ["Blind"], "PrivateKey": ["Public", "DeriveSecret"]}.items():
        page = go("doc", "./src/ctidh1024", key, cwd=ROOT / "bindings/go")
        listed = re.findall(rf"^func \(k \*{key}\) (\w+)", page, re.MULTILINE)
        if missing := {"FromBytes", "Bytes", "Equal", "Reset", "MarshalText", *own} - set(listed):
            raise DevError(f"{key} lacks {sorted(missing)}")


def checks(tally: Tally, arguments: list[str]) -> None:
    with installation(Path(arguments[0])) as installed:
        work = installed.root
        go = installed.go
        module = ROOT / "bindings/go"
        hpqc = (ROOT / "tests/interop/hpqc/main.go").read_text()
        named: dict[str, Callable[[], object]] = {
            "go vet": partial(go, "vet", "./...", cwd=module),
            "highctidh's own tests": partial(their_tests, go, work / "theirs"),
            "go test -race": partial(go, "test", "-race", "./...", cwd=module),
            "the generated packages": partial(check_generated, go, work / "generated"),
            "the guide's program is one file": partial(check_guide, installed),
            "a versioned replace": partial(check_versioned, installed),
            "without cgo, one error says so": partial(check_without_cgo, installed),
            "go doc lists the keys' methods": partial(check_documentation, go),
        }
        if platform.system() == "Linux":
            named["erasure"] = partial(go, "test", "-run=TestErasure", "./src", cwd=module)
        else:
            tally.skip("erasure", "it searches Linux's /proc/self/mem")
        if platform.libc_ver()[0] == "glibc":
            code = (ROOT / "tests/interop/go_without_memory/main.go").read_text()
            named["without memory"] = partial(user_program, installed, "memory", code)
        else:
            tally.skip("without memory", "it replaces glibc's malloc")
        version = re.search(r"go1\.(\d+)", go("version"))
        minor = int(version[1]) if version else 0
        for package, since in {"log/slog": 21, "testing/synctest": 25}.items():
            if minor < since:
                tally.skip(f"the test with {package}", "it needs a newer Go")
        # From 1.21 on, Go fetches the version that hpqc needs.
        if minor >= 21:
            named["hpqc"] = partial(user_program, installed, "hpqc", hpqc, HPQC)
        else:
            tally.skip("hpqc", "it needs a newer Go")
        tally.check_all(named)


run_script(checks)
