"""meson-python, with the one option that depends on the interpreter and so fits no pyproject.toml.

Free-threaded Python lacks the stable ABI for which the extension is otherwise built.
"""

from __future__ import annotations

import sysconfig
from collections.abc import Callable
from typing import Any

import mesonpy

build_sdist = mesonpy.build_sdist
get_requires_for_build_sdist = mesonpy.get_requires_for_build_sdist
get_requires_for_build_wheel = mesonpy.get_requires_for_build_wheel
get_requires_for_build_editable = mesonpy.get_requires_for_build_editable


def for_this_python(build: Callable[..., str]) -> Callable[..., str]:
    def hook(
        wheel_directory: str,
        config_settings: dict[str, Any] | None = None,
        metadata_directory: str | None = None,
    ) -> str:
        settings = dict(config_settings or {})
        if sysconfig.get_config_var("Py_GIL_DISABLED"):
            given = settings.get("setup-args", [])
            options = [given] if isinstance(given, str) else given
            settings["setup-args"] = ["-Dpython.allow_limited_api=false", *options]
        return build(wheel_directory, settings, metadata_directory)

    return hook


build_wheel = for_this_python(mesonpy.build_wheel)
build_editable = for_this_python(mesonpy.build_editable)
