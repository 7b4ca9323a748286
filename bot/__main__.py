"""`python -m bot` is `treasure-race`."""

from bot.cli import main

if __name__ == "__main__":
    main()
