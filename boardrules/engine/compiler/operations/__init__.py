"""Inline forms of the commonest operations. Each means just what the interpreter's means.

A form takes a `OperationWriter` and the operation's arguments. It gives `None` if too little is known for it to help.
"""

from boardrules.engine.compiler.operations import basics, pieces, places, players, stores

FORMS = {name: form for family in (basics, pieces, places, players, stores) for name, form in family.FORMS.items()}
