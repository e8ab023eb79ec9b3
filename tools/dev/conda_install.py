"""Install conda-forge packages with py-rattler: conda_install.py PREFIX CACHE PACKAGE..."""

import asyncio
import sys
from pathlib import Path

import rattler


async def install(prefix: Path, cache: Path, packages: list[str]) -> None:
    records = await rattler.solve(
        ["conda-forge"],
        packages,
        gateway=rattler.Gateway(cache_dir=cache / "index"),
        virtual_packages=rattler.VirtualPackage.detect(),
    )
    await rattler.install(records, prefix, cache_dir=cache / "packages", show_progress=False)


if __name__ == "__main__":
    asyncio.run(install(Path(sys.argv[1]), Path(sys.argv[2]), sys.argv[3:]))
