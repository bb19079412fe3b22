"""One tab's engine: takes a request from the shell, and answers with writes and a screen."""

import time
from dataclasses import replace

from pyrules.app import forms
from pyrules.app.commands import dispatch, importing
from pyrules.app.pages.page import problem
from pyrules.app.pages.rendering import render
from pyrules.app.pages.routing import page_for
from pyrules.app.pages.screens import Screens, base_context
from pyrules.app.request import Request
from pyrules.app.routes import Route
from pyrules.app.storage.documents import Documents
from pyrules.app.storage.kinds import HEROES
from pyrules.app.storage.libraries import Libraries
from pyrules.app.storage.store import Store, Unfetched
from pyrules.app.visit import Notice, PendingImport, PendingSheet, Result, Visit
from pyrules.base.errors import InvalidField, InvalidInput, Refusal
from pyrules.base.files import Json
from pyrules.engine.hero import Hero


class Session:
    def __init__(self) -> None:
        self._store = Store()
        self._documents = Documents(self._store)
        self._libraries = Libraries(self._store)
        self._pending_imports: list[PendingImport | PendingSheet] = []
        self._screens = Screens()
        self._shown = Result(Route())
        # A command that is done, whose screen still waits for the shelf or for its writes.
        self._unshown: Result | None = None
        self._portrait = ""

    def respond(self, data: Json) -> Json:
        request, store = Request.of(data), self._store
        visit = self._visit(request)
        store.has_shelf, store.unsaved = request.device.has_shelf, frozenset(request.unsaved)
        store.shelf_keys.update(request.shelf_keys)
        store.receive(request.store, request.shelf)
        try:
            self._documents.sync(request.store)
            answer = self._answer(visit, request)
        except Unfetched as wanted:
            answer = {"need": wanted.keys, "acted": self._unshown is not None}
        return answer | store.take_changes()

    def read_ahead(self) -> None:
        """For an idle moment, so that Home opens quickly however many heroes there are."""
        self._documents.of(HEROES).read_ahead()

    def apologise(self, data: Json, fault: Exception) -> Json:
        """For a fault of our own. What was saved stays saved, and the way home stays open."""
        self._unshown = None
        reason = f"pyrules hit a fault of its own ({type(fault).__name__}). What was saved is kept."
        visit = self._visit(Request.of(data))
        screen = self._screens.draw(
            replace(visit, route=visit.route.closed()), problem(reason), None
        )
        return {"acted": True, "screen": screen} | self._store.take_changes()

    def _visit(self, request: Request) -> Visit:
        parts = (self._documents, self._libraries, self._pending_imports)
        return Visit(*parts, request.device, Route.parse(request.route), int(time.time()))

    def _answer(self, visit: Visit, request: Request) -> Json:
        act = forms.filled(request.act, request.fields) if request.act else {}
        if request.preview:
            return {"acted": False, "preview": _preview(visit, act)}
        if self._unshown is None and (act or request.file):
            self._unshown = _result(visit, act, request)
            if self._unshown.once_saved:
                return {"need": [], "acted": True}
        if self._unshown is None:
            stays = visit.route == self._shown.route
            return self._show(visit, Result(visit.route, self._shown.notice if stays else None))
        result = self._unshown
        if result.once_saved:
            result = replace(result, notice=result.once_saved(), once_saved=None)
        answer = self._show(visit, result) | {"acted": True}
        if notice := result.notice:
            answer["announce"] = " ".join([notice.text, *notice.details])
            answer |= {"refused": notice.is_refusal, "invalid": notice.field}
        return answer

    def _show(self, visit: Visit, result: Result) -> Json:
        visit = replace(visit, route=result.route)
        page = page_for(visit)
        hero = page.context.get("hero")
        if hero and hero.news:
            result = replace(result, notice=_with_news(result.notice, hero))
        answer = {"acted": False, "screen": self._screens.draw(visit, page, result.notice)}
        if hero and hero.news:
            visit.roster.clear_news(hero.id)
        self._shown, self._unshown = replace(result, effects=[]), None
        portrait = hero.portrait if hero else self._portrait
        if portrait != self._portrait:
            answer["portrait"] = self._portrait = portrait
        return answer | {"effects": [vars(file) for file in result.effects]}


def _result(visit: Visit, act: Json, request: Request) -> Result:
    try:
        if request.file:
            return importing.open_file(visit, request.file)
        return dispatch.carry_out(visit, act)
    except Refusal as refusal:
        return Result(visit.route, Notice(refusal.reason, refusal.rule, is_refusal=True))
    except InvalidInput as error:
        labels = request.labels
        if isinstance(error, InvalidField) and (name := forms.field_at_fault(error, labels)):
            text = f"“{labels[name]}” {error.problem}."
            return Result(visit.route, Notice(text, is_refusal=True, field=name))
        return Result(visit.route, Notice(str(error), is_refusal=True))


def _with_news(notice: Notice | None, hero: Hero) -> Notice:
    notice = notice or Notice(f"This version of pyrules has updated {hero.state.name}'s sheet.")
    return replace(notice, details=(*notice.details, *hero.news), in_full=True)


def _preview(visit: Visit, act: Json) -> str:
    try:
        offer = dispatch.previewed(visit, act)
    except InvalidInput:
        # The form is half filled in. Its faults are named when it is sent.
        return ""
    return render("frame/preview.html", base_context(visit) | {"offer": offer})
