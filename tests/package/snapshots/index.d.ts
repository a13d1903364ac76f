/**
 * The exact odds of a dice battle.
 */
export function battle(battle: Given<Battle>): BattleResult;

/**
 * What has happened in a battle by each of `rounds`; without them, until 99.9% of battles have ended.
 */
export function battleTimeline(battle: Given<Battle>, rounds?: readonly number[]): BattleRound[];

/**
 * The best purchase for a budget, or the cheapest for a target, or `null` if none reaches that.
 */
export function bestArmy(battle: Given<Battle>, question: Given<ArmyQuestion>): BestArmy | null;

/**
 * The order of loss with the highest chance, as indices into a side's units.
 */
export function bestOrder(battle: Given<Battle>, question?: Given<OrderQuestion>): BestOrder;

/**
 * The policy of retreat with the highest expected profit, and the battle's result under it.
 */
export function bestRetreat(battle: Given<Battle>, question?: Given<RetreatQuestion>): BestRetreat;

/**
 * The odds of a battle and the steps that follow it: waves, counter-attacks and advances.
 */
export function campaign(battle: Given<Battle>): CampaignResult;

/**
 * The smallest `p` that wins with at least the chance `target`, or `null` where not even 1 is enough.
 */
export function chanceNeeded(duel: Given<DuelWithoutChance>, target: Chance): number | null;

/**
 * The odds of a duel: gambler's ruin with ties.
 */
export function duel(duel: Given<Duel>): DuelResult;

/**
 * Reads groups of `n m p q`, and writes each one's chance to win on a line, to two decimals.
 */
export function duelText(text: string): string;

/**
 * What has happened in a duel by each of `rounds`; without them, by about 100 rounds that span the likely lengths.
 */
export function duelTimeline(duel: Given<Duel>, rounds?: readonly number[]): DuelRound[];

/**
 * The built-in rule sets: fresh copies, which may be changed and passed as a battle's `game`.
 */
export function games(): RuleSet[];

/**
 * How a battle at the table stands, and what to do now. `moves` has the index of the option taken at each point so far.
 */
export function playOut(battle: Given<Battle>, moves?: readonly number[]): PlayOut;

/**
 * The damage that a bombing raid does, and what it costs.
 */
export function raid(raid: Given<Raid>): RaidResult;

/**
 * (r + x) / (1 − x): the expected rounds from a state that repeats with chance `x`. `r` is the sum, over the
 * outcomes that leave it, of chance × (1 + rounds left after it), and is *not* normalised by 1 − x.
 */
export function roundsLeft(r: number, x: Chance): number;

/**
 * The smallest `n` that wins with at least the chance `target`, or `null` where no stake is enough.
 */
export function stakeNeeded(duel: Given<DuelWithoutStake>, target: Chance): number | null;

/**
 * The smallest count of a unit that gives a side the target chance, or `null` if none within the limit does.
 */
export function unitsNeeded(battle: Given<Battle>, question: Given<UnitsQuestion>): number | null;

/**
 * Best play for both sides of the guessing wager.
 */
export function wager(wager: Given<Wager>): WagerResult;

/**
 * The setter's penalty and net for a surrender in each round, up to `rounds` or until the guesser has nothing.
 */
export function wagerLedger(wager: Given<WagerBets>, rounds?: number): LedgerRow[];

/**
 * The attacker's chance to win with any hit points left, fighting on to the end.
 */
export function winMap(battle: Given<Battle>): WinMap;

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
    dice?: number | undefined;
}

/**
 * The round that is fought before a raid.
 */
export interface AirBattle {
    /**
     * The type that escorts and intercepts.
     */
    fighter: string;
    /**
     * The escorts' value.
     */
    escortHitsOn: number;
    /**
     * The bombers' value. Without one, they do not fire.
     */
    bomberHitsOn?: number | undefined;
    /**
     * The interceptors' value.
     */
    interceptorHitsOn: number;
    /**
     * Whether the interceptors that are hit do not fire back.
     */
    attackerFirst?: boolean;
    /**
     * Whether the guns fire before it, and at the escorts too.
     */
    gunsFirst?: boolean;
}

/**
 * The key of an action that takes only a number.
 */
export interface Amount {
    /**
     * How many: 1, if absent.
     */
    amount?: number | undefined;
}

/**
 * What can be bought, and either a `budget` or a `target`.
 */
