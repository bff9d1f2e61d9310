"""Mathematics on top of the engine that several pages share."""
