"""The order of the library's layers, and where instruction sets may be named."""

from __future__ import annotations

import re
from collections.abc import Iterator

LAYERS = ("core", "simd", "field", "curve", "protocol")
MACHINE_FOLDERS = ("simd/", "field/kernel/")

INCLUDE = re.compile(r'#\s*include\s*(?:<isosimd/([^>]+)>|"([^"]+)")')
# Intrinsics, their headers, and any assembly but an empty optimisation barrier.
MACHINE_CODE = re.compile(
    r"\b_mm\d*_\w+|\b__m(?:128|256|512)|\bsv\w+_[usfb]\d+|\bv\w+q_\w*[usf](?:32|64)\b"
    r"|intrin\.h|arm_(?:neon|sve)\.h|\b(?:asm|__asm__)\b(?!\s*(?:volatile\s*)?\(\"\")"
)
INSTRUCTION_SET = re.compile(r"__(?:AVX|SSE|ADX|BMI|FMA|ARM|aarch64|x86_64)\w*|\bxsimd\b")


def faults(name: str, text: str) -> Iterator[str]:
    """What is out of place in the header include/isosimd/NAME."""
    layer = name.split("/")[0]
    if layer not in LAYERS:
        if name != "isosimd.hpp":
            yield f"{name}: belongs to no layer"
        return
    may_use_machine = name.startswith(MACHINE_FOLDERS) or name == "core/config.hpp"
    for number, line in enumerate(text.splitlines(), 1):
        code = line.split("//")[0]
        if include := INCLUDE.search(code):
            if include[2]:
                yield f"{name}:{number}: write the include as <isosimd/...>"
            elif include[1].split("/")[0] not in LAYERS[: LAYERS.index(layer) + 1]:
                yield f"{name}:{number}: {layer} must not include {include[1]}"
        if not may_use_machine and MACHINE_CODE.search(code):
            yield f"{name}:{number}: intrinsics and assembly belong in simd/ or field/kernel/"
        if layer in ("curve", "protocol") and INSTRUCTION_SET.search(code):
            yield f"{name}:{number}: {layer} must not name an instruction set"
