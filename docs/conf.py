"""Sphinx configuration: ``sphinx-build -n -W docs docs/_build``."""

import sys
from pathlib import Path

from docutils import nodes

import hiddenroles

sys.path.append(str(Path(__file__).parent / "_ext"))

project = "hiddenroles"
author = "The hiddenroles maintainers"
release = version = hiddenroles.__version__

extensions = ["myst_parser", "sphinx.ext.autodoc", "public_names", "feature_tables"]
myst_enable_extensions = ["colon_fence"]
myst_heading_anchors = 3
exclude_patterns = ["_build"]

autodoc_member_order = "bysource"
autodoc_default_options = {"members": True}
add_module_names = False
python_maximum_signature_line_length = 80
toc_object_entries_show_parents = "hide"

html_theme = "furo"
html_title = f"hiddenroles {release}"
html_show_copyright = False
html_show_sourcelink = False


def trim_code(app, doctree):
    """Drop the blank lines at the ends of code that is quoted from a file."""
    for block in doctree.findall(nodes.literal_block):
        if "source" in block:
            block.rawsource = block.astext().strip("\n")
            block[:] = [nodes.Text(block.rawsource)]


def setup(app):
    app.connect("doctree-read", trim_code)
