"""A session whose referee is on another machine. Private."""
