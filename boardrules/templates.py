"""Loads the templates of HTML pages. All of them escape what is put in."""

from functools import cache

from jinja2 import Environment, PackageLoader, StrictUndefined, Template


def template(path: str) -> Template:
    """By its path within the package."""
    return _environment().get_template(path)


@cache
def _environment() -> Environment:
    return Environment(
        loader=PackageLoader("boardrules", "."),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
