"""A Discord bot for every game, with no code for any one of them.

In a clone, after ``pip install ".[discord]"``::

    DISCORD_TOKEN=... python -m examples.discord_bot

Read ``table`` first: it is a game with its people, and knows nothing of Discord. ``room`` saves
each change and delivers what ``news`` has to say of it. ``client`` takes the clicks, and hands them
to ``lobby`` and ``panel``.
"""
