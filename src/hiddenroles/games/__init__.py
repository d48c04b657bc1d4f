"""The four games, one package each. Each is imported only when it is asked for."""
