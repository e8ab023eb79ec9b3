"""Uses a private key of the drop-in in each way, erases it, and prints the copies that are left."""

import copy
import ctypes
import os
import pathlib
import random
import tempfile

from isosimd.highctidh import ctidh

SCHEME = ctidh(511)
PEER = SCHEME.generate_secret_key().derive_public_key()


def writable_memory():
    for line in pathlib.Path("/proc/self/maps").read_text().splitlines():
        addresses, permissions, *_ = line.split()
        first, last = (int(address, 16) for address in addresses.split("-"))
        if permissions.startswith("rw"):
            yield (ctypes.c_char * (last - first)).from_address(first)


def copies_left(source, use, finish):
    """A search would reuse the blocks that were just freed, so the memory goes to a file first."""
    with tempfile.TemporaryFile(buffering=0) as file:
        regions = list(writable_memory())
        key = SCHEME.generate_secret_key(source)
        os.write(file.fileno(), key)
        use(key)
        finish(key)
        for region in regions:
            os.write(file.fileno(), region)
        file.seek(0)
        exponents, memory = file.read(SCHEME.sk_size), file.read()
    return memory.count(exponents[16:64])  # A freed block loses its first bytes.


def erase(key):
    ctypes.memset(ctypes.addressof(key), 0, ctypes.sizeof(key))


def rng(buffer, context):
    buffer[:] = random.randbytes(len(buffer))


USES = {
    "generate": lambda key: None,
    "derive_public_key": lambda key: key.derive_public_key(),
    "dh": lambda key: SCHEME.dh(key, PEER),
    "blind_dh": lambda key: SCHEME.blind_dh(key, key, PEER),
    "==": lambda key: key == SCHEME.private_key(),
    "copy": lambda key: erase(copy.deepcopy(key)),
    "hex": lambda key: erase(SCHEME.private_key_from_hex(key.hex())),
}

assert copies_left(None, id, finish=id) > 0, "the search must find a key that is not erased"
for name, use in USES.items():
    for source in (None, rng):
        if left := copies_left(source, use, finish=erase):
            print(f"{name} leaves {left}")
