"""The file of a trained policy. It is JSON, with a line for each feature: its kind, its terms and its weights."""

import json
import re
from collections.abc import Mapping
from functools import lru_cache
from hashlib import sha256
from typing import Any

import yaml

from boardrules.bots.learning.learnt import Learnt
from boardrules.bots.learning.policy import FIRST_NAME, TERM_BITS, UNKNOWN, WIDTH
from boardrules.bots.learning.sight import KINDS, feature
from boardrules.errors import UsageError
from boardrules.play.rulebook import Rulebook

DECIMALS = 4
_KIND, _VERSION = "boardrules expert", 1
_LARGEST_WEIGHT = 1e9
_NOT_RULES = ("appearance", "wording", "description")
_HEADER = {"game": str, "rules": str, "players": int, "seed": int, "games": int}


@lru_cache(maxsize=4)
def rules_digest(rulebook: Rulebook) -> str:
    """It stays the same if only comments, looks, wording or the names of files change."""
    contents = sorted(filter(None, (_rules_in(name, text) for name, text in rulebook.sources.files.items())))
    return sha256(json.dumps([contents, rulebook.options], sort_keys=True).encode()).hexdigest()[:32]


def _rules_in(name: str, text: str) -> str:
    try:
        data = yaml.load(text, getattr(yaml, "CBaseLoader", yaml.BaseLoader)) if re.search(r"\.ya?ml$", name) else None
    except yaml.YAMLError:
        data = None
    if not isinstance(data, dict):
        return "\n".join(text.splitlines())
    rules = {key: value for key, value in data.items() if key not in _NOT_RULES}
    return json.dumps(rules) if rules else ""


def written(learnt: Learnt) -> str:
    header = {"kind": _KIND, "version": _VERSION, **{key: getattr(learnt, key) for key in _HEADER}}
    rows = (
        json.dumps([*_spelt(learnt, found), learnt.weights[row * WIDTH : (row + 1) * WIDTH]], separators=(",", ":"))
        for row, found in enumerate(learnt.features)
    )
    return json.dumps(header)[:-1] + ', "features": [\n' + ",\n".join(rows) + "\n]}\n"


def _spelt(learnt: Learnt, found: int) -> list[str | int]:
    terms = [found >> TERM_BITS * at & (1 << TERM_BITS) - 1 for at in (2, 1, 0)]
    return [KINDS[found >> 3 * TERM_BITS], *(learnt.names[one - FIRST_NAME] if one > UNKNOWN else one for one in terms)]


def read(content: bytes, file: str) -> Learnt:
    """Raises `UsageError` unless it is all there."""
    try:
        data = json.loads(content)
    except (ValueError, RecursionError):
        data = None
    if not (isinstance(data, dict) and data.get("kind") == _KIND):
        what = "is damaged: it is not valid JSON" if data is None and _KIND.encode() in content[:80] else None
        raise UsageError(f"`{file}` {what or 'is not a file that `boardrules train` wrote'}")
    if type(version := data.get("version")) is int and version > _VERSION:
        raise UsageError(f"`{file}` was written by a later version of boardrules: upgrade, or train again")
    try:
        return _learnt(data)
    except ValueError as error:
        raise UsageError(f"`{file}` is damaged: {error}") from None


def _learnt(data: Mapping[str, Any]) -> Learnt:
    for key, kind in {"version": int, **_HEADER, "features": list}.items():
        if type(data.get(key)) is not kind:
            raise ValueError(f"`{key}` is missing, or of the wrong kind")
    names: dict[str, int] = {}
    rows: dict[int, list[float]] = {}
    for number, row in enumerate(data["features"], 1):
        match row:
            case [str(name), first, second, third, list(weights)] if name in KINDS and _are_weights(weights):
                terms = [_term(one, names, number) for one in (first, second, third)]
                rows[feature(KINDS.index(name), *terms)] = weights
        if len(rows) != number:
            raise ValueError(f"feature {number} is not a new kind and three terms, with {WIDTH} weights")
    if not rows:
        raise ValueError("it has no features")
    weights = [float(weight) for row in rows.values() for weight in row]
    return Learnt(**{key: data[key] for key in _HEADER}, names=tuple(names), features=list(rows), weights=weights)


def _are_weights(weights: list[Any]) -> bool:
    return len(weights) == WIDTH and all(type(one) in (int, float) and abs(one) < _LARGEST_WEIGHT for one in weights)


def _term(term: object, names: dict[str, int], number: int) -> int:
    if isinstance(term, str) and FIRST_NAME + len(names) < 1 << TERM_BITS:
        return names.setdefault(term, FIRST_NAME + len(names))
    if type(term) is int and 0 <= term < FIRST_NAME:
        return term
    raise ValueError(f"feature {number} has a term that is neither a name nor a number from 0 to {UNKNOWN}")
