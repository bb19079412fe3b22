"""One tab's engine: takes a request from the shell, and answers with writes and a screen."""

import time
from dataclasses import replace

from pyrules.app import forms
from pyrules.app.commands import dispatch, hero_moves, importing
from pyrules.app.pages.page import problem
from pyrules.app.pages.rendering import render
from pyrules.app.pages.routing import page_for
from pyrules.app.pages.screens import Screens, base_context
from pyrules.app.routes import Route
from pyrules.app.storage.libraries import Libraries
from pyrules.app.storage.roster import Roster
from pyrules.app.storage.store import Store, Unfetched
from pyrules.app.visit import Device, Notice, PendingImport, Result, Visit
from pyrules.base.errors import InvalidField, InvalidInput, Refusal
from pyrules.base.files import Json


class Session:
    def __init__(self) -> None:
        self._store = Store()
        self._roster = Roster(self._store)
        self._libraries = Libraries(self._store)
        self._pending_imports: list[PendingImport] = []
        self._screens = Screens()
        self._shown = Result(Route())
        # A command that is done, whose screen still waits for the shelf.
        self._unshown: Result | None = None
        self._portrait = ""

    def respond(self, request: Json) -> Json:
        visit = self._visit(request)
        self._store.has_shelf = visit.device.has_shelf
        self._store.receive(request.get("store", {}), request.get("shelf", {}))
        try:
            self._roster.sync(list(request.get("store", {})))
            answer = self._answer(visit, request)
        except Unfetched as wanted:
            answer = {"need": wanted.keys, "acted": self._unshown is not None}
        return answer | self._store.take_changes()

    def apologise(self, request: Json, fault: Exception) -> Json:
        """For a fault of our own. What was saved stays saved, and the way home stays open."""
        self._unshown = None
        reason = f"pyrules hit a fault of its own ({type(fault).__name__}). Your heroes are safe."
        visit = self._visit(request)
        screen = self._screens.draw(
            replace(visit, route=visit.route.closed()), problem(reason), None
        )
        return {"acted": True, "screen": screen} | self._store.take_changes()

    def _visit(self, request: Json) -> Visit:
        device, route = Device(**request.get("device", {})), Route.parse(request["route"])
        parts = (self._store, self._roster, self._libraries, self._pending_imports)
        return Visit(*parts, device, route, int(time.time()))

    def _answer(self, visit: Visit, request: Json) -> Json:
        act = request.get("act") and forms.filled(request["act"], request.get("fields", []))
        if request.get("preview"):
            return {"acted": False, "preview": _preview(visit, act or {})}
        is_news = bool(self._unshown or act or request.get("file"))
        if is_news:
            result = self._unshown = self._unshown or _result(visit, act or {}, request)
        else:
            stays = visit.route == self._shown.route
            result = Result(visit.route, self._shown.notice if stays else None)
        visit = replace(visit, route=result.route)
        page = page_for(visit)
        answer = {"acted": is_news, "screen": self._screens.draw(visit, page, result.notice)}
        self._shown, self._unshown = result, None
        portrait = page.context["hero"].portrait if "hero" in page.context else self._portrait
        if portrait != self._portrait:
            answer["portrait"] = self._portrait = portrait
        if is_news and result.notice:
            answer["announce"] = " ".join([result.notice.text, *result.notice.details])
            answer["refused"] = result.notice.is_refusal
            answer["invalid"] = result.notice.field
        return answer | {"effects": result.effects}


def _result(visit: Visit, act: Json, request: Json) -> Result:
    try:
        if file := request.get("file"):
            return importing.open_file(visit, file["name"], file["size"], file["base64"])
        return dispatch.carry_out(visit, act)
    except Refusal as refusal:
        return Result(visit.route, Notice(refusal.reason, refusal.rule, is_refusal=True))
    except InvalidInput as error:
        labels = request.get("labels", {})
        if isinstance(error, InvalidField) and (name := forms.field_at_fault(error, labels)):
            text = f"“{labels[name]}” {error.problem}."
            return Result(visit.route, Notice(text, is_refusal=True, field=name))
        return Result(visit.route, Notice(str(error), is_refusal=True))


def _preview(visit: Visit, act: Json) -> str:
    try:
        offer = hero_moves.previewed(visit, act)
    except InvalidInput:
        # The form is half filled in. Its faults are named when it is sent.
        return ""
    return render("frame/preview.html", base_context(visit) | {"offer": offer})
