"""What it takes to behave well on a real terminal at the end of a slow link."""
