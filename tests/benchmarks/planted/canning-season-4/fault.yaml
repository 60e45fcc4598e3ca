about: "Root Cellar hears the moon advance rather than nightfall, so it also makes jam on the last night, after the feast."
kind: broken invariant
lines: [[70, 70]]
