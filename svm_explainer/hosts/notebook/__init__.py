"""The pages in a notebook's cell. The kernel answers them, so there is no server."""
