import random

import pytest

from myopia.errors import MyopiaError
from myopia.io.files import read_text

WESTERN = ["owl", "Möwe", "größer", "conceição", "à", "20°", "©", "5\xa0€", "“Águila”", "–", "«\xa0Héron"]
OTHERS = {"gbk": "狗 鸡 海鸥 乌鸦 狐狸", "cp1251": "ёж чайка сова", "euc_kr": "개 참새 갈매기"}


def some_sheet(rng, names):
    return "".join(f"IMG_{n}.jpg,{rng.choice(names)}\n" for n in range(rng.choice([1, 2, 5, 200])))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_even_the_shortest_files_read_as_they_were_saved(tmp_path, encoding):
    rng, path = random.Random(0), tmp_path / "file.txt"
    for _ in range(100):
        text = some_sheet(rng, WESTERN if encoding == "cp1252" else [*WESTERN, "猫", "кошка", "🐦"])
        path.write_bytes(text.replace("\n", "\r\n").encode(encoding))
        assert read_text(path) == text


@pytest.mark.parametrize("encoding", OTHERS)
def test_other_scripts_are_never_read_as_windows_1252(tmp_path, encoding):
    rng, path = random.Random(0), tmp_path / "file.txt"
    for _ in range(50):
        text = some_sheet(rng, rng.sample(OTHERS[encoding].split(), 2))
        path.write_bytes(text.encode(encoding))
        with pytest.raises(MyopiaError, match="`encoding`"):
            read_text(path)
        assert read_text(path, encoding=encoding, insist=True) == text


def test_a_binary_file_is_not_text(tmp_path):
    path = tmp_path / "file.txt"
    path.write_bytes(b"PK\x03\x04\x00\x00")
    with pytest.raises(MyopiaError, match="not a text file"):
        read_text(path)
