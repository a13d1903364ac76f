// Copies the result, the link or the embed code.
import { byId, calculator } from "./dom.ts";
import { embedCode } from "./embed-code.ts";
import { encodeLink, type PageState } from "./link.ts";
import { say } from "./words.ts";

export function addressOf(state: PageState): string {
  return new URL(`#${encodeLink(state)}`, location.href).href;
}

export function offerSharing(state: () => PageState): void {
  byId("copy-result").addEventListener("click", () => {
    const { summary } = calculator(state().tab);
    if (summary) void share(summary);
    else byId("copied").textContent = say("noResult");
  });
  byId("copy-link").addEventListener("click", () => share(addressOf(state())));
  byId("copy-embed").addEventListener("click", () =>
    share(
      embedCode(state(), new URL(state().tab === "attack" ? "oddsmith-attack.js" : "oddsmith.js", location.href).href),
    ),
  );
}

export function hideShared(): void {
  if (!byId("copied").textContent) return;
  byId("copied").textContent = "";
  byId("shared").hidden = true;
}

/** Shows the text too, for where the clipboard is out of reach. */
async function share(text: string): Promise<void> {
  const box = byId<HTMLTextAreaElement>("shared");
  box.value = text;
  box.hidden = false;
  try {
    await navigator.clipboard.writeText(text);
    byId("copied").textContent = say("copied");
  } catch {
    byId("copied").textContent = say("copyByHand");
    box.focus();
    box.select();
  }
}
