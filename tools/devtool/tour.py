"""Building tests/safety/tour.cpp, which takes secrets through every protocol, in many ways."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from . import deps
from .system import BUILD, ROOT, DevError, clang, host_runs, run

AVX2 = ("-march=x86-64-v3", "-madx") if host_runs("avx2") else ()
LAYOUTS: Mapping[str, Sequence[str]] = {
    "portable": ("-DTOUR_SCALAR",),
    "scalar": (*AVX2, "-DTOUR_SCALAR"),
    "float": AVX2,
    "integer": (*AVX2, "-DISOSIMD_INTEGER_ONLY"),
    "ifma": (*AVX2, "-DTOUR_IFMA"),
}


def compiler_command(compiler: str) -> list[str | Path]:
    """`g++` or `clang`, able to find the library."""
    headers: list[str | Path] = ["-I", ROOT / "include", "-isystem", deps.prefix() / "include"]
    return [clang() if compiler == "clang" else compiler, "-std=c++20", "-Wno-psabi", *headers]


@dataclass(frozen=True)
class Tour:
    """One build."""

    compiler: str
    layout: str
    flags: str

    def __str__(self) -> str:
        return f"{self.compiler} {self.flags}, {self.layout}"

    def path(self, stage: str) -> Path:
        """Where the program goes."""
        (BUILD / stage).mkdir(parents=True, exist_ok=True)
        return BUILD / stage / re.sub(r"\W+", "-", str(self))

    def compile(self, output: Path, *options: str) -> None:
        flags = [*self.flags.split(), *LAYOUTS[self.layout], "-pthread", *options]
        source = ROOT / "tests/safety/tour.cpp"
        run(*compiler_command(self.compiler), *flags, source, "-o", output, quiet=True)


def require_one_digest(digests: Mapping[str, str]) -> None:
    """Every run must have printed the same digest."""
    values = set(digests.values())
    if len(values) != 1 or not re.fullmatch(r"[0-9a-f]{32}\n", values.pop()):
        lines = [f"{digest.strip()}  {name}" for name, digest in digests.items()]
        raise DevError("the results differ:\n" + "\n".join(lines))
