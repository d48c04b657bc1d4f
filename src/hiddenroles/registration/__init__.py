"""How a game joins the library: by name, with its classes checked and its rules wired up."""
