"""The page's own X25519 and ChaCha20-Poly1305, held to the RFCs' vectors and to libsodium."""

from contextlib import closing
from random import Random

import pytest
from nacl.bindings import crypto_scalarmult
from nacl.secret import Aead

from p2p_spades.ui.web.page_files import STATIC
from tests.ui.web.phone import Phone
from tests.ui.web.served import Served

_CALL_EACH = """async ([file, name, calls]) => {
    const [{ bytesIn, hexOf }, module] = await Promise.all([import("/scripts/bytes.js"), import(file)]);
    return calls.map((values) => {
        try {
            const given = values.map((each) => typeof each === "string" ? bytesIn(each) : each);
            return hexOf(module[name](...given));
        } catch {
            return null;
        }
    });
}"""


@pytest.fixture(scope="module")
def call_each(chromium):
    """Calls a function of the scripts with each list of values. It gives None where that throws."""

    def call(file, name, calls):
        calls = [[each.hex() if isinstance(each, bytes) else each for each in values] for values in calls]
        results = phone.page.evaluate(_CALL_EACH, [f"/scripts/{file}.js", name, calls])
        return [each if each is None else bytes.fromhex(each) for each in results]

    with (
        closing(Served()) as served,
        closing(Phone(chromium, f"http://{served.site.codes.address}/")) as phone,
    ):
        phone.page.route("**/scripts/*", lambda it: it.fulfill(path=STATIC / it.request.url.split("/", 3)[3]))
        yield call


@pytest.mark.parametrize(
    ("file", "name", "values", "ending"),
    [
        pytest.param(
            "curve",
            "x25519",
            ["77076d0a7318a57d3c16c17251b26645df4c2f87ebc0992ab177fba51db92c2a", "09" + "00" * 31],
            "8520f0098930a754748b7ddcb43ef75a0dbf3a0d26381af4eba4a98eaa9b4e6a",
            id="RFC 7748, 6.1: the public key",
        ),
        pytest.param(
            "curve",
            "x25519",
            [
                "77076d0a7318a57d3c16c17251b26645df4c2f87ebc0992ab177fba51db92c2a",
                "de9edb7d7b7dc1b4d35b61c2ece435373f8343c85b78674dadfc7e146f882b4f",
            ],
            "4a5d9d5ba4ce2de1728e3bf480350f25e07e21c947d19e3376f09b3c1e161742",
            id="RFC 7748, 6.1: the shared secret",
        ),
        pytest.param(
            "cipher",
            "chacha20",
            [bytes(range(32)), "000000090000004a00000000", 80],
            "10f1e7e4d13b5915500fdd1fa32071c4",
            id="RFC 8439, 2.3.2",
        ),
        pytest.param(
            "cipher",
            "poly1305",
            [
                "85d6be7857556d337f4452fe42d506a80103808afb0db2fd4abff6af4149f51b",
                b"Cryptographic Forum Research Group",
            ],
            "a8061dc1305136c6c22b8baf0c0127a9",
            id="RFC 8439, 2.5.2",
        ),
    ],
)
def test_the_published_vectors(call_each, file, name, values, ending):
    assert call_each(file, name, [values])[0].hex().endswith(ending)


def test_the_curve_agrees_with_libsodium(call_each):
    random = Random(1)
    pairs = [(random.randbytes(32), random.randbytes(32)) for _ in range(30)]
    pairs += [(bytes(32), b"\xff" * 32), (b"\xff" * 32, b"\x02" + bytes(31))]
    assert call_each("curve", "x25519", pairs) == [crypto_scalarmult(*pair) for pair in pairs]


def test_the_cipher_agrees_with_libsodium_and_opens_nothing_that_was_changed(call_each):
    random = Random(2)
    cases = [tuple(map(random.randbytes, (32, 24, size))) for size in (*range(131), 16 * 1024)]
    sealed = [(key, nonce, Aead(key).encrypt(text, nonce=nonce).ciphertext) for key, nonce, text in cases]
    assert call_each("cipher", "seal", cases) == [each[2] for each in sealed]
    assert call_each("cipher", "unseal", sealed) == [each[2] for each in cases]

    def changed(data):
        at = random.randrange(len(data))
        return random.choice([data[:at], data[:at] + bytes([data[at] ^ 1]) + data[at + 1 :]])

    assert set(call_each("cipher", "unseal", [(key, nonce, changed(box)) for key, nonce, box in sealed])) == {
        None
    }
