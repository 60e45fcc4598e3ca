"""The public classes, which join the stages: files to rules, rules to a program, a program to play."""
