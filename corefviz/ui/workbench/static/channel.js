// Events for the server, as a numbered queue that it acknowledges: Streamlit's triggers lose fast key presses.
// One request is in flight at a time, polls aside, so a dragged slider sends only its latest value.

const RESEND_MS = 4000;

export class Channel {
  client = Math.random().toString(36).slice(2);
  queue = [];
  serial = 0;
  sent = 0;
  attempt = 0;

  constructor(onchange) {
    this.onchange = onchange;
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
  receive({ session, acknowledged }, setStateValue) {
    this.setStateValue = setStateValue;
    const lost = this.session && this.session !== session ? this.queue.splice(0) : [];
    this.session = session;
    this.queue = this.queue.filter((event) => event.serial > (acknowledged[this.client] ?? 0));
    if (this.idle) this.close();
    else if (this.queue[0].serial > this.sent) this.flush();
    return lost.map((event) => event.action);
  }

  flush() {
    this.sent = this.serial;
    const { client, session } = this;
    this.setStateValue("inbox", { client, session, attempt: ++this.attempt, events: [...this.queue] });
    this.close();
    this.timer = setTimeout(() => this.flush(), RESEND_MS);
  }

  close() {
    clearTimeout(this.timer);
  }
}
