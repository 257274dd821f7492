"""`python -m autograder` is the `aurora` command."""

from autograder.cli import main

if __name__ == "__main__":
    main()
