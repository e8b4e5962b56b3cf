"""The steps of a run, as both the command line and the DAGs call them. Internal."""
