"""The referee, and all that lets players reach it."""
