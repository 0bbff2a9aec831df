"""Comparing names as a reader would: for banned words, cleared names and the admin's search."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from pathlib import Path
from unicodedata import category, decomposition, normalize
from unicodedata import name as unicode_name

# These are drawn as nothing, though Unicode does not count them as format characters.
INVISIBLE = re.compile(
    "[\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2065\u3164\uffa0\ufff0-\ufff8\U000e0000-\U000e0fff]"
)
# Some fonts draw these of them as a space.
FILLERS = "\u115f\u1160\u3164\uffa0"
# The tatweel of Arabic, and its like in N'Ko and Mongolian, only make a word longer.
STRETCHERS = "\u0640\u07fa\u180a"
# These have an accent that Unicode cannot take off.
PLAIN_LETTERS = str.maketrans("\u0131\u00f8\u0142\u0111\u0127", "ioldh")
KATAKANA_AS_HIRAGANA = {code: code - 0x60 for code in range(0x30A1, 0x30F7)}
PERSIAN_AS_ARABIC = str.maketrans("\u06a9\u06cc", "\u0643\u064a")
# Arabic joins its article, and often its word for addressing somebody, to the word after.
ARABIC_PREFIXES = ("\u0627\u0644", "\u064a\u0627")
# Greek drops its accents in capitals, and Arabic and Hebrew usually leave their marks out.
SCRIPTS_WITH_ACCENTS = ("LATIN", "CYRILLIC")
# Korean has spaces, but joins its particles to the word before.
SCRIPTS_WITHOUT_SPACES = (
    "CJK",
    "HIRAGANA",
    "KATAKANA",
    "HANGUL",
    "THAI",
    "LAO",
    "KHMER",
    "MYANMAR",
    "TIBETAN",
)
ACCENT = re.compile("[\u0300-\u0333]")
# In the scripts of South and East Asia, a mark is a vowel or makes another letter.
FIRST_ASIAN_LETTER = "\u0900"
ASIAN_MARK = re.compile("[\u0900-\u1aaf\u3099\u309a]")
# This is put where a word may begin with no space before it. No name can hold it.
JOINT = "\0"


def fold(text: str) -> str:
    """The text's letters and digits alone, in lower case and without accents."""
    return "".join(_words(_spelling(text, keep_accents=False)))


def imitates(name: str, original: str) -> bool:
    """Returns whether the name reads as the original, despite other case, accents or spacing.

    It must have just the original's letters and digits, and every one of its symbols.
    """
    # A sign, such as ™ or ², folds into letters or digits, so the name is tried without any too.
    without_signs = "".join(one for one in name if not _kind_of_sign(one))
    has_its_letters = fold(original) in (fold(name), fold(without_signs))
    spelling = _spelling(original, keep_accents=False).replace(" ", "")
    # A name with no letters, such as "(.)", is made of its punctuation.
    symbols = [one for one in spelling if category(one).startswith("S") or not fold(original)]
    return has_its_letters and set(symbols) <= set(_spelling(name, keep_accents=False))


class WordList:
    """Banned words and phrases. A check takes the same time however many there are."""

    def __init__(self, entries: Iterable[str] = ()) -> None:
        self.words = _Entries()  # These match as whole words.
        self.phrases = _Entries()  # These do too, with or without their spaces.
        self.fragments = _Entries()  # These match anywhere.
        self.symbols = _Entries()  # These have a symbol, and match anywhere as they stand.
        for entry in entries:
            self._add(entry)

    def _add(self, entry: str) -> None:
        """Files an entry by how it must be matched: as a symbol, a fragment, a word or a phrase."""
        spelling = _spelling(entry, keep_accents=True)
        words = _words(spelling)
        joined = "".join(words)
        # Without its symbols, an entry such as "a$$" would ban the word "a".
        if not words or any(map(_is_symbol, entry)):
            self.symbols.add(spelling)
            self.symbols.add(spelling.replace(" ", ""))
        elif any(map(_is_digit_or_unspaced, joined)):
            self.fragments.add(" ".join(words))
            self.fragments.add(joined)
        elif len(words) == 1:
            self.words.add(joined)
            # A shorter word with a prefix is too likely to be another word.
            if len(joined) >= 3 and unicode_name(joined[0], "").startswith("ARABIC"):
                for prefix in ARABIC_PREFIXES:
                    self.words.add(prefix + joined)
        else:
            self.phrases.add(joined)

    def matches(self, name: str) -> bool:
        """Returns True if the name has a banned word.

        Entries keep their accents, and the name is tried both with and without its own.
        """
        jointed = _with_joints(name)
        spellings = {_spelling(jointed, keep_accents=True), _spelling(jointed, keep_accents=False)}
        if "I" in name:
            # In Turkish this is the capital of an i without a dot.
            spellings.add(_spelling(jointed.replace("I", "\u0131"), keep_accents=True))
        return any(map(self._matches_spelling, spellings))

    def _matches_spelling(self, jointed: str) -> bool:
        """Returns whether one spelling of a name has an entry of any of the four kinds.

        `jointed` has a JOINT wherever a word may begin with no space before it, as in "BigRat".
        """
        spelling = jointed.replace(JOINT, "")
        spaced = "".join(
            " " if _is_digit_or_unspaced(character) else character for character in jointed
        )
        parts_by_word = [word.split(JOINT) for word in _words(spaced)]
        all_parts = [part for parts in parts_by_word for part in parts if part]
        return (
            any(map(self.words.has_run_of, parts_by_word))
            or self.phrases.has_run_of(all_parts)
            or self.fragments.has_run_of(" ".join(_words(spelling)))
            or self.symbols.has_run_of(spelling)
        )


