"""For ``llm_table.py``: asking a model through an OpenAI-compatible API, and reading its reply."""

from __future__ import annotations

import argparse
import asyncio
import re
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import httpx2
import openai
from openai.types.chat import ChatCompletionMessageParam as Message

KEY_VARIABLE = "LLM_API_KEY"
RETRIES = 3
LONGEST_BACKOFF = 60.0
#: The statuses under 500 that may pass. Any other, as for a wrong key or model, will not.
PASSING = (408, 409, 429)
#: What servers call a reply that the model ended itself.
FINISHED = ("stop", "eos", "eos_token", "end_turn", "stop_sequence")

THOUGHT = r"(?:\w+:)?(?:think|thinking|thoughts?|reasoning|analysis|scratchpad|reflection)"
OPENING = re.compile(
    rf"(?i)[<\[◁]{THOUGHT}(?: [^<>\n]{{0,80}}>|[>\]▷])|<\|(?:channel|begin_of_thought)\|>"
)
CLOSING = re.compile(
    rf"(?i)[<\[◁]/{THOUGHT} ?[>\]▷]|<\|channel\|>final<\|message\|>|<\|end_of_thought\|>"
)


class ServerError(Exception):
    """The server cannot be used, so playing on would only fill the game with default moves."""


class NoAnswerError(Exception):
    """A reply that must not be taken for a move or for talk. The message says why."""


def answer_in(body: Any) -> str:
    """Return what a chat completion says, less any thinking, which would give a role away."""
    try:
        choice = body["choices"][0]
        message, finish = choice["message"], choice.get("finish_reason") or "stop"
        content, refusal = message.get("content") or "", message.get("refusal")
        if isinstance(content, list):
            refusal = refusal or "".join(part.get("refusal") or "" for part in content)
            content = "".join(part["text"] for part in content if part.get("type") == "text")
        for field in "reasoning", "reasoning_content":  # Some servers repeat it as the content.
            if isinstance(thinking := message.get(field), str):
                content = content.lstrip().removeprefix(thinking.strip())
        # JSON can spell half of a surrogate pair, which no game would take.
        content = content.encode(errors="replace").decode()
    except (LookupError, TypeError, AttributeError):
        raise NoAnswerError("not a chat completion") from None
    if refusal:
        raise NoAnswerError(f"refused: {refusal}")
    if str(finish).lower() not in FINISHED:
        raise NoAnswerError(f"cut off: {finish}")
    # Some servers put the opening tag in the prompt, so all before a closing one is thinking.
    answer = OPENING.split(CLOSING.split(content)[-1])[0].strip()
    if not answer:
        raise NoAnswerError("empty")
    return answer


class Connection(openai.DefaultAsyncHttpxClient):
    """Times a whole request. The usual time-out is for each read, which a trickle outlasts."""

    async def send(self, request: httpx2.Request, **options: Any) -> httpx2.Response:
        try:
            async with asyncio.timeout(self.timeout.read):
                return await super().send(request, **options)
        except TimeoutError:
            raise httpx2.ReadTimeout("no whole reply in time", request=request) from None


class Server:
    """The chat API. The ``openai`` client decides what to retry, and obeys ``Retry-After``.

    If more than ``patience`` requests in a row fail for good, the server is taken to be down. So
    it is at once if it asks for a longer wait than the client will make.
    """

    def __init__(
        self, args: argparse.Namespace, key: str, note: Callable[..., None], patience: int
    ) -> None:
        self.args, self.key, self.note, self.patience = args, key, note, patience
        self.slots = asyncio.Semaphore(args.parallel)
        self.failures = 0
        self.client = openai.AsyncOpenAI(
            base_url=args.url.rstrip("/").removesuffix("/chat/completions"),
            api_key=key or "none",  # Or the client would send OPENAI_API_KEY to this server.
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

    async def ask(self, model: str, messages: list[Message]) -> Any:
        """Return a chat completion as JSON data: empty if broken, and ``None`` if none came."""
        unsent = ["OpenAI-Organization", "OpenAI-Project", *([] if self.key else ["Authorization"])]
        try:
            async with self.slots:
                response = await self.client.chat.completions.with_raw_response.create(
                    model=model,
                    messages=messages,
                    max_tokens=self.args.max_tokens or openai.omit,
                    max_completion_tokens=self.args.max_completion_tokens or openai.omit,
                    extra_headers=dict.fromkeys(unsent, openai.omit),
                )
        except openai.APIStatusError as error:
            status = error.status_code
            fault = f"HTTP {status}, {self.excerpt(error.response.text)}"
            if status < 500 and status not in PASSING:
                self.note("fault", model=model, fault=fault)
                raise ServerError(f"{fault}; check --url, --model and {KEY_VARIABLE}") from None
            self.failed(model, fault)
            return None
        except openai.APIConnectionError as error:
            self.failed(model, f"{error.message} {self.excerpt(str(error.__cause__))}")
            return None
        with suppress(ValueError, LookupError, TypeError):
            if (body := response.http_response.json())["choices"]:
                self.failures = 0
                return body
        self.failed(model, f"a body that is not a chat completion, {self.excerpt(response.text)}")
        return {}

    def failed(self, model: str, fault: str) -> None:
        """Note a request that failed for good."""
        self.note("fault", model=model, fault=fault)
        self.failures += 1
        if self.failures > self.patience:
            raise ServerError(f"the server keeps failing, at last with {fault}")

    def excerpt(self, text: str) -> str:
        """Return the server's own words, fit for a terminal and without the key."""
        return repr((text.replace(self.key, "...") if self.key else text)[:300])
