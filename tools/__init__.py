"""Programs that make the data which Parlour ships. Run one as `python -m tools.NAME`."""
