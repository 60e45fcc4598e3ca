"""How a state came about, as Python that leads to it again."""

from boardrules.engine.describe.snapshots import forced_name
from boardrules.play.history import Forced, Played, Ran, replay
from boardrules.state import State


def recipe(state: State, *more: str) -> str:
    """The calls that make a state, and then those for some more moves."""
    root = state._play.root
    if root.saved_as is None or "position" in root.saved_as:
        lines = ["# from a state that was resampled or restored"]
    else:
        settings = root.settings
        keywords = {"manual_chance": settings.manual_chance, **root.saved_as}
        keywords |= {"check_invariants": settings.check_invariants, "budget": settings.budget}
        given = "".join(f", {key}={value!r}" for key, value in keywords.items() if value)
        lines = [f"state = game.start({settings.players}, seed={settings.seed}{given})"]
    again = State(replay(root, ()))
    for one in state._inputs():
        match one:
            case Played():
                lines.append(f"state.play({str(again.legal_moves()[one.option])!r})")
            case Ran():
                lines.append(f"state.run({one.text!r}, seat={one.seat})")
            case Forced():
                names = [forced_name(root.rulebook.model, one.stream, value) for value in one.values]
                lines.append(f"state.force({one.stream!r}, {names!r})")
        again._take(one)
    return "\n".join([*lines, *(f"state.play({move!r})" for move in more)])
