about: "With Tanning Frame a Hide sells for 4 scrip and is bought back for 3, as often as its player likes."
kind: endless gain
lines: [[67, 67]]
