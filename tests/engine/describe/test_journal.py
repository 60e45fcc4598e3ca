from tests.engine.sandbox import begin, sandbox
from tests.tiny import play, tiny

GAME = """
name: Causes
players: 2
piece types:
  card: {abilities: [played], starts in: table, active in: table}
pieces:
  card:
    - name: Bell
      text: |
        played: ring
        after ring: gain 2
zones:
  table: {kind: area, of: player}
counters:
  score: {of: player}
phrases:
  gain <n>: add n to score
  ring: do nothing
actions:
  tap: trigger played of table
phases:
  round: {turns: players, actions: tap}
ranking:
  points: {most: score}
"""


def chain(event):
    events = []
    while event:
        events.append(event)
        event = event.cause
    return events


def last(events, name):
    return [event for event in events if event.name == name][-1]


def line(event):
    return GAME.lstrip("\n").splitlines()[event.source.line - 1].strip()


def test_a_change_knows_its_line_and_the_chain_of_events_behind_it():
    raised = last(play(tiny(GAME).start(2, seed=0), "tap", "tap").trace(), "raised")
    assert (raised.args, raised.seat, line(raised)) == (("score of seat 1", 2, 2), 1, "gain <n>: add n to score")
    causes = chain(raised)[1:]
    assert [event.name.split()[0] for event in causes] == [
        "add", "gain", "hooked", "ring", "triggered", "trigger", "tap", "turn", "round", "game",
    ]  # fmt: skip
    assert [line(event) for event in causes[1:5]] == ["after ring: gain 2"] * 2 + ["played: ring"] * 2
    assert (causes[1].args, causes[2].args, causes[-2].seat) == ((2,), ("Bell",), None)


def test_in_a_log_the_cause_is_the_nearest_event_that_the_seat_saw():
    log = play(tiny(GAME).start(2, seed=0), "tap").log(1)
    causes = chain(last(log, "raised"))[1:]
    assert [event.name for event in causes] == ["hooked", "triggered", "turn", "round", "game"]
    assert all(any(cause is event for event in log) for cause in causes)


def test_causes_survive_a_pause_for_a_choice():
    state = play(begin(sandbox("actions: {wait: gain 1 or gain 2}")), "wait", "gain 2")
    assert [event.name.split()[0] for event in chain(last(state.trace(), "raised"))][2:4] == ["gain", "wait"]


def test_a_log_read_at_every_step_is_the_same_as_one_read_at_the_end():
    watched, unwatched = begin(), begin()
    for move in ["dig", "wait", "dig"]:
        earlier = watched.log(0)
        assert play(watched, move).log(0)[: len(earlier)] == earlier
        unwatched.play(move)
    assert (watched.log(0), watched.trace()) == (unwatched.log(0), unwatched.trace())


def test_copies_that_part_ways_keep_their_own_logs():
    one = play(begin(), "dig")
    one.log(0)
    other = one.copy()
    assert play(one, "wait").log(0) == play(begin(), "dig", "wait").log(0)
    assert play(other, "dig").log(0) == play(begin(), "dig", "dig").log(0)
