"""The network, its training, and everything computed from a trained one. No Qt."""
