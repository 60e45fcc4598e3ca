"""Hints are shown on the table in few words."""

import pytest

from tests.rule_sets import load


@pytest.mark.parametrize(
    ("questions", "words"),
    [
        (["its metal is iron"], "hints say: iron<"),
        (["its metal is brass", "its pitch <= 2"], "iron or silver; pitch 1 or 2"),
        (["it is in [Iron 2, Brass 1]"], "Brass 1 or Iron 2"),
        (["its metal is iron", "its pitch = 2"], "Iron 2"),
    ],
)
def test_a_hint_is_summed_up_by_fields_if_that_is_exact(questions, words):
    state = load("examples/bell-tower").start(2, seed=1, at="ringing", given="fetch Iron 2 to beam 1")
    for question in questions:
        state.run(f"announce which of beam match (every bell design where {question})", seat=0)
    assert words in state.view(0)._repr_html_()
