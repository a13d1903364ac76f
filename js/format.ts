// How figures are written, for the page and the command alike.

const SMALLEST_PERCENTAGE = 1e-4;

/** The few words that a chance may need. */
interface Phrases {
  oneIn(count: string): string;
  lessThan(chance: string): string;
}

/** How a language writes numbers. */
interface Marks {
  digits: string[];
  group: string;
  decimal: string;
}

const ENGLISH: Phrases = { oneIn: (count) => `1 in ${count}`, lessThan: (chance) => `less than ${chance}` };

export class Format {
  /** In its canonical form, which `Intl` takes. */
  readonly locale: string;
  readonly #phrases: Phrases;
  readonly #formats = new Map<string, Intl.NumberFormat>();
  #knownMarks: Marks | undefined;

  constructor(locale: string, phrases = ENGLISH) {
    this.#phrases = phrases;
    try {
      this.locale = Intl.getCanonicalLocales(locale.replaceAll("_", "-"))[0] ?? "en";
    } catch {
      this.locale = "en";
    }
  }

  /** Making a formatter takes far longer than using one, so each is kept under a `key` that stands for its options. */
  #format(value: number, key: string, options: Intl.NumberFormatOptions): string {
    const format = this.#formats.get(key) ?? new Intl.NumberFormat(this.locale, options);
    this.#formats.set(key, format);
    return format.format(value);
  }

  number(value: number, decimals = 0): string {
    if (Math.abs(value) >= 1e15 && Number.isFinite(value)) {
      const [digits, power] = value.toExponential(1).split("e").map(Number) as [number, number];
      return `${this.number(digits, 1)} × 10${superscript(power)}`;
    }
    // Adding 0 to the rounded value keeps "-0" from showing.
    return this.#format(Number(value.toFixed(decimals)) + 0, `number ${decimals}`, { maximumFractionDigits: decimals });
  }

  signed(value: number, decimals = 0): string {
    return this.#format(value, `signed ${decimals}`, { signDisplay: "exceptZero", maximumFractionDigits: decimals });
  }

  /** A mean, to about three digits. */
  about(value: number): string {
    return this.number(value, Math.abs(value) < 100 ? 1 : 0);
  }

  /** Short enough for an axis. */
  compact(value: number): string {
    if (Math.abs(value) >= 1e15) return this.number(value);
    const notation = Math.abs(value) < 1e4 ? "standard" : "compact";
    return this.#format(value, `axis ${notation}`, { notation, maximumSignificantDigits: 4 });
  }

  percent(value: number, decimals = 0): string {
    return this.#format(value, `percent ${decimals}`, {
      style: "percent",
      minimumFractionDigits: decimals,
      maximumFractionDigits: decimals,
    });
  }

  /**
   * A chance, which reads 0% or 100% only if it is. The true value may be up to `errorBound` higher, and
   * `rest`, the chance of anything else, tells a certainty from what merely rounds to one.
   */
  chance(value: number, errorBound = 0, rest = 1 - value): string {
    if (value + errorBound === 0) return this.percent(0);
    if (rest + errorBound <= 0) return this.percent(1);
    if (value < errorBound) return this.#phrases.lessThan(this.#oneIn(10 ** Math.ceil(Math.log10(value + errorBound))));
    if (value < SMALLEST_PERCENTAGE) return this.#oneIn(value);
    if (value > 1 - SMALLEST_PERCENTAGE) return `>${this.percent(1 - SMALLEST_PERCENTAGE, 2)}`;
    return this.percent(value, value < 0.01 || value > 0.99 ? 2 : 1);
  }

  #oneIn(chance: number): string {
    if (chance < 1e-14) return this.#phrases.oneIn(`10${superscript(Math.round(-Math.log10(chance)))}`);
    const notation = chance > 1e-6 ? "standard" : "compact";
    return this.#phrases.oneIn(
      this.#format(1 / chance, `odds ${notation}`, { notation, compactDisplay: "long", maximumSignificantDigits: 2 }),
    );
  }

  /** A number as a field takes it back: in plain digits, with this language's decimal mark. */
  typed(value: number): string {
    const text = plainDigits(value);
    return this.#marks.decimal === "," ? text.replace(".", ",") : text;
  }

  get #marks(): Marks {
    const mark = (type: string) =>
      new Intl.NumberFormat(this.locale).formatToParts(1234567.5).find((part) => part.type === type)?.value ?? "";
    this.#knownMarks ??= {
      digits: Array.from({ length: 10 }, (_, digit) => this.number(digit)),
      group: mark("group"),
      decimal: mark("decimal"),
    };
    return this.#knownMarks;
  }

  /** Typed text with ASCII for this language's digits and signs, and without its invisible marks. */
  inLatinDigits(text: string): string {
    const { digits } = this.#marks;
    const signs: Record<string, string> = { "−": "-", "٫": ".", "٪": "%" };
    const plain = [...text.normalize("NFKC").replace(/\p{Cf}/gu, "")].map((sign) =>
      digits.includes(sign) ? digits.indexOf(sign) : (signs[sign] ?? sign),
    );
    return plain.join("").trim();
  }

  /** A typed number as this language means it, which settles whether 100,000 is a hundred. */
  unambiguous(text: string): string {
    const [group, decimal] = [this.#marks.group.normalize("NFKC"), this.inLatinDigits(this.#marks.decimal)];
    const [whole = "", ...decimals] = text.split(decimal);
    const [lead = "", ...groups] = whole.split(group);
    const isGrouped =
      /^-?[1-9]\d{0,2}$/.test(lead) &&
      groups.every((digits, place) => (place + 1 < groups.length ? /^\d{2,3}$/ : /^\d{3,}$/).test(digits));
    // A trailing zero keeps three decimals from reading as a group.
    return isGrouped && decimals.length < 2 && /^\d*$/.test(decimals.join())
      ? [lead + groups.join(""), ...decimals.map((digits) => `${digits}0`)].join(".")
      : text;
  }
}

/** A trailing zero keeps 1.125 from reading as a thousand and more. */
export function plainDigits(value: number): string {
  return String(value).replace(/^-?[1-9]\d{0,2}\.\d{3}$/, "$&0");
}

function superscript(value: number): string {
  return String(value).replace(/\d/g, (digit) => "⁰¹²³⁴⁵⁶⁷⁸⁹".charAt(Number(digit)));
}

/** A line for a terminal or the clipboard. A control character in a name could start a command there, or reorder the text. */
export function printable(line: string): string {
  return line.replace(/[\p{Cc}\p{Zl}\p{Zp}\u202a-\u202e\u2066-\u2069]/gu, "\ufffd");
}

/** Likewise for JSON on one line, which keeps its meaning. */
export function printableJson(line: string): string {
  return line.replace(/[^ -~]/g, (unit) =>
    printable(unit) === unit ? unit : `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}
