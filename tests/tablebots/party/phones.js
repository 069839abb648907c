// Phones for test_three_phones.py. Each runs the pad's own modules, with a storage of its own and no page.
// A line of JSON comes in for each act, and one goes out with what that phone now shows and the requests that it awaits.
const { readFileSync } = require("node:fs");
const { join } = require("node:path");
const { createInterface } = require("node:readline");
const vm = require("node:vm");

const STAND_INS = {
  "./page.js": "export const data = globalThis.data;",
  "../site/network.js": `export const call = globalThis.call;
    export const worthRepeating = ({ trouble }) => trouble === "unreachable";`,
};
const phones = {};

async function load(name, data) {
  const stored = phones[name]?.stored ?? new Map();
  const phone = (phones[name] = { stored, requests: [] });
  const context = vm.createContext({
    data,
    call: (method, url, body) => new Promise((answer) => phone.requests.push({ method, url, body, answer })),
    localStorage: {
      getItem: (key) => stored.get(key) ?? null,
      setItem: (key, value) => stored.set(key, value),
      removeItem: (key) => stored.delete(key),
    },
  });
  const modules = {};
  const open = (path) =>
    (modules[path] ??= new vm.SourceTextModule(STAND_INS[path] ?? readFileSync(join(process.argv[2], path), "utf8"), {
      context,
    }));
  await open("./live.js").link(open);
  await open("./live.js").evaluate();
  phone.live = open("./live.js").namespace;
  phone.outbox = open("./outbox.js").namespace;
  phone.live.begin(() => {});
}

(async () => {
  for await (const line of createInterface({ input: process.stdin })) {
    const [name, act, ...given] = JSON.parse(line);
    if (act === "forget") delete phones[name];
    if (act === "load" || act === "forget") await load(name, ...given);
    else if (act === "answer") phones[name].requests.splice(given[0], 1)[0].answer(given[1]);
    else phones[name].live[act](...given);
    await new Promise(setImmediate);
    const { live, outbox, requests } = phones[name];
    const refusals = outbox.refusals().map((refusal) => ({ refusal, usable: live.mayUse(refusal) }));
    const waiting = live.ourTaps().length;
    console.log(JSON.stringify({ game: live.current(), draft: live.draft(), waiting, refusals, requests }));
  }
})();
