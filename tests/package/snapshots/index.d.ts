/**
 * The exact odds of a dice battle.
 */
export function battle(battle: Battle): BattleResult;

/**
 * What has happened in a battle by each of `rounds`; without them, until 99.9% of battles have ended.
 */
export function battleTimeline(battle: Battle, rounds?: readonly number[]): BattleRound[];

/**
 * The policy of retreat with the highest expected profit, and the battle's result under it.
 */
export function bestRetreat(battle: Battle, question?: RetreatQuestion): BestRetreat;

/**
 * The smallest `p` that wins with at least the chance `target`, or `null` where not even 1 is enough.
 */
export function chanceNeeded(duel: DuelWithoutChance, target: Chance): number | null;

/**
 * The odds of a duel: gambler's ruin with ties.
 */
export function duel(duel: Duel): DuelResult;

/**
 * Reads groups of `n m p q`, and writes each one's chance to win on a line, to two decimals.
 */
export function duelText(text: string): string;

/**
 * What has happened in a duel by each of `rounds`; without them, by about 100 rounds that span the likely lengths.
 */
export function duelTimeline(duel: Duel, rounds?: readonly number[]): DuelRound[];

/**
 * The built-in rule sets: fresh copies, which may be changed and passed as a battle's `game`.
 */
export function games(): RuleSet[];

/**
 * (r + x) / (1 − x): the expected rounds from a state that repeats with chance `x`. `r` is the sum, over the
 * outcomes that leave it, of chance × (1 + rounds left after it), and is *not* normalised by 1 − x.
 */
export function roundsLeft(r: number, x: Chance): number;

/**
 * The smallest `n` that wins with at least the chance `target`, or `null` where no stake is enough.
 */
export function stakeNeeded(duel: DuelWithoutStake, target: Chance): number | null;

/**
 * The smallest count of a unit that gives a side the target chance, or `null` if none within the limit does.
 */
export function unitsNeeded(battle: Battle, question: UnitsQuestion): number | null;

/**
 * Best play for both sides of the guessing wager.
 */
export function wager(wager: Wager): WagerResult;

/**
 * The setter's penalty and net for a surrender in each round, up to `rounds` or until the guesser has nothing.
 */
export function wagerLedger(wager: WagerBets, rounds?: number): LedgerRow[];

/**
 * The attacker's chance to win with any hit points left, fighting on to the end.
 */
export function winMap(battle: Battle): WinMap;

/**
 * A unit's part in an opening volley.
 */
export interface Ability {
    /**
     * The name by which volleys call on it.
     */
    name: string;
    /**
     * Its value.
     */
    hitsOn: number;
    /**
     * Its dice: 1, if absent.
     */
    dice?: number;
}

/**
 * Two sides that fire at each other, round after round.
 */
export interface Battle {
    /**
     * A built-in game's id, or a rule set. Without it, each unit brings its own hit chance.
     */
    game?: Game | undefined;
    /**
     * Where in the game the battle is fought. Inferred from the units where that is unambiguous.
     */
    theatre?: string | undefined;
    /**
     * The side that may retreat.
     */
    attacker: Side;
    /**
     * The side that stays.
     */
    defender: Side;
    /**
     * Variants of the rules.
     */
    options?: Options;
}

/**
 * The odds of a battle. The five outcomes sum to 1, within the error bound and rounding.
 */
export interface BattleResult extends Outcomes {
    /**
     * The mean number of rounds, those in which both sides miss included.
     */
    expectedRounds: number;
    /**
     * What becomes of the attacker.
     */
    attacker: SideResult;
    /**
     * What becomes of the defender.
     */
    defender: SideResult;
    /**
     * The distribution of the defender's cost lost less the attacker's, from the lowest swing up.
     */
    costSwing: CostSwing[];
    /**
     * The probability that pruning dropped. No chance here is short by more.
     */
    errorBound: number;
}

/**
 * What has happened in a battle by the end of a round.
 */
export interface BattleRound extends Outcomes {
    /**
     * The number of rounds fought. Round 0 is after the opening volleys.
     */
    round: number;
    /**
     * The chance that it goes on.
     */
    ongoing: number;
    /**
     * The attacker by now.
     */
    attacker: SideRound;
    /**
     * The defender by now.
     */
    defender: SideRound;
}

/**
 * The most profitable policy of retreat, and the battle's result under it.
 */
