"""Describes a public name or a command's output as data, in the same way for the recording and for the tests."""

import contextlib
import dis
import inspect
import io
import pkgutil
import runpy
import sys
from importlib.util import find_spec
from unittest import mock

REQUIRED, OBJECT = "<required>", "<object>"


def resolve(path):
    """What `from module import name` gives for `module.name`."""
    module, _, name = path.rpartition(".")
    return getattr(__import__(module, fromlist=[name]), name) if module else pkgutil.resolve_name(name)


def parameters(function):
    """Each parameter's name, kind and default."""
    listed = inspect.signature(function).parameters.values()
    return [[one.name, one.kind.name, _default(one)] for one in listed if one.name != "self"]


def _default(parameter):
    if parameter.default is parameter.empty:
        return REQUIRED
    is_plain = isinstance(parameter.default, str | int | float | tuple | range | None)
    return repr(parameter.default) if is_plain else OBJECT


def members(cls):
    """The public attributes that the library gives a class and its instances."""
    names = set()
    for base in cls.__mro__:
        if base.__module__.startswith("boardrules"):
            names |= {*vars(base), *inspect.get_annotations(base)}
            if inspect.isfunction(init := vars(base).get("__init__")):
                names |= {step.argval for step in dis.get_instructions(init) if step.opname == "STORE_ATTR"}
    return sorted(name for name in names if not name.startswith("_"))


def run_command(*arguments):
    """The exit status and standard output of `python -m boardrules`, without the cost of a new process."""
    output = io.StringIO()
    with mock.patch.object(sys, "argv", ["boardrules", *map(str, arguments)]), contextlib.redirect_stdout(output):
        try:
            runpy.run_path(find_spec("boardrules.__main__").origin, run_name="__main__")
        except SystemExit as leaving:
            return leaving.code or 0, output.getvalue()
    return 0, output.getvalue()


def key_paths(data, path=""):
    """The path of every key in JSON data, with `[]` for any member of a list."""
    if isinstance(data, dict):
        return {one for key, value in data.items() for one in (f"{path}.{key}", *key_paths(value, f"{path}.{key}"))}
    if isinstance(data, list):
        return {one for value in data for one in key_paths(value, f"{path}[]")}
    return set()
