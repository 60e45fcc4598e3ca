"""The former name of `unparser`."""

from boardrules.effects.unparser import Unparser


class Printer(Unparser):
    hearing = Unparser.hook_header
