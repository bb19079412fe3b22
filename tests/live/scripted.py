"""A device whose engine says of the live table whatever a test tells it to."""

from dataclasses import asdict, replace

from harness.player import Player
from harness.waiting import until
from pyrules.app.live.transport import Live, LiveUpdate

# The real engine answers each request. This adds to its answer, and notes the request's `live`.
SCRIPT = """{
  window.updates = [];
  const script = () => JSON.parse(sessionStorage.script ?? "{}");
  window.Worker = class extends Worker {
    asked = [];
    postMessage(message, ...rest) {
      if (message.job === "call") this.asked.push(JSON.parse(message.input));
      super.postMessage(message, ...rest);
    }
    set onmessage(listener) {
      super.onmessage = ({ data }) => {
        const request = this.asked.shift();
        if (!request || request.idle) return listener({ data });
        const answer = JSON.parse(data.value), { standing, more } = script();
        window.device = request.device;
        if (request.live) updates.push({ ...request.live, at: Date.now() });
        if (standing !== undefined) {
          const publish = request.live?.publish_all ? standing?.publish : [];
          answer.live = standing && { ...standing, publish: [...publish, ...(window.once ?? [])] };
        }
        window.once = [];
        listener({ data: { value: JSON.stringify({ ...answer, ...more }) } });
      };
    }
  };
}"""


class Scripted(Player):
    def __init__(self, page, url):
        page.add_init_script(SCRIPT)
        super().__init__(page, url)
        self.live = None

    def answer(self, live, *once, **more):
        """From now on. `live.publish` is said whenever all is asked for, and `once` just now."""
        self.live = live
        script = {"standing": live and asdict(live), "more": more}
        self.page.evaluate(
            """([script, once]) => {
              sessionStorage.script = JSON.stringify(script);
              window.once = once;
              dispatchEvent(new StorageEvent("storage"));
            }""",
            [script, list(map(asdict, once))],
        )
        self.settle()

    def join(self, table_pass, presence="", subscribe=("#",), **more):
        self.answer(Live(table_pass, subscribe, presence, **more))
        return self.reaches("connected")

    def change(self, **changes):
        self.answer(replace(self.live, **changes))

    def publish(self, *outgoing):
        self.answer(self.live, *outgoing)

    @property
    def updates(self):
        return list(map(LiveUpdate.of, self.page.evaluate("updates.map(({at, ...one}) => one)")))

    @property
    def texts(self):
        return [message.text for update in self.updates for message in update.messages]

    def reaches(self, status):
        until(self.page, "status => updates.at(-1)?.status === status", status)
        self.settle()
        return self

    def hears(self, text):
        heard = "updates.some(({messages}) => messages.some((one) => one.text === text))"
        until(self.page, f"text => {heard}", text)
        self.settle()

    def is_with(self, *others):
        present = "updates.at(-1)?.present.toSorted().join() === others.join()"
        until(self.page, f"others => {present}", sorted(others))
