"""The page, and the bridge that feeds it the view model. Private."""
