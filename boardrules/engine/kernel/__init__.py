"""The kernel: a game's core as a WebAssembly module, in which whole games and whole searches are played."""