export interface BestRetreat extends BattleResult {
    /**
     * The mean of the defender's cost lost, less the attacker's, plus the prize on a win.
     */
    expectedProfit: number;
    /**
     * The attacker's hit points, plus 1.
     */
    rows: number;
    /**
     * The defender's hit points, plus 1.
     */
    columns: number;
    /**
     * Laid out as a win map: 1 where the attacker fights on.
     */
    fightOn: Uint8Array;
    /**
     * Likewise, 1 where the attacker retreats. Both are 0 where the battle is over, as against a lone transport.
     */
    retreats: Uint8Array;
}

/**
 * One value of the cost swing.
 */
export interface CostSwing {
    /**
     * The defender's cost lost, less the attacker's.
     */
    swing: number;
    /**
     * The chance of exactly that.
     */
    chance: number;
}

/**
 * Units that cannot hold out alone.
 */
export interface Defenceless {
    /**
     * Which they are.
     */
    units: string[];
    /**
     * Whether they are lost only to an attacker that can hit them.
     */
    onlyUnderFire?: boolean;
}

/**
 * How dice are read.
 */
export interface DiceRule {
    /**
     * The faces of a die, numbered from 1.
     */
    sides: number;
    /**
     * What makes a hit.
     */
    hit: HitRule;
    /**
     * With `compare`: the most dice that the attacker rolls.
     */
    attackerDice?: number;
    /**
     * With `compare`: the most dice that the defender rolls.
     */
    defenderDice?: number;
}

/**
 * Each round, whoever alone succeeds takes one candy from the other. Holding none loses.
 */
export interface Duel {
    /**
     * Your candies.
     */
    n: number;
    /**
     * Your opponent's candies.
     */
    m: number;
    /**
     * Your chance to succeed in a round.
     */
    p: Chance;
    /**
     * Your opponent's chance to succeed in a round.
     */
    q: Chance;
}

/**
 * How a duel ends.
 */
export interface DuelResult {
    /**
     * The chance that you take every candy.
     */
    win: number;
    /**
     * The chance that your opponent does.
     */
    lose: number;
    /**
     * 1 where no candy can ever move, and otherwise 0.
     */
    endless: number;
    /**
     * Ties count as rounds. Infinite for an endless duel.
     */
    expectedRounds: number;
}

/**
 * What has happened in a duel by the end of a round.
 */
export interface DuelRound {
    /**
     * The number of rounds played.
     */
    round: number;
    /**
     * The chance that you have won by now.
     */
    win: number;
    /**
     * The chance that you have lost by now.
     */
    lose: number;
    /**
     * The chance that the duel goes on.
     */
    ongoing: number;
}

/**
 * A duel in which your chance `p` is the unknown.
 */
export interface DuelWithoutChance {
    /**
     * Your candies.
     */
    n: number;
    /**
     * Your opponent's candies.
     */
    m: number;
    /**
     * Your opponent's chance to succeed in a round.
     */
    q: Chance;
}

/**
 * A duel in which your stake `n` is the unknown.
 */
export interface DuelWithoutStake {
    /**
     * Your opponent's candies.
     */
    m: number;
    /**
     * Your chance to succeed in a round.
     */
    p: Chance;
    /**
     * Your opponent's chance to succeed in a round.
     */
    q: Chance;
}

/**
 * The setter's position on surrendering in one round.
 */
export interface LedgerRow {
    /**
     * The round, from 1.
     */
    round: number;
    /**
     * The guesser's bet in it.
     */
    bet: number;
    /**
     * The bets that the setter has won before it.
     */
    collected: number;
    /**
     * The penalty that the setter pays.
     */
    penalty: number;
    /**
     * The setter's gain over the whole game, declaration included.
     */
    net: number;
}

/**
 * Fire before the rounds.
 */
export interface OpeningVolley {
    /**
     * The ability that fires.
     */
    ability: string;
    /**
     * The side that fires. If absent, both do at once.
     */
    side?: Role;
    /**
     * The only units that it can hit. If absent, any.
     */
    targets?: string[];
    /**
     * Whether it rolls at most one die for each target.
     */
    oneDiePerTarget?: boolean;
    /**
     * It does not fire at a side that lists one of these.
     */
    blockedBy?: string[];
    /**
     * A side that lists one of these is never blocked.
     */
    unblockedBy?: string[];
    /**
     * Whether its dice join round one, so that its victims still fire. Only for the attacker's units
     * that stay outside the battle, and for any target.
     */
    joinsRoundOne?: boolean;
}

