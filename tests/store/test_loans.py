import pytest

from p2p_spades.store.loans import lender_of

FORMAT_1 = b'{"format": 1, "lender": "ab.journal", "address": "10.0.0.2:80", "token": "", "onlookers": []}'


def test_a_released_loan_says_who_lent_the_seat(tmp_path):
    assert lender_of(tmp_path / "key.journal") is None
    (tmp_path / "key.loan").write_bytes(FORMAT_1)
    assert lender_of(tmp_path / "key.journal") == "ab.journal"


@pytest.mark.parametrize("damaged", [b"", FORMAT_1[:40], b"\xff\0", b"[]", b'{"token": 1}'])
def test_a_damaged_loan_still_marks_its_seat_as_lent(tmp_path, damaged):
    (tmp_path / "key.loan").write_bytes(damaged)
    assert lender_of(tmp_path / "key.journal") == ""
