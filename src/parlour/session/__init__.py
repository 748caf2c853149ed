"""A game in progress: the referee, seats, selection, clocks and the view model. No toolkit. Private."""
