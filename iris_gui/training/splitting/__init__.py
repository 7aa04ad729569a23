"""Which rows train the network, and which test it."""
