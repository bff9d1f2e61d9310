"""The app as plain files: the same pages, answered by a Python that runs in the browser."""
