"""The parts from which reports draw themselves in a notebook. They escape all text, and add no styles to the page."""

from collections.abc import Iterable
from html import escape


def frame(page: str, title: str) -> str:
    """A whole HTML page in a frame, which keeps its styles and ids apart from the notebook's."""
    # Otherwise a link within the page would load the notebook's own address in the frame.
    page = page.replace("<head>", '<head><base href="about:srcdoc">', 1)
    style = "width: 100%; height: 36rem; border: 0; resize: vertical"
    return f'<iframe title="{escape(title)}" style="{style}" sandbox srcdoc="{escape(page)}"></iframe>'


def table(headings: Iterable[str], rows: Iterable[Iterable[object]]) -> str:
    def row(tag: str, cells: Iterable[object]) -> str:
        return "<tr>" + "".join(f"<{tag}>{escape(str(cell))}</{tag}>" for cell in cells) + "</tr>"

    body = "".join(row("td", cells) for cells in rows)
    return f"<table><thead>{row('th', headings)}</thead><tbody>{body}</tbody></table>"


def paragraph(text: str) -> str:
    return f"<p>{escape(text)}</p>"


def preformatted(text: str) -> str:
    return f"<pre>{escape(text)}</pre>"
