"""What is kept between runs.

Private: programs import from `parlour` itself.
"""
