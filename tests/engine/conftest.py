"""Runs each test of the engine on every executor. The executors share one load of each game."""

import pytest

from tests import tiny


@pytest.fixture(autouse=True, params=tiny.EXECUTORS)
def executor(request, monkeypatch):
    monkeypatch.setattr(tiny, "executor", request.param)
    return request.param
