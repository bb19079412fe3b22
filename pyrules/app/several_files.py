"""Files that are chosen together open one by one, and one notice tells of them all."""

from dataclasses import replace

from pyrules.app.context import Notice, Result


class SeveralFiles:
    def __init__(self) -> None:
        self._notices: dict[int, Notice] = {}

    def with_the_earlier(self, number: int, result: Result) -> Result:
        if not number:
            self._notices = {}
        if once_saved := result.once_saved:
            return replace(result, once_saved=lambda: self._told(number, once_saved()))
        return replace(result, notice=self._told(number, result.notice))

    def _told(self, number: int, notice: Notice | None) -> Notice | None:
        if notice is None:
            return None
        self._notices[number] = notice
        first, *rest = sorted(self._notices.values(), key=lambda one: not one.is_refusal)
        if not rest:
            return first
        details = (*first.details, *(line for one in rest for line in (one.text, *one.details)))
        return Notice(first.text, details=details, is_refusal=first.is_refusal, in_full=True)
