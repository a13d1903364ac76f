// What is modelled in a built-in game, and what is not. It is part of the element, so it is there offline.
import { html, nothing } from "lit";
import { fold, foldState } from "../../controls/widgets.ts";
import { english } from "../../words/en.ts";
import type { MessageId } from "../../words/words.ts";
import type { Board } from "../model/board.ts";

type Help = Extract<MessageId, `help.${string}`>;

export function helpCard(board: Board): unknown {
  const { game = "plain" } = board.doc;
  // The editions of a game share their help.
  const id = Object.keys(english).find(
    (key): key is Help => typeof game === "string" && `help.${game}`.startsWith(key) && key.startsWith("help."),
  );
  if (!id) return nothing;
  return fold({
    ...foldState(board, "help"),
    part: "help",
    summary: board.say("whatIsModelled"),
    content: () =>
      html`<div class="reply">${board
        .say(id)
        .split("\n")
        .map((paragraph) => html`<p>${paragraph}</p>`)}</div>`,
  });
}
