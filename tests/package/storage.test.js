// The page's storage, without a browser.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import fc from "fast-check";
import { check } from "../support/battles.js";
import { actions, asJson, games, MemoryStorage, model, play } from "../support/page-model.js";

const { Journal, Store } = model;
const visit = (storage, tab = "battle") => new Journal(new Store(() => storage), tab);
const FORMAT_1 = readFileSync("tests/package/snapshots/storage-1.json", "utf8");

test("what is saved is what the next visit loads", () => {
  check(60, games, actions, (game, actions) => {
    const storage = new MemoryStorage();
    const journal = visit(storage);
    for (const { after } of play(game, actions)) {
      journal.note({ document: asJson(model.compact(after)), view: {}, isBlank: false });
      journal.flush();
      assert.deepEqual(asJson(model.opened(visit(storage).records[0].document)), asJson(after));
    }
  });
});

test("whatever tabs do, in any order, each one's latest work is stored", () => {
  const action = fc.tuple(fc.nat(2), fc.constantFrom("edit", "edit", "reopen", "link", "look"), fc.nat(3));
  check(300, fc.array(action, { maxLength: 20, size: "max" }), (actions) => {
    const storage = new MemoryStorage();
    const [tabs, left] = [[0, 1, 2].map(() => visit(storage, "duel")), []];
    const worked = new Map();
    for (const [time, [place, name, n]] of actions.entries()) {
      const journal = tabs[place];
      if (name === "edit" && n !== journal.shown.document.n) worked.set(journal, n);
      if (name === "edit") journal.note({ document: { n }, view: {}, isBlank: false }, time);
      else if (name === "look") journal.note({ document: journal.shown.document, view: { n }, isBlank: false }, time);
      else {
        if (worked.has(journal)) left.push(worked.get(journal));
        worked.delete(journal);
        journal.open(
          name === "link"
            ? { tab: "duel", document: { n }, view: {}, time, isGuest: true }
            : (journal.records[0] ?? journal.shown),
        );
        if (name === "link") journal.adopt({}, time);
      }
      journal.flush();
      const stored = visit(storage, "duel").recent.map(({ document }) => document.n);
      for (const n of [...left, ...worked.values()]) assert.ok(stored.includes(n));
    }
  });
});

test("format 1 is migrated whole, once, and stays as it is while storage is full", () => {
  const old = JSON.parse(FORMAT_1);
  const full = Object.assign(Object.create({ getItem: MemoryStorage.prototype.getItem }), { oddsmith: FORMAT_1 });
  const storage = Object.assign(new MemoryStorage(), { oddsmith: FORMAT_1 });
  for (const each of [full, storage, storage]) {
    const store = new Store(() => each);
    store.set({ tab: "battle" });
    assert.deepEqual(store.settings, { tab: "battle", language: "de" });
    assert.deepEqual(
      store.records("battle").map(({ document, summary }) => summary ?? document),
      [old.states.battle.input, ...old.battles, "Risk"],
    );
    assert.deepEqual(
      store.records("duel").map(({ document, view }) => ({ input: document, view })),
      [old.states.duel],
    );
  }
  assert.equal(full.oddsmith, FORMAT_1);
  assert.equal(JSON.parse(storage.oddsmith).version, 2);
});

test("format 2 opens whole", () => {
  const { stored, inputs } = JSON.parse(readFileSync("tests/package/snapshots/storage-2.json", "utf8"));
  const storage = Object.assign(
    new MemoryStorage(),
    Object.fromEntries(Object.entries(stored).map(([key, value]) => [key, JSON.stringify(value)])),
  );
  const store = new model.BattleStore();
  store.battles = visit(storage).records.map(({ document }) => document);
  assert.deepEqual(store.battles, inputs);
});

test("old records make room for new ones, but never the latest of a game", () => {
  const storage = new MemoryStorage();
  const journal = visit(storage);
  journal.note({ document: { game: "risk" }, view: {}, isBlank: false }, 0);
  for (let hour = 1; hour < 130; hour++) {
    journal.note({ document: { hour }, view: {}, isBlank: false }, hour * 3_600_000);
    journal.flush();
  }
  assert.equal(journal.records.length, 101);
  assert.deepEqual(journal.records.at(-1).document, { game: "risk" });
});

test("a link that is a long run of escapes is refused", () => {
  for (const text of ["%AA".repeat(30_000), `${"%AA".repeat(60)}x`, `${".".repeat(60_000)}x`])
    assert.equal(model.decodeLink(text), "damagedLink");
});
