"""A scene game in a widget."""
