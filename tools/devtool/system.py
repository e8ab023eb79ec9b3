"""The checkout, the machine, and running programs on it."""

from __future__ import annotations

import fcntl
import os
import platform
import shlex
import shutil
import subprocess
from collections.abc import Mapping
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = ROOT / "build"
IS_X86 = platform.machine() == "x86_64"
IS_ARM = platform.machine() in ("aarch64", "arm64")
JOBS = int(os.environ.get("ISOSIMD_JOBS") or os.cpu_count() or 1)

# What the CPU must offer to run each x86 target of meson.options.
_AVX2 = {"avx2", "fma", "bmi2", "adx"}
_AVX512 = _AVX2 | {"avx512f", "avx512cd", "avx512dq", "avx512bw", "avx512vl"}
_FEATURES = {"avx2": _AVX2, "avx512f": _AVX512, "avx512ifma": _AVX512 | {"avx512ifma"}}


class DevError(Exception):
    """A step failed; the message says why."""


def run(
    *command: str | Path,
    cwd: Path = ROOT,
    env: Mapping[str, str] | None = None,
    quiet: bool = False,
) -> str:
    """Run a program that must succeed. If `quiet`, return its output instead of showing it."""
    words = [str(word) for word in command]
    try:
        done = subprocess.run(
            words,
            cwd=cwd,
            env={**os.environ, **(env or {})},
            stdout=subprocess.PIPE if quiet else None,
            stderr=subprocess.STDOUT if quiet else None,
            text=True,
            errors="replace",
            check=False,
        )
    except OSError as error:
        raise DevError(f"cannot run {words[0]}: {error.strerror}") from error
    output = done.stdout or ""
    if done.returncode:
        raise DevError(f"`{shlex.join(words)[:300]}` ended with status {done.returncode}\n{output}")
    return output


def require(program: str, *debian_packages: str) -> str:
    """Return the path of a system program. Root installs it; anyone else is told how to."""
    if os.geteuid() == 0 and shutil.which("apt-get"):
        BUILD.mkdir(exist_ok=True)
        with (BUILD / "apt.lock").open("w") as lock:  # Two ./dev may run at once.
            fcntl.flock(lock, fcntl.LOCK_EX)
            if not shutil.which(program):
                print(f"Installing {' '.join(debian_packages)}")
                run("apt-get", "update", quiet=True)
                install = ["apt-get", "install", "-y", "--no-install-recommends", *debian_packages]
                run(*install, env={"DEBIAN_FRONTEND": "noninteractive"}, quiet=True)
    if path := shutil.which(program):
        return path
    raise DevError(f"{program} is missing. On Debian: apt-get install {' '.join(debian_packages)}")


def clang() -> str:
    """The Clang that the project is checked with."""
    return require("clang++-19", "clang-19", "libclang-rt-19-dev")


def cpu_fact(name: str) -> str:
    """One line of /proc/cpuinfo, or nothing."""
    path = Path("/proc/cpuinfo")
    for line in path.read_text().splitlines() if path.exists() else []:
        key, _, value = line.partition(":")
        if key.strip() == name:
            return value.strip()
    return ""


def host_runs(target: str) -> bool:
    """Whether this CPU executes code built for an x86 target."""
    return IS_X86 and _FEATURES[target] <= set(cpu_fact("flags").split())


def tracked_files(*patterns: str) -> list[str]:
    """The files of the checkout that git does not ignore."""
    listing = ["git", "ls-files", "--cached", "--others", "--exclude-standard", *patterns]
    return [name for name in run(*listing, quiet=True).splitlines() if (ROOT / name).exists()]
