"""`python -m harness` is `solgrade`."""

from harness.cli.main import main

if __name__ == "__main__":
    main()
