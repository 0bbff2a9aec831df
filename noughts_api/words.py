"""Comparing names as a reader would, for the list of banned words and for the admin's search."""

import re
from collections.abc import Iterable
from itertools import combinations
from pathlib import Path
from unicodedata import category, normalize
from unicodedata import name as unicode_name

# These are drawn as nothing, though Unicode does not count them as format characters.
INVISIBLE = re.compile(
    "[\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2065\u3164\uffa0\ufff0-\ufff8\U000e0000-\U000e0fff]"
)
# These have an accent that Unicode cannot take off.
PLAIN_LETTERS = str.maketrans("\u0131\u00f8\u0142\u0111\u0127", "ioldh")
SCRIPTS_WITHOUT_SPACES = (
    "CJK",
    "HIRAGANA",
    "KATAKANA",
    "THAI",
    "LAO",
    "KHMER",
    "MYANMAR",
    "TIBETAN",
)
# In the scripts of South and East Asia, a mark is a vowel or makes another letter.
FIRST_ASIAN_LETTER = "\u0900"
ASIAN_MARK = re.compile("[\u0900-\u1aaf\u3099\u309a]")


def fold(text: str) -> str:
    """The text's letters and digits in lower case, with one space for each run of anything else.

    Accents and invisible characters are dropped, and full-width forms become ordinary ones.
    """
    # Changing the case can itself add an accent, so the text is taken apart again after it.
    decomposed = normalize("NFKD", normalize("NFKD", text).casefold())
    kept = " "
    for character in decomposed.translate(PLAIN_LETTERS):
        kind = category(character)
        if kind == "Cf" or INVISIBLE.match(character):
            continue
        if not kind.startswith("M"):
            kept += character if character.isalnum() else " "
        elif ASIAN_MARK.match(character) and kept[-1] >= FIRST_ASIAN_LETTER:
            kept += character
    return " ".join(normalize("NFC", kept).split())


class WordList:
    """Banned words and phrases. A check takes the same time however many there are."""

    def __init__(self, entries: Iterable[str] = ()) -> None:
        self.phrases: set[tuple[str, ...]] = set()  # These match as whole words.
        self.fragments: set[str] = set()  # These match anywhere.
        self.symbols: set[str] = set()  # These have a symbol, and match anywhere as they stand.
        for entry in entries:
            folded = fold(entry)
            # Without its symbols, an entry such as "a$$" would ban the word "a".
            if not folded or any(category(one).startswith("S") or one in "@*#" for one in entry):
                self.symbols.add(_visible(entry))
            elif any(map(_ends_a_word, folded)):
                self.fragments.add(folded)
            else:
                self.phrases.add(tuple(folded.split()))

    def matches(self, name: str) -> bool:
        folded = fold(name)
        spaced = "".join(" " if _ends_a_word(character) else character for character in folded)
        return (
            _has_run_among(tuple(spaced.split()), self.phrases)
            or _has_run_among(folded, self.fragments)
            or _has_run_among(_visible(name), self.symbols)
        )


def read_word_list(path: str) -> WordList:
    if not path:
        return WordList()
    try:
        # Windows begins a UTF-8 file with a byte-order mark.
        text = Path(path).expanduser().read_text(encoding="utf-8-sig")
    except OSError as error:
        raise ValueError(f"cannot read {path} ({error.strerror}).") from None
    except UnicodeDecodeError:
        raise ValueError(f"{path} is not UTF-8. Save it as UTF-8.") from None
    if "\0" in text:
        raise ValueError(f"{path} looks like UTF-16. Save it as UTF-8.")
    return WordList(text.splitlines())


def _ends_a_word(character: str) -> bool:
    return character.isdigit() or unicode_name(character, "").startswith(SCRIPTS_WITHOUT_SPACES)


def _visible(text: str) -> str:
    """The text in lower case, without accents, invisible characters or spaces at its ends."""
    plain = INVISIBLE.sub("", normalize("NFKD", text).casefold())
    kept = "".join(one for one in plain if not category(one).startswith(("Cf", "M")))
    return " ".join(kept.split())


def _has_run_among(items: str | tuple[str, ...], wanted: set[str] | set[tuple[str, ...]]) -> bool:
    """Whether any unbroken run of the items is in `wanted`."""
    if not wanted:
        return False
    ends = range(len(items) + 1)
    return any(items[start:end] in wanted for start, end in combinations(ends, 2))