export interface ArmyQuestion {
    /**
     * Who buys: the attacker, if absent.
     */
    side?: Role;
    /**
     * Units without their count, each with an optional `most`. They are listed after the side's own.
     */
    from: Omit<Unit, "count">[];
    /**
     * The most that may be spent.
     */
    budget?: number | undefined;
    /**
     * The chance that the cheapest purchase must reach.
     */
    target?: Chance | undefined;
    /**
     * With a budget: what to make as high as can be.
     */
    goal?: ArmyGoal;
    /**
     * For a profit: what success is worth, in the units' currency.
     */
    prize?: number | undefined;
}

/**
 * The keys of an action that brings units.
 */
export interface Arrivals {
    /**
     * How many of each type. They are upgraded if the side lists the upgrade, and cost nothing.
     */
    arrive: Counts;
    /**
     * They take the place of one unit of their own side, of these types.
     */
    replaces?: string[];
    /**
     * They take the place of one enemy, of these types.
     */
    turns?: string[];
    /**
     * It takes so many enemies in the battle.
     */
    leastEnemies?: number | undefined;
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
     * The side that moves in.
     */
    attacker: Side;
    /**
     * The side that is there.
     */
    defender: Side;
    /**
     * Variants of the rules.
     */
    options?: Options;
    /**
     * The steps that follow, which make it a campaign.
     */
    then?: CampaignStep[];
}

/**
 * The odds of a battle. The six outcomes sum to 1, within the error bound and rounding.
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
    /**
     * Where a side plays its best: whether that was solved exactly.
     */
    targeting?: Assignment;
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
 * The best purchase, and how others compare.
 */
export interface BestArmy extends Purchase {
    /**
     * Whether every purchase that could be better was solved. If not, this is the best that was found.
     */
    proven: boolean;
    /**
     * The next best few, in order.
     */
    runnersUp: Purchase[];
    /**
     * The purchases that beat every cheaper one that was solved, from the cheapest up.
     */
    frontier: Purchase[];
}

/**
 * An order of loss, and what it is worth.
 */
export interface BestOrder {
    /**
     * Indices into the side's units, from the first to be lost. List them so, with `order: "listed"`.
     */
    order: number[];
    /**
     * The side's chance of success then.
     */
    chance: number;
    /**
     * Whether every order was tried. If not, it is the best that was found.
     */
    proven: boolean;
}

/**
 * The most profitable policy of retreat, and the battle's result under it.
 */
