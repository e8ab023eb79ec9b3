"""Every call of `declassify` in the library has a row in the security guide, and no other has."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Mapping

from .system import ROOT

GUIDE = "docs/guides/security.md"


def calls(headers: Mapping[str, str]) -> Iterator[tuple[str, str]]:
    """The file and the argument of each call."""
    for name, text in headers.items():
        code = re.sub(r"//.*", "", text)
        for call in re.finditer(r"\bdeclassify\s*(?:<[^(]*>)?\(", code):
            end, depth = call.end(), 1
            while depth:
                depth += {"(": 1, ")": -1}.get(code[end], 0)
                end += 1
            if not code[end:].startswith(("noexcept", " noexcept", " {")):  # a definition
                yield name, " ".join(code[call.end() : end - 1].split())


def faults(headers: Mapping[str, str]) -> Iterator[str]:
    text = (ROOT / GUIDE).read_text()
    listed = Counter(re.findall(r"^\| `(\S+\.hpp)` \| `(.+?)` \| \w.* \|$", text, re.MULTILINE))
    called = Counter(calls(headers))
    yield from (f"{GUIDE} must explain `{x}` in {file}" for file, x in called - listed)
    yield from (f"{GUIDE} lists `{x}`, which {file} lacks" for file, x in listed - called)
