# Stand-ins of our own, not the publisher's: the Grizzly End card for each player count, with its bears and boars.

phrases:
  lose <n> med(s): subtract n from meds

pieces:
  predator:
    - name: Bear
      copies: {2-3: 1, 4-6: 2}
      price: 2 berries
      penalty: risk 6
    - name: Boar
      copies: {2-3: 2, 4-6: 3}
      price: 1 berry
      penalty: lose 1 med, then risk 1
