"""A web table for every game, with no code for any one of them.

In a clone, after ``pip install ".[web]"``::

    python -m examples.web_table

``tables`` keeps the games and plays the bots, ``frames`` decides what a browser is sent, and
``server`` has the routes. The page is in ``static``.
"""
