"""What people look at and type: the command line, the table in the browser, and printed cards."""
