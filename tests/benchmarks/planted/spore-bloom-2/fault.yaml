about: "Spores wilt at renewal, which the third year skips, so they outlast the last year."
kind: broken invariant
lines: [[38, 38]]
