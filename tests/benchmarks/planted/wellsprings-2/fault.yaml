about: "With Dew Catcher and Sieve Sponge in one biome, each spill pumps and each pump spills, for ever."
kind: endless chain
lines: [[51, 51], [63, 63]]
