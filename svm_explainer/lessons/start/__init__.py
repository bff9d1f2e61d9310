"""Start here: from a real question to the soft margin."""
