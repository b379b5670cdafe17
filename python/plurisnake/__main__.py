"""`python -m plurisnake` is the `plurisnake` command."""

from plurisnake.cli import main

if __name__ == "__main__":
    main()
