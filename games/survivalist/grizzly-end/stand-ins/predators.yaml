# Stand-ins of our own, not the publisher's: the Grizzly End card for each player count, with its bears and boars.

pieces:
  predator:
    - name: Bear
      copies: {2-3: 1, 4-6: 2}
      price: {2-3: 3, 4-6: 2}
      penalty: risk 4
    - name: Boar
      copies: {2: 2, 3-4: 3, 5-6: 4}
      price: {2: 2, 3-6: 1}
      penalty: subtract 1 from meds, then risk 1
