"""Launches Gomoku Tutor from a checkout."""

if __name__ == "__main__":
    from tutor.cli import main

    main()
