"""Art and sounds as data. Private."""
