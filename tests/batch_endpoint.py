"""The loopback endpoint with OpenAI's Batch API added, and with that API's ways to go wrong."""

import asyncio
import json
import random
from collections import Counter

from aiohttp import web
from endpoint import Endpoint, completion, error

ENDED = ("completed", "failed", "expired", "cancelled")


class BatchEndpoint(Endpoint):
    """`fates` says what becomes of the next batches. `bodies` holds live requests, and `batched` the rest.

    The fates: complete, expire (half done), cancel (half done), late (past its window), stall (until its
    fate is changed), queue_full, fail, lose_reply (created, but the caller hears 502), cut_download (once),
    unknown_at_first (404 at its first eight looks), lose_errors (expires, and its error file is gone) and
    refuse (not created, for a full queue).
    """

    def __init__(self, script, fates=(), most_queued=float("inf")):
        super().__init__(script)
        self.fates, self.most_queued = list(fates), most_queued
        self.batched, self.files, self.uploads, self.batches = [], {}, [], {}
        self.after_creating = lambda: None
        self.after_looking = lambda batch: None

    def add_routes(self, router):
        router.add_post("/v1/files", self._upload)
        router.add_get("/v1/files/{id}/content", self._content)
        router.add_delete("/v1/files/{id}", self._delete)
        router.add_post("/v1/batches", self._create)
        router.add_get("/v1/batches", self._list)
        router.add_get("/v1/batches/{id}", self._retrieve)

    @property
    def billed_twice(self):
        """A batch that was never collected is billed all the same."""
        for batch in self.batches.values():
            self._run(batch)
        bodies = Counter(json.dumps(body, sort_keys=True) for body in self.bodies + self.batched)
        return bodies.total() - len(bodies)

    def occupy(self, requests):
        """Someone else's batch takes room in the queue, until it has been looked at four times."""
        line = {"custom_id": "theirs"}
        self.batches["theirs"] = {"id": "theirs", "status": "in_progress", "fate": "late", "looks": 0}
        self.batches["theirs"]["lines"] = [line] * requests

    @property
    def sizes(self):
        return [len(batch["lines"]) for batch in self.batches.values()]

    async def _upload(self, request):
        form = await request.post()
        assert form["purpose"] == "batch"
        assert form["file"].filename.endswith(".jsonl")
        self.uploads.append(form["file"].file.read())
        return web.json_response({"id": self._store(self.uploads[-1]), "status": "processed"})

    def _store(self, content):
        name = f"file-{random.getrandbits(64):x}"
        self.files[name] = content
        return name

    async def _delete(self, request):
        self.files.pop(request.match_info["id"], None)
        return web.json_response({"deleted": True})

    async def _content(self, request):
        content = self.files.get(request.match_info["id"])
        if content is None:
            return error(404, "No such file")
        for batch in self.batches.values():
            if batch["fate"] == "cut_download" and batch.get("output_file_id") == request.match_info["id"]:
                batch["fate"], content = "complete", content[: len(content) // 2]
        return web.Response(body=content)

    async def _create(self, request):
        order = await request.json()
        assert (order["endpoint"], order["completion_window"]) == ("/v1/chat/completions", "24h")
        lines = [json.loads(line) for line in self.files[order["input_file_id"]].splitlines()]
        assert len({line["custom_id"] for line in lines}) == len(lines)
        queued = sum(len(b["lines"]) for b in self.batches.values() if b["status"] not in ENDED)
        fate = self.fates.pop(0) if self.fates else "complete"
        if fate == "refuse":
            return error(400, "The queue is full.", code="token_limit_exceeded")
        batch = order | {
            "id": f"batch_{len(self.batches)}",
            "status": "validating",
            "lines": lines,
            "looks": 0,
        }
        batch["fate"] = "queue_full" if queued + len(lines) > self.most_queued else fate
        self.batches[batch["id"]] = batch
        self.after_creating()
        await asyncio.sleep(self.delay)
        return error(502, "Bad gateway") if fate == "lose_reply" else web.json_response(_public(batch))

    async def _list(self, request):
        """In pages of two, oldest first, so that a new batch is found only by paging."""
        names = list(self.batches)
        start = names.index(request.query["after"]) + 1 if "after" in request.query else 0
        page = [_public(self.batches[name]) for name in names[start : start + 2]]
        return web.json_response({"data": page, "has_more": start + 2 < len(names)})

    async def _retrieve(self, request):
        batch = self.batches.get(request.match_info["id"])
        if batch is None:
            return error(404, "No such batch")
        batch["looks"] += 1
        self.after_looking(batch)
        if batch["fate"] == "unknown_at_first" and batch["looks"] <= 8:
            return error(404, "No such batch")
        if batch["fate"] == "stall" or (batch["fate"] == "late" and batch["looks"] < 4):
            batch |= {"status": "in_progress", "expires_at": 1}
        else:
            self._run(batch)
        return web.json_response(_public(batch))

    def _run(self, batch):
        fate, lines = batch["fate"], batch["lines"]
        if batch["status"] in ENDED:
            return
        if batch["id"] == "theirs":
            batch["status"] = "completed"
            return
        if fate in ("queue_full", "fail"):
            code = "token_limit_exceeded" if fate == "queue_full" else "model_not_found"
            batch |= {"status": "failed", "errors": {"data": [{"code": code, "message": f"It says {code}."}]}}
            return
        status = {"expire": "expired", "lose_errors": "expired", "cancel": "cancelled"}.get(fate, "completed")
        ran = len(lines) if status == "completed" else len(lines) // 2
        good, bad = [], []
        for number, line in enumerate(random.Random(0).sample(lines, len(lines))):
            result = {"custom_id": line["custom_id"], "response": None, "error": None}
            if number >= ran:
                bad.append(result | {"error": {"code": f"batch_{status}", "message": "Not run."}})
            elif isinstance(reply := self.script(line["body"]), web.Response):
                bad.append(
                    result | {"response": {"status_code": reply.status, "body": json.loads(reply.text)}}
                )
            else:
                self.batched.append(line["body"])
                body = completion(reply) if isinstance(reply, str) else reply
                good.append(result | {"response": {"status_code": 200, "body": body}})
        counts = {"total": len(lines), "completed": len(good), "failed": len(bad)}
        batch |= {"status": status, "request_counts": counts}
        for name, results in [("output_file_id", good), ("error_file_id", bad)]:
            text = "".join(json.dumps(result, ensure_ascii=False) + "\n" for result in results)
            batch[name] = self._store(text.encode()) if results else None
        if fate == "lose_errors":
            del self.files[batch["error_file_id"]]


def _public(batch):
    return {name: value for name, value in batch.items() if name not in ("lines", "looks", "fate")}
