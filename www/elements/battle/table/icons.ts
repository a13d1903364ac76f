// A simple drawing for each kind of unit, on a grid of 32 by 20. A type without one gets its initial.
import { html } from "lit";

const PLANE = "M16 0l2 3v4l11 3v2l-11-1-1 5 4 2v1H11v-1l4-2-1-5-11 1v-2l11-3V3z";
const SOLDIER = "M12 4a4 4 0 018 0h1v1h-2a3 3 0 01-6 0h-2V4zM11 9h10l1 6h-3v5h-2v-4h-2v4h-2v-5h-3zM23 3h1.5v17H23z";
const HULL = "M1 13h30l-4 5H3z";

const ON_EARTH: Record<string, string> = {
  antiaircraft: "M12 11l8-11 1.5 1-7 11zM16 13l8-11 1.5 1-7 11zM10 10h10v5H10zM9 16h12l4 4H5z",
  army: SOLDIER,
  artillery: "M7 10l21-8 1 2.5-20 9zM13 9a5.5 5.5 0 11-.1 0zM10 14l1 2-9 4-1-2z",
  battleship: `${HULL}M12 7h3V1h2v4h3v7h-8zM6 9h5v3H6zM21 9h5v3h-5zM25 9l6-2v1l-6 3zM7 9L1 7v1l6 3z`,
  bomber: "M16 0l2 2v4h2V4h2v2h2V5h2v2l6 1v3H18l-1 5 6 1v2H9v-2l6-1-1-5H0V8l6-1V5h2v1h2V4h2v2h2V2z",
  carrier: "M0 10h32v2H0zM2 13h28l-3 5H4zM19 5h2V2h1v3h2v4h-5zM5 6l2 1h5v1.5H5z",
  cruiser: `${HULL}M11 8h4V3h1.5v3H20v6h-9zM21 10h4v2h-4zM24 10l5-1v1l-5 1z`,
  destroyer: "M4 14h25l-4 4H6zM11 10h4V6h1.5v3H20v4h-9z",
  elite:
    "M13 2l3-2 3 2v5h-6zM11 8h10v7h-2v5h-2v-4h-2v4h-2v-5h-2zM23 0h1.5v10H27v1.5h-2.5V14H23v-2.5h-2V10h2zM4 8h6v5c0 2-2 3-3 4-1-1-3-2-3-4z",
  leader: "M9 0h1.5v20H9zM11.5 1H26l-4 4.5 4 4.5H11.5z",
  regular: SOLDIER,
  fighter: "M16 2l1.5 2v3l8 1v3h-8l-.7 4 3.2 1v2h-8v-2l3.2-1-.7-4h-8V8l8-1V4z",
  infantry: SOLDIER,
  "mechanized-infantry": "M3 6h15V4h5l2 4 5 1v5H3zM6 15h11a2 2 0 010 4H6a2 2 0 010-4zM25 14a2.5 2.5 0 11-.1 0z",
  submarine: "M6 11h21a3.5 3.5 0 010 7H6l-3-2-2 2v-7l2 2zM14 6h2V2h3v1.5h-1.5V6H20v4h-6z",
  "tactical-bomber": PLANE,
  tank: "M10 3h9l2 2h10v2H21v2H9zM4 10h22l2 2H2zM5 13h20a3 3 0 010 6H5a3 3 0 010-6z",
  transport: `${HULL}M4 5h5v7H4zM11 8h6v4h-6zM18 8h7v4h-7z`,
};

const IN_SPACE: Record<string, string> = {
  ancient: "M16 0l5 5 10 5-10 5-5 5-5-5-10-5 10-5zM16 6l-4 4 4 4 4-4z",
  gcds: "M16 0l4 4h8l-2 6 2 6h-8l-4 4-4-4H4l2-6-2-6h8zM13 7v6h6V7z",
  guardian: "M16 0l10 3v7c0 5-5 8-10 10C11 18 6 15 6 10V3zM15 4v11h2V4z",
  carrier: "M3 3h20l6 3v2H13v4h16v2l-6 3H3l3-7z",
  cruiser: "M30 10L13 6 8 1H4l3 7-5 1v2l5 1-3 7h4l5-5z",
  destroyer: "M27 10L7 3l3 7-3 7z",
  dreadnought: "M32 10l-8-5H14l-3-4H2l3 5-4 1v6l4 1-3 5h9l3-4h10z",
  fighter: "M22 10l-11-5 2 5-2 5z",
  flagship: "M32 10L19 6l3-5H8L4 7l-4 1v4l4 1 4 6h14l-3-5zM12 8l-2 2 2 2 2-2z",
  infantry: SOLDIER,
  interceptor: "M25 10l-10-2-6-5 2 7-2 7 6-5z",
  mech: "M11 1h10l1 2h5v7h-3V6h-3v6l2 8h-5l-2-6-2 6H9l2-8V6H8v4H5V3h5z",
  pds: "M7 17a9 9 0 0118 0zM5 18h22v2H5zM17 8l7-8 2 2-6 8z",
  starbase: "M14 0h4v4l4 4h5v4h-5l-4 4v4h-4v-4l-4-4H5V8h5l4-4z",
  "war-sun": "M6.5 9a9.5 9.5 0 0119 0zM6.5 11h19a9.5 9.5 0 01-19 0z",
};

const SPACE_GAMES = ["twilight-imperium-4", "eclipse-2"];

export function unitIcon(game: string | undefined, type: string, name: string): unknown {
  const icons = SPACE_GAMES.includes(game ?? "") ? IN_SPACE : ON_EARTH;
  // A variant, such as `ancient-advanced`, looks like its kind.
  const known = [type, ...type.split("-")].find((name) => Object.hasOwn(icons, name));
  return known
    ? html`<svg class="unit-icon" viewBox="0 0 32 20" aria-hidden="true"><path d=${icons[known]} /></svg>`
    : html`<i class="unit-icon" aria-hidden="true">${[...name][0]}</i>`;
}
