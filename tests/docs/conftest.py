import pytest


@pytest.fixture(autouse=True)
def with_shared_games(shared_games):
    """Most examples load one of a few games."""
