import json
import pickle
import shutil
from itertools import permutations

import pytest
import yaml

import boardrules
from boardrules.errors import LoadError, Report
from boardrules.rules.loader import bundled, yaml_documents
from boardrules.rules.loader.declarations import declare
from boardrules.rules.loader.discovery import Sources, gather


@pytest.fixture
def bundle(write, tmp_path, monkeypatch):
    write("data/games/lake/game.yaml", "name: Lake\nplayers: 2\n")
    write("data/games/lake/thin-ice/expansion.yaml", "name: Thin Ice\nextends: lake\n")
    monkeypatch.setattr(bundled, "data_root", lambda: tmp_path / "data")
    return tmp_path / "data/games"


def refusal(game, expansions=()):
    with pytest.raises(LoadError) as caught:
        gather(game, expansions)
    (found,) = caught.value.diagnostics
    return found


def test_the_data_root_holds_the_package_or_is_inside_it():
    assert bundled.data_root().name == "_data" or (bundled.data_root() / "boardrules").is_dir()


def test_bundled_names(bundle):
    assert bundled.bundled_names() == {"lake": bundle / "lake", "thin-ice": bundle / "lake/thin-ice"}
    sources = gather("thin-ice")
    assert list(sources.files) == ["lake/game.yaml", "thin-ice/expansion.yaml"]
    assert sources.expansions == ("Thin Ice",)
    assert sources == gather("lake", ["Thin Ice", bundle / "lake/thin-ice"])


def test_an_expansion_inside_a_copy_of_a_game_extends_the_copy(bundle, tmp_path, write):
    shutil.copytree(bundle, tmp_path / "copy")
    write("copy/lake/game.yaml", "name: Lake\nplayers: 5\n")
    assert "players: 5" in gather(tmp_path / "copy/lake/thin-ice").files["lake/game.yaml"]


def test_unknown_names_get_a_suggestion(bundle, pond):
    assert (refusal("laek").code, refusal("laek").help) == ("unknown-game", "did you mean `lake`?")
    assert refusal("lake", ["thin-ise"]).help == "did you mean `thin-ice`?"
    assert refusal(pond.with_name("pnd")).help == f"did you mean `{pond}`?"
    assert "game.yaml" in refusal(pond.parent).help
    assert refusal(pond, ["lake"]).code == "not-an-expansion"


def test_an_expansion_of_another_game(bundle, pond):
    found = refusal(pond, ["thin-ice"])
    assert (found.code, found.file, found.line, found.column) == (
        "wrong-game",
        "thin-ice/expansion.yaml",
        2,
        10,
    )


def test_order_is_by_dependency_then_name(pond, write):
    folders = [
        write("a/expansion.yaml", "name: Ants\nextends: [POND, wild-cats]"),
        write("b/expansion.yaml", "name: Bees\nextends: pond"),
        write("c/expansion.yaml", "name: Wild Cats\nextends: pond"),
    ]
    (sources,) = {gather(pond, listed) for listed in permutations(folders)}
    assert sources.expansions == ("Bees", "Wild Cats", "Ants")


@pytest.mark.parametrize("extends", ["Bees", "b", "[pond, bees]"])
def test_what_is_kept_in_the_games_folder_loads_by_itself(pond, write, extends):
    write("pond/expansions/b/expansion.yaml", "name: Bees\nextends: pond")
    inside, outside = (write(f"{at}a/expansion.yaml", f"name: Ants\nextends: {extends}") for at in ("pond/", ""))
    assert gather(inside).expansions == gather(pond, [outside]).expansions == ("Bees", "Ants")


def test_a_game_is_found_by_its_name_when_its_folder_has_another(pond, write):
    write("pond/a/expansion.yaml", "extends: Pond")
    assert gather(pond.rename(pond.with_name("download (1)")) / "a").layers[0].name == "Pond"


