"""Using the library from outside the checkout, in each way: packaging.py VERSION."""

from __future__ import annotations

import configparser
import os
import re
import shlex
import shutil
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

from tools.dev import deps
from tools.dev.system import ROOT, DevError, must_fail, run
from tools.dev.tally import Tally, run_script

CXX = os.environ.get("CXX", "g++")
STRICT = ["-std=c++20", "-Wall", "-Wextra", "-Wpedantic", "-Wconversion", "-Werror"]


def meson(*arguments: str | Path, env: dict[str, str] | None = None) -> str:
    return run(deps.tool("meson"), *arguments, env=env, quiet=True)


def install(source: Path, work: Path, prefix: Path, *options: str, **env: str) -> None:
    """`meson install`, which has nothing to compile without the C library."""
    meson("setup", work, source, f"--prefix={prefix}", *options, env=env)
    meson("install", "-C", work)
    if compiled := next(work.rglob("*.cpp.o"), None):
        raise DevError(f"installing the headers compiled {compiled.name}")


def wrap_cache(folder: Path) -> dict[str, str]:
    """The environment for a package cache that stands in for the download of xsimd's wrap."""
    wrap = configparser.ConfigParser()
    wrap.read(ROOT / "subprojects/xsimd.wrap")
    headers = folder / wrap["wrap-file"]["directory"] / "include/xsimd"
    shutil.copytree(deps.prefix() / "include/xsimd", headers)
    return {"MESON_PACKAGE_CACHE_DIR": str(folder)}


def install_archive(work: Path, version: str, prefix: Path) -> None:
    """Install from `meson dist`, which packs the last commit, with xsimd from its wrap."""
    meson("dist", "-C", work / "checkout", "--no-tests", "--allow-dirty", "--formats=gztar")
    shutil.unpack_archive(work / f"checkout/meson-dist/isosimd-{version}.tar.gz", work)
    source, cache = work / f"isosimd-{version}", wrap_cache(work / "cache")
    install(source, work / "archive", prefix, "--force-fallback-for=xsimd", **cache)
    shutil.rmtree(source)  # The packages must not refer to it.


def with_pkg_config(folder: Path, prefixes: list[Path], version: str) -> None:
    path = os.pathsep.join(str(prefix / "share/pkgconfig") for prefix in prefixes)
    query = ["pkg-config", "--cflags", "--libs", f"isosimd = {version}"]
    flags = run(*query, env={"PKG_CONFIG_PATH": path}, quiet=True)
    if "-march" in flags or str(ROOT / "include") in flags:
        raise DevError(f"isosimd.pc names an instruction set or the checkout: {flags}")
    command = [CXX, "-std=c++20", "-O1", "consumer.cpp", *shlex.split(flags), "-o", "consumer"]
    run(*command, cwd=folder, quiet=True)
    run(folder / "consumer", cwd=folder)


def with_cmake(folder: Path, prefixes: list[Path], version: str) -> None:
    options = [f"-DCMAKE_PREFIX_PATH={';'.join(map(str, prefixes))}", f"-DWANTED_VERSION={version}"]
    options.append("-DCMAKE_FIND_USE_SYSTEM_ENVIRONMENT_PATH=OFF")  # PATH leads to our xsimd.
    options.append(f"-DCMAKE_MAKE_PROGRAM={deps.tool('ninja')}")
    options.append(f"-DCMAKE_CXX_COMPILER={shutil.which(CXX)}")
    run("cmake", "-GNinja", "-Bbuild", "-DCMAKE_CXX_FLAGS=-O1", *options, cwd=folder, quiet=True)
    run("cmake", "--build", "build", cwd=folder, quiet=True)
    run(folder / "build/consumer", cwd=folder)


