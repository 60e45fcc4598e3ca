about: "Incense Burner lacks `once a turn`, so above nine salt in the bazaar it gives back the salt that the full-cellar rule turns into a point, for ever."
kind: endless chain
lines: [[67, 67], [111, 111]]
