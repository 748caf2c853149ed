"""A table on another machine: the protocol, the server, the client and the guest's page.

Private: programs import from `parlour` itself.
"""
