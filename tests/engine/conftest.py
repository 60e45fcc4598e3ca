"""Runs each test of the engine on every executor. The executors share one load of each game.

The kernel has no words for a test to read, so in the slow run it follows the interpreter instead, move by move.
"""

import pytest

from tests import tiny
from tests.engine.kernel.agreement import shadow_interpreter


@pytest.fixture(autouse=True, params=[*tiny.EXECUTORS, pytest.param("kernel", marks=pytest.mark.slow)])
def executor(request, monkeypatch):
    monkeypatch.setattr(tiny, "executor", "interpreted" if request.param == "kernel" else request.param)
    if request.param == "kernel":
        shadow_interpreter(monkeypatch)
    return request.param
