"""A grid game in a widget."""