/**
 * Variants of the rules. One that the game does not have is an error.
 */
export interface Options {
    /**
     * Each volley adds up its chances, scores the whole part, and rolls once for the rest.
     */
    lowLuck?: boolean;
    /**
     * The battle has begun, so the opening volleys are over.
     */
    underWay?: boolean;
    /**
     * The attacker loses one unit that can capture last of all.
     */
    keepLandUnit?: boolean;
    /**
     * Where dice are compared: the most that the defender rolls.
     */
    defenderDice?: number | undefined;
    /**
     * Where dice are compared: added to the attacker's highest die.
     */
    attackerBonus?: number | undefined;
    /**
     * Where dice are compared: added to the defender's highest die.
     */
    defenderBonus?: number | undefined;
}

/**
 * The chances of the five ways in which a battle ends.
 */
export interface Outcomes {
    /**
     * The defender is gone, and the attacker is not.
     */
    attackerWins: number;
    /**
     * The attacker is gone, and the defender is not.
     */
    defenderWins: number;
    /**
     * Both are gone.
     */
    bothDestroyed: number;
    /**
     * The attacker leaves while both could fight on.
     */
    attackerRetreats: number;
    /**
     * Nobody who is left can hit.
     */
    stalemate: number;
    /**
     * Where there is ground to capture: the part of the attacker's wins that leaves a unit to take it.
     */
    captures?: number;
}

/**
 * A row of the penalty schedule. With F the guesser's starting funds and c the rounds completed, a
 * surrender costs `fundsRate × F × max(0, share + shareStep × c) + betRate × bet + basicRate × F`.
 */
export interface PenaltyStage {
    /**
     * The first round that this row covers. It holds until the next row begins.
     */
    fromRound: number;
    /**
     * The part of the guesser's starting funds that the share is taken of.
     */
    fundsRate: number;
    /**
     * The share with no round completed.
     */
    share: number;
    /**
     * What each completed round adds to the share; may be negative.
     */
    shareStep: number;
    /**
     * The part of this round's bet that is paid.
     */
    betRate: number;
    /**
     * The basic penalty, as a part of the guesser's starting funds.
     */
    basicRate: number;
}

/**
 * The attacker retreats as soon as either condition holds, but never before round one.
 */
export interface Retreat {
    /**
     * After fighting this many rounds.
     */
    afterRound?: number | undefined;
    /**
     * With this many units in the battle, or fewer.
     */
    atUnitsLeft?: number | undefined;
}

/**
 * What the battle is fought for.
 */
export interface RetreatQuestion {
    /**
     * What a win is worth, in the units' currency; where ground can be captured, what the capture is.
     */
    prize?: number;
}

/**
 * A game: a table of units over a closed set of mechanics. A list of names in a theatre's mechanics
 * may hold both unit types and classes.
 */
export interface RuleSet {
    /**
     * Where editors find the JSON Schema.
     */
    $schema?: string;
    /**
     * The version of this format: 1.
     */
    formatVersion: number;
    /**
     * A short name for programs and links.
     */
    id: string;
    /**
     * The name to show.
     */
    name: string;
    /**
     * Shown beside the attacker's units.
     */
    attackerNote?: string;
    /**
     * How dice are read.
     */
    dice: DiceRule;
    /**
     * Every type of unit.
     */
    units: UnitType[];
    /**
     * The kinds of battle.
     */
    theatres: Theatre[];
}

/**
 * A side's units and orders.
 */
export interface Side {
    /**
     * Groups of like units. Without a game, this is the order of loss.
     */
    units: Unit[];
    /**
     * In a game, `listed` replaces the usual order of loss with that of `units`.
     */
    order?: LossOrder;
    /**
     * When the attacker retreats; never, if absent.
     */
    retreat?: Retreat | undefined;
    /**
     * In a game with submarines: they leave the battle once the enemy cannot detect them.
     */
    submerge?: boolean;
}

/**
 * What becomes of one side, however the battle ends.
 */
export interface SideResult {
    /**
     * Entry k is the chance that exactly k units are left.
     */
    survivors: number[];
    /**
     * The mean units left of each listed group. 0 for those that only fire an opening volley.
     */
    expectedSurvivors: number[];
    /**
     * The mean cost of the units lost.
     */
    expectedCostLost: number;
}

