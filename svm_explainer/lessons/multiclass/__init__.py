"""Many classes: several two-class SVMs, and two ways to combine their answers."""
