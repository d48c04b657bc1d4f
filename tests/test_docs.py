"""Every `>>>` example in the README, the docs and the docstrings runs."""

import doctest
import importlib
import pkgutil
import re
import sys
import types

import pytest

import hiddenroles
from hiddenroles.testing import check_game
from tests.helpers import ROOT

FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
TUTORIAL = ROOT / "docs/tutorials/own_game.md"
MODULES = [info.name for info in pkgutil.walk_packages(hiddenroles.__path__, "hiddenroles.")]


def code_of(page, language="python"):
    return "\n".join(re.findall(rf"(?s)```{language}\n(.*?)\n```", page.read_text("utf-8")))


def import_village(monkeypatch, source):
    module = types.ModuleType("village")
    monkeypatch.setitem(sys.modules, "village", module)
    exec(source, vars(module))
    return module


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
@pytest.mark.usefixtures("example")  # It unregisters the games that a page adds.
def test_the_examples_of_a_page_run(page, tmp_path, monkeypatch):
    # Blanked, since doctest would take a closing fence for expected output.
    text = re.sub(r"(?m)^\s*?```.*$", "", page.read_text(encoding="utf-8"))
    need_extras("\n".join(re.findall(r">>>.*", text)))
    if page == TUTORIAL:
        import_village(monkeypatch, code_of(page))
    monkeypatch.chdir(tmp_path)
    test = doctest.DocTestParser().get_doctest(text, {}, page.name, str(page), 0)
    assert doctest.DocTestRunner(optionflags=FLAGS).run(test).failed == 0


@pytest.mark.usefixtures("example")
def test_the_tutorials_leak_gives_the_message_that_it_shows(monkeypatch):
    asked = "self.night_moves(seat) for seat in self.table.alive"
    leaky = code_of(TUTORIAL).replace(asked, f"{asked} if self.roles[seat] != 'villager'")
    village = import_village(monkeypatch, leaky)
    with pytest.raises(AssertionError, match=re.escape(code_of(TUTORIAL, "text"))):
        check_game(village.Village(players=8), deals=2)


@pytest.mark.parametrize("name", ["hiddenroles", *MODULES])
def test_the_examples_in_docstrings_run(name):
    need_extras(name)
    module = importlib.import_module(name)
    # Examples run as a user's would, with none of the module's own names at hand.
    assert doctest.testmod(module, globs={}, optionflags=FLAGS).failed == 0
