"""Computes the version and the one dependency of this distribution from the repository around it.

The dependency is a URL. Given only the name `isosimd`, pip would install whatever an index has
under that name.
"""

from __future__ import annotations

import os
import re
import subprocess
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from hatchling.metadata.plugin.interface import MetadataHookInterface

ROOT = Path(__file__).resolve().parents[2]


def version_in(path: str, label: str) -> str:
    """The quoted text after `label`, in a file of the repository."""
    text = (ROOT / path).read_text(encoding="utf-8") if (ROOT / path).exists() else ""
    if found := re.search(rf"^ *{label} ['\"](.+?)['\"]", text, re.MULTILINE):
        return found[1]
    raise RuntimeError(f"This package installs only from isosimd's repository: {path} is missing.")


def git(*arguments: str) -> str:
    return subprocess.check_output(["git", *arguments], cwd=ROOT, text=True).strip()


def without_credentials(url: str) -> str:
    """The URL goes into the installed metadata. SSH needs its user name, which is no secret."""
    parts = urlsplit(url)
    if parts.scheme not in ("http", "https"):
        return url
    return parts._replace(netloc=parts.netloc.rpartition("@")[2]).geturl()


def url_of_isosimd() -> str:
    """pip reads this URL again whenever a later command needs highctidh, so it must last."""
    if wheel := os.environ.get("ISOSIMD_WHEEL"):
        path = Path(wheel)
        if not (path.is_absolute() and path.is_file() and path.match("isosimd-*.whl")):
            raise RuntimeError(f"ISOSIMD_WHEEL must be the absolute path of our wheel, not {wheel}")
        return path.as_uri()
    pip_folder = re.compile(r"pip-(req-build|install|wheel|download)-")
    if not (pip_folder.match(ROOT.name) or pip_folder.match(ROOT.parent.name)):
        return ROOT.as_uri()
    # This is a copy that pip is about to delete.
    if not (ROOT / ".git").exists():
        raise RuntimeError("Install this package from a git URL or a folder, not from an archive.")
    origin = without_credentials(git("config", "remote.origin.url"))
    origin = origin.replace("file:///", "file://localhost/")  # Before 24.1, pip wants a host here.
    return f"git+{origin}@{git('rev-parse', 'HEAD')}"


class Metadata(MetadataHookInterface):  # type: ignore[misc]
    def update(self, metadata: dict[str, Any]) -> None:
        theirs = version_in("bindings/python/isosimd/highctidh.py", "__version__ =")
        ours = version_in("meson.build", "version:")
        # A requirement ignores the part after the plus, so even an exact one is met.
        metadata["version"] = f"{theirs}+isosimd.{ours}"
        metadata["dependencies"] = [f"isosimd @ {url_of_isosimd()}"]
