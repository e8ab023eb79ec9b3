"""`./dev wheels`: the manylinux wheels of the Python package, from conda-forge's toolchain."""

from __future__ import annotations

import os
import platform
import shutil
import sys
import tempfile
import zipfile
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from . import deps
from .system import BUILD, IS_X86, JOBS, ROOT, DevError, locked, run
from .tally import Tally

OUTPUT = BUILD / "wheels"
MACHINE = platform.machine()
GLIBC = "2.28"  # The oldest manylinux that has getentropy and that compilers are made for.
CONDA_PLATFORM = "linux-64" if IS_X86 else f"linux-{MACHINE}"
TOOLCHAIN = [f"gxx_impl_{CONDA_PLATFORM}=12", f"sysroot_{CONDA_PLATFORM}={GLIBC}"]
TOOLCHAIN += ["ccache", "patchelf", "pkg-config", "xsimd=14.2.0"]
# The C++ runtime of an old system lacks functions that this compiler calls. -static-libstdc++ would
# have no effect, since Meson names the shared library itself.
STATIC_RUNTIME = "-Wl,--whole-archive,-l:libstdc++.a,--no-whole-archive,--gc-sections"
AUDITWHEEL = "auditwheel==6.4.2"
PYTEST = "pytest==8.4.2"  # The last for the oldest Python.

# The Python that builds each wheel, and those that test it. The stable ABI serves every later
# Python that has a GIL, but each free-threaded one needs a wheel of its own.
WHEELS = {"3.9": ["3.9", "3.15"], "3.14t": ["3.14t"]}
TESTS = ROOT / "bindings/python/tests"


def python(version: str) -> Path:
    package = "python-freethreading" if version.endswith("t") else "python"
    pins = [f"{package}={version.rstrip('t')}", "pip"]
    return deps.conda_packages(f"python-{version}", *pins) / "bin/python"


def build_environment() -> dict[str, str]:
    """Every wheel holds the same C library, which ccache compiles once."""
    prefix = deps.conda_packages("manylinux", *TOOLCHAIN)
    compiler = prefix / f"bin/{MACHINE}-conda-linux-gnu"
    return {
        "PATH": f"{prefix / 'bin'}{os.pathsep}{os.environ['PATH']}",
        "PKG_CONFIG_PATH": str(prefix / "share/pkgconfig"),
        "CCACHE_DIR": str(BUILD / "wheel-cache"),
        "CC": f"{compiler}-gcc",
        "CXX": f"ccache {compiler}-g++",
        "AR": f"{compiler}-ar",
        "CFLAGS": "",
        "CXXFLAGS": "",
        "CPPFLAGS": "",
        # conda-forge's own specs would make the extension search the toolchain for libraries.
        "LDFLAGS": f"{STATIC_RUNTIME} -specs=builtin.specs -s",
    }


def build(version: str, work: Path, options: Sequence[str]) -> Path:
    env = build_environment()
    folder = BUILD / "wheel"  # ccache matches only if every build has the same folder.
    shutil.rmtree(folder, ignore_errors=True)
    settings = [f"-Cbuild-dir={folder}", f"-Ccompile-args=-j{JOBS}"]
    settings += [f"-Csetup-args={option}" for option in options]
    pip = ["-m", "pip", "wheel", "--no-deps", f"--wheel-dir={work / 'plain'}"]
    run(python(version), *pip, *settings, ROOT, env=env, quiet=True)

    # auditwheel refuses a wheel that needs anything newer than its tag allows.
    env["PYTHONPATH"] = str(deps.python_packages("auditwheel", AUDITWHEEL))
    tag = f"--plat=manylinux_{GLIBC.replace('.', '_')}_{MACHINE}"
    repair = ["-m", "auditwheel", "repair", tag, "--only-plat", f"--wheel-dir={work / 'tagged'}"]
    run(sys.executable, *repair, *(work / "plain").iterdir(), env=env, quiet=True)
    wheel = next((work / "tagged").iterdir())
    check_stands_alone(wheel, work / "unpacked", env)
    return Path(shutil.move(wheel, OUTPUT / wheel.name))


def check_stands_alone(wheel: Path, folder: Path, env: dict[str, str]) -> None:
    """The extension is the only binary, and searches no folder of this machine for another."""
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(folder)
    binaries = list(folder.rglob("*.so*"))
    search_path = run("patchelf", "--print-rpath", *binaries, env=env, quiet=True).strip()
    if len(binaries) != 1 or search_path:
        raise DevError(f"{wheel.name} holds {binaries}, and searches '{search_path}'")


def test(wheel: Path, version: str, site: Path) -> None:
    call = partial(run, python(version), "-m", cwd=site.parent, quiet=True)
    call("pip", "install", "--no-compile", f"--target={site}", wheel, PYTEST)
    # That comparison needs highctidh itself, and runs in the stage `python`.
    tests = [str(TESTS), f"--ignore={TESTS / 'test_drop_in.py'}"]
    call("pytest", "-q", "-pno:cacheprovider", *tests, env={"PYTHONPATH": str(site)})


def build_and_test(tally: Tally, options: Sequence[str]) -> None:
    """`options` go to Meson."""
    if sys.platform != "linux":
        raise DevError("manylinux wheels are built on Linux")
    with locked("wheels"):
        shutil.rmtree(OUTPUT, ignore_errors=True)
        OUTPUT.mkdir()
        for builder, testers in WHEELS.items():
            with tempfile.TemporaryDirectory() as work, tally.guard(f"the wheel of {builder}"):
                wheel = build(builder, Path(work), options)
                for version in testers:
                    with tally.check(f"{wheel.relative_to(ROOT)} on Python {version}"):
                        test(wheel, version, Path(work) / version)


def wheels(options: Sequence[str]) -> int:
    tally = Tally()
    build_and_test(tally, options)
    return tally.finish("wheels")
