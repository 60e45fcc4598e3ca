"""How each card has fared, and which stand out from the rest of their deck."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from math import pi, sqrt
from statistics import fmean, median

from attrs import Factory, define

from boardrules.balance.estimates import ALPHA, Figures, Sums, around, beyond_noise, chance_below, holm, rate, two_sided
from boardrules.balance.observation import Activity
from boardrules.designs import Design

GAP = 0.10
"""How far from its deck a card's effect must be. With enough games any difference is beyond noise."""
CAUSED_GAP = 0.04
"""The same for an effect that was measured by experiment. It is under 5 points, so that 5 seldom falls short."""
RARELY = 0.2
"""A dead card is played less than this share as often as its deck's median."""
_NEVER = 0.05
_FEWEST_GAMES = 10
_FEWEST_PEERS = 3
_FLAGS = ("dominant", "dead", "weak", None)

SeatAndBot = tuple[int, str]
"""A seat, and the bot in it."""


@define
class _Plays:
    """The times that one card was played, and the wins that followed."""

    games: int = 0
    times: defaultdict[SeatAndBot, int] = Factory(lambda: defaultdict(int))
    wins: defaultdict[SeatAndBot, float] = Factory(lambda: defaultdict(float))

    def add(self, players: Sequence[tuple[SeatAndBot, float]]) -> None:
        self.games += bool(players)
        for stratum, win in players:
            self.times[stratum] += 1
            self.wins[stratum] += win


@define
class _Card:
    design: Design
    offers: int = 0
    games: int = 0
    laid: bool = False
    picked: bool = False
    put_down: _Plays = Factory(_Plays)
    acted_with: _Plays = Factory(_Plays)
    """What counts as playing it if nothing in its deck is ever laid out, as when all go to one pile."""


class Cards:
    """Running statistics for each card, over many games."""

    def __init__(self, designs: Sequence[Design], players: int) -> None:
        self._cards = [_Card(design) for design in designs]
        self._players, self._games, self._largest_team = players, 0, 1
        self._games_by_stratum: defaultdict[SeatAndBot, int] = defaultdict(int)
        self._wins: defaultdict[SeatAndBot, Sums] = defaultdict(Sums)

    def add(self, bots: Sequence[str], wins: Sequence[float], seats: Sequence[Activity]) -> None:
        self._games += 1
        results = list(zip(enumerate(bots), wins, strict=False))
        for stratum, win in results:
            self._games_by_stratum[stratum] += 1
            self._wins[stratum].add(win)
        played = [activity.laid | activity.used for activity in seats]
        available = [some | activity.available for some, activity in zip(played, seats, strict=True)]
        for index in set[int]().union(*available):
            card = self._cards[index]
            card.games += 1
            card.offers += sum(index in some for some in available)
            card.laid = card.laid or any(index in activity.laid for activity in seats)
            card.picked = card.picked or any(index in activity.picked for activity in seats)
            card.put_down.add([one for one, some in zip(results, played, strict=True) if index in some])
            acting = (index in activity.used or index in activity.named for activity in seats)
            card.acted_with.add([one for one, acted in zip(results, acting, strict=True) if acted])

    def note_teams(self, teams: Sequence[Sequence[int]]) -> None:
        """Partners have one result between them, so variances are multiplied by the size of the largest team."""
        self._largest_team = max(self._largest_team, *map(len, teams), 1)

    def rows(self, caused: Mapping[int, Figures] | None = None) -> list[Figures]:
        """A row for each card, the flagged ones first. `caused` is what an experiment found, by design."""
        laid = {card.design.back for card in self._cards if card.laid}
        # Markers that the rules hand out, such as turn-order tiles, go with winning but are not played.
        playable = {card.design.back for card in self._cards if card.picked or card.design.text}
        playable |= {self._cards[at].design.back for at in caused or ()}
        decks: defaultdict[str, list[Figures]] = defaultdict(list)
        for at, card in enumerate(self._cards if self._games else ()):
            if (back := card.design.back) in playable:
                row = self._row(card, card.put_down if back in laid else card.acted_with)
                decks[back].append(row | {"caused": caused.get(at) if caused else None})
        kept = [deck for deck in decks.values() if any(map(_is_informative, deck))]
        _flag(kept)
        rows = [row for deck in kept for row in deck]
        if not caused:
            return sorted(rows, key=lambda row: (_FLAGS.index(row["flag"]), -abs(row["z"] or 0)))
        for row in rows:
            row["flag"] = _flag_by_experiment(row)
        return sorted(rows, key=lambda row: (_FLAGS.index(row["flag"]), _rank_by_experiment(row)))

    def _row(self, card: _Card, plays: _Plays) -> Figures:
        times, design, effect = sum(plays.times.values()), card.design, self._effect(plays)
        return {
            "name": design.name,
            "type": design.type,
            "deck": design.back,
            "text": design.text,
            "games_available": card.games,
            "times_played": times,
            "available": rate(card.offers / self._games / self._players, self._games),
            "played": rate(times / card.offers, card.games) if card.offers else None,
            "win_rate": rate(sum(plays.wins.values()) / times, plays.games) if times else None,
            "effect": around(*effect) if effect else None,
            "error": effect[1] if effect else None,
        } | dict.fromkeys(("typical_effect", "z", "p", "flag"))

    def _effect(self, plays: _Plays) -> tuple[float, float] | None:
        """The win rate with the card less that without, within each seat and bot, and its standard error.

        This is the Mantel-Haenszel difference. One seat's win is another's loss, which widens the error by at most
        `players / (players - 1)` in variance.
        """
        gain = weight = variance = 0.0
        without = 0
        for stratum, times in plays.times.items():
            count, wins = self._games_by_stratum[stratum], self._wins[stratum]
            contrast = times * (count - times) / count
            gain += plays.wins[stratum] - times * wins.total / count
            weight += contrast
            variance += contrast * wins.spread(count) / max(1, count - 1)
            without += count - times
        if min(plays.games, without) < _FEWEST_GAMES or not variance:
            return None
        return gain / weight, sqrt(variance * self._largest_team * self._players / max(1, self._players - 1)) / weight