export interface BestRetreat extends BattleResult {
    /**
     * The mean of the defender's cost lost, less the attacker's, plus the prize on success.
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
 * The odds of a campaign, for the attacker of its first battle.
 */
export interface CampaignResult {
    /**
     * The chance that we hold the last territory at the end.
     */
    held: number;
    /**
     * The mean of their cost lost, less ours.
     */
    expectedSwing: number;
    /**
     * The first battle, and then each step.
     */
    steps: StepResult[];
    /**
     * The probability that pruning dropped, in all the steps.
     */
    errorBound: number;
}

/**
 * Room that a unit has for others.
 */
export interface Capacity {
    /**
     * The units that fit in it.
     */
    units: string[];
    /**
     * How many of them.
     */
    count: number;
    /**
     * Whether damage takes it away.
     */
    undamaged?: boolean;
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
 * Something that a player counts in a roll.
 */
export interface Counted {
    /**
     * `selfHits` are the roller's own losses. Where dice may be rolled again or lifted, `nearMisses` are those that
     * missed by one, and `anyMiss` is 1 if any missed. `kills` are faces that destroy a unit besides.
     */
    what: "hits" | "selfHits" | "kills" | "nearMisses" | "anyMiss";
    /**
     * The roller's groups whose dice these are. It is empty where that makes no difference.
     */
    by: number[];
    /**
     * Where the shooter assigns hits: the damage that each does.
     */
    damage?: number;
    /**
     * With that, the highest of the enemy's shields that it gets through.
     */
    shield?: number;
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
    attackerDice?: number | undefined;
    /**
     * With `compare`: the most dice that the defender rolls.
     */
    defenderDice?: number | undefined;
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
 * A technology, a card, or anything else that a side may bring.
 */
export interface Effect {
    /**
     * The name by which a side lists it.
     */
    id: string;
    /**
     * The name to show.
     */
    name: string;
    /**
     * Other names by which a side may list it.
     */
    aliases?: string[];
    /**
     * A word by which to group it with others.
     */
    kind?: string | undefined;
    /**
     * What it does, in a line.
     */
    about?: string | undefined;
    /**
     * The only faction that can have it.
     */
    faction?: string | undefined;
    /**
     * The effect that it is a better version of. A side that lists both has only this one.
     */
    upgradeOf?: string | undefined;
    /**
     * Whether each copy that is listed has the rules anew, so that they add up.
     */
    perCopy?: boolean;
    /**
     * What it changes in a bombing raid.
     */
    raid?: RaidChange | undefined;
    /**
     * What it does.
     */
    rules: Rule[];
}

/**
 * One face of a weapon's die.
 */
export interface Face {
    /**
     * The hit points that it takes from one enemy.
     */
    damage?: number | undefined;
    /**
     * The hit points that it takes from its own side's units with such a weapon.
     */
    backlash?: number | undefined;
}

/**
 * A side's own versions of the units, and its standing abilities.
 */
export interface Faction {
    /**
     * The name by which a side chooses it.
     */
    id: string;
    /**
     * The name to show.
     */
    name: string;
    /**
     * Other names by which a side may choose it.
     */
    aliases?: string[];
    /**
     * What it does, in a line.
     */
    about?: string | undefined;
    /**
     * Whether it may use other factions' effects.
     */
    borrows?: boolean;
    /**
     * The keys that these give replace those of the game's row of that type. Abilities replace by name.
     */
    units?: UnitType[];
    /**
     * What always holds for it.
     */
    rules?: Rule[];
}

/**
 * What is left of one group.
 */
export interface GroupLeft {
    /**
     * Only for a group that is not listed.
     */
    type?: string;
    /**
     * Its units.
     */
    count: number;
    /**
     * The damage of each unit that has any, from the most.
     */
    damage: number[];
    /**
     * Those that have borrowed an effect's figures.
     */
    borrowers: number;
}

/**
 * The keys of an action that harms the enemy.
 */
export interface Harm {
    /**
     * How many hits or units: 1, if absent.
     */
    amount?: number | undefined;
    /**
     * The enemies that it is aimed at: all, if absent.
     */
    targets?: string[];
    /**
     * Whether hits are wasted when none of `targets` is left.
     */
    only?: boolean;
    /**
     * `amount` is a number of dice, which hit on this value.
     */
    hitsOn?: number | undefined;
    /**
     * Whether the side that scores the hits assigns them.
     */
    chosen?: boolean;
    /**
     * At a start or an end: it costs one unit, of the first of these names that the side has.
     */
    sacrifice?: string[];
    /**
     * On a `loss`: `amount` is a number of dice, which hit on the lost unit's value.
     */
    rolled?: boolean;
}

/**
 * Groups fire in descending initiative: missiles once, and then cannons in every round.
 */
export interface Initiative {
    /**
     * What a face, plus the computer, less the shield, must reach. The highest face always hits, and 1 never.
     */
    hitsOn: number;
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
 * The figures that a unit borrows.
 */
export interface Loan {
    /**
     * Its value in a round.
     */
    hitsOn?: number | undefined;
    /**
     * Its dice in a round.
     */
    dice?: number | undefined;
    /**
     * Its hit points, unless it has more.
     */
    hp?: number | undefined;
    /**
     * These replace its abilities of the same name.
     */
    abilities?: Ability[];
    /**
     * So many more dice in each roll that it has.
     */
    extraDice?: number | undefined;
}

/**
 * One move.
 */
export interface MoveOption {
    /**
     * By group: the units that it loses.
     */
    lost: number[];
    /**
     * By group: the units that it damages, and that survive.
     */
    damaged: number[];
    /**
     * What it leaves of each group.
     */
    left: GroupLeft[];
    /**
     * The ids of the effects that it plays. A faction's ability goes by the faction's id.
     */
    played: string[];
    /**
     * The sides whose dice it has rolled again.
     */
    rerolls: Role[];
    /**
     * The attacker's chance of success then.
     */
    chance: number;
    /**
     * The mean of the defender's cost lost less the attacker's, by the end of the battle.
     */
    expectedSwing: number;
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
    side?: Role | undefined;
    /**
     * The only units that it can hit. If absent, any.
     */
    targets?: string[] | undefined;
    /**
     * Whether it rolls at most one die for each target.
     */
    oneDiePerTarget?: boolean;
    /**
     * Whether each target has a die of its own rolled at it, however many units fire.
     */
    atEveryTarget?: boolean;
    /**
     * One unit fires, the best first, for each of these that has landed.
     */
    onePer?: string[];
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
    /**
     * Whether it waits until the effects at the start of the battle have been played.
     */
    inCombat?: boolean;
    /**
     * Whether its victims lose at once what the theatre's `stranded` would take from them at the end.
     */
    strands?: boolean;
    /**
     * Whether, in an invasion, units that have just fought a battle do not fire it.
     */
    onlyFresh?: boolean;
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
     * Low luck in the rounds alone: opening volleys roll their dice.
     */
    lowLuckRounds?: boolean;
    /**
     * The battle has begun, so the opening volleys are over.
     */
    underWay?: boolean;
    /**
     * The attacker loses one unit that can capture last of all.
     */
    keepLandUnit?: boolean;
    /**
     * When the battle ends, units that the survivors have no room to carry are lost.
     */
    stranded?: boolean;
    /**
     * Where dice are compared: the most that the attacker rolls.
     */
    attackerDice?: number | undefined;
    /**
     * Where dice are compared: a tie goes to the attacker.
     */
    attackerWinsTies?: boolean;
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
 * Whose order of loss is sought.
 */
export interface OrderQuestion {
    /**
     * The attacker's, if absent.
     */
    side?: Role;
}

/**
 * The chances of the six ways in which a battle ends.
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
     * The defender does, where the game lets it.
     */
    defenderRetreats: number;
    /**
     * Nobody who is left can hit, or all that survive have left the battle.
     */
    stalemate: number;
    /**
     * The attacker has what it fought for: the defender is gone or has retreated, and where there is ground to
     * capture, a unit is left to take it. Anything else is the defender's success.
     */
    success: number;
    /**
     * Where there is ground to capture: the chance of that, which is the same as `success`.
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
 * Units that could be bought, and what they would do.
 */
export interface Purchase {
    /**
     * In the order of `from`.
     */
    counts: number[];
    /**
     * What they cost.
     */
    cost: number;
    /**
     * The side's chance of success with them.
     */
    chance: number;
    /**
     * If that is the goal: the enemy's mean cost lost, less the side's own, plus the prize on success.
     */
    expectedProfit?: number;
}

/**
 * Bombers over a factory.
 */
export interface Raid {
    /**
     * A game that has raids: a built-in one's id, or a rule set.
     */
    game: Game;
    /**
     * How many set out.
     */
    bombers: number;
    /**
     * The damage that the factory can still take.
     */
    capacity: number;
    /**
     * The attacker's fighters. They are lost before the bombers.
     */
    escorts?: number;
    /**
     * The defender's fighters. With any, one round of air battle comes first.
     */
    interceptors?: number;
    /**
     * The ids of both players' technologies.
     */
    effects?: string[];
}

/**
 * What an effect changes in a raid, whichever side has it.
 */
export interface RaidChange {
    /**
     * Each bomber rolls so many dice of damage, and takes the best.
     */
    bestOf?: number | undefined;
    /**
     * The value of the factory's dice.
     */
    hitsOn?: number | undefined;
    /**
     * The escorts' value.
     */
    escortHitsOn?: number | undefined;
}

/**
 * What a raid comes to.
 */
export interface RaidResult {
    /**
     * Entry k is the chance of exactly k damage, up to the capacity.
     */
    damage: number[];
    /**
     * The mean damage.
     */
    expectedDamage: number;
    /**
     * The mean cost of the bombers and escorts lost.
     */
    expectedCostLost: number;
    /**
     * The mean cost of the interceptors lost.
     */
    expectedDefenderCostLost: number;
}

/**
 * How a factory is bombed.
 */
export interface RaidRule {
    /**
     * The type that bombs.
     */
    bomber: string;
    /**
     * The value of the die that the factory rolls at each bomber.
     */
    hitsOn: number;
    /**
     * Added to each bomber's die of damage.
     */
    bonus?: number | undefined;
    /**
     * The one round that is fought first, if there are interceptors.
     */
    airBattle?: AirBattle | undefined;
}

/**
 * A side retreats once any of these holds, but always fights round one.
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
    /**
     * When its chance by fighting to the end is below this.
     */
    belowChance?: Chance | undefined;
    /**
     * When it has only these types or classes left.
     */
    whenOnly?: string[] | undefined;
}

/**
 * What the battle is fought for.
 */
export interface RetreatQuestion {
    /**
     * What success is worth, in the units' currency.
     */
    prize?: number;
}

/**
 * Who may retreat, and when.
 */
export interface RetreatRule {
    /**
     * The sides that may. An attacker that may not still follows a rule that the battle gives it.
     */
    sides: Role[];
    /**
     * Whether a retreat is announced before a round's dice, and happens after them.
     */
    announced?: boolean;
}

/**
 * One result of a roll.
 */
export interface RollOption {
    /**
     * The hits on the enemy, of all kinds.
     */
    hits: number;
    /**
     * A number for each of the roll's `counted`.
     */
    counts: number[];
    /**
     * That it is rolled.
     */
    probability: number;
    /**
     * The attacker's chance of success then.
     */
    chance: number;
}

/**
 * A game: a table of units over a closed set of mechanics. A list of names in a theatre's mechanics
 * may hold both unit types and classes.
 */
export interface RuleSet {
    /**
     * Where editors find the JSON Schema.
     */
    $schema?: string | undefined;
    /**
     * The version of this format: 1 or 2.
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
     * Other names by which a battle may choose it.
     */
    aliases?: string[];
    /**
     * What costs are counted in.
     */
    currency?: string | undefined;
    /**
     * Shown beside the attacker's units.
     */
    attackerNote?: string | undefined;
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
    /**
     * The kinds of cannon and missile.
     */
    weapons?: Weapon[];
    /**
     * What a side may play as.
     */
    factions?: Faction[];
    /**
     * What a side may bring.
     */
    effects?: Effect[];
    /**
     * How a factory is bombed.
     */
    raid?: RaidRule | undefined;
    /**
     * The units that stay behind when an army advances: 0, if absent.
     */
    leave?: number | undefined;
    /**
     * Whether damage is repaired between the battles of a campaign.
     */
    repairs?: boolean;
}

/**
 * Where a rule holds, and for whom. Here a type also stands for its upgrades.
 */
export interface Scope {
    /**
     * The only theatre in which it holds.
     */
    theatre?: string | undefined;
    /**
     * The only role in which its owner has it.
     */
    side?: Role | undefined;
    /**
     * The only faction against which it holds.
     */
    against?: string | undefined;
    /**
     * A faction against which it does not hold.
     */
    notAgainst?: string | undefined;
    /**
     * It holds only while its owner has one of these units, in the battle or outside it.
     */
    while?: string[];
    /**
     * How many of those it takes: 1, if absent.
     */
    atLeast?: number | undefined;
    /**
     * The side that it applies to: its owner, if absent.
     */
    whose?: Whose | undefined;
    /**
     * That side's units that it applies to: all, if absent.
     */
    units?: string[];
    /**
     * Those that it does not apply to.
     */
    except?: string[];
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
     * How it plays: `best` in a game, and `listed` without one. Survivors keep theirs, if it is absent.
     */
    order?: LossOrder | undefined;
    /**
     * When it retreats; never, if absent. The defender may only where the game allows it.
     */
    retreat?: Retreat | undefined;
    /**
     * In a game with submarines: they leave the battle once the enemy cannot detect them.
     */
    submerge?: boolean;
    /**
     * Units spend their spare hit points only when their type is next in the order of loss.
     */
    holdSustain?: boolean;
    /**
     * In a game with factions: whose versions of the units these are.
     */
    faction?: string | undefined;
    /**
     * The ids of its technologies, cards and other effects. One that is listed twice is two cards.
     */
    effects?: string[];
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
     * For each listed group, entry k is the chance that exactly k of it are left. Those outside the battle all are.
     */
    survivorsByGroup: number[][];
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
 * The further keys of a theatre in which both sides roll to hit at once.
 */
export interface Simultaneous {
    /**
     * Units that raise the value of others, applied in this order. A unit takes only one.
     */
    supports?: Support[];
    /**
     * Units that cannot hit everything.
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
     * Units that a defender loses at once when it has nothing else.
     */
    defenceless?: Defenceless | undefined;
    /**
     * The most dice that a side rolls at once in a round, its best first.
     */
    mostDice?: number | undefined;
    /**
     * Whether the defender picks its casualties before it rolls back. If not, both roll, and the attacker picks first.
     */
    attackerRollsFirst?: boolean;
}

/**
 * How a campaign stands after a step, and the step's battle, given that it is fought. If it never is, that is all 0.
 */
export interface StepResult extends Outcomes {
    /**
     * The chance that it is fought.
     */
    fought: number;
    /**
     * The chance that we hold the territory after it.
     */
    held: number;
    /**
     * The mean of their cost lost, less ours, in the campaign so far.
     */
    expectedSwing: number;
    /**
     * The mean number of its rounds.
     */
    expectedRounds: number;
    /**
     * What becomes of its attacker. Survivors of earlier steps have an entry for each group that their side has listed.
     */
    attacker: SideResult;
    /**
     * Likewise, of its defender.
     */
    defender: SideResult;
    /**
     * The probability that pruning dropped from its battle.
     */
    errorBound: number;
    /**
     * Where a side plays its best: whether that was solved exactly.
     */
    targeting?: Assignment;
}

/**
 * Units that are lost after a battle with `options.stranded`, unless the survivors have room for them.
 */
export interface Stranded {
    /**
     * The side that loses them. If absent, both do.
     */
    side?: Role | undefined;
    /**
     * Which they are.
     */
    units: string[];
    /**
     * Whether they are lost without that option too. Then only room that is lost in the battle strands anything.
     */
    always?: boolean;
}

/**
 * Each unit of one kind raises the value of one unit of another, counted anew every round.
 */
export interface Support {
    /**
     * The side that has it. If absent, both do.
     */
    side?: Role | undefined;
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
 * The keys that any theatre can have.
 */
export interface TheatreBasics {
    /**
     * The name by which battles choose it.
     */
    id: string;
    /**
     * The name to show, if not the id.
     */
    name?: string | undefined;
    /**
     * The types that can attack, in their usual order of loss.
     */
    attacker: string[];
    /**
     * The types that can defend, in their usual order of loss.
     */
    defender: string[];
    /**
     * Units that may be listed, though they neither fight nor fire here.
     */
    bystanders?: string[];
    /**
     * Units that are lost last, whatever order a side lists.
     */
    lostLast?: string[];
    /**
     * Attacking units that can land from the sea.
     */
    seaborne?: string[];
    /**
     * Fired in this order before round one. A type with the ability may be listed just to fire it.
     */
    volleys?: OpeningVolley[];
    /**
     * Units that can capture the ground. With any, results report `captures`.
     */
    captures?: string[];
    /**
     * Who may retreat, and when. If absent, the attacker may, after any round.
     */
    retreat?: RetreatRule | undefined;
    /**
     * Units that need to be carried.
     */
    stranded?: Stranded | undefined;
    /**
     * Units that stay for the next battle of a campaign only if the survivors have room for them.
     */
    carried?: string[];
    /**
     * The defender's units outside the battle that go to an attacker who succeeds.
     */
    spoils?: string[];
    /**
     * A battle that is still going after so many rounds is a stalemate.
     */
    mostRounds?: number | undefined;
}

/**
 * The keys of a rule that is played at a start or an end.
 */
export interface Timed {
    /**
     * How often each copy can be used: without end, if absent.
     */
    uses?: number | undefined;
    /**
     * Whether it lapses after round one.
     */
    firstRound?: boolean;
}

/**
 * The keys of a rule that something sets off.
 */
export interface Trigger {
    /**
     * The rolls or hits that it applies to: abilities, `combat`, `effect`, `cannons` or `missiles`. All, if absent.
     */
    of?: string[];
    /**
     * How often each copy can be used: without end, if absent.
     */
    uses?: number | undefined;
    /**
     * Whether it lapses after round one.
     */
    firstRound?: boolean;
}

/**
 * A group of like units: a `count`, and either a `hit` chance or, in a game, a `type`.
 */
export interface Unit {
    /**
     * How many there are. It is left out only where a question seeks it.
     */
    count: number;
    /**
     * Only in a question of what to buy: the most of it that can be had.
     */
    most?: number | undefined;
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
    /**
     * It landed from the sea, so it cannot retreat, and a ship can bombard for it. If ships bombard and no unit says, all did.
     */
    seaborne?: boolean | undefined;
    /**
     * Where groups fire in turn: the highest is first.
     */
    initiative?: number | undefined;
    /**
     * Where groups fire in turn: hit points beyond the first.
     */
    hull?: number | undefined;
    /**
     * Where groups fire in turn: added to its dice.
     */
    computer?: number | undefined;
    /**
     * Where groups fire in turn: taken from the dice that are rolled at it.
     */
    shield?: number | undefined;
    /**
     * Where groups fire in turn: the hit points that it regains after each round.
     */
    repair?: number | undefined;
    /**
     * Where groups fire in turn: its dice in each round, by weapon.
     */
    cannons?: Counts | undefined;
    /**
     * Where groups fire in turn: its dice before round one, by weapon.
     */
    missiles?: Counts | undefined;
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
     * The chance of success that is wanted.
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
    name?: string | undefined;
    /**
     * Other names by which battles may list it.
     */
    aliases?: string[];
    /**
     * Names by which mechanics can refer to several types at once.
     */
    classes?: string[];
    /**
     * The type that this is a better version of.
     */
    upgradeOf?: string | undefined;
    /**
     * Its value when attacking. Without one, it does not fire.
     */
    attack?: number | undefined;
    /**
     * Its value when defending. Without one, it does not fire.
     */
    defence?: number | undefined;
    /**
     * Whether each battle must give the value, as `hitsOn`.
     */
    needsHitsOn?: boolean;
    /**
     * Dice in each round: 1, if absent.
     */
    dice?: number | undefined;
    /**
     * The faces of its dice, if not the game's.
     */
    sides?: number | undefined;
    /**
     * Hit points: 1, if absent.
     */
    hp?: number | undefined;
    /**
     * Cost: 0, if absent.
     */
    cost?: number | undefined;
    /**
     * What it fires in opening volleys.
     */
    abilities?: Ability[];
    /**
     * What it can carry.
     */
    holds?: Capacity[];
    /**
     * Where groups fire in turn: the highest is first.
     */
    initiative?: number | undefined;
    /**
     * Where groups fire in turn: added to its dice.
     */
    computer?: number | undefined;
    /**
     * Where groups fire in turn: taken from the dice that are rolled at it.
     */
    shield?: number | undefined;
    /**
     * Where groups fire in turn: the hit points that it regains after each round.
     */
    repair?: number | undefined;
    /**
     * Where groups fire in turn: its dice in each round, by weapon.
     */
    cannons?: Counts | undefined;
    /**
     * Where groups fire in turn: its dice before round one, by weapon.
     */
    missiles?: Counts | undefined;
    /**
     * Where groups fire in turn: no player assigns its hits. It destroys the largest units that it can.
     */
    neutral?: boolean;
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
 * A kind of cannon or missile.
 */
export interface Weapon {
    /**
     * The name by which units list it.
     */
    name: string;
    /**
     * The hit points that a hit takes, all from one unit: 1, if absent.
     */
    damage?: number | undefined;
    /**
     * What each face does, for a die that ignores computers and shields.
     */
    faces?: Face[];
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
    /**
     * Likewise the chance to capture, where there is ground to capture.
     */
    captures?: Float64Array;
}

/**
 * What a rule does.
 */
export type Action = { do: "gain"; ability: string; hitsOn: number; amount?: number | undefined } | { do: "mute" } | { do: "join"; after?: string[]; as?: string[] } | { do: "stow" } | { do: "support"; from: string[]; hitsOn: number } | ({ do: "add" } & Arrivals) | ({ do: "lend" } & Loan) | { do: "bonus"; amount?: number | undefined } | ({ do: "diceEach" } & Amount) | ({ do: "extraDice" } & Amount) | { do: "dicePerTarget"; targets?: string[] } | { do: "reroll" } | ({ do: "multiply" } & Amount) | { do: "critical"; hitsOn: number; amount?: number | undefined; destroys?: string[] } | { do: "aim"; targets: string[] } | { do: "anyTarget" } | { do: "overflow" } | { do: "silence" } | { do: "block" } | { do: "unblock" } | { do: "split"; weapon: string } | { do: "rollAgain"; own?: OwnDice | undefined } | { do: "lift" } | ({ do: "cancel" } & Amount) | ({ do: "absorb" } & Amount) | { do: "noSustain" } | { do: "cover" } | { do: "destroyIt" } | { do: "repairIt" } | ({ do: "hit" } & Harm) | ({ do: "destroy" } & Harm) | { do: "destroyAll" } | { do: "repair"; amount?: number | undefined; rested?: boolean } | { do: "fire"; ability?: string | undefined; amount?: number | undefined; targets?: string[] };

/**
 * What a budget is spent for.
 */
export type ArmyGoal = "chance" | "profit";

/**
 * How the sides that play their best do so.
 */
export type Assignment = "best" | "rule";

/**
 * A further battle of a campaign.
 */
export type CampaignStep = { reinforcements?: Side; retreat?: Retreat; options?: Options; keepDamage?: boolean } & (StepKind);

/**
 * A number from 0 to 1, or text such as `"1/6"`, `"50%"` or `"0,5"`.
 */
export type Chance = number | string;

/**
 * How many there are of each named thing.
 */
export type Counts = { readonly [name: string]: number | undefined };

/**
 * How a battle ends.
 */
export type Ending = "attackerWins" | "defenderWins" | "bothDestroyed" | "attackerRetreats" | "defenderRetreats" | "stalemate";

/**
 * A built-in game's id, or a rule set.
 */
export type Game = string | RuleSet;

/**
 * What makes a hit.
 */
export type HitRule = "atMost" | "atLeast" | "compare";

/**
 * How a side picks its casualties and plays its cards.
 */
export type LossOrder = "best" | "usual" | "listed";

/**
 * When a rule applies.
 */
export type Moment = { when: "always" } | ({ when: "roll" } & Trigger) | ({ when: "rolled" } & Trigger) | ({ when: "hit" } & Trigger) | ({ when: "sustain" } & Trigger) | ({ when: "loss" } & Trigger) | ({ when: "opening" } & Timed) | ({ when: "start" } & Timed) | ({ when: "roundStart" } & Timed) | ({ when: "roundEnd" } & Timed);

/**
 * A roll, a choice, or the end.
 */
export type Next = { kind: "roll"; side: Role; counted: Counted[]; options: RollOption[] } | { kind: "choice"; side: Role; of: Role; options: MoveOption[] } | { kind: "end"; outcome: Ending; options: [] };

/**
 * Which of its own dice a side rolls again.
 */
export type OwnDice = "misses" | "all";

/**
 * How a battle stands, and what comes next.
 */
export type PlayOut = { round: number; chance: number; attacker: GroupLeft[]; defender: GroupLeft[]; targeting?: Assignment } & (Next);

/**
 * An index into a side's units, or a further unit without its count, which is listed after them.
 */
export type Reinforcement = number | Omit<Unit, "count">;

/**
 * One side of a battle.
 */
export type Role = "attacker" | "defender";

/**
 * One thing that a faction or an effect does.
 */
export type Rule = Moment & Action & Scope;

/**
 * Who attacks in a step, and where.
 */
export type StepKind = { kind: "wave"; attacker: Side } | { kind: "counter"; attacker: Side } | { kind: "advance"; defender: Side; leave?: number | undefined; theatre?: string | undefined; cargo?: Side | undefined };

/**
 * A kind of battle, and the mechanics that hold in it.
 */
export type Theatre = { initiative?: Initiative | undefined; support?: Support | undefined } & TheatreBasics & Simultaneous;

/**
 * Which side a rule applies to.
 */
export type Whose = "own" | "enemy" | "both";

/** An argument of type `T`, whose lists may be read-only and whose optional keys may be `undefined`. */
export type Given<T, IsJson = false> = T extends string
  ? IsJson extends true
    ? string
    : T
  : T extends object
    ? {
        // A rule set may be imported from JSON, whose words are all typed as `string`.
        readonly [Key in keyof T]:
          | Given<T[Key], T extends RuleSet ? true : IsJson>
          | (undefined extends T[Key] ? undefined : never);
      }
    : T;

/** What every function throws when it refuses its input, or crashes. */
export interface OddsmithError extends Error {
  /** `too-large` is past a limit, which the message names. `internal` is a bug in Oddsmith, and has a `cause`. */
  code: "invalid-input" | "too-large" | "internal";
  /** The path of the field at fault, such as `defender.units[1].hit`. */
  field: string;
  /** Names the message, such as `past-limit`, so that a program can put it in its own words. */
  messageId: string;
  /** What the message quotes, by name. */
  values: Record<string, string>;
}
