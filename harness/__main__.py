"""`python -m harness` is `solgrade`."""

from harness.commands.app import main

if __name__ == "__main__":
    main()
