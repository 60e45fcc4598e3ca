# What players read in prompts, on moves and in the story. The rules never read it.

wording:
  the field guide:
    ask: "The field guide is here: you may buy a field note, which takes effect at once"
  buy <note>: {announce: "{you} buys {note}"}
  luring predators:
    ask: You may pay berries to lure a predator to a threat. It will strike whoever suffers that threat
  lure <predator>:
    announce: "{you} lures {predator}"
    ask: Choose the threat where {predator} lies in wait
    move: lure {predator} to {threat}

change:
  wording:
    select <space>:
      move: >
        go to {space}{if risk of space > 0}, at risk {risk of space}{end}{if space is field guide and any of open notes},
        where you may buy a field note{end}
