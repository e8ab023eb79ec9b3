"""The stages of `./dev test`. A stage is a function of a tally and of the test names asked for."""

from __future__ import annotations

import time
from collections.abc import Callable, Sequence
from functools import partial

from . import environments, fuzz, headers, interop, machine_code, packaging, suites, timing
from .tally import Tally

X86_TARGETS = ("portable", "avx2", "avx512f", "avx512ifma")
ARM_TARGETS = ("neon", "sve128", "sve256", "sve512")

STAGES: dict[str, Callable[[Tally, Sequence[str]], None]] = {
    "native": suites.host,
    "sanitizers": suites.sanitizers,
    "races": suites.races,
    "timing": timing.timing,
    "flags": environments.flags,
    "misuse": environments.misuse,
    "fuzz": fuzz.briefly,
    **{target: partial(suites.x86, target) for target in X86_TARGETS},
    **{target: partial(suites.arm, target) for target in ARM_TARGETS},
    "bochs": suites.bochs_selftest,
    "machine-code": machine_code.check,
    "highctidh": interop.live,
    "capi": interop.c_interface,
    "headers": headers.alone,
    "packaging": packaging.packaging,
}
GROUPS: dict[str, Sequence[str]] = {
    "avx512": ("avx512ifma", "avx512f", "machine-code"),
    "arm": ARM_TARGETS,
    "others": [name for name in STAGES if name != "native"],
}


def test(words: Sequence[str]) -> int:
    """Run the stages among `words`, restricted to the tests that the other words name."""
    stages = [stage for word in words for stage in GROUPS.get(word, [word]) if stage in STAGES]
    names = [word for word in words if word not in STAGES and word not in GROUPS]
    tally = Tally()
    for stage in stages or ["native"]:
        print(f"== {stage}")
        start = time.monotonic()
        with tally.guard(stage):
            STAGES[stage](tally, names)
        print(f"== {stage} took {time.monotonic() - start:.0f} s")
    return tally.finish("test")
