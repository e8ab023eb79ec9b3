"""Checks that the layers above the backends use only what the backend contract names."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping

BACKENDS = "field/detail/backend/"
CONTRACT = BACKENDS + "contract.hpp"

# The names by which the headers refer to a backend, and the member that follows.
MEMBER = re.compile(
    r"\b(?:K|Part|\w*Backend|\w*BackendOf<(?:[^<>]|<[^<>]*>)*>)::(?:template\s+)?(?=(\w+))"
)
REQUIRES_EXPRESSION = re.compile(r"\brequires\s*(?:\([^()]*\)\s*)?\{[^{}]*\}")


def code_of(text: str) -> str:
    return re.sub(r"//.*", "", text)


def faults(headers: Mapping[str, str]) -> Iterator[str]:
    """The breaches in these headers, whose names start below include/isosimd."""
    named = set(MEMBER.findall(code_of(headers[CONTRACT])))
    for name, text in headers.items():
        if name.startswith(BACKENDS):
            continue
        code = code_of(text)
        for member in sorted(set(MEMBER.findall(code)) - named):
            yield f"{name}: uses the backend member `{member}`, which {CONTRACT} does not name"
        for probe in REQUIRES_EXPRESSION.findall(code):
            if MEMBER.search(probe):
                yield f"{name}: write a concept of {CONTRACT} in place of `{probe}`"
