"""The limits that Discord documents for what a bot sends. Each check raises `AssertionError`."""

import re

ROW, BUTTON, SELECT, TEXT_INPUT, LABEL = 1, 2, 3, 4, 18


def text(value, least, most):
    assert least <= len(value or "") <= most, f"not {least} to {most} characters: {value!r}"


def items(components):
    return [item for row in components for item in row["components"]]


def message(data, files):
    text(data.get("content"), 0 if files else 1, 2000)
    text(data.get("nonce"), 0, 25)
    assert len(files) <= 10
    assert all(0 < len(file) <= 10 * 2**20 for file in files.values())
    rows = data.get("components", [])
    assert len(rows) <= 5
    for row in rows:
        kinds = [item["type"] for item in row["components"]]
        assert row["type"] == ROW
        assert kinds == [SELECT] or (set(kinds) == {BUTTON} and len(kinds) <= 5)
    ids = [item["custom_id"] for item in items(rows)]
    assert len(set(ids)) == len(ids)
    for item in items(rows):
        component(item)


def component(item):
    text(item["custom_id"], 1, 100)
    if item["type"] == BUTTON:
        text(item["label"], 1, 80)
    elif item["type"] == TEXT_INPUT:
        assert 1 <= item.get("max_length", 4000) <= 4000
        text(item.get("value"), 0, 4000)
    else:
        options = item["options"]
        text(item.get("placeholder"), 0, 150)
        assert 1 <= len(options) == len({option["value"] for option in options}) <= 25
        assert 0 <= item["min_values"] <= item["max_values"] <= len(options)
        assert sum(option["default"] for option in options) <= item["max_values"]
        for option in options:
            text(option["label"], 1, 100)
            text(option["value"], 1, 100)
            text(option.get("description"), 0, 100)


def modal(data):
    text(data["custom_id"], 1, 100)
    text(data["title"], 1, 45)
    assert 1 <= len(data["components"]) <= 5
    for label in data["components"]:
        field = label["component"]
        assert label["type"] == LABEL
        assert field["type"] in (SELECT, TEXT_INPUT)
        assert field.get("min_values") != 0 or field.get("required") is False
        text(label["label"], 1, 45)
        text(label.get("description"), 0, 100)
        component(field)


def command(data):
    for name in data["name"], *data.get("name_localizations", {}).values():
        assert re.fullmatch(r"[-\w]{1,32}", name)
        assert name.islower()
    for description in data["description"], *data.get("description_localizations", {}).values():
        text(description, 1, 100)
    assert len(data.get("choices", [])) <= 25
    for choice in data.get("choices", []):
        text(choice["name"], 1, 100)
    for option in data.get("options", []):
        command(option)


def pings(data):
    """Return who is notified. Without `allowed_mentions`, that is all who are mentioned."""
    allowed = data.get("allowed_mentions", {"parse": ["users", "roles", "everyone"]})
    content, parse = data.get("content") or "", allowed.get("parse", [])
    assert not ("users" in parse and allowed.get("users"))
    users = {int(user) for user in re.findall(r"<@!?(\d+)>", content)}
    found = users if "users" in parse else users & set(map(int, allowed.get("users", [])))
    if "everyone" in parse:
        found |= set(re.findall("@everyone|@here", content))
    if "roles" in parse:
        found |= set(re.findall(r"<@&\d+>", content))
    return found
