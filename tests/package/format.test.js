import assert from "node:assert/strict";
import { test } from "node:test";
import { importSource } from "../support/source.js";

const { Format } = await importSource("js/format.ts");
const english = new Format("en");

test("a chance reads 0% or 100% only if it is", () => {
  const cases = [
    [[0], "0%"],
    [[1], "100%"],
    [[0.5987], "59.9%"],
    [[0.0004], "0.04%"],
    [[0.99989], "99.99%"],
    [[0.99996], ">99.99%"],
    [[1, 0, 1e-30], ">99.99%"],
    [[1, 1e-13, 0], ">99.99%"],
    [[1 / 3.2e6], "1 in 3.2 million"],
    [[4e-5], "1 in 25,000"],
    [[1e-115], "1 in 10¹¹⁵"],
    [[0, 4e-13], "less than 1 in 1 trillion"],
    [[0, 1e-300], "less than 1 in 10³⁰⁰"],
  ];
  for (const [args, text] of cases) assert.equal(english.chance(...args), text);
});

test("numbers follow the language, and a bad language falls back", () => {
  assert.equal(new Format("de_DE").number(1234.56, 1), "1.234,6");
  assert.equal(new Format("not a language").number(-0.01), "0");
});

test("a number is read as its language prints it, and with one more digit", () => {
  for (const language of ["en", "de", "de-CH", "fr", "en-IN", "ar-EG", "fa", "bn", "sv"]) {
    const format = new Format(language);
    const read = (text) => Number(format.unambiguous(format.inLatinDigits(text)));
    for (const value of [1000, 100_000, -12_345_678, 1234.567, 1.125])
      assert.equal(read(format.number(value, 3)), value, language);
    assert.equal(read(`${format.number(100_000)}0`), 1e6, language);
  }
});

test("what a field shows can be typed back", () => {
  assert.deepEqual(
    [english.typed(100000), english.typed(1.125), new Format("fr").typed(0.5)],
    ["100000", "1.1250", "0,5"],
  );
});
