"""Lets `python -m pagesight` stand in for the command."""

from pagesight.cli.app import main

if __name__ == "__main__":
    main()
