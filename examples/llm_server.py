"""For ``llm_table.py``: asking a model through an OpenAI-compatible API, and reading its reply."""

from __future__ import annotations

import argparse
import asyncio
import math
import os
import re
from collections import defaultdict
from collections.abc import Callable
from typing import Any, NoReturn

import httpx2
import openai
from llm_transcript import TOKENS
from openai.types.chat import ChatCompletionMessageParam as Message
from openai.types.shared_params import ResponseFormatJSONSchema

RETRIES = 3
LONGEST_BACKOFF = 60.0
#: The statuses under 500 that may pass. Any other, as for a wrong key or model, will not.
PASSING = (408, 409, 429)
#: What servers call a reply that the model ended itself.
FINISHED = ("stop", "eos", "eos_token", "end_turn", "stop_sequence")

MORE_CONTEXT = (
    "give the model a longer context, with --ctx-size in llama.cpp, whose slots may share it, or"
    " with OLLAMA_CONTEXT_LENGTH in Ollama"
)
#: The words of a refusal that no retry can help with, and what does help.
ADVICE = {
    "insufficient_quota": "the account has no credit left, so add some or raise its spending limit",
    "context[ _](length|size|window|limit)|(prompt|input) is too long": MORE_CONTEXT,
    "response_format|json_schema": "if the server has no structured outputs, give --no-schema",
}


class ServerError(Exception):
    """The server cannot be used, so playing on would only fill the game with default moves."""


class NoAnswerError(Exception):
    """A reply that must not be taken for a move or for talk. The message says why."""


class TooLongError(NoAnswerError):
    """A reply that was cut off for its length."""


def advice_for(response: httpx2.Response) -> str | None:
    """Return what to do about a refusal, if it is one that will not pass."""
    said = response.text.lower() if response.is_error else ""
    return next((advice for words, advice in ADVICE.items() if re.search(words, said)), None)


def answer_in(body: Any) -> str:
    """Return what a chat completion says."""
    try:
        choice = body["choices"][0]
        message, finish = choice["message"], choice.get("finish_reason") or "stop"
        content, refusal = message.get("content") or "", message.get("refusal")
        if isinstance(content, list):
            refusal = refusal or "".join(part.get("refusal") or "" for part in content)
            content = "".join(part["text"] for part in content if part.get("type") == "text")
        answer = sendable(content).strip()
    except (LookupError, TypeError, AttributeError):
        raise NoAnswerError("not a chat completion") from None
    if refusal:
        raise NoAnswerError(f"refused: {refusal}")
    if finish == "length":
        raise TooLongError("cut off: length")
    if str(finish).lower() not in FINISHED:
        raise NoAnswerError(f"cut off: {finish}")
    if not answer:
        raise NoAnswerError("empty")
    return answer


def sendable(text: str) -> str:
    """Return text less what JSON can spell and no game would take: a NUL, or half a surrogate."""
    return text.encode(errors="replace").decode().replace("\0", "")


def tokens_in(body: Any) -> dict[str, int]:
    """Return the counts of tokens that a chat completion reports."""
    usage = body.get("usage")
    found = usage.items() if isinstance(usage, dict) else ()
    return {name: count for name, count in found if name in TOKENS and type(count) is int}


class CutDetector:
    """Notices from a model's counts of tokens that its server drops a part of the prompts."""

    def __init__(self) -> None:
        self.most_tokens = 0
        self.lengths: set[int] = set()  # Of the prompts that had that many tokens.

    def is_cut(self, prompt: str, tokens: int) -> bool:
        """Return whether there are fewer tokens than words, or their number has stopped growing."""
        if tokens > self.most_tokens:
            self.most_tokens, self.lengths = tokens, set()
        if tokens == self.most_tokens:
            self.lengths.add(len(prompt))
        # Two prompts, or several of much the same length, can have the same count by chance.
        stuck = len(self.lengths) > 2 and max(self.lengths) - min(self.lengths) > 200
        return stuck or tokens < len(prompt.split())


class Connection(openai.DefaultAsyncHttpxClient):
    """Times a whole request. The usual time-out is for each read, which a trickle outlasts."""

    async def send(self, request: httpx2.Request, **options: Any) -> httpx2.Response:
        try:
            async with asyncio.timeout(self.timeout.read):
                response = await super().send(request, **options)
                await response.aread()
        except TimeoutError:
            raise httpx2.ReadTimeout("no whole reply in time", request=request) from None
        if advice_for(response):  # The client would retry any 429, even one for a spent quota.
            response.headers["x-should-retry"] = "false"
        return response


