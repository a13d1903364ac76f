// How long a game lasts: its timeline, and the exact rounds by which it is likely to be over.

interface Row {
  round: number;
  ongoing: number;
}

type Timeline<Rows> = (rounds?: number[]) => Rows;

export interface Length<Rows> {
  rows: Rows;
  /** Absent where that many games never end. */
  half: number | undefined;
  nineInTen: number | undefined;
}

/** Rounds asked for at a time. A battle is replayed for each request, but hardly cares how many rows it has. */
const PROBES = 100;
/** Keeps a chance of exactly a half from being missed by rounding. */
const TOLERANCE = 1e-12;

export function lengthOf<Own extends Row>(timeline: Timeline<Own[]>): Length<Own[]> {
  const rows = timeline();
  return { rows, half: firstRound(timeline, rows, 0.5), nineInTen: firstRound(timeline, rows, 0.1) };
}

/** The first round after which at most `ongoing` of games go on. Rows may skip rounds, so it looks between them. */
function firstRound(timeline: Timeline<Row[]>, rows: Row[], ongoing: number): number | undefined {
  const place = rows.findIndex((row) => row.ongoing <= ongoing + TOLERANCE);
  const [before, found] = [rows[place - 1]?.round ?? 0, rows[place]?.round];
  if (found === undefined || found - before <= 1 || found > Number.MAX_SAFE_INTEGER) return found;
  const probes = Math.min(PROBES, found - before);
  const between = Array.from(
    { length: probes },
    (_, index) => before + Math.floor(((found - before) / probes) * index),
  );
  return firstRound(timeline, timeline([...between, found]), ongoing);
}