def smallest_gap(rows: Sequence[Figures]) -> float | None:
    """About how far from its deck a typical card's effect would have to be, with these games, to be flagged."""
    errors = [row["error"] for row in rows if row["effect"]]
    return max(GAP, beyond_noise(len(errors)) * median(errors)) if errors else None


def _flag_by_experiment(row: Figures) -> str | None:
    """Only the experiment says what is strong or weak. That a card goes unplayed is seen in the ordinary games."""
    caused = row["caused"] and row["caused"]["flag"]
    return "dead" if row["flag"] == "dead" and caused != "dominant" else caused


def _rank_by_experiment(row: Figures) -> tuple[bool, float]:
    """Pieces that players never hold or choose, such as the contents of a bag of hazards, come after the cards."""
    gap = row["caused"] and row["caused"]["gap"]
    return not (gap and row["played"]), -abs(gap["value"]) if gap else 0


def _is_informative(row: Figures) -> bool:
    """Whether a row is worth showing. An unmeasured piece with no text that is never or always played is not."""
    return bool(
        row["text"] or row["caused"] or (row["times_played"] and row["played"]["value"] * row["available"]["value"] < 1)
    )


def _flag(decks: Sequence[Sequence[Figures]]) -> None:
    rows = [row for deck in decks for row in deck]
    disuse = holm(dict(enumerate(_chance_of_disuse(row, deck) for deck in decks for row in deck)))
    for deck in decks:
        _set_against_peers([row for row in deck if row["effect"]])
    for at, chance in holm({at: two_sided(row["z"]) for at, row in enumerate(rows) if row["effect"]}).items():
        row = rows[at]
        row["p"], gap = chance, row["effect"]["value"] - row["typical_effect"]
        if chance < ALPHA and abs(gap) >= GAP:
            row["flag"] = "dominant" if gap > 0 else "weak"
    for at, chance in disuse.items():
        if chance < ALPHA and rows[at]["flag"] != "dominant":
            rows[at]["flag"] = "dead"


def _set_against_peers(deck: Sequence[Figures]) -> None:
    """Winners tend to play more of everything, so a card is held against its deck's median, and not against 0."""
    for row in deck:
        peers = [other for other in deck if other is not row]
        typical = doubt = 0.0
        if len(peers) >= _FEWEST_PEERS:
            typical = median(other["effect"]["value"] for other in peers)
            # A median is uncertain too, and cards that compete for a turn have errors of opposite sign.
            doubt = (pi / 2 + 2) * fmean(other["error"] for other in peers) ** 2 / len(peers)
        row["typical_effect"] = typical
        row["z"] = (row["effect"]["value"] - typical) / sqrt(row["error"] ** 2 + doubt)


def _chance_of_disuse(row: Figures, deck: Sequence[Figures]) -> float:
    """A deck with no text of which nothing is ever played, as in poker, is not for playing."""
    if not row["played"] or not any(other["text"] or other["times_played"] for other in deck):
        return 1.0
    peers = [other["played"]["value"] for other in deck if other is not row and other["played"]]
    limit = max(RARELY * median(peers or [0]), 0 if row["times_played"] else _NEVER)
    return chance_below(row["played"]["value"], row["games_available"], limit)
