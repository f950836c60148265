"""The commands that need no running app. Each module has `run(arguments)`, which returns the exit status."""
