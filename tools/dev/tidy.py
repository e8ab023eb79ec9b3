"""clang-tidy, with Clang's own warnings, on every source file and the headers that it includes.

Most of its time goes to the library's instantiations. So the programs of a folder are checked as
one file, each in a namespace of its own, and share them.
"""

from __future__ import annotations

import re
import sysconfig
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from . import deps
from .build import machine
from .system import BUILD, ROOT, require, run, tracked_files
from .tally import Tally

JOINED = {
    "fields": r"tests/field/(?!notation)\w+_test\.cpp",  # That one must not see text.hpp.
    "protocols": r"tests/(core|simd|curve|strategy|protocol|safety)/.*_test\.cpp",
    "benchmarks": r"bench/\w+\.cpp",
    "examples": r"examples/\w+\.cpp",
}
INSTANCES = r"tests/protocol/(instances/\w+|sike/p\d+|sqisign/level\d)\.cpp"


def joined(name: str, files: Sequence[str], enclose: bool) -> Path:
    """A source file that includes these. Their own includes come first, outside any namespace."""
    lines = []
    for file in files:
        for header in re.findall(r"^#include (\S+)", (ROOT / file).read_text(), re.MULTILINE):
            beside = (ROOT / file).parent / header.strip('"')
            lines.append(
                f'#include "{beside.resolve()}"' if beside.exists() else f"#include {header}"
            )
    lines = list(dict.fromkeys(lines))
    for number, file in enumerate(files):
        include = f'#include "{ROOT / file}"'
        lines += [f"namespace file_{number} {{", include, "}"] if enclose else [include]
    path = BUILD / "tidy" / f"{name}.cpp"
    path.parent.mkdir(exist_ok=True)
    path.write_text("".join(f"{line}  // NOLINT(*include)\n" for line in lines))
    return path


def flags() -> list[str]:
    """Those that Meson gives Clang for a native test, and the folders of the other programs."""
    targets = machine("clang").introspect("targets")
    library = next(target for target in targets if target["name"] == "native_full")
    own: list[str] = library["target_sources"][0]["parameters"]
    bench = [f"-I{ROOT / 'bench'}", '-DISOSIMD_COMPILE_COMMAND="c++"']
    return [*own, *bench, '-DISOSIMD_VERSION="0"', "-isystem", str(deps.prefix() / "include")]


def check(tally: Tally, only: Sequence[str]) -> None:
    """All files, or only the named ones."""
    arguments = flags()
    files = list(only) or tracked_files("*.cpp", ":!tools/emulator")

    sources: dict[str, Path] = {}
    for name, pattern in {} if only else {**JOINED, "instances": INSTANCES}.items():
        group = [file for file in files if re.fullmatch(pattern, file)]
        sources[f"the {name}"] = joined(name, group, enclose=name in JOINED)
        files = [file for file in files if file not in group]
    sources.update({file: ROOT / file for file in files})
    tidy = partial(run, require("clang-tidy-19", "clang-tidy-19"), "--quiet", quiet=True)
    checks = {n: partial(tidy, path, "--", *arguments) for n, path in sources.items()}
    in_c = ["-std=c99", f"-I{ROOT / 'capi'}", "-isystem", sysconfig.get_path("include")]
    for name in [] if only else tracked_files("*.c", ":!tools/emulator"):
        checks[name] = partial(tidy, name, "--", *in_c)
    tally.check_all({f"clang-tidy {name}": check for name, check in checks.items()})
