"""Every `>>>` example in the README, the docs and the docstrings runs."""

import doctest
import importlib
import pkgutil
import re

import pytest

import hiddenroles
from tests.helpers import ROOT

FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
MODULES = [info.name for info in pkgutil.walk_packages(hiddenroles.__path__, "hiddenroles.")]


def need_extras(text):
    for mention, package in ("pettingzoo", "pettingzoo"), ("open_spiel", "pyspiel"):
        if re.search(rf"adapters(\.| import ){mention}", text):
            pytest.importorskip(package, reason=f"needs the extra for {mention}")
    if "adapters.batch" in text:
        pytest.importorskip("numpy", reason="needs the batch extra")


@pytest.mark.parametrize(
    "page",
    [page for page in PAGES if ">>>" in page.read_text(encoding="utf-8")],
    ids=lambda page: page.relative_to(ROOT).as_posix(),
)
def test_the_examples_of_a_page_run(page, tmp_path, monkeypatch, werewolf):
    # Blanked, since doctest would take a closing fence for expected output.
    text = re.sub(r"(?m)^\s*?```.*$", "", page.read_text(encoding="utf-8"))
    need_extras("\n".join(re.findall(r">>>.*", text)))
    if ">>> import werewolf" in text:
        werewolf()
    monkeypatch.chdir(tmp_path)
    test = doctest.DocTestParser().get_doctest(text, {}, page.name, str(page), 0)
    assert doctest.DocTestRunner(optionflags=FLAGS).run(test).failed == 0


@pytest.mark.parametrize("name", ["hiddenroles", *MODULES])
def test_the_examples_in_docstrings_run(name):
    need_extras(name)
    module = importlib.import_module(name)
    # Examples run as a user's would, with none of the module's own names at hand.
    assert doctest.testmod(module, globs={}, optionflags=FLAGS).failed == 0
