// The list of what the player has worked on.
import { byId } from "./dom.ts";
import type { Saved } from "./storage/record.ts";
import { say } from "./words.ts";

export function showRecent(records: Saved[], choose: (saved: Saved) => void): void {
  const items = records.map((saved) => {
    const text = saved.summary || `${say(saved.tab)}: ${say("unfinished")}`;
    const item = document.createElement("li");
    item.append(
      Object.assign(document.createElement("button"), {
        textContent: saved.isGuest ? `${say("fromLink")}: ${text}` : text,
        onclick: () => choose(saved),
      }),
    );
    return item;
  });
  byId("recent-list").replaceChildren(...items);
  byId("recent-title").textContent = say(records[0]?.tab === "battle" ? "recentBattles" : "recent");
  byId("recent").hidden = items.length === 0;
}
