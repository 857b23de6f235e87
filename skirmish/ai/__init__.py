"""The utility-scored AI, which is also the advisor, and the fixed baselines."""
