"""`./dev bench`: builds the google-benchmark programs, and runs each with its peers at hand."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from tools.dev import peers
from tools.dev.build import Build, machine
from tools.dev.installation import go_program, installation, python_package
from tools.dev.system import ROOT, DevError, require, run

# For each program, the variables that lead it to its peers, and the functions that install them.
PEERS: dict[str, dict[str, Callable[[], Path]]] = {
    "nike": {"ISOSIMD_HIGHCTIDH": peers.highctidh},
    "sike": {"ISOSIMD_LIBOQS": peers.liboqs},
    "sqisign": {"ISOSIMD_SQISIGN_RS": peers.sqisign_rs},
}


@contextmanager
def bindings() -> Iterator[dict[str, str]]:
    """The Python package and the Go server, on a C library with the one set that they use."""
    build = Build("bench-bindings", "-Dcapi=1024")
    module = next(t for t in build.introspect("targets") if t["name"].startswith("_native"))
    extension = Path(module["filename"][0])
    build.compile("c-interface", str(extension.relative_to(build.path)))
    with installation(build.path) as installed:
        code = (ROOT / "bench/bindings/serve.go").read_text()
        yield {
            "ISOSIMD_GO_SERVER": str(go_program(installed, "server", code, ROOT / "bindings/go")),
            "ISOSIMD_PYTHON_SITE": str(python_package(extension, installed.root / "site")),
            "ISOSIMD_HIGHCTIDH": str(peers.highctidh()),
            "ISOSIMD_HIGHCTIDH_PORTABLE": str(peers.highctidh(portable=True)),
        }


def run_program(program: Path, *options: str) -> None:
    """Installs the program's peers, and names their places in its environment."""
    name = program.name.removeprefix("bench_")
    if name == "bindings":
        with bindings() as env:
            run(program, *options, env=env)
        return
    if name in ("curves", "points"):
        require("gp", "pari-gp")
    variables = PEERS.get(name, {})
    run(program, *options, env={variable: str(place()) for variable, place in variables.items()})


def build_programs(names: Sequence[str]) -> dict[str, Path]:
    """The named programs, or all of them."""
    build = machine("native")
    entries = [e for e in build.introspect("benchmarks") if "isosimd:bench" in e["suite"]]
    known = {entry["name"]: Path(entry["cmd"][0]) for entry in entries}
    if unknown := [name for name in names if name not in known]:
        raise DevError(f"there is no benchmark {unknown[0]}; there are {', '.join(known)}")
    programs = {name: known[name] for name in names or known}
    build.compile(*(str(path.relative_to(build.path)) for path in programs.values()))
    return programs


def benchmarks(names: Sequence[str], options: Sequence[str]) -> None:
    for program in build_programs(names).values():
        run_program(program, *options)
