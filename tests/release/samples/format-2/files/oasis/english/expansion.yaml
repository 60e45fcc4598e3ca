format: 2
name: English
extends: oasis
pieces:
  creature:
  - name: Card 1
    layer: subterrain
    imprints: flora
    immediate: Draw two cards.
  - name: Card 2
    layer: subterrain
    imprints: flora
    immediate: Gain 3 points and a flora token.
  - name: Card 3
    layer: subterrain
    imprints: flora
    immediate: Gain an imprint token of your choice.
  - name: Card 4
    layer: subterrain
    imprints: flora
    immediate: Cycle out one of your surface creatures.
  - name: Card 5
    layer: subterrain
    imprints: flora
    immediate: Take the top card of the surface discard pile.
  - name: Card 6
    layer: subterrain
    imprints: flora
    immediate: Copy the immediate action of an adjacent card.
  - name: Card 7
    layer: subterrain
    imprints: flora
    immediate: Discard all of your decay cards.
  - name: Card 8
    layer: subterrain
    imprints: flora
    immediate: Steal a random card from an opponent's hand.
  - name: Card 9
    layer: subterrain
    imprints: flora
    immediate: Draw a card, then discard another card.
  - name: Card 10
    layer: subterrain
    imprints: flora
    immediate: Each other player with more than 4 cards in hand discards a card.
  - name: Card 11
    layer: subterrain
    imprints: flora
    immediate: The player to your left draws a card, and you gain 3 points.
  - name: Card 12
    layer: subterrain
    imprints: flora
    immediate: Choose an opponent. That player discards a card.
  - name: Card 13
    layer: subterrain
    imprints: flora
    immediate: Steal 2 points from an opponent.
  - name: Card 14
    layer: subterrain
    imprints: flora
    immediate: Each opponent gives you a card.
  - name: Card 15
    layer: subterrain
    imprints: flora
    immediate: Each opponent discards a card. If it is a flora card, they lose 2 points.
  - name: Card 16
    layer: subterrain
    imprints: flora
    immediate: The player with the fewest points gains 3 points.
  - name: Card 17
    layer: subterrain
    imprints: flora
    immediate: If you have 3 or more flora imprints, gain 4 points.
  - name: Card 18
    layer: subterrain
    imprints: flora
    immediate: If you have no tokens, gain a shelled token. Otherwise, gain 2 points.
  - name: Card 19
    layer: subterrain
    imprints: flora
    immediate: If you have more scaled imprints than each other player, draw a card.
  - name: Card 20
    layer: subterrain
    imprints: flora
    immediate: Gain 2 points. If you have the flora trophy, gain 5 points instead.
  - name: Card 21
    layer: subterrain
    imprints: flora
    immediate: Draw a card unless an opponent has the most points.
  - name: Card 22
    layer: subterrain
    imprints: flora
    immediate: Spend 2 points to gain a scaled token.
  - name: Card 23
    layer: subterrain
    imprints: flora
    immediate: You may discard two cards. If you do, gain 5 points.
  - name: Card 24
    layer: subterrain
    imprints: flora
    immediate: You may discard a card, then draw a card. If you do, gain 2 points.
  - name: Card 25
    layer: subterrain
    imprints: flora
    immediate: Discard a card to gain 2 points, up to three times.
  - name: Card 26
    layer: subterrain
    imprints: flora
    immediate: Each opponent loses 2 points unless they discard a card.
  - name: Card 27
    layer: subterrain
    imprints: flora
    immediate: Either draw two cards or gain 3 points.
  - name: Card 28
    layer: subterrain
    imprints: flora
    immediate: 'Choose one: discard a card, then gain 4 points; or draw a card.'
  - name: Card 29
    layer: subterrain
    imprints: flora
    immediate: Gain 1 point for each flora or shelled imprint.
  - name: Card 30
    layer: subterrain
    imprints: flora
    immediate: Gain 1 point for every 2 cards in your hand, to a maximum of 3.
  - name: Card 31
    layer: subterrain
    imprints: flora
    immediate: Gain 2 points for each flora token, up to 3 times.
  - name: Card 32
    layer: subterrain
    imprints: flora
    immediate: Gain points equal to the number of scaled tokens you have.
  - name: Card 33
    layer: subterrain
    imprints: flora
    immediate: Gain 1 point for each card in your hand beyond the third.
  - name: Card 34
    layer: subterrain
    imprints: flora
    immediate: Draw until you have 5 cards in hand.
  - name: Card 35
    layer: subterrain
    imprints: flora
    immediate: Discard half of your cards, rounded up.
  - name: Card 36
    layer: subterrain
    imprints: flora
    immediate: Discard any number of cards, then draw that many plus one.
  - name: Card 37
    layer: subterrain
    imprints: flora
    immediate: Reveal the top card of the surface deck. If it has a flora imprint, put it into your hand.
  - name: Card 38
    layer: subterrain
    imprints: flora
    immediate: Look at the top three cards of the surface deck. Keep one and discard the rest.
  - name: Card 39
    layer: subterrain
    imprints: flora
    immediate: Discard up to 3 cards. Gain 2 points for each card discarded this way.
  - name: Card 40
    layer: subterrain
    imprints: flora
    immediate: Choose an imprint type. Gain 1 point for each imprint of that type.
  - name: Card 41
    layer: subterrain
    imprints: flora
    immediate: Reveal the top 3 cards of the surface deck. Take all flora cards and discard the rest.
  - name: Card 42
    layer: subterrain
    imprints: flora
    immediate: Discard a card. Gain 2 points for each flora imprint on it.
  - name: Card 43
    layer: subterrain
    imprints: flora
    text: Whenever you play a flora card, gain 1 point.
  - name: Card 44
    layer: subterrain
    imprints: flora
    text: Once per turn, when an opponent cycles out a card, draw a card.
  - name: Card 45
    layer: subterrain
    imprints: flora
    text: At the end of each year, gain 3 points if you have at least 2 scaled tokens.
  - name: Card 46
    layer: subterrain
    imprints: flora
    text: When you rest, draw one fewer card.
  - name: Card 47
    layer: subterrain
    imprints: flora
    text: If you would discard a card, gain 1 point instead.
  - name: Card 48
    layer: subterrain
    imprints: flora
    text: This card is not removed by the flood.
  - name: Card 49
    layer: subterrain
    imprints: flora
    text: Your hand limit is increased by 2.
  - name: Card 50
    layer: subterrain
    imprints: flora
    immediate: Until your next turn, your opponents' hand limits are reduced by 1.
  - name: Card 51
    layer: subterrain
    imprints: flora
    immediate: The next time you draw a card, gain 2 points.
  - name: Card 52
    layer: subterrain
    imprints: flora
    immediate: At the start of your next turn, draw a card.
