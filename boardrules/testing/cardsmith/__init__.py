"""Makes up well-typed cards in a game's own words. Nothing here needs Hypothesis."""

from boardrules.testing.cardsmith.designs import Card, CardGenerator, with_cards

__all__ = ["Card", "CardGenerator", "with_cards"]
