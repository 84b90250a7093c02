import random

import pytest

from myopia.errors import MyopiaError
from myopia.io.files import read_stored_text, read_text

WESTERN = "abc ,\n.0" * 3 + "éüñß©°±µ€–“”…½×ÅØ\xa0"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_even_the_shortest_files_read_as_they_were_saved(tmp_path, encoding):
    rng = random.Random(0)
    alphabet = WESTERN if encoding == "cp1252" else WESTERN + "猫狗кошка🐦→"
    path = tmp_path / "file.txt"
    for _ in range(200):
        text = "".join(rng.choices(alphabet, k=rng.choice([0, 1, 2, 5, 50]))) + "é"
        path.write_bytes(text.replace("\n", "\r\n").encode(encoding))
        assert read_text(path) == text


def test_a_binary_file_is_not_text(tmp_path):
    path = tmp_path / "file.txt"
    path.write_bytes(b"PK\x03\x04\x00\x00")
    with pytest.raises(MyopiaError, match="not a text file"):
        read_text(path)


def test_a_damaged_byte_does_not_garble_the_rest_of_a_stored_file(tmp_path):
    path = tmp_path / "run.jsonl"
    path.write_bytes("café\n".encode() + b"\xc3")
    with pytest.raises(MyopiaError, match="damaged at byte 6"):
        read_stored_text(path)
