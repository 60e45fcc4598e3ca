"""What hints have told of a piece, in few words."""

from collections.abc import Mapping, Sequence

from boardrules.tools.render.cards import Face
from boardrules.wording.english import listed

_VAGUE = ("True", "False", "none")


def summary(could_be: Sequence[str], faces: Mapping[str, Face]) -> str:
    """By fields, as in `red; rank 1, 2 or 3`, if that says exactly the same as listing the designs."""
    back = faces[could_be[0]].back.name
    alike = {
        name: {fact.name: str(fact.value) for fact in face.fields}
        for name, face in faces.items()
        if face.back.name == back
    }
    fitting, words = set(alike), []
    for field in alike[could_be[0]]:
        values = dict.fromkeys(alike[name].get(field, "none") for name in could_be)
        narrowed = {name for name in fitting if alike[name].get(field, "none") in values}
        if narrowed != fitting:
            fitting = narrowed
            speak_for_themselves = all(one.isalpha() and one not in _VAGUE for one in values)
            words.append(f"{field} " * (not speak_for_themselves) + listed([*values], "or"))
    if len(could_be) > 1 and fitting == set(could_be):
        return "; ".join(words) or "anything"
    return listed(could_be, "or")
