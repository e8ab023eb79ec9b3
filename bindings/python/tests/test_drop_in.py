"""isosimd.highctidh beside the real package."""

import ctypes
import pickle
import random

import highctidh
import isosimd.highctidh as ours
import pytest

SETS = [511, 512, 1024, 2048]


def from_stream(package, size, seed, alphabet):
    """The key, and the requests that led to it. A small alphabet makes ties."""
    stream, requests = random.Random(seed), []

    def rng(buffer, context):
        requests.append((len(buffer), context))
        buffer[:] = bytes(stream.choices(alphabet, k=len(buffer)))

    return bytes(package.ctidh(size).generate_secret_key(rng=rng, context=seed % 3)), requests


@pytest.mark.parametrize("size", SETS)
@pytest.mark.parametrize("alphabet", [range(256), (0, 2, 128, 255)])
def test_the_same_stream_gives_the_same_key_after_the_same_requests(size, alphabet):
    for seed in random.sample(range(2**32), 40):
        assert from_stream(ours, size, seed, alphabet) == from_stream(
            highctidh, size, seed, alphabet
        )


def transcript(package):
    """What each call gives or raises."""
    scheme = package.ctidh(511)
    a, b = (
        scheme.private_key_from_bytes(from_stream(package, 511, n, range(256))[0]) for n in (1, 2)
    )
    key, out = a.derive_public_key(), scheme.public_key()
    ordinary = scheme.public_key.frombytes(b"\1" + bytes(63), validate=False)
    calls = [
        lambda: (scheme.field_size, scheme.pk_size, scheme.sk_size, len(a), repr(a), repr(key)),
        lambda: (list(a.e), list(key.A), bytes(scheme.base), bytes(scheme.private_key())),
        lambda: scheme.dh(b, key),
        lambda: scheme.dh(sk=b, pk=key, _hash=lambda data, size: (data, size)),
        lambda: bytes(scheme.blind_dh(blind_sk=a, sk=b, pk=key)),
        lambda: (scheme.csidh(out, key, b), bytes(out)),
        lambda: (scheme.validate(key), scheme.validate(scheme.base)),
        lambda: bytes(scheme.public_key_from_hex(bytes(key).hex())),
        lambda: bytes(scheme.private_key_from_hex(bytes(a).hex())),
        lambda: package.ctidh(513),
        lambda: scheme.validate(ordinary),
        lambda: scheme.dh(a, ordinary),
        lambda: scheme.blind(a, ordinary),
        lambda: scheme.dh(package.ctidh(512).private_key(), key),
        lambda: scheme.public_key_from_bytes(bytes(64)),
        lambda: scheme.public_key_from_bytes(bytearray(bytes(key))),
        lambda: scheme.public_key_from_hex("zz"),
        lambda: scheme.private_key_from_hex("zz"),
        lambda: scheme.private_key_from_bytes(b"\x7f" * 74),
        lambda: scheme.generate_secret_key(rng=print, rng_bytes=print),
    ]
    for call in calls:
        try:
            yield call()
        except Exception as error:
            yield type(error).__name__


def test_calls_give_and_raise_what_highctidh_does():
    assert list(transcript(ours)) == list(transcript(highctidh))


def test_a_key_that_is_overwritten_is_validated_again():
    scheme = ours.ctidh(512)
    secret = scheme.generate_secret_key()
    key = pickle.loads(pickle.dumps(scheme.derive_public_key(secret)))
    assert scheme.validate(key)
    key.A[0] ^= 1
    with pytest.raises(ours.CSIDHError):
        scheme.dh(secret, key)


def test_an_exception_of_the_source_comes_through():
    scheme = ours.ctidh(512)
    key = scheme.private_key()
    with pytest.raises(ZeroDivisionError):
        scheme.generate_secret_key_inplace(key, rng=lambda buffer, context: 1 / 0)
    assert not any(bytes(key))


def test_the_bare_c_functions():
    scheme, stream = ours.ctidh(512), random.Random(5)

    @ctypes.CFUNCTYPE(None, ctypes.c_void_p, ctypes.c_size_t, ctypes.c_void_p)
    def fill(address, size, context):
        ctypes.memmove(address, bytes(stream.choices(range(256), k=size)), size)

    key = scheme.private_key()
    scheme.csidh_private_withrng(ctypes.byref(key), 7, fill)
    assert bytes(key) == from_stream(highctidh, 512, 5, range(256))[0]
