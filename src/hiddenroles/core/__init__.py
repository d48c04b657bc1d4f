"""The engine that every game runs on. Each module imports only those listed before it.

- Plain tools: ``errors``, ``tuples``, ``checks``, ``jsontext``, ``notes`` and ``rng``.
- What a game is made of: ``fields``, ``moves``, ``events``, ``statements``, ``outcome``
  and ``setup``.
- How those are kept: ``log``, ``codegen`` and ``parts``.
- How it is played: ``rules``, ``view``, ``state`` and ``game``.
"""
