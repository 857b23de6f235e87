"""Frozen values: content, the state of a battle, its steps, answers and events."""
