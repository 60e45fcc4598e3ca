# Stand-ins of our own, not the publisher's: the mix of the bag, the resources other than fish, and the token supplies.

counters:
  fire: {supply: 20}
  med(s): {supply: 30}
  lucky break(s): {supply: 12}

pieces:
  disc:  # including those that the players start with
    - {name: Yellow, colour: yellow, copies: player count * 5}
    - {name: Blue, colour: blue, copies: player count * 10}
    - {name: Red, colour: red, copies: player count * 4}
    - {name: Pink, colour: pink, copies: player count * 4}
    - {name: Cream, colour: cream, copies: player count * 4}
    - {name: Maroon, colour: maroon, copies: player count * 4}
  resource:
    - {name: Wood, copies: 14}
    - {name: Fish, copies: 12}
    - {name: Cord, copies: 12}
    - {name: Stone, copies: 10}
    - {name: Hide, copies: 8}
