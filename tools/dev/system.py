"""The checkout, the machine, and running programs on it."""

from __future__ import annotations

import fcntl
import os
import platform
import shlex
import shutil
import subprocess
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = ROOT / "build"
IS_X86 = platform.machine() == "x86_64"
IS_ARM = platform.machine() in ("aarch64", "arm64")
JOBS = int(os.environ.get("ISOSIMD_JOBS") or os.cpu_count() or 1)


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


@contextmanager
def locked(name: str) -> Iterator[None]:
    """Keeps another ./dev out of the block of this name."""
    BUILD.mkdir(exist_ok=True)
    with (BUILD / f"{name}.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        yield


def install(*packages: str) -> None:
    """Have these Debian packages. Root installs them, and anyone else is told to."""
    if not packages or not shutil.which("dpkg-query"):
        return  # Elsewhere, a program that is missing is named when it is run.
    with locked("apt"):
        listing = run("dpkg-query", "-Wf", "${Package} ${db:Status-Status}\n", quiet=True)
        missing = sorted({p for p in packages if f"{p} installed" not in listing.splitlines()})
        if missing and os.geteuid() != 0:
            raise DevError(f"first run: apt-get install {' '.join(missing)}")
        if missing:
            print(f"Installing {' '.join(missing)}")
            run("apt-get", "update", quiet=True)
            command = ["apt-get", "install", "-y", "--no-install-recommends", *missing]
            run(*command, env={"DEBIAN_FRONTEND": "noninteractive"}, quiet=True)


def require(program: str, package: str) -> str:
    """A system program, from this Debian package if it is not there yet."""
    if not shutil.which(program):
        install(package)
    return program


def must_fail(reason: str, *command: str | Path, env: Mapping[str, str] | None = None) -> None:
    """Run a program that must fail, with `reason` in its output."""
    try:
        run(*command, env=env, quiet=True)
    except DevError as error:
        if reason in str(error).partition("\n")[2]:
            return
        raise
    raise DevError(f"{command[0]} did not fail")


def cpu_fact(name: str) -> str:
    """One line of /proc/cpuinfo, or nothing."""
    path = Path("/proc/cpuinfo")
    for line in path.read_text().splitlines() if path.exists() else []:
        key, _, value = line.partition(":")
        if key.strip() == name:
            return value.strip()
    return ""


def tracked_files(*patterns: str) -> list[str]:
    """The files of the checkout that git does not ignore."""
    listing = ["git", "ls-files", "--cached", "--others", "--exclude-standard", *patterns]
    return [name for name in run(*listing, quiet=True).splitlines() if (ROOT / name).exists()]
