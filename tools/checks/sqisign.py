"""SQIsign beside the crate sqisign-rs, on fresh signatures: sqisign.py LIBRARY TARGET...

The C library must give the crate's verdict on each of those targets, alone and in a batch. A
failure prints the case, since no seed makes the crate sign the same again.
"""

from __future__ import annotations

import ctypes
import os
import random
import re
import shutil
import tempfile
from collections.abc import Iterator
from ctypes import c_bool, c_char_p, c_int, c_size_t
from pathlib import Path
from typing import NamedTuple

from tools.dev import peers
from tools.dev.system import DevError
from tools.dev.tally import Tally, run_script

VECTORS = Path(os.environ.get("ISOSIMD_VECTORS", "../shared/vectors"))


class Level(NamedTuple):
    number: int
    part_size: int  # the bytes of an element of Fp
    chain_length: int
    key_size: int
    signature_size: int


LEVELS = [Level(1, 41, 196, 83, 200), Level(3, 64, 302, 129, 306), Level(5, 84, 400, 169, 406)]


class Case(NamedTuple):
    key: bytes
    message: bytes
    signature: bytes

    def arguments(self) -> list[object]:
        return [each for data in self for each in (data, c_size_t(len(data)))]


class SignedMessage(ctypes.Structure):
    """isosimd_signed_message."""

    _fields_ = [
        field for name in Case._fields for field in ((name, c_char_p), (f"{name}_size", c_size_t))
    ]


def signed(crate: ctypes.CDLL, level: Level, message: bytes) -> Case:
    key, signature = map(ctypes.create_string_buffer, (level.key_size, level.signature_size))
    crate[f"sign{level.number}"](key, message, c_size_t(len(message)), signature)
    return Case(key.raw, message, signature.raw)


def flipped(data: bytes, bit: int) -> bytes:
    return (int.from_bytes(data, "little") ^ 1 << bit).to_bytes(len(data), "little")


def mutations(level: Level, case: Case, other: Case) -> Iterator[Case]:
    """Changes to every part of a valid case. A few of them leave it valid."""
    key, message, signature = case
    coefficient = 16 * level.part_size  # in bits, as are the next two
    entry = (level.chain_length + 9) // 8 * 8
    end = 8 * len(signature)
    entries = range(coefficient, coefficient + 4 * entry, entry)
    bits = [
        random.randrange(coefficient),
        coefficient - 1,
        *(start + random.randrange(entry) for start in entries),
        *(start + level.chain_length + 1 for start in entries),  # Verification ignores these.
        random.choice(entries) + level.chain_length + 2,
        random.randrange(entries.stop, end - 16),  # the challenge
        random.randrange(end - 16, end - 8),  # the hints
        random.randrange(end - 8, end),
    ]
    signatures = [flipped(signature, bit) for bit in bits]
    signatures += [signature[:-1], signature + b"\0", bytes(len(signature)), other.signature]
    yield from (Case(key, message, each) for each in signatures)

    bits = [random.randrange(coefficient), coefficient - 1, coefficient + random.randrange(8)]
    keys = [flipped(key, bit) for bit in bits]
    keys += [key[:-1], key + b"\0", key[:-1] + b"\0", bytes(len(key)), other.key]
    yield from (Case(each, message, signature) for each in keys)

    messages = [flipped(message, random.randrange(8 * len(message))), message[:-1], message + b"\0"]
    yield from (Case(key, each, signature) for each in messages)


def crates_verdicts(crate: ctypes.CDLL, level: Level) -> dict[Case, bool]:
    """Fresh cases, in a random order."""
    sizes = [0, random.randrange(1, 300), random.randrange(300, 100_000)]
    fresh = [signed(crate, level, random.randbytes(size)) for size in sizes]
    cases = [*fresh, *mutations(level, fresh[1], fresh[0])]
    random.shuffle(cases)
    verify = crate[f"verify{level.number}"]
    verify.restype = c_bool
    verdicts = {case: verify(*case.arguments()) for case in cases}
    if not all(verdicts[case] for case in fresh) or all(verdicts.values()):
        raise DevError("the crate refuses its own signature, or accepts everything")
    return verdicts


def recorded_verdicts(level: Level) -> dict[Case, bool]:
    """The rare and the invalid cases among the known answers, if those files are present."""
    path = VECTORS / f"sqisign{level.number}-cases.rsp"
    verdicts = {}
    for record in path.read_text().split("count =")[1:] if path.exists() else []:
        fields = dict(re.findall(r"^(\w+) = ?(.*)$", record, re.MULTILINE))
        case = Case(*(bytes.fromhex(fields[name]) for name in ("pk", "msg", "sig")))
        verdicts[case] = fields["valid"] == "1"
    return verdicts


def loaded(library: str, target: str) -> ctypes.CDLL:
    """A library chooses its target when it is loaded, so each target takes a copy of its own."""
    os.environ["ISOSIMD_MAX_TARGET"] = target
    with tempfile.TemporaryDirectory(prefix="isosimd-") as work:
        ours = ctypes.CDLL(str(shutil.copy(library, Path(work) / f"{target}.so")))
    ours.isosimd_target.restype = ours.isosimd_describe.restype = c_char_p
    if (chosen := ours.isosimd_target().decode()) != target:
        raise DevError(f"the library chose '{chosen}' in place of {target}")
    return ours


def compare(ours: ctypes.CDLL, level: Level, verdicts: dict[Case, bool]) -> None:
    count = len(verdicts)
    items = (SignedMessage * count)(*(SignedMessage(*case.arguments()) for case in verdicts))
    statuses = (c_int * count)()
    ours.isosimd_sqisign_verify_batch(level.number, c_size_t(count), statuses, items, 2)
    for (case, is_valid), in_batch in zip(verdicts.items(), statuses):
        alone = ours.isosimd_sqisign_verify(level.number, *case.arguments())
        if alone != in_batch or (alone == 0) != is_valid:
            lines = [
                f"the crate {'accepts' if is_valid else 'refuses'} this case",
                f"alone: {ours.isosimd_describe(alone).decode()}",
                f"in a batch: {ours.isosimd_describe(in_batch).decode()}",
                *(f"{name} = {data.hex()}" for name, data in case._asdict().items()),
            ]
            raise DevError("\n".join(lines))


def checks(tally: Tally, arguments: list[str]) -> None:
    if not (os.environ.get("ISOSIMD_SQISIGN_RS") or peers.has_recent_cargo()):
        return tally.skip("SQIsign beside sqisign-rs", peers.NEEDS_CARGO)
    library, *targets = arguments
    crate = ctypes.CDLL(str(peers.sqisign_rs("quick") / "libpeer.so"))
    libraries = {target: loaded(library, target) for target in targets}
    if not VECTORS.exists():
        tally.skip("the known cases on each target", "they are not at hand (set ISOSIMD_VECTORS)")
    for level in LEVELS:
        name = f"level {level.number} agrees with sqisign-rs"
        built = {
            target: ours
            for target, ours in libraries.items()
            if ours.isosimd_sqisign_public_key_size(level.number) != 0
        }
        if not built:
            tally.skip(name, f"it needs sqisign{level.number} in -Dcapi")
            continue
        verdicts = crates_verdicts(crate, level) | recorded_verdicts(level)
        for target, ours in built.items():
            with tally.check(f"{name}, {target}"):
                compare(ours, level, verdicts)


run_script(checks)