class _Entries:
    def __init__(self) -> None:
        self.texts: set[str] = set()
        self.longest = 0

    def add(self, text: str) -> None:
        if text:
            self.texts.add(text)
            self.longest = max(self.longest, len(text))

    def has_run_of(self, parts: Sequence[str]) -> bool:
        """Whether any unbroken run of the parts spells an entry."""
        for start in range(len(parts)):
            run = ""
            for part in parts[start : start + self.longest]:
                run += part
                if run in self.texts:
                    return True
        return False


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


def _spelling(text: str, *, keep_accents: bool) -> str:
    """The text in lower case and ordinary width, without whatever a reader passes over."""
    # Changing the case can itself add an accent, so the text is taken apart again after it.
    decomposed = normalize("NFKD", normalize("NFKD", text).casefold())
    decomposed = decomposed.replace("i\u0307", "i")  # This was Turkish's capital I with a dot.
    decomposed = decomposed.translate(KATAKANA_AS_HIRAGANA).translate(PERSIAN_AS_ARABIC)
    if not keep_accents:
        decomposed = decomposed.translate(PLAIN_LETTERS)
    kept = []
    letter = " "
    for character in decomposed:
        if _is_passed_over(character):
            continue
        if not _is_mark(character):
            letter = character
            kept.append(character)
        elif _changes_letter(letter, character, keep_accents=keep_accents):
            kept.append(character)
    return " ".join(normalize("NFC", "".join(kept)).split())


def _changes_letter(letter: str, mark: str, *, keep_accents: bool) -> bool:
    """Returns whether this combining mark makes another letter, and so has to be kept."""
    if ACCENT.match(mark):
        return keep_accents and unicode_name(letter, "").startswith(SCRIPTS_WITH_ACCENTS)
    return bool(ASIAN_MARK.match(mark)) and letter >= FIRST_ASIAN_LETTER and letter.isalpha()


def _words(spelling: str) -> list[str]:
    spaced = (one if one.isalnum() or one == JOINT or _is_mark(one) else " " for one in spelling)
    return "".join(spaced).split()


def _with_joints(name: str) -> str:
    """Puts a joint wherever a reader would see a new word begin, though there is no space."""
    jointed = []
    before = ""
    for index, character in enumerate(name):
        if character in FILLERS:
            jointed.append(JOINT)
        elif not (_is_passed_over(character) or _is_mark(character)):
            if before and _begins_word(before, character, name[index + 1 : index + 2]):
                jointed.append(JOINT)
            before = before[-1:] + character
        jointed.append(character)
    return "".join(jointed)


def _begins_word(before: str, character: str, following: str) -> bool:
    """Returns whether a reader sees a new word begin at `character`, though there is no space.

    That is true of the R in "BigRat" and "BIGRat", but not in "BRat", and of the sign in "rat™".
    `before` is the two characters before it.
    """
    previous = before[-1]
    if character.isupper():
        ends_capitals = len(before) == 2 and before.isalpha() and following.islower()
        if previous.islower() or ends_capitals:
            return True
    return _kind_of_sign(previous) != _kind_of_sign(character)


# These are asked of each character several times, and most names share the same few characters.


@lru_cache(maxsize=1024)
def _kind_of_sign(character: str) -> str:
    """Returns Unicode's tag, such as "<super>", for a sign like ™ or ², or else empty text.

    A sign is a raised or lowered character, or a symbol or Roman numeral that Unicode can spell
    with ordinary characters.
    """
    tag = decomposition(character).partition(" ")[0]
    is_raised_or_lowered = tag in ("<super>", "<sub>")
    is_sign = tag.startswith("<") and category(character).startswith(("S", "Nl"))
    return tag if is_raised_or_lowered or is_sign else ""


@lru_cache(maxsize=1024)
def _is_digit_or_unspaced(character: str) -> bool:
    return character.isdigit() or unicode_name(character, "").startswith(SCRIPTS_WITHOUT_SPACES)


@lru_cache(maxsize=1024)
def _is_passed_over(character: str) -> bool:
    is_invisible = category(character) == "Cf" or bool(INVISIBLE.match(character))
    return is_invisible or character in STRETCHERS


@lru_cache(maxsize=1024)
def _is_mark(character: str) -> bool:
    return category(character).startswith("M")


def _is_symbol(character: str) -> bool:
    return category(character).startswith("S") or character in "@*#"
