about: "A shift may take any empty subterrain slot, so it can put one decay card beside another."
kind: broken invariant
lines: [[33, 38]]
