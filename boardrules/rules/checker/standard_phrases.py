"""Reads the standard phrases, once for all games."""

from functools import cache
from typing import cast

from attrs import evolve, frozen

from boardrules.effects.phrases import Constant, Defined, Keyed, Meaning, Phrase, Primitive, Slot, Word
from boardrules.engine.core import types as t
from boardrules.engine.core.code import Gathering, Role
from boardrules.engine.core.model import Model
from boardrules.errors import Report
from boardrules.rules.checker.checked_game import Rules
from boardrules.rules.checker.text_reader import Reader
from boardrules.rules.loader import schema
from boardrules.rules.loader.bundled import data_root
from boardrules.rules.loader.nodes import Entries, Text
from boardrules.rules.loader.yaml_documents import read_yaml
from boardrules.rules.parser.readings import is_generic
from boardrules.rules.parser.vocabulary import Vocabulary

FILE = "<standard phrases>"
_OF_MAPS = ("a grid", "corners or edges", "tiles", "sides")


@frozen
class StandardPhrases:
    rules: Rules
    verbs: dict[Phrase, str]
    values: dict[Phrase, str]
    """The public phrases, each with what it means."""
    needs: dict[Phrase, str]
    """What a game must have to be given a phrase, for those that not every game has."""


def standard_for(game: schema.GameFile) -> StandardPhrases:
    """Reading the phrases of grids and tiles is a tenth of a load, which a game without them is spared."""
    has_grid = any(zone.kind in ("grid", "hex grid") for zone in game.zones.values())
    return standard(has_grid or any(kind.laid_on or kind.sides for kind in game.piece_types.values()))


def new_rules(game: schema.GameFile) -> Rules:
    """Rules that have the standard phrases and nothing else."""
    known, vocabulary = standard_for(game), Vocabulary()
    for phrase in known.verbs:
        if phrase not in known.needs:
            vocabulary.add_verb(phrase)
    for phrase in known.values:
        if phrase not in known.needs:
            vocabulary.values.add(phrase)
    formulas, procedures = list(known.rules.formulas), list(known.rules.procedures)
    return evolve(
        known.rules,
        model=Model(game.name.value),
        vocabulary=vocabulary,
        formulas=formulas,
        procedures=procedures,
        hooks=[],
    )


@cache
def standard(has_maps: bool = True) -> StandardPhrases:
    source, report = (data_root() / "grammar" / "phrases.yaml").read_text(encoding="utf-8"), Report()
    document = read_yaml(source, FILE, report)
    report.raise_if_failed({FILE: source})
    reader = Reader(Rules(Model(FILE), Vocabulary()), report)
    reader.vocabulary.types |= {"any": t.ANY, "nothing": t.NO_TYPE}
    reader.vocabulary.types |= {name: t.Type(t.Kind.SYMBOL, name=name) for name in ("direction", "facing", "side")}
    sections: dict[str, dict[Phrase, str]] = {}
    needs: dict[Phrase, str] = {}
    for section, entries in cast(Entries, document).entries:
        for pattern, entry in cast(Entries, entries).entries:
            keys = {key.key: cast(Text, value) for key, value in cast(Entries, entry).entries}
            if not has_maps and "needs" in keys and keys["needs"].value in _OF_MAPS:
                continue
            phrase = _declare(reader, section.key, pattern, keys)
            sections.setdefault(section.key, {})[phrase] = keys["means"].value if "means" in keys else ""
            if "needs" in keys:
                needs[phrase] = keys["needs"].value
    reader.finish()
    report.raise_if_failed({FILE: source})
    procedures = {procedure.name.split()[0]: index for index, procedure in enumerate(reader.rules.procedures)}
    reader.rules.uncover, reader.rules.subtract = procedures["uncover"], procedures["subtract"]
    reader.rules.unearth = procedures["unearth"]
    values = {
        evolve(phrase, type=reader.vocabulary.type_of(phrase)): means for phrase, means in sections["values"].items()
    }
    return StandardPhrases(reader.rules, sections["verbs"], values, needs)


def _declare(reader: Reader, section: str, pattern: Text, keys: dict[str, Text]) -> Phrase:
    vocabulary = reader.vocabulary
    phrase = Phrase(vocabulary.read_pattern(pattern), Defined(0), standard=True, span=pattern.span)
    if section.endswith("verbs"):
        if "text" in keys:
            phrase = reader.define_verb(phrase, keys["text"], Role.PHRASE if section == "verbs" else Role.INNER)
        else:
            phrase = evolve(phrase, meaning=_meaning(keys), type=t.NUMBER)
        vocabulary.add_verb(phrase)
        return phrase
    if "text" in keys:
        phrase = reader.define_value(phrase, keys["text"])
    else:
        spreads = len(phrase.parts) > 1 and is_about(phrase.parts) and not is_generic(phrase.slots[-1].type)
        spreads = spreads and phrase.parts[0] not in (Word(("top",)), Word(("a",)))
        phrase = evolve(phrase, meaning=_meaning(keys), type=vocabulary.read_type(keys["is"]), spreads=spreads)
    vocabulary.values.add(phrase)
    return phrase


def is_about(parts: tuple[Word | Slot, ...]) -> bool:
    """Whether a phrase ends in `of <something>`, so that it can be asked of a list as well."""
    return parts[-2:-1] == (Word(("of",)),) and isinstance(parts[-1], Slot)


def _meaning(keys: dict[str, Text]) -> Meaning:
    if "constant" in keys:
        return Constant(int(keys["constant"].value))
    if "keyed" in keys:
        return Keyed(cast(Gathering, keys["keyed"].value), keys["into"].value if "into" in keys else None)
    return Primitive(keys["primitive"].value, implied="you" if "implied" in keys else None)
