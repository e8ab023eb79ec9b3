"""Install xsimd from conda-forge and print its include folder: fetch_xsimd.py VERSION.

meson.build runs this where xsimd is not installed and its wrap cannot be downloaded.
"""

import sys

from . import deps
from .system import DevError

if __name__ == "__main__":
    try:
        print(deps.xsimd(sys.argv[1]) / "include")
    except DevError as error:
        sys.exit(str(error))
