import pytest


@pytest.fixture
def in_python(monkeypatch):
    """The bots decide without a kernel, which takes a second to compile. `test_fairness.py` holds the two equal."""
    monkeypatch.setattr("boardrules.bots.bundled.kernel_for", lambda *_: None)
