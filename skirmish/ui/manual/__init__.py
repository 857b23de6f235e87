"""The searchable manual: short rule pages, and an entry for everything in the content."""

from skirmish.ui.manual.screen import ManualScreen

__all__ = ["ManualScreen"]
