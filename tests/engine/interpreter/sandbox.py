"""The former home of the sandbox. It goes when nothing imports it."""

from tests.engine.sandbox import *  # noqa: F403
