"""The folders that are being served, and the game that they hold now."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from boardrules import Error, Game, load
from boardrules.errors import Report
from boardrules.internals import rulebook_of
from boardrules.play.rulebook import Rulebook
from boardrules.rules.loader.declarations import declare
from boardrules.rules.loader.discovery import main_file_at
from boardrules.tools.authoring.file_watcher import Watcher
from boardrules.tools.render.words import option_texts


class GameFiles:
    def __init__(self, names: Sequence[str], options: Mapping[str, str]) -> None:
        """`names` are those of the game and its expansions. They must load at first."""
        self._names = names
        self._options = dict(options)
        self._watcher = Watcher(names)
        self.game = self._load(options)
        """The latest version that had no mistakes."""
        self.mistakes = ""
        self.titles = {self.game.name}
        """Each name that the game has had."""

    def reload_if_saved(self) -> bool:
        """Loads the files again if they have been saved. Returns whether that has made a difference."""
        if not self._watcher.has_changed():
            return False
        before = self.game, self.mistakes
        try:
            game, self.mistakes = self._load(self._options), ""
            if not same_rules(game, self.game):
                self.game = game
                self.titles.add(game.name)
        except Error as error:
            self.mistakes = str(error)
        return (self.game, self.mistakes) != before

    def choose(self, options: Mapping[str, str]) -> Game:
        """The game with other options. Those left as they were go on following the files' defaults."""
        present = option_texts(self.game)
        if changed := {name: value for name, value in options.items() if value != present.get(name)}:
            self.game = self._load(self._options | changed)
            self._options |= changed
        return self.game

    def _load(self, options: Mapping[str, str]) -> Game:
        name, *expansions = self._names
        return load(name, expansions=expansions, options=options)

    def with_options_of(self, other: Game) -> Game:
        """The files' game, with the value that another game has for each option that is still declared."""
        options = {name: other.options.get(name, value) for name, value in self.game.options.items()}
        return self.game if options == self.game.options else Game(Rulebook(rulebook_of(self.game).sources, options))

    def folders(self, game: Game) -> list[Path]:
        """The user's own folders that a game has rules from, in the order of the command line."""
        labels = {layer.folder for layer in rulebook_of(game).sources.layers}
        used = {path.resolve() for label, path in rulebook_of(self.game).sources.folders.items() if label in labels}
        own = (main.parent for name in self._names if (main := main_file_at(Path(name))))
        return [path for path in own if path.resolve() in used]


def edited(old: Game, new: Game) -> list[str]:
    """The names of the files that differ."""
    before, after = rulebook_of(old).sources.files, rulebook_of(new).sources.files
    return sorted(name for name in {*before, *after} if before.get(name) != after.get(name))


def same_rules(one: Game, other: Game) -> bool:
    return rulebook_of(one).sources == rulebook_of(other).sources


def usual_options(game: Game) -> dict[str, str]:
    """The default of each option that has named values."""
    declared = declare(rulebook_of(game).sources, Report())
    assert declared
    return {name.key: option.default.key for name, option in declared.options.items() if option.values}


def option_values(game: Game) -> dict[str, list[str]]:
    """What each option can be. A number has no list."""
    declared = declare(rulebook_of(game).sources, Report())
    assert declared
    listed = {name.key: [value.key for value in option.values] for name, option in declared.options.items()}
    return {name: ["no", "yes"] if isinstance(value, bool) else listed[name] for name, value in game.options.items()}
