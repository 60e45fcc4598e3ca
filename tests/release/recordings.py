"""Reads what was recorded from the release, and compares today's values with it.

The tests in this folder hold two promises: a program written against a release keeps working, and what users stored
with a release still opens. They use only public names. A failure is mended in the library, never in `samples/`.
"""

import json
import lzma
import re
from functools import cache
from pathlib import Path

import boardrules

SAMPLES = Path(__file__).parent / "samples" / "format-1"
RESULT_FIELDS = ("scores", "places", "winners", "decided_by", "automatic_scores", "automatic_places")
DESIGN_FIELDS = ("name", "type", "copies", "back", "fields", "text")


def read(name, samples=SAMPLES):
    data = (samples / name).read_bytes()
    return json.loads(lzma.decompress(data) if name.endswith(".xz") else data)


def names_in(folder, samples=SAMPLES):
    return sorted(file.name.removesuffix(".json.xz") for file in (samples / folder).glob("*.json.xz"))


@cache
def load_copy(folder, **options):
    return boardrules.load(SAMPLES / "files" / folder, options=options)


def fields_of(value, names):
    """Some attributes of an object, as JSON holds them."""
    return json.loads(json.dumps({name: getattr(value, name) for name in names}, default=dict))


def view_of(state, seat):
    """A seat's view without its prompt, whose wording may change."""
    return {key: value for key, value in state.view(seat).to_dict().items() if key != "prompt"}


def differences(recorded, today, path=""):
    """Where today's data departs from the recorded data. A mapping may gain keys."""
    if isinstance(recorded, dict) and isinstance(today, dict):
        for key, value in recorded.items():
            yield from differences(value, today[key], f"{path}/{key}") if key in today else [f"{path}/{key} is gone"]
    elif isinstance(recorded, list) and isinstance(today, list | tuple) and len(recorded) == len(today):
        for index, (old, new) in enumerate(zip(recorded, today, strict=True)):
            yield from differences(old, new, f"{path}/{index}")
    elif recorded != today:
        yield f"{path} was {recorded!r}, and is {today!r}"


def flattened(text):
    return re.sub(r"\n *", ", ", re.sub(r":\n *", ": ", text))


def assert_still_told(recorded, events):
    """The recorded sentences come in order among today's, which may have more between them."""
    # A correction: text whose lines were joined, so that it read as something else, now keeps them.
    today = (flattened(str(event)) for event in events)
    for index, sentence in enumerate(recorded):
        assert sentence in today, f"sentence {index} is gone: {sentence!r}, after {recorded[max(index - 3, 0) : index]}"


def play_recorded(state, decisions):
    """Plays recorded move texts, checking who is asked and how many moves they have."""
    for index, decision in enumerate(decisions):
        asked = (state.player, len(state.legal_moves()))
        recorded = (boardrules.CHANCE if decision["player"] == "chance" else decision["player"], decision["count"])
        assert asked == recorded, f"(player, moves) is {asked} and was {recorded} at decision {index}: {decision}"
        state.play(decision["move"])


def assert_plays_as_recorded(game, recorded):
    state, played = game.start(recorded["players"], seed=recorded["seed"]), 0
    for moment in recorded["views"]:
        play_recorded(state, recorded["decisions"][played : moment["after"]])
        played = moment["after"]
        assert list(differences(moment["view"], view_of(state, moment["seat"]))) == []
    assert played == len(recorded["decisions"])
    assert fields_of(state.result, RESULT_FIELDS) == recorded["result"]
    assert_still_told(recorded["trace"], state.trace())
    assert_still_told(recorded["log"], state.log(recorded["seat"]))


def assert_plays_on(state, recorded):
    assert list(differences(recorded["views"], [view_of(state, seat) for seat in range(state.players)])) == []
    play_recorded(state, recorded["decisions"])
    assert fields_of(state.result, RESULT_FIELDS) == recorded["result"]
