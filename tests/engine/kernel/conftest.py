import pytest


@pytest.fixture(autouse=True)
def executor():
    """These tests pick their own executors, so each runs once."""
