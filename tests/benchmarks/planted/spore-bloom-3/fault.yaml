about: "Lone Morel divides by the size of the subterrain, which is empty when it is the last card flooded and none was kept."
kind: division by zero
lines: [[69, 69]]
