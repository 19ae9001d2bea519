// Makes chosen questions late, lost or repeated, whether they go to the server or to a worker. See `mishaps.py`.

window.mishaps = { planned: {}, held: [], asked: [] };
{
  const CUT = { code: "offline", message: "The line is cut." };

  /** `send` puts the question, and `fail` gives what the page gets in place of an answer. */
  async function carry(question, send, fail) {
    const kind = mishaps.planned[question];
    delete mishaps.planned[question];
    mishaps.asked.push(question);
    if (kind === "cut") return fail();
    let reply = await send();
    if (kind === "twice") reply = await send();
    if (kind?.startsWith("late")) await new Promise((resolve) => mishaps.held.push(resolve));
    return kind?.endsWith("lost") ? fail() : reply;
  }

  const realFetch = fetch;
  window.fetch = (address, options) => {
    const question = /^api\/(.*)/.exec(address)?.[1];
    if (!question) return realFetch(address, options);
    return carry(question, () => realFetch(address, options), () => Promise.reject(new TypeError("cut")));
  };

  window.Worker = class extends Worker {
    #answered = null;

    set onmessage(listener) {
      this.listener = listener;
      super.onmessage = (event) => (this.#answered && event.data.result ? this.#answered(event.data.result) : listener(event));
    }

    async postMessage(request) {
      if (!request.question) return super.postMessage(request);
      let [changes, given] = [new Map(), request.changes];
      const send = async (question = request.question) => {
        super.postMessage({ ...request, question, changes: given });
        given = new Map();
        const result = await new Promise((resolve) => (this.#answered = resolve));
        changes = new Map([...changes, ...result.changes]);
        return result.reply;
      };
      // The worker must still be given the files that have changed.
      const fail = () => send("nothing").then(() => JSON.stringify([503, CUT]));
      const reply = await carry(request.question, send, fail);
      this.listener({ data: { result: { reply, changes } } });
    }
  };
}
