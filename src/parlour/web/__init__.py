"""The page for a browser, and the bridge that feeds it the view model.

Private: programs import from `parlour` itself.
"""
