# The samples' scenarios are run by `test_files.py`, so that a quick run can take a slice of them.
collect_ignore = ["samples"]
