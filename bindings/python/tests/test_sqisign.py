"""isosimd.sqisign. The suite `sqisign` compares its verdicts with another verifier's."""

import concurrent.futures
import pathlib
import pickle
import sys
import threading

import isosimd
import pytest
from isosimd import _native, sqisign
from isosimd.sqisign import InvalidSignature, MalformedSignature, VerifyKey

RECORDS = pathlib.Path(__file__).parents[3] / "tests/interop/signatures.txt"
SIGNED = {
    int(level): tuple(map(bytes.fromhex, others))
    for level, *others in map(str.split, RECORDS.read_text().splitlines()[1:])
}
KEY_BYTES, MESSAGE, SIGNATURE = SIGNED[1]
KEY = VerifyKey(1, KEY_BYTES)


@pytest.mark.parametrize("level", list(sqisign.Level))
def test_each_level(level):
    data, message, signature = SIGNED[level]
    assert (level.public_key_size, level.signature_size) == (len(data), len(signature))
    key = VerifyKey(level, bytearray(data))
    assert key.verify(memoryview(message), bytearray(signature)) is None
    assert key.open(signature + message) == message
    with pytest.raises(InvalidSignature, match="another message") as caught:
        key.verify(message + b"!", signature)
    assert not isinstance(caught.value, MalformedSignature)


def test_keys_are_values():
    assert bytes(KEY) == KEY_BYTES and KEY.level is sqisign.LEVEL1
    assert {KEY, VerifyKey(1, KEY_BYTES), pickle.loads(pickle.dumps(KEY))} == {KEY}
    assert VerifyKey(1, bytes(83)) != KEY
    assert repr(KEY) == f"<isosimd.sqisign.VerifyKey of LEVEL1: {KEY_BYTES[:8].hex()}...>"
    with pytest.raises(AttributeError):
        KEY.level = sqisign.LEVEL3


@pytest.mark.parametrize(
    ("data", "kind", "cause"),
    [
        (KEY_BYTES[1:], isosimd.WrongLength, "83 bytes, not 82"),
        (b"\xff" * 83, isosimd.NotCanonical, "not below"),
        (b"\2".ljust(83, b"\0"), isosimd.SingularCurve, "singular"),
    ],
)
def test_malformed_key(data, kind, cause):
    with pytest.raises(kind, match=cause):
        VerifyKey(1, data)
    assert type(sqisign.examine_batch(1, [(data, MESSAGE, SIGNATURE)])[0]) is kind


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "wrong length"),
        (b"\xff" * 200, "not below"),
        (SIGNATURE[:82] + b"\xff" * 118, "too large"),
        (b"\2".ljust(200, b"\0"), "singular"),
    ],
)
def test_malformed_signature(data, cause):
    assert sqisign.check_signature(1, SIGNATURE) is None
    with pytest.raises(MalformedSignature, match=cause):
        sqisign.check_signature(1, data)
    with pytest.raises(MalformedSignature, match=cause):
        KEY.verify(MESSAGE, data)
    with pytest.raises(MalformedSignature, match=cause):
        KEY.open(data)


@pytest.mark.parametrize("threads", [0, 1, 3])
def test_batch(threads):
    kinds = {
        (KEY, MESSAGE, SIGNATURE): type(None),
        (KEY, b"", SIGNATURE): InvalidSignature,
        (KEY_BYTES, MESSAGE, SIGNATURE): type(None),
        (KEY, MESSAGE, SIGNATURE[1:]): MalformedSignature,
        (b"", MESSAGE, SIGNATURE): isosimd.WrongLength,
    }
    items = list(kinds) * 5
    faults = sqisign.examine_batch(1, iter(items), threads=threads)
    assert [type(fault) for fault in faults] == [kinds[item] for item in items]
    assert sqisign.verify_batch(1, items, threads=threads) == [True, False, True, False, False] * 5
    assert sqisign.verify_batch(1, [], threads=threads) == []


@pytest.mark.parametrize(
    ("call", "kind", "cause"),
    [
        (lambda: VerifyKey(2, KEY_BYTES), ValueError, "1, 3 or 5, not 2"),
        (lambda: VerifyKey(True, KEY_BYTES), TypeError, "level must be an integer"),
        (lambda: VerifyKey(1, KEY_BYTES.hex()), TypeError, "must be bytes"),
        (lambda: KEY.verify("hello", SIGNATURE), TypeError, "message must be bytes"),
        (lambda: KEY.verify(MESSAGE, None), TypeError, "signature must be bytes"),
        (lambda: sqisign.verify_batch(1, SIGNED[1]), TypeError, "an item must be a tuple"),
        (lambda: sqisign.verify_batch(1, {SIGNED[1]}), TypeError, "must be a sequence"),
        (lambda: sqisign.verify_batch(1, [], threads=-1), ValueError, "threads"),
        (lambda: sqisign.verify_batch(3, [(KEY, b"", b"")]), isosimd.WrongSet, "level 1"),
        (lambda: _native.sqisign_verify_batch(1, ((b"", b"", 3),), 1), TypeError, "bytes"),
        (lambda: _native.sqisign_verify_batch(2, (SIGNED[1],), 1), isosimd.Unavailable, "built"),
    ],
)
def test_misuse(call, kind, cause):
    with pytest.raises(kind, match=cause):
        call()


def test_concurrent_callers_get_their_own_verdicts():
    messages = [MESSAGE if i % 3 else b"" for i in range(24)]
    with concurrent.futures.ThreadPoolExecutor(len(messages)) as pool:
        calls = [pool.submit(KEY.verify, message, SIGNATURE) for message in messages]
    expected = [type(None) if message else InvalidSignature for message in messages]
    assert [type(call.exception()) for call in calls] == expected


@pytest.mark.parametrize(
    "call", [lambda: KEY.verify(MESSAGE, SIGNATURE), lambda: sqisign.verify_batch(1, [SIGNED[1]])]
)
def test_releases_the_gil(call):
    """With so long an interval, the other thread runs only if a call lets it."""
    go, has_run = threading.Event(), threading.Event()
    other = threading.Thread(target=lambda: (go.wait(), has_run.set()))
    usual = sys.getswitchinterval()
    sys.setswitchinterval(1000)
    try:
        other.start()
        go.set()
        assert any((call(), has_run.is_set())[1] for _ in range(1000))
    finally:
        sys.setswitchinterval(usual)
        other.join()
