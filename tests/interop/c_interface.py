"""The C interface through ctypes, against highctidh: c_interface.py LIBRARY EXPECTED_TARGET."""

from __future__ import annotations

import ctypes
import sys
import unittest
from ctypes import c_char_p, c_int, c_size_t, c_uint
from typing import Any

import highctidh

SET, SECRET_SIZE, PUBLIC_SIZE = 512, 74, 64
WRONG_LENGTH, NOT_CANONICAL, NOT_SUPERSINGULAR, OUTSIDE_KEY_SPACE = 1, 2, 4, 5
UNKNOWN_SET, NULL_POINTER, OUTPUTS_OVERLAP = 100, 102, 104
SPOILT = b"spoilt"

BUFFER: list[Any] = [c_char_p, c_size_t]
library = ctypes.CDLL(sys.argv[1])
library.isosimd_target.restype = library.isosimd_describe.restype = c_char_p
library.isosimd_ctidh_secret_key_size.restype = c_size_t
library.isosimd_ctidh_public_key_size.restype = c_size_t
library.isosimd_ctidh_generate.argtypes = [c_int, *BUFFER]
library.isosimd_ctidh_public_key.argtypes = [c_int, *BUFFER * 2]
library.isosimd_ctidh_derive.argtypes = [c_int, *BUFFER * 3]
library.isosimd_ctidh_derive_batch.argtypes = [
    c_int,
    c_size_t,
    ctypes.POINTER(c_int),
    *BUFFER * 3,
    c_uint,
]
peer = highctidh.ctidh(SET)


def unless_spoilt(output: bytes) -> bytes:
    """SPOILT for what a failed call leaves, and otherwise the output."""
    return SPOILT if all(0x80 <= byte <= 0xBF for byte in output) else output


def call(name: str, size: int, *inputs: bytes, parameters: int = SET) -> tuple[int, bytes]:
    """The status and the output of isosimd_ctidh_NAME."""
    output = ctypes.create_string_buffer(b"\x55" * size, size)
    buffers = [part for data in inputs for part in (data, len(data))]
    status = getattr(library, f"isosimd_ctidh_{name}")(parameters, output, size, *buffers)
    return status, unless_spoilt(output.raw)


def derive_batch(secrets: list[bytes], publics: list[bytes]) -> tuple[int, list[tuple[int, bytes]]]:
    """The overall status, and each item's status and secret."""
    count, size = len(publics), PUBLIC_SIZE * len(publics)
    statuses, output = (c_int * count)(), ctypes.create_string_buffer(b"\x55" * size, size)
    inputs = [b"".join(secrets), SECRET_SIZE * len(secrets), b"".join(publics), size]
    status = library.isosimd_ctidh_derive_batch(SET, count, statuses, output, size, *inputs, 2)
    return status, [
        (statuses[i], unless_spoilt(output.raw[i * PUBLIC_SIZE :][:PUBLIC_SIZE]))
        for i in range(count)
    ]


def inside(buffer: ctypes.Array[ctypes.c_char], offset: int, size: int) -> tuple[c_char_p, int]:
    return c_char_p(ctypes.addressof(buffer) + offset), size


