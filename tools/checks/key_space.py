"""From a size to a running exchange, by one command and one paste: key_space.py TOOL COMPILE..."""

from __future__ import annotations

import re
import subprocess
import tempfile
from functools import partial
from pathlib import Path

from tools.dev.system import DevError, must_fail, run
from tools.dev.tally import Tally, run_script

PROGRAM = """
#include <isosimd/protocol/ctidh.hpp>
PASTED
int main() {
  using F = isosimd::Fp<MyCtidh::Prime, isosimd::Lanes<1>>;
  using Nike = isosimd::Ctidh<MyCtidh, F, F>;
  using Space = isosimd::detail::CtidhKeySpace<MyCtidh>;
  static_assert(MyCtidh::Prime::bits == 160 && isosimd::detail::low_ones<MyCtidh::Prime> == 9);
  static_assert(Nike::PublicKey::family == isosimd::CurveFamily::surface);
  double keys = 1;
  for (const auto& batch : Space::batches) keys *= double(Space::vectors[batch.size][batch.bound]);
  const auto a = Nike::SecretKey::generate().value();
  const auto b = Nike::SecretKey::generate().value();
  const auto sent = Nike::PublicKey::from_bytes(Nike::public_key(b)->to_bytes()).value();
  return keys < 0x1p50 || *Nike::derive(a, sent) != *Nike::derive(b, *Nike::public_key(a));
}
"""
REFUSALS = {
    "": "missing --prime or --bits",
    "--bits 100": "only about 2^51 curves",
    "--bits 9000": "from 9 to 8192",
    "--prime P511 --bits 512": "--bits does not apply",
    "--key-bits 2 --prime 4619": "not prime",
    "--key-bits 2 --prime 1259": "3 divides p + 1 more than once",
    "--key-bits 2 --prime 421": "4 must divide",
    "--key-bits 2 --prime 4*65537-1": "above 65536",
    "--key-bits 2 --prime 12x": "offset 2",
    "--key-bits 99 --prime 5*2^248-1": "cannot give so many keys",
    "--prime P511 --family surface": "unless 8 divides p + 1",
    "--bits 512 --twos 2 --family surface-twists": "number from 3 to",
    "--bits 512 --family crater": "one of floor, surface, surface-twists",
    "--prime P511 --name a;b": "--name must be",
}


def printed_set(tool: str, *wishes: str) -> str:
    command = [tool, *wishes, "--steps=2000"]
    return subprocess.run(command, capture_output=True, text=True, check=False).stdout


def check_family(tool: str, family: str, bases: list[str], fewest_twos: int) -> None:
    """Over these sizes, the least power of two that is allowed also occurs."""
    twos = []
    for bits in range(40, 60):
        text = printed_set(tool, f"--bits={bits}", "--key-bits=18", f"--family={family}")
        if re.findall(r"base_coefficient = (.*);", text) != bases:
            raise DevError(f"it printed:\n{text}")
        twos += [int(k) for k in re.findall(r"-bit prime, 2\^(\d+)", text)]
    if min(twos) != fewest_twos:
        raise DevError(f"its powers of two are {twos}")


def check_paste(tool: str, compile: list[str]) -> None:
    wishes = ["--bits=160", "--twos=9", "--key-bits=50", "--family=surface"]
    pasted = printed_set(tool, *wishes)
    with tempfile.TemporaryDirectory(prefix="isosimd-") as work:
        (source := Path(work) / "main.cpp").write_text(PROGRAM.replace("PASTED", pasted))
        run(*compile, source, "-o", source.with_suffix(""), quiet=True)
        run(source.with_suffix(""), quiet=True)


def checks(tally: Tally, arguments: list[str]) -> None:
    tool, *compile = arguments
    with tally.check("a set that it prints compiles, is as large as asked, and exchanges"):
        check_paste(tool, compile)
    with tally.check("each family gets its base curve, and a prime that has it"):
        check_family(tool, "floor", [], 2)
        check_family(tool, "surface-twists", ["-6"], 3)
    tally.check_all(
        {
            f"refuses '{words}'": partial(must_fail, cause, tool, *words.split())
            for words, cause in REFUSALS.items()
        }
    )


run_script(checks)
