"""Records a release into a folder of samples.

It is run once, on a released commit, and samples are never regenerated: they stand for what users hold. A later
release gets a folder of its own. `samples/format-1` is from commit 8c695cb, and was made in a checkout of that commit:

    PYTHONPATH=. python NEWER/tests/release/record.py NEWER/tests/release/samples/format-1

The folder held only `files/market`, a game written for these samples.
"""

import contextlib
import inspect
import json
import lzma
import random
import re
import shutil
import sys
import tempfile
from pathlib import Path

import typer
from recordings import DESIGN_FIELDS, RESULT_FIELDS, fields_of, view_of
from surface import key_paths, members, parameters, resolve, run_command

import boardrules
from boardrules.testing import scenarios

RELEASE = Path(boardrules.__file__).parent.parent

# What the manual names in its prose and examples. Its `:::` lines are read from it.
SHOWN = {
    "boardrules.testing": "GameMachine LawBroken LawWarning Playthrough Referee Violation cards check_laws "
    "playthroughs states unhurried with_cards",
    "boardrules.testing.scenarios": "Failure Games game_for load_file load_folder parse run to_yaml",
    "boardrules.testing.coverage": "Coverage Report summary to_html",
    "boardrules.testing.search": "Finding Outcome search",
    "boardrules.balance": "compare measure observe to_html",
    "boardrules.adapters.openspiel": "make",
    "boardrules.adapters.pettingzoo": "make",
}
# Classes of which the manual shows only some members.
SHOWN_MEMBERS = {
    "boardrules.testing.scenarios.Failure": "message moves diagnostics trace",
    "boardrules.testing.coverage.Coverage": "run report",
    "boardrules.testing.coverage.Report": "totals missed_lines missed_branches never_playable never_met to_dict",
    "boardrules.testing.search.Finding": "violation",
    "boardrules.testing.search.Outcome": "finding",
}
# Only the library makes these.
NO_CONSTRUCTOR = ("Game", "State", "Move", "View", "Failure", "Report", "Finding", "search.Outcome", "Bot")
# The manual does not show it, and its type is private.
PRIVATE_PARAMETER = "watch"

JSON_CALLS = (
    "check {files}/kuhn-poker --json",
    "check {files}/pond-windows-1252 --json",
    "check {files}/pond-broken --json",
    "cards {files}/kuhn-poker --json",
    "explain {files}/kuhn-poker --json",
    "explain {files}/market Scales --json",
    "explain {files}/market stall --json",
    "test {files}/fair --seed 1 --budget 20 --json",
    "test {files}/kuhn-poker --with {files}/kuhn-poker/strict --seed 1 --budget 50 --json",
    "simulate {files}/market --players 2 --games 4 --seed 1 --jobs 1 --bots random --balance --json",
    "simulate {files}/kuhn-poker --with {files}/kuhn-poker/strict --games 8 --seed 1 --jobs 1 --bots random --json",
    "simulate {files}/kuhn-poker --players 7 --json",
    "compare {files}/market {files}/market --games 2 --seed 1 --jobs 1 --bots random --json",
)
STRICT = "name: Strict\nextends: kuhn-poker\ninvariants:\n  no bets: stake = 1\n"

PLAYER_COUNTS = {
    "oasis": (1, 2, 3, 5),
    "survivalist": (2, 4, 6),
    "survivalist/grizzly-end": (2, 3, 5),
    "oasis/night-tide": (2,),
    "survivalist/hot-spring": (3,),
    **dict.fromkeys(("buskers", "skerries", "market"), (3,)),
    **dict.fromkeys(("connect-four", "goofspiel", "kiln", "kuhn-poker", "leduc-poker", "tic-tac-toe"), (2,)),
}


def write(path, data):
    path.parent.mkdir(exist_ok=True)
    with path.open("xb") as file:
        if path.suffix == ".xz":
            file.write(lzma.compress(json.dumps(data).encode()))
        else:
            lines = ",\n".join(f"{json.dumps(key)}: {json.dumps(value)}" for key, value in data.items())
            file.write(f"{{\n{lines}\n}}\n".encode())


def copy_files(files):
    """An expansion goes inside the copy of its base, where it finds that copy and not the bundled game."""
    homes = {"night-tide": "oasis/night-tide", "hot-spring": "survivalist/hot-spring"}
    mains = [*RELEASE.glob("games/*/game.yaml"), *RELEASE.glob("examples/*/*.yaml")]
    for folder in (*(main.parent for main in mains), RELEASE / "tests/testing/samples/fair"):
        shutil.copytree(folder, files / homes.get(folder.name, folder.name), ignore=shutil.ignore_patterns("*.md"))
    (files / "kuhn-poker/strict").mkdir()
    (files / "kuhn-poker/strict/expansion.yaml").write_text(STRICT)


