import subprocess
import sys

import pytest


def run(script):
    return subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)


def test_the_library_and_its_encoding_load_no_framework_and_no_numpy():
    done = run(
        "import sys, hiddenroles as hr, hiddenroles.adapters, hiddenroles.arena\n"
        "from hiddenroles.encoding import features\n"
        "for name in hr.GAMES: features(hr.make(name).start().observe(0))\n"
        "print({'numpy', 'pettingzoo', 'gymnasium', 'pyspiel'} & set(sys.modules))"
    )
    assert done.stdout == "set()\n"


@pytest.mark.parametrize(
    ("adapter", "missing", "extra"),
    [
        ("batch", "numpy", "batch"),
        ("pettingzoo", "pettingzoo", "pettingzoo"),
        ("open_spiel", "pyspiel", "open-spiel"),
    ],
)
def test_an_adapter_without_its_extra_says_what_to_install(adapter, missing, extra):
    done = run(
        f"import sys; sys.modules[{missing!r}] = None; import hiddenroles.adapters.{adapter}"
    )
    assert done.stderr.splitlines()[-1].startswith("ModuleNotFoundError")
    assert f'pip install ".[{extra}]"' in done.stderr.splitlines()[-1]
