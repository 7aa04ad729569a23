"""Many trainings or many tests, to see how far one result can be trusted."""
