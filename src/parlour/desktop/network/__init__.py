"""Playing a friend over a network. Nothing here is imported until somebody wants to."""
