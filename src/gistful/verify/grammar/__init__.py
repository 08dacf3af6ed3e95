"""Who does what to whom in an English sentence."""
