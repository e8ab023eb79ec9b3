"""The Python package: python.py MODULE, with every set. The wheels use the last commit."""

from __future__ import annotations

import shutil
import sys
import tempfile
from functools import partial
from pathlib import Path

from tools.dev import deps, peers
from tools.dev.installation import guide_code, python_package
from tools.dev.system import ROOT, DevError, run
from tools.dev.tally import Tally, run_script

EXCHANGE = """\
import isosimd, pathlib
a, b = (isosimd.SecretKey.generate(512) for _ in "ab")
assert a.derive(b.public_key()) == b.derive(a.public_key())
assert (pathlib.Path(isosimd.__file__).parent / "py.typed").exists()
"""
ONE_SET = "--config-settings=setup-args=-Dcapi=512"  # Each set takes a while to compile.


def pytest(*arguments: str | Path, path: list[Path], cwd: Path) -> None:
    path = [*path, deps.python_packages("pytest", "pytest==9.2.0")]
    env = {"PYTHONPATH": ":".join(map(str, path))}
    run(
        sys.executable,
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
    shutil.copytree(peers.highctidh_source() / "tests", folder / "tests")
    (folder / "highctidh.py").write_text("from isosimd.highctidh import *\n")
    pytest("tests", path=[folder, work / "site"], cwd=folder)


def install(work: Path, name: str, from_archive: bool) -> None:
    """With pip alone, in a new environment outside the checkout."""
    run(sys.executable, "-m", "venv", work / name, quiet=True)
    python = partial(run, work / name / "bin/python", cwd=work / name, quiet=True)
    source = f"git+{ROOT.as_uri()}"
    if from_archive:
        python("-m", "pip", "install", "build")
        python("-m", "build", "--sdist", "--outdir", work, "-Cdist-args=--allow-dirty", ROOT)
        source = str(next(work.glob("isosimd-*.tar.gz")))
    python("-m", "pip", "wheel", "--no-cache-dir", "--no-deps", ONE_SET, source)
    wheel = next((work / name).glob("isosimd-*.whl"))
    if "-abi3-" not in wheel.name:
        raise DevError(f"{wheel.name} is for one version of Python")
    python("-m", "pip", "install", wheel)
    python("-c", EXCHANGE)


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
                "a wheel from the source archive": partial(install, work, "archive", True),
                "a wheel from a git URL": partial(install, work, "git", False),
                "our tests": partial(pytest, tests, path=[site, peers.highctidh()], cwd=work),
                "the guide": partial(code, guide_code("python")),
                "the README": partial(code, guide_code("python", "README.md")),
            }
        )


run_script(checks)
