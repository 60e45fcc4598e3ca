"""What the names and pronouns of a text stand for at one point in it."""

from collections.abc import Mapping
from itertools import count

from attrs import Factory, evolve, frozen

from boardrules.effects.nodes import Name
from boardrules.effects.phrases import Phrase
from boardrules.engine.core.types import Type

_serials = count()


def new_name(name: str, type: Type) -> Name:
    return Name(name, next(_serials), type=type)


@frozen(eq=False)
class Scope:
    names: Mapping[str, Name] = Factory(dict)
    this: Type | None = None
    in_hook: bool = False
    """Whether this is a hook's text, where `that player` is whoever's event it is."""
    previous: Phrase | bool = False
    """The verb that `that many` would count, or only whether there is a statement to count."""
    looping: bool = False
    changeable: frozenset[str] = frozenset()
    subject: str | None = None
    """A second name for `it` in the next `where`: the thing being chosen."""

    def bind(self, *names: Name) -> "Scope":
        added = {name.name: name for name in names}
        return evolve(self, names={**self.names, **added}, changeable=self.changeable - added.keys())

    def testing(self, member: Name) -> "Scope":
        """The scope of a `where`, in which `it` is each member."""
        aliases = (evolve(member, name=alias) for alias in ("it", self.subject) if alias)
        return evolve(self.bind(*aliases, member), subject=None)
