"""Formatting and static checks of all C++, Python and shell code."""

from __future__ import annotations

import json
import shlex
import shutil
import sys
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from . import deps, docs, layers, peers
from .build import native, without_precompiled
from .system import ROOT, DevError, require, run, tracked_files
from .tally import Tally

PYTHON_TOOLS = ("ruff==0.17.8", "mypy==2.5.0")


def scripts(interpreter: str) -> list[str]:
    """The files whose first line names this interpreter."""
    first_lines = {name: (ROOT / name).read_bytes().split(b"\n")[0] for name in tracked_files()}
    return [
        name
        for name, line in first_lines.items()
        if line.startswith(b"#!") and line.endswith(interpreter.encode())
    ]


def check_layers() -> None:
    headers = ROOT / "include/isosimd"
    faults = [
        fault
        for path in sorted(headers.rglob("*.hpp"))
        for fault in layers.faults(str(path.relative_to(headers)), path.read_text())
    ]
    if faults:
        raise DevError("\n" + "\n".join(faults))


def check_readme() -> None:
    """The README shows the example that the tests run."""
    example = (ROOT / "examples/exchange.cpp").read_text()
    if f"```cpp\n{example[example.index('#include') :]}```" not in (ROOT / "README.md").read_text():
        raise DevError("its program is not that of examples/exchange.cpp")


def check_python(tally: Tally) -> None:
    tools = deps.python_packages("linters", *PYTHON_TOOLS)
    files = sorted({*tracked_files("*.py"), *scripts("python3")})
    with tally.check("ruff"):
        run(tools / "bin/ruff", "check", *files, quiet=True)
        run(tools / "bin/ruff", "format", "--diff", *files, quiet=True)
    with tally.check("mypy"):
        run(sys.executable, "-m", "mypy", *files, env={"PYTHONPATH": str(tools)}, quiet=True)


def check_tidy(tally: Tally, only: Sequence[str]) -> None:
    """clang-tidy, with Clang's own warnings, on each source file and the headers it includes."""
    tidy = require("clang-tidy-19", "clang-tidy-19")
    build = native()
    # A file that several programs compile is checked once.
    commands = {
        (Path(entry["directory"]) / entry["file"]).resolve(): entry
        for entry in json.loads((build.path / "compile_commands.json").read_text())
    }
    for entry in commands.values():
        entry["command"] = shlex.join(without_precompiled(shlex.split(entry["command"])))
    database = build.path / "tidy"
    database.mkdir(exist_ok=True)
    (database / "compile_commands.json").write_text(json.dumps(list(commands.values())))

    # A file that no Meson target builds borrows the flags of its nearest neighbour.
    check = partial(run, tidy, "--quiet", "-p", database, quiet=True)
    files = only or tracked_files("*.cpp", ":!tools")
    if need_liboqs := [name for name in files if "<oqs/" in (ROOT / name).read_text()]:
        if shutil.which("cargo"):
            check = partial(check, f"--extra-arg=-isystem{peers.liboqs() / 'include'}")
        else:
            tally.skipped += [
                f"clang-tidy {name}: fetching liboqs needs cargo" for name in need_liboqs
            ]
            files = [name for name in files if name not in need_liboqs]
    tally.check_all({f"clang-tidy {name}": partial(check, name) for name in files})


def lint(words: Sequence[str]) -> int:
    """`quick` leaves clang-tidy out; source files restrict it to themselves."""
    tally = Tally()
    with tally.check("layer order"):
        check_layers()
    with tally.check("README.md"):
        check_readme()
    with tally.check("clang-format"):
        sources = tracked_files("*.hpp", "*.cpp", "*.h", "*.c")
        formatter = require("clang-format-19", "clang-format-19")
        run(formatter, "--dry-run", "--Werror", *sources, quiet=True)
    with tally.check("shellcheck"):
        run(require("shellcheck", "shellcheck"), *scripts("sh"), quiet=True)
    with tally.check("Doxygen"):
        docs.build_docs()
    with tally.guard("Python"):
        check_python(tally)
    if list(words) != ["quick"]:
        with tally.guard("clang-tidy"):
            check_tidy(tally, words)
    return tally.finish("lint")
