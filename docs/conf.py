"""Sphinx configuration."""

import hiddenroles

project = "hiddenroles"
author = "The hiddenroles maintainers"
release = version = hiddenroles.__version__

extensions = ["myst_parser", "sphinx.ext.autodoc"]
myst_heading_anchors = 3
exclude_patterns = ["_build"]
html_theme = "furo"
html_show_copyright = False
