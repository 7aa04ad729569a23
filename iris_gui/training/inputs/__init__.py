"""From a table's values to a network's inputs."""
