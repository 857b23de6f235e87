"""Sets battles up and drives them: this is where the dice are."""
