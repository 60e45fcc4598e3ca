"""Lets the reference show the `>>>` examples in docstrings as code, which Markdown would take for quotations."""

import re

import griffe

_EXAMPLE = re.compile(r"(?m)^>>> .*(?:\n.+)*")


class FencedExamples(griffe.Extension):
    def on_instance(self, *, obj: griffe.Object, **_: object) -> None:
        if obj.docstring:
            obj.docstring.value = _EXAMPLE.sub(lambda found: f"```text\n{found[0]}\n```", obj.docstring.value)
