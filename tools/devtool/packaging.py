"""Using the library as others will: from outside the checkout, in each supported way."""

from __future__ import annotations

import configparser
import os
import re
import shlex
import shutil
import tempfile
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from . import deps
from .build import native
from .system import ROOT, DevError, clang, require, run
from .tally import Tally

CXX = os.environ.get("CXX", "g++")
STRICT = ["-std=c++20", "-Wall", "-Wextra", "-Wpedantic", "-Wconversion", "-Werror"]
# What each wrap's repository holds under include/, of what the library uses.
WRAPPED_HEADERS = {
    "xsimd": ["xsimd"],
    "boost-multiprecision": ["boost/multiprecision"],
    "boost-config": ["boost/config", "boost/config.hpp", "boost/cstdint.hpp", "boost/version.hpp"],
}


def meson(*arguments: str | Path, env: dict[str, str] | None = None) -> str:
    return run(deps.tool("meson"), *arguments, env=env, quiet=True)


def plain_includes() -> list[str | Path]:
    return ["-I", ROOT / "include", "-isystem", deps.prefix() / "include"]


def install(source: Path, work: Path, prefix: Path) -> None:
    """`meson install`, with the default options."""
    meson(
        "setup", work, source, f"--prefix={prefix}", f"-Dpkg_config_path={deps.pkg_config_path()}"
    )
    meson("install", "-C", work)


def install_archive(work: Path, version: str, prefix: Path) -> None:
    """Install from `meson dist`, which packs the last commit."""
    meson("dist", "-C", work / "checkout", "--no-tests", "--allow-dirty", "--formats=gztar")
    shutil.unpack_archive(work / f"checkout/meson-dist/isosimd-{version}.tar.gz", work)
    install(work / f"isosimd-{version}", work / "archive", prefix)


def with_pkg_config(folder: Path, prefix: Path, version: str) -> None:
    path = os.pathsep.join([str(prefix / "share/pkgconfig"), deps.pkg_config_path()])
    query = ["pkg-config", "--cflags", "--libs", f"isosimd = {version}"]
    flags = run(*query, env={"PKG_CONFIG_PATH": path}, quiet=True)
    if "-march" in flags or str(ROOT / "include") in flags:
        raise DevError(f"isosimd.pc names an instruction set or the checkout: {flags}")
    command = [CXX, "-std=c++20", "-O1", "consumer.cpp", *shlex.split(flags), "-o", "consumer"]
    run(*command, cwd=folder, quiet=True)
    run(folder / "consumer", cwd=folder)


def with_cmake(folder: Path, prefix: Path, version: str) -> None:
    cmake = require("cmake", "cmake")
    options = [f"-DCMAKE_PREFIX_PATH={prefix};{deps.prefix()}", f"-DWANTED_VERSION={version}"]
    run(cmake, "-GNinja", "-Bbuild", "-DCMAKE_CXX_FLAGS=-O1", *options, cwd=folder, quiet=True)
    run(cmake, "--build", "build", cwd=folder, quiet=True)
    run(folder / "build/consumer", cwd=folder)


def mirror_wraps(mirrors: Path) -> dict[str, str]:
    """Stand local repositories in for the wraps' own, so that the test needs no network."""
    env = {"GIT_CONFIG_COUNT": str(len(WRAPPED_HEADERS))}
    for index, (name, parts) in enumerate(WRAPPED_HEADERS.items()):
        wrap = configparser.ConfigParser()
        wrap.read(ROOT / f"subprojects/{name}.wrap")
        headers = mirrors / name / "include"
        for part in parts:
            (headers / part).parent.mkdir(parents=True, exist_ok=True)
            run("cp", "-R", deps.prefix() / "include" / part, headers / part)
        git = partial(run, "git", "-c", "user.name=test", "-c", "user.email=test@invalid")
        for step in (
            ["init"],
            ["add", "."],
            ["commit", "-m", name],
            ["tag", wrap["wrap-git"]["revision"]],
        ):
            git(*step, cwd=mirrors / name, quiet=True)
        env[f"GIT_CONFIG_KEY_{index}"] = f"url.{(mirrors / name).as_uri()}.insteadOf"
        env[f"GIT_CONFIG_VALUE_{index}"] = wrap["wrap-git"]["url"]
    return env


def as_subproject(folder: Path) -> None:
    """From a git URL, with the dependencies from their wraps."""
    (folder / "subprojects").mkdir()
    (folder / "subprojects/isosimd.wrap").write_text(
        f"[wrap-git]\nurl = {ROOT.as_uri()}\nrevision = HEAD\n\n"
        "[provide]\ndependency_names = isosimd\n"
    )
    env = mirror_wraps(folder / "mirrors")
    meson("setup", folder / "build", folder, "--wrap-mode=forcefallback", env=env)
    if (targets := meson("introspect", folder / "build", "--targets").count('"id"')) != 1:
        raise DevError(f"the subproject adds {targets - 1} targets to its user's build")
    meson("compile", "-C", folder / "build")
    run(folder / "build/consumer", cwd=folder)


def with_include_path(folder: Path) -> None:
    flags = [*STRICT, "-O1", "-fno-exceptions", "-fno-rtti", "-pthread", *plain_includes()]
    run(clang(), *flags, "consumer.cpp", "-o", "consumer", cwd=folder, quiet=True)
    run(folder / "consumer", cwd=folder)


def check_changelog(version: str) -> None:
    releases = re.findall(r"^## (\d\S*)", (ROOT / "CHANGELOG.md").read_text(), re.MULTILINE)
    if releases[:1] != [version]:
        raise DevError(f"CHANGELOG.md does not start with version {version}")


def packaging(tally: Tally, _: Sequence[str]) -> None:
    """A key exchange through each package. The archive and the subproject use the last commit."""
    version = native().introspect("projectinfo")["version"]
    with tally.check("the changelog names this version"):
        check_changelog(version)
    clang()
    require("cmake", "cmake")
    with tempfile.TemporaryDirectory(prefix="isosimd-") as temporary:
        work = Path(temporary)
        install(ROOT, work / "checkout", work / "installed")
        install_archive(work, version, work / "released")

        def user(name: str) -> Path:
            return Path(shutil.copytree(ROOT / "tests/package", work / name))

        tally.check_all(
            {
                "pkg-config": partial(with_pkg_config, user("pc"), work / "installed", version),
                "CMake, from the archive": partial(
                    with_cmake, user("cmake"), work / "released", version
                ),
                "Meson subproject": partial(as_subproject, user("meson")),
                "-I include, without exceptions": partial(with_include_path, user("plain")),
            }
        )