def test_an_expansion_can_carry_what_it_extends(pond, write):
    ants = write("a/expansion.yaml", "extends: ./vendor/pond")
    shutil.copytree(pond, ants / "vendor/pond")
    assert gather(ants).layers[0].name == "Pond"


@pytest.mark.parametrize("path", ["../pond", "..\\pond", "x/../../pond", "POND", "C:/pond", "link", "./link"])
def test_extends_cannot_lead_out_of_the_folder(pond, write, path):
    ants = write("a/expansion.yaml", f"name: Ants\nextends: {path.replace('POND', str(pond))}")
    (ants / "link").symlink_to(pond)
    for found in (refusal(ants), refusal(pond, [ants])):
        assert (found.code, found.line) == ("outside-folder", 2)
        assert "--with a`" in found.help


def test_a_folder_beside_it_is_not_read_unless_it_is_named(pond, write):
    ants = write("a/expansion.yaml", "extends: pond")
    (ants / "inner").mkdir()
    (ants / "inner/pond").symlink_to(pond)
    assert (refusal(ants).code, "--with a`" in refusal(ants).help) == ("unknown-game", True)
    assert gather(ants, known=[pond]) == gather(pond, [ants])
    assert refusal(pond, [{"extends": str(ants)}]).code == "outside-folder"


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("name: A", "missing-key"),
        ("", "missing-key"),
        ("extends: []", "missing-key"),
        ("extends: {a: b}", "wrong-shape"),
        ("- a", "wrong-shape"),
        ("extends: nowhere", "unknown-game"),
        ("extends: a", "dependency-cycle"),
        ("extends: [", "yaml-syntax"),
        ("extends: pond\nformat: 3", "unknown-format"),
        ("extends: pond\nformat: one", "unknown-format"),
    ],
)
def test_expansions_that_cannot_be_placed(pond, write, text, code):
    assert refusal(write("pond/a/expansion.yaml", text)).code == code


def test_a_cycle_is_spelt_out(pond, write):
    write("pond/b/expansion.yaml", "extends: a")
    assert refusal(pond, [write("a/expansion.yaml", "extends: b")]).message == "`a` extends `b` extends `a`"


def test_folders_of_one_name_keep_their_files_apart(pond, write):
    one, two = (write(f"{name}/x/expansion.yaml", f"name: {name}\nextends: pond") for name in ("one", "two"))
    assert set(gather(pond, [one, two]).files) == {"pond/game.yaml", "x/expansion.yaml", "x-2/expansion.yaml"}
    assert refusal(pond, [one, {"name": "One"}]).code == "duplicate-expansion"


SMALL = {
    "name": "Small",
    "players": 2,
    "actions": {"wait": None},
    "phases": {"round": {"turns": "players", "actions": ["wait"]}},
}


def test_a_mapping_is_a_game_that_can_be_extended_saved_and_pickled(write):
    folder = write("more/expansion.yaml", "extends: small\ncounters: {coins: {of: player, start: 3}}")
    game = boardrules.load(SMALL, expansions=[folder, {"name": "Scored", "extends": "more", "score": "coins"}])
    state = pickle.loads(pickle.dumps(game)).start(2, seed=1)
    restored = boardrules.restore(state.save())
    assert (game.name, game.expansions, restored.evaluate("coins", seat=0)) == ("Small", ("more", "Scored"), 3)


def test_a_mistake_in_a_game_mapping_has_a_line(declared):
    _, (found,) = declared(SMALL | {"zones": {"deck": "dekc"}})
    assert (found.file, found.excerpt, found.help) == ("Small/game.yaml", "  deck: dekc", "did you mean `deck`?")
    assert "type `object`" in refusal(SMALL | {"score": object()}).message
    assert refusal(SMALL | {"include": "more.yaml"}).code == "outside-folder"


