"""For a server to import: its bots then speak whenever they are asked."""

from examples.web_table import bots
from hiddenroles import talk

bots._statement = lambda view: talk.Vouch(view.seat)
