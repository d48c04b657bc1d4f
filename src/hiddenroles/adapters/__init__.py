"""The games in other frameworks. Each module needs an optional extra, and none is loaded here."""
