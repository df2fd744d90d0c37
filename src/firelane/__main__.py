"""`python -m firelane`."""

from firelane.cli.main import start

if __name__ == "__main__":
    raise SystemExit(start())
