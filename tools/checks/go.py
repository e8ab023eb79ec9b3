"""The Go module, against the installed C library: go.py BUILD."""

from __future__ import annotations

import re
import shutil
from collections.abc import Callable
from functools import partial
from pathlib import Path

from tools.dev import peers
from tools.dev.installation import Installation, go_program, guide_code, installation
from tools.dev.system import ROOT, DevError, run
from tools.dev.tally import Tally, run_script

SETS = (511, 512, 1024, 2048)
TESTIFY = "github.com/stretchr/testify@v1.9.0"
HPQC = "github.com/katzenpost/hpqc@v0.0.85-0.20260715190213-e598e7ee2843"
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
    for test in peers.highctidh_source().rglob("*_test.go"):
        if test.name != "common_test.go":
            (folder / "src" / test.parent.name).mkdir(exist_ok=True)
            shutil.copy(test, folder / "src" / test.parent.name)
    go("get", TESTIFY, cwd=folder)
    output = go("test", "-mod=mod", "./src/...", cwd=folder)
    if untested := [n for n in SETS if not re.search(rf"^ok\s+\S+/ctidh{n}\s", output, re.M)]:
        raise DevError(f"no test ran for {untested}")


def user_program(installed: Installation, name: str, code: str, *modules: str) -> None:
    program = go_program(installed, name, code, ROOT / "bindings/go", *modules)
    run(program, env=installed.env, quiet=True)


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
            "the guide": partial(user_program, installed, "guide", guide_code("go")),
        }
        version = re.search(r"go1\.(\d+)", go("version"))
        # From 1.21 on, Go fetches the version that hpqc needs.
        if version and int(version[1]) >= 21:
            named["hpqc"] = partial(user_program, installed, "hpqc", hpqc, HPQC)
        else:
            tally.skip("hpqc", "it needs a newer Go")
        tally.check_all(named)


run_script(checks)
