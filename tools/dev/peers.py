"""The libraries that isosimd is compared with, each in its fastest configuration."""

from __future__ import annotations

import hashlib
import json
import os
import re
import shutil
import tempfile
from pathlib import Path

from . import deps
from .system import IS_X86, JOBS, ROOT, DevError, require, run

HIGHCTIDH = "highctidh==1.0.2026101300"
OQS_SYS = "0.7.1"
NEEDS_CARGO = "the crate sqisign-rs needs cargo 1.80 or newer"
SIKE_SETS = ("p434", "p503", "p610", "p751")


def highctidh(portable: bool = False) -> Path:
    """The folder with highctidh's Python package and shared libraries."""
    if (chosen := os.environ.get("ISOSIMD_HIGHCTIDH")) and not portable:
        return Path(chosen).resolve()
    # Its default build is portable C, several times slower than its x86-64 assembly.
    env = {"HIGHCTIDH_PORTABLE": "0" if IS_X86 and not portable else "1"}
    name = "highctidh-portable" if portable else "highctidh"
    return deps.python_packages(name, "--no-binary=highctidh", HIGHCTIDH, env=env)


def python_source(pin: str) -> Path:
    """A package's source archive from PyPI, unpacked, for the tests in it."""
    name = pin.partition("==")[0]

    def install(folder: Path) -> None:
        with tempfile.TemporaryDirectory() as work:
            deps.pip("download", "--no-deps", f"--no-binary={name}", "--dest", work, pin)
            shutil.unpack_archive(next(Path(work).glob("*.tar.gz")), Path(work) / "unpacked")
            shutil.move(next((Path(work) / "unpacked").iterdir()), folder)

    return deps.installed(f"{name}-source", [pin], install)


def _oqs_source(work: Path) -> Path:
    """Fetch the crate oqs-sys, which carries the last liboqs with SIKE."""
    (work / "lib.rs").touch()
    (work / "Cargo.toml").write_text(
        '[package]\nname = "peer"\nversion = "0.0.0"\n[lib]\npath = "lib.rs"\n[workspace]\n'
        f'[dependencies]\noqs-sys = {{ version = "={OQS_SYS}", default-features = false }}\n'
    )
    cargo = require("cargo", "cargo")
    run(cargo, "fetch", cwd=work, quiet=True)
    metadata = json.loads(run(cargo, "metadata", "-q", "--format-version=1", cwd=work, quiet=True))
    crate = next(package for package in metadata["packages"] if package["name"] == "oqs-sys")
    return Path(shutil.copytree(Path(crate["manifest_path"]).parent / "liboqs", work / "liboqs"))


def _install_liboqs(folder: Path) -> None:
    cmake = require("cmake", "cmake")
    with tempfile.TemporaryDirectory() as temporary:
        work = Path(temporary)
        # The crate's feature `non_portable`: tuned for this CPU, with the assembly.
        options = [
            "-GNinja",
            f"-DCMAKE_MAKE_PROGRAM={deps.tool('ninja')}",
            "-DCMAKE_BUILD_TYPE=Release",
            f"-DCMAKE_INSTALL_PREFIX={folder}",
            "-DCMAKE_INSTALL_LIBDIR=lib",
            "-DBUILD_SHARED_LIBS=ON",
            "-DOQS_DIST_BUILD=OFF",
            "-DOQS_BUILD_ONLY_LIB=ON",
            "-DOQS_USE_OPENSSL=OFF",
            "-DOQS_MINIMAL_BUILD=" + ";".join(f"OQS_ENABLE_KEM_sike_{p}" for p in SIKE_SETS),
        ]
        run(cmake, "-S", _oqs_source(work), "-B", work / "build", *options, quiet=True)
        run(cmake, "--build", work / "build", f"-j{JOBS}", "--target", "install", quiet=True)
    if IS_X86 and "mulx" not in run("objdump", "-d", folder / "lib/liboqs.so", quiet=True):
        raise DevError("liboqs was built without its MULX assembly, so it would be a weak peer")


def liboqs() -> Path:
    """The prefix of a shared liboqs with SIKE."""
    if chosen := os.environ.get("ISOSIMD_LIBOQS"):
        return Path(chosen).resolve()
    return deps.installed("liboqs", [f"shared liboqs of oqs-sys {OQS_SYS}"], _install_liboqs)


def has_recent_cargo() -> bool:
    version = run("cargo", "--version", quiet=True) if shutil.which("cargo") else ""
    found = re.search(r"^cargo (\d+)\.(\d+)", version, re.MULTILINE)
    return found is not None and (int(found[1]), int(found[2])) >= (1, 80)


def sqisign_rs(profile: str = "release") -> Path:
    """The folder with libpeer.so, which is the crate sqisign-rs behind C functions."""
    if chosen := os.environ.get("ISOSIMD_SQISIGN_RS"):
        return Path(chosen).resolve()
    source = ROOT / "tools/dev/sqisign_peer"

    def install(folder: Path) -> None:
        if not has_recent_cargo():
            raise DevError(NEEDS_CARGO)
        with tempfile.TemporaryDirectory() as temporary:
            work = Path(shutil.copytree(source, Path(temporary) / "peer"))
            options = [f"--profile={profile}", f"--jobs={JOBS}", "--target-dir=target"]
            run("cargo", "build", *options, cwd=work, quiet=True)
            folder.mkdir()
            shutil.copy(work / "target" / profile / "libpeer.so", folder)

    digest = hashlib.sha256(b"".join((source / n).read_bytes() for n in ("Cargo.toml", "lib.rs")))
    pins = [f"sqisign-rs {digest.hexdigest()[:8]}"]
    return deps.installed(f"sqisign-rs-{profile}", pins, install)
