"""A seat at a table that a server runs. Only `socket.py` and `arrival.py` import aiohttp."""
