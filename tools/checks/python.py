"""The Python package: python.py MODULE, with every set. The wheels use the last commit."""

from __future__ import annotations

import email
import shutil
import sys
import tempfile
import zipfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

from tools.dev import deps, peers
from tools.dev.installation import guide_code, python_package
from tools.dev.system import ROOT, DevError, must_fail, run
from tools.dev.tally import Tally, run_script

EXCHANGE = """\
import importlib.metadata, isosimd, pathlib
a, b = (isosimd.SecretKey.generate(1024) for _ in "ab")
assert a.derive(b.public_key()) == b.derive(a.public_key())
assert (pathlib.Path(isosimd.__file__).parent / "py.typed").exists()
assert isosimd.__version__ == importlib.metadata.version("isosimd")
"""
DROP_IN = "bindings/python-highctidh"
REUNION = "rendez==1.2.1"  # It requires and imports highctidh, and uses CTIDH-1024.


def pytest(
    *arguments: str | Path, path: list[Path], cwd: Path, python: str | Path = sys.executable
) -> None:
    path = [*path, deps.python_packages("pytest", "pytest==9.2.0")]
    env = {"PYTHONPATH": ":".join(map(str, path))}
    run(
        python,
        "-m",
        "pytest",
        "-q",
        "-pno:cacheprovider",
        *arguments,
        cwd=cwd,
        env=env,
        quiet=True,
    )


def their_suite(work: Path) -> None:
    """highctidh's own tests, where its name leads to ours."""
    folder = work / "theirs"
    shutil.copytree(peers.python_source(peers.HIGHCTIDH) / "tests", folder / "tests")
    pytest("tests", path=[ROOT / DROP_IN, folder, work / "site"], cwd=folder)


def environment(folder: Path) -> Callable[..., str]:
    """Makes a virtual environment outside the checkout, and returns a call that runs its Python."""
    run(sys.executable, "-m", "venv", folder, quiet=True)
    return partial(run, folder / "bin/python", cwd=folder, quiet=True)


def build_wheel(python: Callable[..., str], folder: Path, source: str, targets: str) -> Path:
    """With pip alone. Each set and each target takes a while to compile, so there are few."""
    options = ["-Dcapi=1024", f"-Dcapi_targets={targets}"]
    settings = [f"--config-settings=setup-args={option}" for option in options]
    python("-m", "pip", "wheel", "--no-cache-dir", "--no-deps", *settings, source)
    wheel = next(folder.glob("isosimd-*.whl"))
    if "-abi3-" not in wheel.name:
        raise DevError(f"{wheel.name} is for one version of Python")
    return wheel


def from_archive(folder: Path) -> None:
    python = environment(folder)
    python("-m", "pip", "install", "build")
    python("-m", "build", "--sdist", "--outdir", folder, "-Cdist-args=--allow-dirty", ROOT)
    archive = next(folder.glob("isosimd-*.tar.gz"))
    python("-m", "pip", "install", build_wheel(python, folder, str(archive), targets=""))
    python("-c", EXCHANGE + 'assert isosimd.target() == "portable"')


def move_reunion(folder: Path) -> None:
    """One pip command puts a real dependant of highctidh on isosimd, and its own tests pass."""
    python, url = environment(folder), f"git+{ROOT.as_uri()}"
    env = {"ISOSIMD_WHEEL": str(build_wheel(python, folder, url, targets="avx2"))}
    python("-m", "pip", "install", REUNION, f"{url}#subdirectory={DROP_IN}", env=env)
    python("-m", "pip", "check")
    python("-c", EXCHANGE)
    used = "from rendez.vous.reunion.primitives import ctidh1024 as c; print(type(c).__module__)"
    if (module := python("-c", used).strip()) != "isosimd.highctidh":
        raise DevError(f"Reunion runs on {module}")
    shutil.copytree(peers.python_source(REUNION) / "test", folder / "test")
    # That test expects a fault of pymonocypher, which its later releases lack.
    pytest("test", "-k", "not argon_single_char", path=[], cwd=folder, python=folder / "bin/python")


def check_drop_in(folder: Path) -> None:
    """Its metadata say whose it is, and lead to the same repository as it came from."""
    commit = run("git", "rev-parse", "HEAD", quiet=True).strip()
    with_host = ROOT.as_uri().replace("file://", "file://localhost")
    dependencies = {
        str(ROOT / DROP_IN): ROOT.as_uri(),
        f"git+{ROOT.as_uri()}#subdirectory={DROP_IN}": f"git+{with_host}@{commit}",
    }
    python = environment(folder)
    build = ["-m", "pip", "wheel", "--no-cache-dir", "--no-deps", f"--wheel-dir={folder}"]
    for source, url in dependencies.items():
        python(*build, source)
        with zipfile.ZipFile(next(folder.glob("highctidh-*+isosimd.*.whl"))) as wheel:
            name = next(name for name in wheel.namelist() if name.endswith("/METADATA"))
            metadata = email.message_from_bytes(wheel.read(name))
        required = [each.replace(" ", "") for each in metadata.get_all("Requires-Dist", [])]
        if required != [f"isosimd@{url}"] or "Private ::" not in metadata["Classifier"]:
            raise DevError(f"from {source}, its metadata are:\n{metadata}")
    alone = shutil.copytree(ROOT / DROP_IN, folder / "copy" / DROP_IN)
    must_fail("only from isosimd's repository", folder / "bin/python", *build, alone)


def checks(tally: Tally, arguments: list[str]) -> None:
    with tempfile.TemporaryDirectory(prefix="isosimd-") as temporary:
        work = Path(temporary)
        site = python_package(Path(arguments[0]), work / "site")
        code = partial(
            run, sys.executable, "-c", cwd=work, env={"PYTHONPATH": str(site)}, quiet=True
        )
        tests = ROOT / "bindings/python/tests"
        tally.check_all(
            {
                "highctidh's own tests": partial(their_suite, work),
                "a wheel from the source archive": partial(from_archive, work / "archive"),
                "a wheel from a git URL, under Reunion": partial(move_reunion, work / "git"),
                "highctidh takes isosimd from no index": partial(check_drop_in, work / "name"),
                "our tests": partial(pytest, tests, path=[site, peers.highctidh()], cwd=work),
                "the guide": partial(code, guide_code("python")),
                "the README": partial(code, guide_code("python", "README.md")),
            }
        )


run_script(checks)