def test_a_mapping_is_an_expansion(pond, declared):
    extra = {
        "rules": "after dig:\n  gain 1\n",
        "zones": {"cup": {"kind": "bag", "diagonals": True, "sise": 2}},
    }
    game, (found,) = declared(pond, [extra, extra])
    assert (found.file, found.line, found.excerpt) == ("expansion/expansion.yaml", 8, "    sise: 2")
    assert [text.value for text in game.rules.values()][-1] == "after dig:\n  gain 1\n"
    assert [*game.zones.values()][-1].diagonals is True
    assert refusal(pond, [{"score": object()}]).code == "wrong-shape"
    assert refusal(pond, [{"score": "\ud800"}]).code == "wrong-shape"
    assert refusal(pond, [{"include": "more.yaml"}]).code == "outside-folder"


def test_includes_load_once_and_in_order(write):
    write("g/parts/a.yaml", "include: [c.yaml, game.yaml]")
    write("g/b.yaml", b"\xef\xbb\xbfscore: 1\r\n")
    write("g/c.yaml", "include: ./parts/a.yaml")
    sources = gather(write("g/game.yaml", "include: [parts/a.yaml, b.yaml]"))
    assert sources.layers[0].files == ("g/game.yaml", "g/parts/a.yaml", "g/c.yaml", "g/b.yaml")
    assert sources.files["g/b.yaml"] == "score: 1\n"


@pytest.mark.parametrize(
    ("line", "code"),
    [
        ("include: ../other.yaml", "outside-folder"),
        ("include: TOP/other.yaml", "outside-folder"),
        ("include: link.yaml", "outside-folder"),
        ("include: mor.yaml", "missing-file"),
        ("pieces: {card: ../other.yaml}", "outside-folder"),
        ("pieces: {card: cards.txt}", "unknown-file-type"),
    ],
)
def test_files_that_cannot_be_named(write, tmp_path, line, code):
    write("other.yaml", "score: 1")
    folder = write("g/game.yaml", "name: G\n" + line.replace("TOP", str(tmp_path)))
    (folder / "link.yaml").symlink_to(tmp_path / "other.yaml")
    found = refusal(folder)
    assert (found.code, found.file, found.line) == (code, "g/game.yaml", 2)


def test_a_file_in_an_encoding_that_cannot_be_told(write):
    found = refusal(write("g/game.yaml", b"players: 2\nname: \x81\x8d"))
    assert (found.code, found.file) == ("unknown-encoding", "g/game.yaml")


def test_each_file_is_parsed_once(pond, declared, monkeypatch):
    parsed = []
    monkeypatch.setattr(yaml_documents, "_LOADER", lambda text: parsed.append(text) or yaml.BaseLoader(text))
    declared(pond, [{"score": "coins"}])
    assert len(parsed) == 2


def test_sources_travel_without_the_disk(pond, write):
    write("a/cards.yaml", "- name: Toad")
    sources = gather(pond, [write("a/expansion.yaml", "extends: pond\npieces: {card: cards.yaml}")])
    shutil.rmtree(pond)
    game = declare(sources, Report())
    for copy in (
        Sources.from_data(json.loads(json.dumps(sources.to_data()))),
        pickle.loads(pickle.dumps(sources)),
    ):
        assert copy == sources
        assert declare(copy, Report()) == game


LAYER = {"name": "G", "folder": "g", "files": ["g/game.yaml"], "extends": []}


@pytest.mark.parametrize(
    "data",
    [
        None,
        {"files": {}, "layers": []},
        {"files": {}, "layers": [LAYER]},
        {"files": {"g/game.yaml": 1}, "layers": [LAYER]},
        {"files": {"g/game.yaml": ""}, "layers": [LAYER | {"extends": [0]}]},
        {"files": {"g/game.yaml": ""}, "layers": [LAYER | {"files": [[]]}]},
        {"files": {"g/game.yaml": ""}, "layers": ["g"]},
    ],
)
def test_data_of_a_wrong_shape(data):
    with pytest.raises(ValueError, match=r"sources|`G`"):
        Sources.from_data(data)