def check_cmake_versions(folder: Path, prefix: Path, version: str) -> None:
    """Which requests find the package, beside stand-ins for other versions of xsimd."""
    (folder / "CMakeLists.txt").write_text(
        "cmake_minimum_required(VERSION 3.19)\nproject(versions CXX)\n"
        "find_package(isosimd ${WANTED} REQUIRED)\n"
    )
    (folder / "xsimdConfig.cmake").write_text("add_library(xsimd INTERFACE IMPORTED)\n")
    for wanted, xsimd, refusal in [
        ("0.1", "15.0.0", ""),
        (f"0.1...{version}", "14.2.0", ""),
        (f"0.1...<{version}", "14.2.0", "version range"),
        ("0.0.1...0.0.9", "14.2.0", "version range"),
        ("999", "14.2.0", "requested version"),
        ("0.1", "13.0.0", "or newer"),
    ]:
        (folder / "xsimdConfigVersion.cmake").write_text(
            f"set(PACKAGE_VERSION {xsimd})\nif(PACKAGE_FIND_VERSION_MAJOR EQUAL {xsimd[:2]})\n"
            "set(PACKAGE_VERSION_COMPATIBLE TRUE)\nendif()\n"
        )
        places = [f"-Disosimd_DIR={prefix}/share/cmake/isosimd", f"-Dxsimd_DIR={folder}"]
        command = ["cmake", "-GNinja", f"-S{folder}", f"-B{folder}/b", *places]
        if refusal:
            must_fail(refusal, *command, f"-DWANTED={wanted}")
        else:
            run(*command, f"-DWANTED={wanted}", quiet=True)


def as_subproject(folder: Path) -> None:
    """From a git URL, with xsimd from its wrap."""
    (folder / "subprojects").mkdir()
    (folder / "subprojects/isosimd.wrap").write_text(
        f"[wrap-git]\nurl = {ROOT.as_uri()}\nrevision = HEAD\n\n"
        "[provide]\ndependency_names = isosimd\n"
    )
    cache = wrap_cache(folder / "cache")
    meson("setup", folder / "build", folder, "--wrap-mode=forcefallback", env=cache)
    if (targets := meson("introspect", folder / "build", "--targets").count('"id"')) != 1:
        raise DevError(f"the subproject adds {targets - 1} targets to its user's build")
    meson("compile", "-C", folder / "build")
    run(folder / "build/consumer", cwd=folder)


def with_include_path(folder: Path) -> None:
    flags = [*STRICT, "-O1", "-fno-exceptions", "-fno-rtti", "-pthread"]
    flags += ["-I", str(ROOT / "include"), "-isystem", str(deps.prefix() / "include")]
    run("clang++-19", *flags, "consumer.cpp", "-o", "consumer", cwd=folder, quiet=True)
    run(folder / "consumer", cwd=folder)


def check_changelog(version: str) -> None:
    releases = re.findall(r"^## (\d\S*)", (ROOT / "CHANGELOG.md").read_text(), re.MULTILINE)
    if releases[:1] != [version]:
        raise DevError(f"CHANGELOG.md does not start with version {version}")


def checks(tally: Tally, arguments: list[str]) -> None:
    """A key exchange through each package. The archive and the subproject use the last commit."""
    version = arguments[0]
    with tally.check("the changelog names this version"):
        check_changelog(version)
    with tempfile.TemporaryDirectory(prefix="isosimd-") as temporary:
        work = Path(temporary)
        installed, released = work / "installed", work / "released"
        install(ROOT, work / "checkout", installed, f"-Dpkg_config_path={deps.pkg_config_path()}")
        install_archive(work, version, released)

        def user(name: str, program: str = "consumer.cpp") -> Path:
            folder = Path(shutil.copytree(ROOT / "tests/package", work / name))
            (folder / program).replace(folder / "consumer.cpp")
            return folder

        all_checks: dict[str, Callable[[], object]] = {
            "CMake's versions": partial(check_cmake_versions, user("versions"), installed, version),
            "Meson subproject": partial(as_subproject, user("meson")),
            "-I include, without exceptions": partial(with_include_path, user("plain")),
        }
        for name, build in {"pkg-config": with_pkg_config, "CMake": with_cmake}.items():
            all_checks[f"{name}, with the wrap's xsimd and no Boost"] = partial(
                build, user(name), [released], version
            )
            all_checks[f"{name}, with an installed xsimd and Boost"] = partial(
                build, user(f"{name}-toolkit", "toolkit.cpp"), [installed, deps.prefix()], version
            )
        tally.check_all(all_checks)


run_script(checks)