class Server:
    """One chat API. The ``openai`` client decides what to retry, and obeys ``Retry-After``.

    If more than ``patience`` requests in a row fail for good, the server is taken to be down. So
    it is at once if it asks for a longer wait than the client will make.
    """

    def __init__(
        self,
        url: str,
        key_variable: str,
        args: argparse.Namespace,
        note: Callable[..., None],
        patience: int,
    ) -> None:
        address = httpx2.URL(url)
        if address.scheme not in ("http", "https") or not address.host:
            raise ValueError("--url must start with http:// or https:// and a host")
        self.key_variable, self.key = key_variable, os.environ.get(key_variable, "").strip()
        if not (self.key.isascii() and self.key.isprintable()):
            raise ValueError(f"{key_variable} has a character that no key has")
        self.args, self.note, self.patience = args, note, patience
        self.slots = asyncio.Semaphore(args.parallel)
        self.failures = 0
        self.detectors: defaultdict[str, CutDetector] = defaultdict(CutDetector)
        self.client = openai.AsyncOpenAI(
            base_url=url.rstrip("/").removesuffix("/chat/completions"),
            api_key=self.key or "none",  # Or the client would send OPENAI_API_KEY to this server.
            timeout=args.timeout,
            max_retries=RETRIES,
            on_retry=self.back_off,
            on_call_finished=self.finished,
            http_client=Connection(timeout=args.timeout),
        )

    async def back_off(self, retry: openai.RetryEvent) -> None:
        """Note a fault, and lengthen the client's own wait to what ``--backoff`` asks."""
        self.note("fault", fault=f"HTTP {retry.status_code}" if retry.status_code else retry.reason)
        wait = min(self.args.backoff * 2 ** (retry.attempt - 1), LONGEST_BACKOFF)
        await asyncio.sleep(wait - retry.planned_delay)

    def finished(self, call: openai.CallFinishedEvent) -> None:
        """Lose patience if the client would not wait, since no other request can pass either."""
        if call.stop_reason == "retry_delay_exceeded":
            self.patience = 0

    async def ask(self, model: str, messages: list[Message], schema: dict[str, Any]) -> Any:
        """Return a chat completion as JSON data: empty if broken, and ``None`` if none came."""
        unsent = ["OpenAI-Organization", "OpenAI-Project", *([] if self.key else ["Authorization"])]
        args = self.args
        shape: ResponseFormatJSONSchema = {
            "type": "json_schema",
            "json_schema": {"name": "reply", "strict": True, "schema": schema},
        }
        try:
            async with self.slots:
                response = await self.client.chat.completions.with_raw_response.create(
                    model=model,
                    messages=messages,
                    response_format=openai.omit if args.no_schema else shape,
                    temperature=openai.omit if args.temperature is None else args.temperature,
                    max_tokens=args.max_tokens or openai.omit,
                    max_completion_tokens=args.max_completion_tokens or openai.omit,
                    extra_headers=dict.fromkeys(unsent, openai.omit),
                )
        except openai.APIStatusError as error:
            status = error.status_code
            fault = f"HTTP {status}, {self.excerpt(error.response.text)}"
            if advice := advice_for(error.response):
                self.stop(model, fault, advice)
            if status < 500 and status not in PASSING:
                self.stop(model, fault, f"check --url, --model and {self.key_variable}")
            self.failed(model, fault)
            return None
        except openai.APIConnectionError as error:
            self.failed(model, f"{error.message} {self.excerpt(str(error.__cause__))}")
            return None
        try:
            body = response.http_response.json()
        except ValueError:
            body = None
        if not (isinstance(body, dict) and body.get("choices")):
            excerpt = self.excerpt(response.text)
            self.failed(model, f"a body that is not a chat completion, {excerpt}")
            return {}
        self.failures = 0
        prompt = "\n".join(str(message["content"]) for message in messages)
        tokens = tokens_in(body).get("prompt_tokens")
        if tokens and self.detectors[model].is_cut(prompt, tokens):
            fault = f"the server cut a prompt of {len(prompt):,} characters to {tokens:,} tokens"
            self.stop(model, fault, MORE_CONTEXT)
        return body

    def check_room(self, model: str, body: Any) -> None:
        """Stop if a reply was cut short of our own limit, for which the model is not to blame."""
        limit = self.args.max_tokens or self.args.max_completion_tokens or math.inf
        written = tokens_in(body).get("completion_tokens", math.inf)
        if written < limit:
            fault = f"the server had room for only {written} tokens of a reply"
            self.stop(model, fault, f"{MORE_CONTEXT}; for a model that rambles, give --max-tokens")

    def stop(self, model: str, fault: str, advice: str) -> NoReturn:
        """Note a fault that will not pass, and stop the run."""
        self.note("fault", model=model, fault=fault)
        raise ServerError(f"for {model}, {fault}; {advice}") from None

    def failed(self, model: str, fault: str) -> None:
        """Note a request that failed for good."""
        self.note("fault", model=model, fault=fault)
        self.failures += 1
        if self.failures > self.patience:
            raise ServerError(f"the server keeps failing, at last with {fault}")

    def excerpt(self, text: str) -> str:
        """Return the server's own words, fit for a terminal and without the key."""
        return repr((text.replace(self.key, "...") if self.key else text)[:300])
