"""Gives the C++ symbols of one target names of their own: seal.py SUFFIX HIDE INPUT... OUTPUT...

The files are assembly, and there is one output for each input. Every C++ symbol that an input
defines gets the suffix, wherever the inputs name it. HIDE is the directive that keeps those and
the entry points out of a shared library's exports, or is empty.

Assembly is edited, and not objects, because that is the same for ELF, Mach-O and COFF, and takes no
tool but the compiler. It also renames the sections by which a linker finds duplicates.
"""

from __future__ import annotations

import re
import sys
from pathlib import Path

# A mangled name, or the one inline function of Clang's own. Mach-O puts an underscore before each.
SYMBOL = rb"(?:_Z\w+|__clang_call_terminate)"
LABEL = re.compile(rb"\n_?(%s)(?::| = )" % SYMBOL)
ALIAS = re.compile(rb"\.set\s+_?(%s)," % SYMBOL)
GROUP = re.compile(rb",(%s),comdat" % SYMBOL)
# A string is matched whole so that it stays as it is: debug information depends on its length.
MENTION = re.compile(rb'\.(?:ascii|asciz|string)\s+".*|%s' % SYMBOL)
# For Windows, Clang ends an inline function and then reopens the section of its unwind data, to add
# the exception table. Its assembler makes a second section of that, which GNU ld discards.
LATE_TABLE = re.compile(
    rb"(?<=\.seh_handlerdata\n)(?P<end>\s*\.section\s+\.text\$.*\s+\.seh_endproc\n)"
    rb"\s*\.section\s+\.xdata\$.*\s+\.linkonce.*\n(?P<table>(?:.*\n)*?)(?=\s*\.section)"
)


def with_tables_inside(text: bytes) -> bytes:
    """Moves each such table before the end of its function, where g++ writes it."""
    text = LATE_TABLE.sub(rb"\g<table>\g<end>", text)
    if re.search(rb"\.section\s+\.xdata\$", text):
        sys.exit("seal.py: this compiler writes exception tables in a form that is not known")
    return text


def defined_in(text: bytes) -> set[bytes]:
    return {name for pattern in (LABEL, ALIAS, GROUP) for name in pattern.findall(text)}


def sealed(text: bytes, names: set[bytes], suffix: bytes, hide: bytes) -> bytes:
    text = MENTION.sub(lambda found: found[0] + suffix if found[0] in names else found[0], text)
    internal = rb"\S+%s|_?capi_\w+" % re.escape(suffix)  # The latter are the entry points.
    visible = re.findall(rb"\.(?:globl|global|weak)\s+(%s)\s" % internal, text)
    return text + b"".join(b"\t%s\t%s\n" % (hide, name) for name in visible if hide)


def main() -> None:
    suffix, hide, *paths = sys.argv[1:]
    count = len(paths) // 2
    texts = [Path(path).read_bytes().replace(b"\r\n", b"\n") for path in paths[:count]]
    names = {name for text in texts for name in defined_in(text)}
    for text, output in zip(texts, paths[count:]):
        renamed = sealed(text, names, suffix.encode(), hide.encode())
        Path(output).write_bytes(with_tables_inside(renamed))


if __name__ == "__main__":
    main()
