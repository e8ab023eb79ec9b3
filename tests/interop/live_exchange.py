"""Fresh keys cross between isosimd and highctidh in both directions: live_exchange.py PARTY SET."""

import hashlib
import subprocess
import sys
import unittest

import highctidh

party, parameters = sys.argv[1:]


class LiveExchange(unittest.TestCase):
    def test_both_directions(self) -> None:
        peer = highctidh.ctidh(int(parameters))
        their_secret = peer.generate_secret_key()
        their_public = bytes(peer.derive_public_key(their_secret))
        command = [party, parameters, bytes(their_secret).hex(), their_public.hex()]
        lines = subprocess.run(
            command, check=True, stdout=subprocess.PIPE, text=True
        ).stdout.split()
        secret, public, shared, their_public_by_us = map(bytes.fromhex, lines)

        self.assertEqual(their_public_by_us, their_public, command)
        self.assertEqual(
            bytes(peer.derive_public_key(peer.private_key_from_bytes(secret))), public, lines
        )
        # highctidh's `dh` hashes the shared curve.
        hashed = peer.dh(their_secret, peer.public_key_from_bytes(public))
        self.assertEqual(hashlib.shake_256(shared).digest(len(hashed)), hashed, lines)


unittest.main(argv=sys.argv[:1])
