import pytest

from boardrules.rules.loader.encodings import decode

WESTERN = ["µ", "•", "§", "ÉÈœufÉÈ", "ÉÈ£3ÅÄÖ", "¿qué?", "«x»", "€5", "d'été", "# coding: latin-1 é"]
OTHERS = ["★★★", "♥♦♣♠", "───────", "蛙", "🐸🐸", "Żółw", "ضفدع"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "utf-16-le", "utf-16-be", "cp1252"])
def test_short_files_of_odd_names_read_as_they_were_written(encoding):
    names = WESTERN if encoding == "cp1252" else WESTERN + OTHERS
    texts = [form.format(name) for name in names for form in ("name\n{}", "name\n{}\n", "- name: {}\r\n")]
    assert [str(decode(text.encode(encoding))) for text in texts] == texts


def test_a_stray_nul_does_not_make_a_file_utf_16():
    assert decode(b"name,rank\nFro\0g,1\n").encoding == "utf_8"
