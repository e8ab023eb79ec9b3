"""A build, installed into a temporary folder, for checks that use it as others would."""

from __future__ import annotations

import re
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from . import deps
from .system import ROOT, DevError, require, run

GO_MODULE = "codeberg.org/vula/highctidh"


def guide_code(language: str, page: str | None = None) -> str:
    """The blocks of one language in a page: by default, in that language's guide."""
    path = ROOT / (page or f"docs/guides/{language}.md")
    blocks = re.findall(rf"^```{language}\n(.*?)^```", path.read_text(), re.M | re.S)
    if not blocks:
        raise DevError(f"{path.name} has no {language} code")
    return "".join(blocks)


@dataclass
class Installation:
    root: Path
    prefix: Path
    libraries: Path
    go_env: dict[str, str] = field(default_factory=dict)

    @property
    def env(self) -> dict[str, str]:
        """Where pkg-config and the loader find it, and nothing else."""
        return {
            "PKG_CONFIG_PATH": "",
            "PKG_CONFIG_LIBDIR": str(self.libraries / "pkgconfig"),
            "PKG_CONFIG_SYSROOT_DIR": str(self.root),
            "LD_LIBRARY_PATH": str(self.libraries),
        }

    def go(self, *arguments: str | Path, cwd: Path = ROOT) -> str:
        # Go's cache keeps what pkg-config once said, until the variables of cgo change.
        env = {**self.env, "CGO_LDFLAGS": f"-L{self.libraries}", **self.go_env}
        return run(require("go", "golang-go"), *arguments, cwd=cwd, env=env, quiet=True)

    def snippet(self, language: str, name: str) -> Path:
        """The code of a language's guide, as a file."""
        (self.root / name).write_text(guide_code(language))
        return self.root / name


@contextmanager
def installation(build: Path) -> Iterator[Installation]:
    with tempfile.TemporaryDirectory(prefix="isosimd-") as temporary:
        root = Path(temporary)
        run(
            deps.tool("meson"),
            "install",
            "-C",
            build,
            "--no-rebuild",
            "--destdir",
            root,
            quiet=True,
        )
        prefix = next(root.rglob("isosimd.h")).parents[1]
        yield Installation(root, prefix, next(root.rglob("libisosimd.a")).parent)


def python_package(extension: Path, site: Path) -> Path:
    """Lays the package out in a folder for PYTHONPATH."""
    shutil.copytree(ROOT / "bindings/python/isosimd", site / "isosimd")
    shutil.copy(extension, site / "isosimd")
    return site


def go_program(
    installed: Installation, name: str, code: str, module: Path | str, *others: str
) -> Path:
    """Builds a program for highctidh, which one `replace` line has moved to `module`."""
    (folder := installed.root / name).mkdir()
    (folder / "main.go").write_text(code)
    required = [f"-require={each}" for each in [f"{GO_MODULE}@v0.0.0", *others]]
    installed.go("mod", "init", "program", cwd=folder)
    installed.go("mod", "edit", f"-replace={GO_MODULE}={module}", *required, cwd=folder)
    installed.go("build", "-mod=mod", cwd=folder)
    return next(folder.glob("program*"))