/**
 * One side at the end of a round.
 */
export interface SideRound {
    /**
     * The mean units left, whether or not the battle has ended.
     */
    expectedUnits: number;
}

/**
 * Each unit of one kind raises the value of one unit of another, counted anew every round.
 */
export interface Support {
    /**
     * The side that has it. If absent, both do.
     */
    side?: Role;
    /**
     * The units that give support.
     */
    from: string[];
    /**
     * The units that take it.
     */
    to: string[];
    /**
     * Their value while supported, unless their own is better.
     */
    hitsOn: number;
}

/**
 * A kind of hit that not every unit can take.
 */
export interface Targeting {
    /**
     * The units that score it.
     */
    units: string[];
    /**
     * The units that never take it.
     */
    cannotHit?: string[];
    /**
     * The units that take it only while the firing side has a detector.
     */
    needsDetectorToHit?: string[];
}

/**
 * A kind of battle, and the mechanics that hold in it.
 */
export interface Theatre {
    /**
     * The name by which battles choose it.
     */
    id: string;
    /**
     * The name to show, if not the id.
     */
    name?: string;
    /**
     * The types that can attack, in their usual order of loss.
     */
    attacker: string[];
    /**
     * The types that can defend, in their usual order of loss.
     */
    defender: string[];
    /**
     * Fired in this order before round one. A type with the ability may be listed just to fire it.
     */
    volleys?: OpeningVolley[];
    /**
     * Units that raise the value of others.
     */
    support?: Support;
    /**
     * Units that cannot hit everything. Their hits are assigned in this order, before the rest.
     */
    targeting?: Targeting[];
    /**
     * Units that fire first, in each round that the enemy starts without a detector.
     */
    firstStrike?: string[];
    /**
     * Units that leave the battle if their side says `submerge`, once the enemy has no detector.
     */
    submerge?: string[];
    /**
     * Units that deny the enemy first strikes and submerging.
     */
    detectors?: string[];
    /**
     * Units that are lost last, whatever order a side lists.
     */
    lostLast?: string[];
    /**
     * Units that a defender loses at once when it has nothing else.
     */
    defenceless?: Defenceless;
    /**
     * Units that can capture the ground. With any, results report `captures`.
     */
    captures?: string[];
}

/**
 * A group of like units: a `count`, and either a `hit` chance or, in a game, a `type`.
 */
export interface Unit {
    /**
     * How many there are. Required, except of the further unit in a question of how many are needed.
     */
    count?: number | undefined;
    /**
     * A label, which plays no part in the odds.
     */
    name?: string | undefined;
    /**
     * In a game: the unit's type, such as `infantry`.
     */
    type?: string | undefined;
    /**
     * Without a game: the chance that each die hits.
     */
    hit?: Chance | undefined;
    /**
     * Without a game: whether it fires at the start of each round, so that its victims do not fire back.
     */
    firstStrike?: boolean | undefined;
    /**
     * In a game: replaces the value that the game prints.
     */
    hitsOn?: number | undefined;
    /**
     * In a game: added to each roll's chances, in pips. Positive is better.
     */
    modifier?: number | undefined;
    /**
     * In a game: hit points that each unit has already lost.
     */
    damage?: number | undefined;
    /**
     * Dice for each unit: 1, or the game's figure.
     */
    dice?: number | undefined;
    /**
     * Hit points for each unit: 1, or the game's figure.
     */
    hp?: number | undefined;
    /**
     * The cost of each unit: 0, or the game's figure.
     */
    cost?: number | undefined;
}

/**
 * Which unit to add, and for what chance.
 */
export interface UnitsQuestion {
    /**
     * The group whose count is sought.
     */
    unit: Reinforcement;
    /**
     * The chance to win that is wanted. Where ground can be captured, the chance to capture or to hold it.
     */
    target: Chance;
    /**
     * Whose units and chance these are: the attacker's, if absent.
     */
    side?: Role;
}

/**
 * A row of the unit table.
 */
