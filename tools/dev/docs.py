"""The reference manual, from the headers' comments."""

from __future__ import annotations

from .build import machine
from .system import BUILD, require, run


def build_docs() -> None:
    """Run Doxygen, which fails on any warning."""
    BUILD.mkdir(exist_ok=True)
    version = machine("native").introspect("projectinfo")["version"]
    run(require("doxygen", "doxygen"), "docs/Doxyfile", env={"VERSION": version}, quiet=True)
    print(f"Open {BUILD / 'docs/index.html'}")