def write_sheets(files):
    from tests.sources.spreadsheets import GAME, ROWS, delimited

    workbook = (RELEASE / "tests/sources/samples/libreoffice.xlsx").read_bytes()
    windows = delimited(ROWS, delimiter=";", lineterminator="\r\n")
    for name, sheet, contents in (
        ("xlsx", "cards.xlsx", workbook),
        ("broken", "cards.xlsx#Broken", workbook),
        ("utf-8", "cards.csv", delimited(ROWS).encode("utf-8-sig")),
        ("utf-16", "cards.tsv", delimited(ROWS, delimiter="\t").encode("utf-16")),
        ("windows-1252", "cards.csv", windows.encode("cp1252")),
    ):
        (folder := files / f"pond-{name}").mkdir()
        (folder / "game.yaml").write_text(GAME.replace("FILE", sheet))
        (folder / sheet.partition("#")[0]).write_bytes(contents)


def pieces(files):
    found = {}
    for main in sorted([*files.rglob("game.yaml"), *files.rglob("expansion.yaml")]):
        if main.parent.name != "pond-broken":
            game = boardrules.load(main.parent)
            found[main.parent.relative_to(files).as_posix()] = {
                **fields_of(game, ("name", "expansions", "options", "player_counts")),
                "pieces": [fields_of(design, DESIGN_FIELDS) for design in game.pieces],
            }
    return found


def names():
    manual = "\n".join(page.read_text("utf-8") for page in sorted(RELEASE.glob("docs/*.md")))
    paths = [f"{module.__name__}.{name}" for module in (boardrules, boardrules.effects) for name in module.__all__]
    paths += [f"{module}.{name}" for module, listed in SHOWN.items() for name in listed.split()]
    paths += re.findall(r"^::: (\S+)", manual, re.MULTILINE)
    found, first_paths = {}, {}
    for path in dict.fromkeys(paths):
        first = first_paths.setdefault(id(resolve(path)), path)
        found[path] = described(path) if first == path else {"same as": first}
    return found


def described(path):
    thing = resolve(path)
    if inspect.isfunction(thing):
        return {"parameters": public_parameters(thing)}
    if not inspect.isclass(thing):
        return {"value": thing} if isinstance(thing, int | str) else {}
    shown = SHOWN_MEMBERS[path].split() if path in SHOWN_MEMBERS else members(thing)
    methods = [name for name in shown if inspect.isfunction(getattr(thing, name, None))]
    found = {
        "bases": [base for base in map(public_path, thing.__mro__[1:-1]) if base],
        "attributes": [name for name in shown if name not in methods],
        "methods": {name: public_parameters(getattr(thing, name)) for name in methods},
    }
    if inspect.isfunction(thing.__init__) and not path.endswith(tuple(f".{name}" for name in NO_CONSTRUCTOR)):
        found["parameters"] = public_parameters(thing)
    return found


def public_parameters(function):
    return [one for one in parameters(function) if one[0] != PRIVATE_PARAMETER]


def public_path(cls):
    modules = map(resolve, ("builtins", "boardrules", "boardrules.effects", "hypothesis.stateful"))
    return next((f"{one.__name__}.{cls.__name__}" for one in modules if getattr(one, cls.__name__, None) is cls), None)


def commands(command, name="boardrules"):
    options = [one for one in command.params if one.param_type_name == "option"]
    found = {
        name: {
            "switches": ["-h", *(flag for one in options if one.is_flag for flag in one.opts + one.secondary_opts)],
            "options": [flag for one in options if not one.is_flag for flag in one.opts],
            "arguments": [{"name": one.name, "required": one.required} for one in command.params if one not in options],
        }
    }
    for word, inner in getattr(command, "commands", {}).items():
        found[name]["arguments"] = [{"name": "command", "required": True}]
        found |= commands(inner, f"{name} {word}")
    return found


def json_keys(files):
    found = {}
    for call in JSON_CALLS:
        with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
            status, output = run_command(*(word.format(files=files) for word in call.split()))
        found[call] = {"status": status, "keys": sorted(key_paths(json.loads(output)))}
    return found


def random_decisions(state, seed):
    """Plays to the end, yielding each decision just before it is made."""
    chooser = random.Random(seed)
    while not state.is_over:
        texts = [str(move) for move in state.legal_moves()]
        move = texts.pop(chooser.randrange(len(texts)))
        player = "chance" if state.player == boardrules.CHANCE else state.player
        others = chooser.sample(texts, min(len(texts), 3))
        yield {"player": player, "count": len(texts) + 1, "move": move, "others": others}
        state.play(move)


