"""The reference executor, which defines what each instruction and primitive of the core does."""