class CInterface(unittest.TestCase):
    def setUp(self) -> None:
        status, self.secret = call("generate", SECRET_SIZE)
        self.assertEqual(status, 0)

    def peer_exchange(self) -> tuple[bytes, bytes]:
        """A fresh public key of highctidh, and the secret that highctidh shares with us."""
        status, public = call("public_key", PUBLIC_SIZE, self.secret)
        self.assertEqual(status, 0)
        theirs = peer.generate_secret_key()
        shared = peer.blind(theirs, peer.public_key_from_bytes(public))
        return bytes(peer.derive_public_key(theirs)), bytes(shared)

    def test_target_and_sizes(self) -> None:
        self.assertEqual(library.isosimd_target().decode(), sys.argv[2])
        self.assertEqual(library.isosimd_ctidh_secret_key_size(SET), SECRET_SIZE)
        self.assertEqual(library.isosimd_ctidh_public_key_size(SET), PUBLIC_SIZE)
        self.assertEqual(library.isosimd_ctidh_public_key_size(513), 0)

    def test_exchange(self) -> None:
        public, shared = self.peer_exchange()
        self.assertEqual(call("derive", PUBLIC_SIZE, self.secret, public), (0, shared))

    def test_bad_items_disturb_no_others(self) -> None:
        public, shared = self.peer_exchange()
        ordinary, too_large = b"\1".ljust(64, b"\0"), b"\xff" * 64
        self.assertEqual(
            derive_batch([self.secret], [public, ordinary, too_large, *[public] * 7]),
            (
                NOT_SUPERSINGULAR,
                [
                    (0, shared),
                    (NOT_SUPERSINGULAR, SPOILT),
                    (NOT_CANONICAL, SPOILT),
                    *[(0, shared)] * 7,
                ],
            ),
        )
        self.assertEqual(
            derive_batch([b"\x7f" * SECRET_SIZE, self.secret], [public, public]),
            (OUTSIDE_KEY_SPACE, [(OUTSIDE_KEY_SPACE, SPOILT), (0, shared)]),
        )
        self.assertEqual(derive_batch([], []), (0, []))

    def test_outputs_may_overlap_inputs(self) -> None:
        public, shared = self.peer_exchange()
        _, own = call("public_key", PUBLIC_SIZE, self.secret)
        for offset in (0, 1, SECRET_SIZE - 10, SECRET_SIZE):
            buffer = ctypes.create_string_buffer(self.secret + public)
            secret, theirs = (
                inside(buffer, 0, SECRET_SIZE),
                inside(buffer, SECRET_SIZE, PUBLIC_SIZE),
            )
            output = inside(buffer, offset, PUBLIC_SIZE)
            self.assertEqual(library.isosimd_ctidh_derive(SET, *output, *secret, *theirs), 0)
            self.assertEqual(buffer.raw[offset:][:PUBLIC_SIZE], shared)
            buffer.raw = self.secret
            self.assertEqual(library.isosimd_ctidh_public_key(SET, *output, *secret), 0)
            self.assertEqual(buffer.raw[offset:][:PUBLIC_SIZE], own)

    def test_a_batch_in_place(self) -> None:
        public, shared = self.peer_exchange()
        buffer, statuses = ctypes.create_string_buffer(public * 9, 9 * PUBLIC_SIZE), (c_int * 9)()
        arguments = [buffer, len(buffer), self.secret, SECRET_SIZE, buffer, len(buffer), 2]
        self.assertEqual(library.isosimd_ctidh_derive_batch(SET, 9, statuses, *arguments), 0)
        self.assertEqual(buffer.raw, shared * 9)
        on_secrets = ctypes.cast(buffer, ctypes.POINTER(c_int))
        status = library.isosimd_ctidh_derive_batch(SET, 9, on_secrets, *arguments)
        self.assertEqual((status, unless_spoilt(buffer.raw)), (OUTPUTS_OVERLAP, SPOILT))

    def test_a_wrong_count_writes_no_status(self) -> None:
        output, peers = ctypes.create_string_buffer(2 * PUBLIC_SIZE), bytes(2 * PUBLIC_SIZE)
        arguments = [output, len(output), self.secret, SECRET_SIZE, peers, len(peers), 1]
        for parameters, error in ((SET, WRONG_LENGTH), (7, UNKNOWN_SET)):
            for count in (3, len(peers), 2**58 + 2, 2**64 - 1):
                statuses = (c_int * 200)()
                status = library.isosimd_ctidh_derive_batch(parameters, count, statuses, *arguments)
                self.assertEqual((status, any(statuses)), (error, False))

    def test_bad_arguments(self) -> None:
        zero = bytes(PUBLIC_SIZE)
        self.assertEqual(call("generate", 73), (WRONG_LENGTH, SPOILT))
        self.assertEqual(call("generate", 74, parameters=7), (UNKNOWN_SET, SPOILT))
        self.assertEqual(call("public_key", PUBLIC_SIZE, self.secret[1:]), (WRONG_LENGTH, SPOILT))
        self.assertEqual(
            call("derive", PUBLIC_SIZE, self.secret, zero + b"\0"), (WRONG_LENGTH, SPOILT)
        )
        self.assertEqual(
            derive_batch([self.secret] * 2, [zero] * 3),
            (WRONG_LENGTH, [(WRONG_LENGTH, SPOILT)] * 3),
        )
        self.assertEqual(library.isosimd_ctidh_generate(SET, None, SECRET_SIZE), NULL_POINTER)
        self.assertIn(b"supersingular", library.isosimd_describe(NOT_SUPERSINGULAR))


unittest.main(argv=sys.argv[:1])
