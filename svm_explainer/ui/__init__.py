"""The controls and the page layouts, declared as elements of the live component."""
