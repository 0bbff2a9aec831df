import pytest

from games.words import WordList, imitates, read_word_list
from tests.client import faults, ok

WORDS = WordList(["rat", "Big  Ché", "h8", "バカ", "ควาย", "कम", "🖕", "", " ", "STRAßE", "a$$"])


@pytest.mark.parametrize(
    "name",
    [
        *("RÄT_88", "a.rat!", "9rat9", "ｒａｔ", "r\u200ba\u00adt", "r\u3164at", "𝐑𝐀𝐓", "ratさん"),
        *("big-1-ché", "xxH8xx", "このﾊﾞｶ者", "ไอ้ควายนี่", "कम"),
        *("a🖕🏽", "strasse", "A$$", "ra\u2065t", "ra\u0e49t"),
    ],
)
def test_refused(name):
    assert WORDS.matches(name)


@pytest.mark.parametrize(
    "name", ["Pirate", "Just a guy", "rats", "big", "che big", "ハカ", "कमी", "🙂", "", "8h"]
)
def test_accepted(name):
    assert not WORDS.matches(name)


MANY_LANGUAGES = WordList(
    [
        *("rat", "rotten egg", "big bad wolf", "göt", "đĩ", "piç", "sıç", "sık", "хуй", "μαλάκας"),
        *("كلب", "له", "أحمق", "ばか", "アホ", "바보", "멍청한 놈"),
    ]
)


@pytest.mark.parametrize(
    "name",
    [
        *("BigRat", "RatKing", "theRAT", "rAt", "BigRaT"),
        *("CaféRat", "Cafe\u0301Rat", "ＢｉｇＲａｔ"),
        *("RottenEgg", "rottenegg", "MyRottenEgg", "rotten\u200begg", "bigbad wolf", "BigBadWolf"),
        *("rat™", "™rat", "rat℠", "rat№", "ratº", "ratⅡ", "ⓡⓐⓣ", "ⓡⓐⓣ™", "rat®", "rat²"),
        *("كـلـب", "كَلْب", "ﻛﻠﺐ", "احمق"),
        *("バカ", "ﾊﾞｶ", "あほ"),
        *("바보야", "너는바보다", "멍청한놈아"),
        *("BIGRat", "RATKing", "Big\u3164rat", "کلب", "الكلب", "ياكلب", "g\u0336ö\u0336t", "SIK"),
        *("GÖT", "go\u0308t", "KocaGöt", "RÄT", "ĐĨ", "PİÇ", "SIÇ", "ХУЙ", "ΜΑΛΑΚΑΣ"),
    ],
)
def test_refused_in_any_language(name):
    assert MANY_LANGUAGES.matches(name)


@pytest.mark.parametrize(
    "name",
    [
        *("BRat", "الله", "Sik", "PIRATE", "PIRate"),
        *("Got Milk", "Lady Di", "đi", "dĩ", "Pic", "хуи", "Pirate", "PiRate", "Pirate™"),
        *("ⓟⓘⓡⓐⓣⓔ", "Ra Tan", "r at", "Rotten", "rotteneggs", "바다", "바봉", "はか", "قلب"),
    ],
)
def test_accepted_in_any_language(name):
    assert not MANY_LANGUAGES.matches(name)


@pytest.mark.parametrize(
    ("name", "original", "is_imitation"),
    [
        *[("Rude＄", "Rude$", True), ("🖕", "🖕\ufe0f", True), ("Rat", "Ⓡⓐⓣ", True)],
        *[("Rude", "#Rude", True), ("Bob™", "Bob", True), ("(.) (.)!", "(.)(.)", True)],
        *[("Bob", "Bob 🖕", False), ("🙂", "(.)(.)", False), ("Bobby", "Bob", False)],
    ],
)
def test_what_imitates_a_cleared_name(name, original, is_imitation):
    assert imitates(name, original) == is_imitation


def test_a_new_name_is_checked_and_a_stored_one_is_not(guest, anyone, settings, tmp_path):
    player = guest(name="Rat")
    (tmp_path / "words").write_bytes("\ufeffrat\r\nmouse\r\n".encode())
    settings.BANNED_WORDS = read_word_list(str(tmp_path / "words"))
    assert list(faults(anyone.post("/players", json={"name": "RÄT_88"}))) == ["name"]
    assert list(faults(player.patch("/players/me", json={"name": "Mouse"}))) == ["name"]
    assert ok(player.get("/players/me"))["name"] == "Rat"
    ok(player.patch("/players/me", json={"name": "Pirate"}))


@pytest.mark.parametrize("encoding", ["latin-1", "utf-16", "utf-16-le"])
def test_a_list_in_another_encoding_is_refused(tmp_path, encoding):
    (tmp_path / "words").write_bytes(("rät" if encoding == "latin-1" else "rat").encode(encoding))
    with pytest.raises(ValueError, match="UTF-8"):
        read_word_list(str(tmp_path / "words"))


def test_an_entry_with_a_symbol_does_not_match_across_a_space():
    assert WORDS.matches("Tina$$")
    assert not WORDS.matches("Tina $$")
