"""The command line. A command parses its arguments, makes one call and prints the result."""
