"""The shared screens before a game that declares a set-up: loading, the title menu and its steps."""
