"""`python -m harness` is `solgrade`."""

from harness.commands.main import main

if __name__ == "__main__":
    main()
