"""The words of a sentence, and the inflections of English."""

import re
from functools import lru_cache

from attrs import frozen

from boardrules.rules.loader.nodes import plain

BULLET = "\N{BULLET}"
INDENT, NEW_LINE = "<indent>", "<line>"
"""The tokens that start an indented block, and each further line of it."""

_TOKEN = re.compile(
    r"(?im)(?P<bullet>^ *[-*](?= ))|\bcan(?=not\b)|(?<=\bcan)not\b|[^\W_]+?(?=n't\b)|n't\b|'s\b|(?<=s)'(?!\w)|'re\b"
    r"|[0-9]+(?:[.,][0-9]+)+|[^\W_]+|(?P<unspoken>(?<=[^\W\d])-(?=\w)|(?<=\d)-(?=[^\W\d])|[\"_)])"
    r"|(?P<dash>(?<= )--?(?= |$))|\S"
)
_SPELLINGS = {"n't": "not", "ca": "can", "'": "'s", "'re": "are", "(": ",", "!": ".", "\N{EM DASH}": ":", "&": "and"}
_IRREGULAR = {
    **dict.fromkeys(("is", "are", "was", "were", "been", "being"), "be"),
    **dict.fromkeys(("has", "had"), "have"),
    **dict.fromkeys(("does", "did"), "do"),
    **dict.fromkeys(("drawn", "drew"), "draw"),
    **dict.fromkeys(("taken", "took"), "take"),
    **dict.fromkeys(("given", "gave"), "give"),
    **dict.fromkeys(("stolen", "stole"), "steal"),
    **dict.fromkeys(("chosen", "chose"), "choose"),
    "dealt": "deal",
    "spent": "spend",
    "paid": "pay",
    "lost": "lose",
    "kept": "keep",
    "won": "win",
    "bought": "buy",
    "sold": "sell",
    "built": "build",
    "woken": "wake",
    "shown": "show",
    "held": "hold",
}
_ENDINGS = (("ies", "y"), ("ied", "y"), ("es", ""), ("s", ""), ("ed", ""), ("ed", "e"), ("ing", ""), ("ing", "e"))


@frozen
class Token:
    word: str
    start: int
    end: int


def tokenize(source: str, start: int = 0, end: int | None = None) -> list[Token]:
    """Hyphens and quotes part words as spaces do, and an opening bracket reads as a comma."""
    tokens = []
    for found in _TOKEN.finditer(source, start, len(source) if end is None else end):
        if not found["unspoken"]:
            word = BULLET if found["bullet"] else ":" if found["dash"] else plain(found[0])
            tokens.append(Token(_SPELLINGS.get(word, word), *found.span()))
    return tokens


@lru_cache(maxsize=4096)
def spoken(name: str) -> tuple[str, ...]:
    """The words by which a sentence says a name."""
    return tuple(token.word for token in tokenize(plain(name)))


@lru_cache(maxsize=4096)
def stems(word: str) -> frozenset[str]:
    """The verbs of which a word may be a form, itself among them."""
    found = {word, _IRREGULAR.get(word, word)}
    for ending, restored in _ENDINGS:
        if word.endswith(ending) and len(stem := word.removesuffix(ending)) + len(restored) > 2:
            found.add(stem + restored)
            if ending in ("ed", "ing") and stem[-1] == stem[-2]:
                found.add(stem[:-1])
    return frozenset(found)


def is_third_person(verb: str) -> bool:
    return verb.endswith("s") and not verb.endswith(("ss", "us"))


def singular(noun: str) -> str:
    if noun.endswith("ies"):
        return noun[:-3] + "y"
    if noun.endswith(("sses", "xes", "ches", "shes")):
        return noun[:-2]
    return noun[:-1] if is_third_person(noun) else noun


def plural(noun: str) -> str:
    if is_third_person(noun):
        return noun
    if re.search("[^aeiou]y$", noun):
        return noun[:-1] + "ies"
    return noun + ("es" if noun.endswith(("s", "x", "ch", "sh")) else "s")
