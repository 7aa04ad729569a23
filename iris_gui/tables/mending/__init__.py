"""The user's changes to a table and to the choices about it. Each gives a new Dataset."""
