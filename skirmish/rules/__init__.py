"""The engine. `engine.pending` says what comes next and `engine.apply` does it; the rest are its parts."""
