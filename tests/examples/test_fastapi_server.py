"""The FastAPI recipe does what its OpenAPI document says, in every game."""

import json
import random
import re

import jsonschema
import pytest

import hiddenroles as hr
from hiddenroles.registration.registry import SHIPPED

pytest.importorskip("fastapi", reason="needs the dev extra")

from fastapi.testclient import TestClient

from examples.fastapi_server import create_app


@pytest.fixture(scope="module")
def client():
    with TestClient(create_app(":memory:")) as client:
        yield client


@pytest.fixture(scope="module")
def document(client):
    return client.get("/openapi.json").json()


def deal(client, name="resistance", **options):
    tokens = client.post(f"/{name}/tables", json=options).json()["tokens"]
    return [{"Authorization": f"Bearer {token}"} for token in tokens]


def fits(document, part, data):
    schema = part["content"]["application/json"]["schema"]
    return jsonschema.Draft202012Validator(schema | document).is_valid(data)


def test_every_reference_in_the_document_is_defined(document):
    referred = set(re.findall(r'"(#/[^"]*)"', json.dumps(document)))
    assert referred <= {f"#/components/schemas/{n}" for n in document["components"]["schemas"]}


@pytest.mark.parametrize("name", SHIPPED)
def test_the_document_has_each_games_own_types(client, document, name):
    moves = document["paths"][f"/{name}/moves"]["post"]
    options = document["paths"][f"/{name}/tables"]["post"]["requestBody"]
    assert fits(document, options, hr.to_data(hr.make(name)))
    assert not fits(document, options, {"players": 99})

    seats, rng = deal(client, name), random.Random(0)
    view = client.get(f"/{name}/view", headers=seats[0]).json()
    for _ in range(4):
        headers = seats[view["to_act"][0]]
        move = rng.choice(client.get(f"/{name}/view", headers=headers).json()["legal_moves"])
        assert fits(document, moves["requestBody"], move)
        step = {"step": view["step"]}
        view = client.post(f"/{name}/moves", params=step, json=move, headers=headers).json()
        assert fits(document, moves["responses"]["200"], view)
    assert not fits(document, moves["requestBody"], move | {"type": "other"})
    for other in set(SHIPPED) - {name}:
        assert not fits(
            document, document["paths"][f"/{other}/view"]["get"]["responses"]["200"], view
        )


def test_refusals_are_as_documented_and_change_nothing(client, document):
    seats = deal(client)
    before = client.get("/resistance/view", headers=seats[0]).json()
    leader, team = seats[before["to_act"][0]], {"type": "propose", "seats": [0, 1]}
    for route, body, status, code in [
        ("moves?step=1", team, 409, "stale_step"),
        ("moves?step=0", {"type": "vote", "approve": True}, 409, "not_legal"),
        ("moves?step=0", {"type": "nominate", "chancellor": 1}, 400, "malformed"),
        ("talk", {"text": "\ud800"}, 409, "bad_text"),
        ("talk", {"text": "a\0b"}, 409, "bad_text"),
        ("talk", {"text": ["\ud800"]}, 409, "bad_text"),
        ("talk", {"text": float("nan")}, 409, "bad_text"),
        ("tables", {"players": 99}, 400, "malformed"),
        ("tables", [5], 400, "malformed"),
    ]:
        headers = leader | {"Content-Type": "application/json"}
        answer = client.post(f"/resistance/{route}", content=json.dumps(body), headers=headers)
        assert (answer.status_code, answer.json()["code"]) == (status, code)
        promised = document["paths"][f"/resistance/{route.partition('?')[0]}"]["post"]["responses"]
        assert fits(document, promised[str(status)], answer.json())
    assert client.post("/resistance/moves", json=team, headers=leader).status_code == 422
    assert client.get("/resistance/view", headers=seats[0]).json() == before


def test_a_token_opens_one_seat_of_one_game(client):
    seats = deal(client, players=6)
    assert [client.get("/resistance/view", headers=h).json()["seat"] for h in seats] == [*range(6)]
    assert client.get("/secret_hitler/view", headers=seats[0]).status_code == 401
    assert client.get("/resistance/view", headers={"Authorization": "Bearer x"}).status_code == 401


def test_a_message_outlasts_a_restart(tmp_path):
    with TestClient(create_app(tmp_path / "games.sqlite")) as client:
        seats = deal(client)
        seen = len(client.get("/resistance/view", headers=seats[1]).json()["events"])
        client.post("/resistance/talk", json={"text": "ab"}, headers=seats[0])
    with TestClient(create_app(tmp_path / "games.sqlite")) as client:
        view = client.get("/resistance/view", params={"since": seen}, headers=seats[1]).json()
    assert [event["text"] for event in view["events"]] == ["ab"]
