import { plainDigits, printable, printableJson } from "../../js/format.ts";
import { attributeName } from "../elements/api/attribute-name.ts";
import type { PageState } from "./link.ts";

/** HTML that shows this state on another site. */
export function embedCode({ tab, input, view }: PageState, script: string): string {
  const attributes =
    tab === "battle" || tab === "attack"
      ? [
          ["input", printableJson(JSON.stringify(input))],
          ["view", printableJson(JSON.stringify(view))],
        ]
      : Object.entries(input).map(([key, value]) => [attributeName(key), value]);
  // A link can bring any key, and only a plain word is safe as an attribute's name.
  const known = attributes.filter(([name, value]) => /^(?!on|style)[a-z-]+$/.test(name) && value !== undefined);
  const text = known
    .map(
      ([name, value]) =>
        ` ${name}=${quoted(typeof value === "number" ? plainDigits(value) : printable(String(value)))}`,
    )
    .join("");
  return `<script src=${quoted(script)}></script>\n<oddsmith-${tab}${text}></oddsmith-${tab}>`;
}

function quoted(text: string): string {
  const quote = text.includes('"') ? "'" : '"';
  return quote + text.replace(quote === "'" ? /[&<>']/g : /[&<>]/g, (mark) => `&#${mark.charCodeAt(0)};`) + quote;
}
