// Format 1 kept everything under one key.
import { decodeLink, TABS } from "../link.ts";
import { isSaved, type Saved } from "./record.ts";

interface Format1 {
  states?: Record<string, { input?: unknown; view?: unknown } | undefined>;
  battles?: unknown;
  recent?: unknown;
}

/** Its records, the most recent first. What is damaged is left out. */
export function recordsOfFormat1({ states, battles, recent }: Format1): Saved[] {
  const listed = (list: unknown) => (Array.isArray(list) ? list : []);
  const all = [
    ...TABS.map((tab) => ({ tab, document: states?.[tab]?.input, view: states?.[tab]?.view })),
    ...listed(battles).map((document) => ({ tab: "battle", document, view: {} })),
    ...listed(recent).map((entry) => {
      const state = typeof entry?.link === "string" && decodeLink(entry.link);
      const { document = {}, view = {} } = typeof state === "object" ? state : {};
      return state && { tab: "battle", document, view, summary: entry.text };
    }),
  ];
  return all
    .map((record, place) => ({ ...record, time: all.length - place }))
    .filter((record) => isSaved(record)) as Saved[];
}