export interface UnitType {
    /**
     * The name by which battles list it.
     */
    type: string;
    /**
     * The name to show, if not the type.
     */
    name?: string;
    /**
     * Names by which mechanics can refer to several types at once.
     */
    classes?: string[];
    /**
     * Its value when attacking. Without one, it does not fire.
     */
    attack?: number;
    /**
     * Its value when defending. Without one, it does not fire.
     */
    defence?: number;
    /**
     * Whether each battle must give the value, as `hitsOn`.
     */
    needsHitsOn?: boolean;
    /**
     * Dice in each round: 1, if absent.
     */
    dice?: number;
    /**
     * Hit points: 1, if absent.
     */
    hp?: number;
    /**
     * Cost: 0, if absent.
     */
    cost?: number;
    /**
     * What it fires in opening volleys.
     */
    abilities?: Ability[];
}

/**
 * A wager in which the guesser bets the minimum or everything, and may bluff.
 */
export interface Wager {
    /**
     * What the guesser starts with.
     */
    guesserFunds: number;
    /**
     * What the setter starts with.
     */
    setterFunds: number;
    /**
     * The guesser wins the stake if the game ends within this many rounds. 100 if absent.
     */
    declaredRounds?: number | undefined;
    /**
     * At least 1% of the setter's funds, which is also the default.
     */
    declarationStake?: number | undefined;
    /**
     * Replaces the usual penalties.
     */
    penaltySchedule?: PenaltyStage[] | undefined;
    /**
     * For each round, the chance that the guesser now knows the answer, having not known it before.
     * The last repeats.
     */
    solveChance: Chance[];
}

/**
 * A wager in which the guesser's bets are known.
 */
export interface WagerBets {
    /**
     * What the guesser starts with.
     */
    guesserFunds: number;
    /**
     * What the setter starts with.
     */
    setterFunds: number;
    /**
     * The guesser wins the stake if the game ends within this many rounds. 100 if absent.
     */
    declaredRounds?: number | undefined;
    /**
     * At least 1% of the setter's funds, which is also the default.
     */
    declarationStake?: number | undefined;
    /**
     * Replaces the usual penalties.
     */
    penaltySchedule?: PenaltyStage[] | undefined;
    /**
     * The bet in each round. The last repeats, cut to what the guesser has left.
     */
    bets: number[];
}

/**
 * Best play for both sides.
 */
export interface WagerResult {
    /**
     * The setter's expected net, declaration included.
     */
    setterValue: number;
    /**
     * From round 1 to the round in which minimum bets use up the guesser's funds.
     */
    rounds: WagerRound[];
}

/**
 * Best play in one round, should the game get that far.
 */
export interface WagerRound {
    /**
     * The round, from 1.
     */
    round: number;
    /**
     * How often a guesser who knows the answer goes all-in.
     */
    allInKnowing: number;
    /**
     * How often a guesser who does not know it goes all-in.
     */
    allInBluffing: number;
    /**
     * How often the setter follows a minimum bet.
     */
    followMinimum: number;
    /**
     * How often the setter follows an all-in bet.
     */
    followAllIn: number;
    /**
     * The setter's expected net over the whole game, once it has reached this round.
     */
    setterValue: number;
}

/**
 * The attacker's chances with any hit points left, each side having lost them straight down its order of loss.
 */
export interface WinMap {
    /**
     * The attacker's hit points, plus 1.
     */
    rows: number;
    /**
     * The defender's hit points, plus 1.
     */
    columns: number;
    /**
     * Entry `a * columns + d` is the chance to win with a and d hit points left, fighting to the end.
     */
    attackerWins: Float64Array;
}

/**
 * A number from 0 to 1, or text such as `"1/6"`, `"50%"` or `"0,5"`.
 */
export type Chance = number | string;

/**
 * A built-in game's id, or a rule set.
 */
export type Game = string | RuleSet;

/**
 * What makes a hit.
 */
export type HitRule = "atMost" | "atLeast" | "compare";

/**
 * The order in which a side loses its units.
 */
export type LossOrder = "usual" | "listed";

/**
 * An index into a side's units, or a further unit without its count, which is listed after them.
 */
export type Reinforcement = number | Omit<Unit, "count">;

/**
 * One side of a battle.
 */
export type Role = "attacker" | "defender";

/** What every function throws when it refuses its input. */
export interface OddsmithError extends Error {
  /** `too-large` is past a limit, which the message names. */
  code: "invalid-input" | "too-large";
  /** The path of the field at fault, such as `defender.units[1].hit`. */
  field: string;
}
