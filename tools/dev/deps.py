"""Pinned dependencies, installed into .deps/ without root."""

from __future__ import annotations

import functools
import importlib.util
import os
import shlex
import shutil
import sys
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

from .system import BUILD, JOBS, ROOT, DevError, locked, run

DEPS = ROOT / ".deps"
CONDA_PACKAGES = (
    "benchmark=1.9.5",
    "catch2=2.13.9",
    "libboost-headers=1.91.0",
    "meson=1.12.0",
    "ninja=1.13.2",
    "pkg-config=0.29.2",
    "xsimd=14.2.0",
)
RATTLER = "py-rattler==0.30.0"


def installed(name: str, pins: Sequence[str], install: Callable[[Path], None]) -> Path:
    """Return .deps/NAME, calling `install` on it unless it is complete and has these pins."""
    folder = DEPS / name
    stamp = DEPS / f"{name}.pins"
    wanted = "\n".join([str(folder), *pins])  # A prefix does not survive being moved.
    with locked(f"deps-{name}"):
        if not (folder.is_dir() and stamp.exists() and stamp.read_text() == wanted):
            print(f"Installing {', '.join(pins)} into {folder.relative_to(ROOT)}", file=sys.stderr)
            stamp.unlink(missing_ok=True)
            shutil.rmtree(folder, ignore_errors=True)
            DEPS.mkdir(exist_ok=True)
            install(folder)
            stamp.write_text(wanted)
    return folder


def pip(*arguments: str | Path, env: Mapping[str, str] | None = None) -> None:
    """This Python's pip, or else that of a virtual environment."""
    python = Path(sys.executable)
    if importlib.util.find_spec("pip") is None:
        run(python, "-m", "venv", DEPS / "pip", quiet=True)
        python = DEPS / "pip/bin/python"
    run(python, "-m", "pip", *arguments, env=env, quiet=True)


def python_packages(name: str, *pins: str, env: Mapping[str, str] | None = None) -> Path:
    """Install packages from PyPI, and return the folder to put on PYTHONPATH."""

    def install(folder: Path) -> None:
        pip("install", "--no-cache-dir", "--target", folder, *pins, env=env)

    return installed(name, [*pins, f"for {sys.implementation.cache_tag}"], install)


def install_conda(folder: Path, packages: Sequence[str] = CONDA_PACKAGES) -> None:
    """Make a new prefix with these packages of conda-forge."""
    if micromamba := shutil.which("micromamba"):
        options = ["--yes", "--override-channels", "--channel", "conda-forge"]
        places = ["--root-prefix", str(DEPS / "cache"), "--prefix", str(folder)]
        run(micromamba, "create", *options, *places, *packages, quiet=True)
    else:
        env = {"PYTHONPATH": str(python_packages("rattler", RATTLER))}
        script = ROOT / "tools/dev/conda_install.py"
        run(sys.executable, script, folder, DEPS / "cache", *packages, env=env, quiet=True)


def conda_packages(name: str, *pins: str) -> Path:
    """Install packages from conda-forge, and return their prefix."""
    return installed(name, pins, functools.partial(install_conda, packages=pins))


def xsimd(version: str) -> Path:
    """A prefix with this version of xsimd, and none of the other libraries."""
    return conda_packages(f"xsimd-{version}", f"xsimd={version}")


@functools.cache
def prefix() -> Path:
    """The prefix with the C++ libraries and build tools, which also join the end of PATH."""
    if chosen := os.environ.get("ISOSIMD_DEPS"):
        folder = Path(chosen).resolve()
        if not (folder / "bin/meson").exists():
            raise DevError(f"ISOSIMD_DEPS is {chosen}, which has no bin/meson")
    else:
        folder = installed("conda", CONDA_PACKAGES, install_conda)
    os.environ["PATH"] += f"{os.pathsep}{folder / 'bin'}"
    os.environ["NINJA"] = str(folder / "bin/ninja")
    return folder


def tool(name: str) -> Path:
    """A program of the prefix."""
    return prefix() / "bin" / name


def ninja_with_jobs() -> Path:
    """Ninja with the number of jobs fixed, since `meson test` has no option to pass one on."""
    script = BUILD / f"ninja-j{JOBS}"
    script.write_text(f'#!/bin/sh\nexec {shlex.quote(str(tool("ninja")))} -j{JOBS} -k0 "$@"\n')
    script.chmod(0o755)
    return script


def pkg_config_path() -> str:
    """Where pkg-config finds the libraries of the prefix."""
    return os.pathsep.join(str(prefix() / part / "pkgconfig") for part in ("share", "lib"))
