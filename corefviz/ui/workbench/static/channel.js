// Events for the server, as a numbered queue that it acknowledges: Streamlit's triggers lose fast key presses.
// One request is in flight at a time, polls aside, so a dragged slider sends only its latest value.

const RESEND_MS = 4000;

// These change neither the address nor the header, and are quick, so they need no run of the page.
const isDirect = ({ action: { type, name, released } }) =>
  ["poll", "explain", "search", "violations"].includes(type) || (type === "edit" && name !== "retype") || (type === "penalty" && !released);

export class Channel {
  client = Math.random().toString(36).slice(2);
  queue = [];
  serial = 0;
  sent = 0;
  attempt = 0;

  constructor(onchange, onanswer) {
    Object.assign(this, { onchange, onanswer });
  }

  get idle() {
    return this.queue.length === 0;
  }

  // An unsent event with the same `slot` is replaced.
  send(type, fields = {}, slot = null) {
    const last = this.queue.at(-1);
    if (slot && last?.slot === slot && last.serial > this.sent) this.queue.pop();
    this.queue.push({ serial: ++this.serial, slot, action: { type, ...fields } });
    if (!this.queue.some(({ serial, action }) => serial <= this.sent && action.type !== "poll")) this.flush();
    this.onchange();
  }

  waiting(test) {
    return this.queue.some((event) => test(event.action));
  }

  // Returns the events that a restarted server never acknowledged. They are not sent again: it may have saved them.
  receive({ session, acknowledged }) {
    const lost = this.session && this.session !== session ? this.queue.splice(0) : [];
    this.session = session;
    this.queue = this.queue.filter((event) => event.serial > (acknowledged[this.client] ?? 0));
    if (this.idle) clearTimeout(this.timer);
    else if (this.queue[0].serial > this.sent) this.flush();
    return lost.map((event) => event.action);
  }

  flush(direct = this.queue.every(isDirect)) {
    this.sent = this.serial;
    const { client, session } = this;
    const inbox = { client, session, attempt: ++this.attempt, events: [...this.queue] };
    if (direct) this.post(inbox);
    else this.setStateValue("inbox", inbox);
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.flush(false), RESEND_MS);
  }

  // Whatever goes unanswered here is sent again through Streamlit, which shows errors and lost connections.
  async post(inbox) {
    const request = fetch(`workbench/${inbox.session}`, { method: "POST", body: JSON.stringify(inbox) });
    const data = await request.then((response) => response.json()).catch(() => null);
    if (this.ended) return;
    if (data) this.onanswer(data);
    else if (!this.idle) this.flush(false);
  }

  end() {
    this.ended = true;
    clearTimeout(this.timer);
  }
}
