"""From a size to a running exchange, by one command and one paste: key_space.py TOOL COMPILE..."""

from __future__ import annotations

import subprocess
import tempfile
from functools import partial
from pathlib import Path

from tools.dev.system import must_fail, run
from tools.dev.tally import Tally, run_script

PROGRAM = """
#include <isosimd/protocol/ctidh.hpp>
PASTED
int main() {
  using F = isosimd::Fp<MyCtidh::Prime, isosimd::Lanes<1>>;
  using Nike = isosimd::Ctidh<MyCtidh, F, F>;
  using Space = isosimd::detail::CtidhKeySpace<MyCtidh>;
  static_assert(MyCtidh::Prime::bits == 160 && isosimd::detail::low_ones<MyCtidh::Prime> == 9);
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
    "--prime P511 --name a;b": "--name must be",
}


def check_paste(tool: str, compile: list[str]) -> None:
    wishes = ["--bits=160", "--twos=9", "--key-bits=50", "--steps=2000"]
    pasted = subprocess.run([tool, *wishes], capture_output=True, text=True, check=False).stdout
    with tempfile.TemporaryDirectory(prefix="isosimd-") as work:
        (source := Path(work) / "main.cpp").write_text(PROGRAM.replace("PASTED", pasted))
        run(*compile, source, "-o", source.with_suffix(""), quiet=True)
        run(source.with_suffix(""), quiet=True)


def checks(tally: Tally, arguments: list[str]) -> None:
    tool, *compile = arguments
    with tally.check("a set that it prints compiles, is as large as asked, and exchanges"):
        check_paste(tool, compile)
    tally.check_all(
        {
            f"refuses '{words}'": partial(must_fail, cause, tool, *words.split())
            for words, cause in REFUSALS.items()
        }
    )


run_script(checks)
