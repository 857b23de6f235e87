"""The Textual app. It shows what the engine says and holds no rule."""
