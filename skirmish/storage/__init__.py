"""Save files and settings."""
