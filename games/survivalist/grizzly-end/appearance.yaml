# Colours and icons of our own, not the publisher's. The rules never read them.

appearance:
  field note: {colour: green, icon: book}
  predator: {colour: maroon, icon: paw}
  berries:
    colour: "#a82c62"
    icon: M3 16a4 4 0 1 0 8 0 4 4 0 1 0-8 0M14 17a3.5 3.5 0 1 0 7 0 3.5 3.5 0 1 0-7 0M7 12l7-9 3 10
  field guide: {colour: green, icon: book}
  open notes: {line: 5}
  grizzly end card: {line: 5}
