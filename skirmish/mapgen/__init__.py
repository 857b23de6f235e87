"""Seeded battlefields."""
