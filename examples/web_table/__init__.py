"""A web table for every game, with no code for any one of them.

In a clone, after ``pip install ".[web]"``::

    python -m examples.web_table

``server`` has the routes, ``lobby`` reads the form for a new table, ``tables`` keeps the games,
``bots`` plays the empty seats, ``sockets`` talks to a browser, and ``frames`` decides what it is
sent. The page is in ``static``.
"""
