"""Training of the neural scorer."""