def game_record(files, folder, players, **options):
    game, seed, seat = boardrules.load(files / folder, options=options), 100 + players, players - 1
    state = game.start(players, seed=seed)
    decisions = list(random_decisions(state, seed))
    views, again = [], game.start(players, seed=seed)
    for index, decision in enumerate([*decisions, None]):
        if index in (0, len(decisions) // 3, len(decisions) * 2 // 3, len(decisions)):
            views.append({"after": index, "seat": index % players, "view": view_of(again, index % players)})
        if decision:
            again.play(decision["move"])
    return {
        "folder": folder,
        "options": options,
        "players": players,
        "seed": seed,
        "seat": seat,
        "decisions": decisions,
        "views": views,
        "result": fields_of(state.result, RESULT_FIELDS),
        "trace": list(map(str, state.trace())),
        "log": list(map(str, state.log(seat))),
    }


def save_record(state):
    save, log = state.save(), list(map(str, state.log(0)))
    views = [view_of(state, seat) for seat in range(state.players)]
    prompt = state.view(state.player).to_dict()["prompt"] if state.player in range(state.players) else None
    decisions = [{key: one[key] for key in ("player", "count", "move")} for one in random_decisions(state, 1)]
    result = fields_of(state.result, RESULT_FIELDS)
    return {"save": save, "prompt": prompt, "log": log, "views": views, "decisions": decisions, "result": result}


def first_state(game, players, after, wanted, **settings):
    """The first state of random play, some moves in and past the start of a turn, that is as wanted."""
    for seed in range(200):
        state = game.start(players, seed=seed, **settings)
        for index, _ in enumerate(random_decisions(state, seed)):
            if index >= after and wanted(state) and json.loads(state.save())["turn"]:
                return state
    raise LookupError(f"no such state in {game}")


def offers(action):
    return lambda state: any(move.action == action for move in state.legal_moves())


def asks(words):
    return lambda state: words in str(state.view(state.player).to_dict()["prompt"])


def is_sealed(*phases):
    return lambda state: state.phase[-1] in phases and state.player == 1


def saved_states(files):
    def find(folder, *arguments, **settings):
        return first_state(boardrules.load(files / folder), *arguments, **settings)

    def has_lasting_hook(state):
        return state.view(0).to_dict()["lasting"] and offers("accept")(state)

    def pays_after(word):
        return lambda state: offers("pay")(state) and json.loads(state.save())["inputs"][-1].startswith(word)

    yield "market-payment", find("market", 3, 4, pays_after("pay"))
    yield "market-payment-replaced", find("market", 2, 4, pays_after("buy"))
    yield "market-hook", find("market", 3, 4, asks("after earn <n>"))
    yield "market-lasting-hook", find("market", 3, 8, has_lasting_hook)
    yield "market-sealed", find("market", 3, 8, is_sealed("bidding"))
    yield "market-chance", find("market", 2, 16, lambda state: state.player == boardrules.CHANCE, manual_chance=True)
    arranged = boardrules.load(files / "market").start(2, seed=1, at="trading", given="add 5 to coins")
    arranged.force("deck", ["Purse", "Scales"])
    arranged.play("buy")
    arranged.run("take a card, then may earn 4", seat=0)
    yield "market-arranged", arranged
    yield "goofspiel-sealed", find("goofspiel", 2, 2, is_sealed("bidding"))
    yield "skerries-sealed", find("skerries", 3, 40, is_sealed("auction"))
    yield "kuhn-poker-turn", find("kuhn-poker", 2, 1, bool)
    yield "buskers-choose", find("buskers", 3, 30, offers("choose"))
    yield "kiln-choose", find("kiln", 2, 20, offers("choose"))
    yield "pond-xlsx-turn", find("pond-xlsx", 2, 1, bool)
    yield "oasis-accept", find("oasis", 2, 40, offers("accept"))
    yield "oasis-solo-choose", find("oasis", 1, 20, offers("choose"))
    yield "night-tide-done", find("oasis/night-tide", 3, 60, offers("done"))
    yield "survivalist-accept", find("survivalist", 3, 50, offers("accept"))
    yield "survivalist-done", find("survivalist", 2, 30, offers("done"))
    yield "grizzly-end-choose", find("survivalist/grizzly-end", 4, 80, offers("choose"))


def record(samples):
    files = samples / "files"
    copy_files(files)
    write_sheets(files)
    write(samples / "names.json", names())
    write(samples / "commands.json", commands(typer.main.get_command(resolve("boardrules.cli.app"))))
    write(samples / "json-keys.json", json_keys(files))
    write(samples / "pieces.json.xz", pieces(files))
    listed = sorted(files.rglob("scenarios/*.yaml"))
    counts = {file.relative_to(files).as_posix(): len(scenarios.load_file(file)) for file in listed}
    write(samples / "scenario-counts.json", counts)
    for name, state in saved_states(files):
        write(samples / f"saves/{name}.json.xz", save_record(state))
    for folder, player_counts in PLAYER_COUNTS.items():
        for players in player_counts:
            write(samples / f"games/{Path(folder).name}-{players}.json.xz", game_record(files, folder, players))
    write(samples / "games/oasis-1-hard.json.xz", game_record(files, "oasis", 1, solo="hard"))


if __name__ == "__main__":
    record(Path(sys.argv[1]).resolve())
