// The elements in React's JSX and in Vue's templates. The build adds this to the types of `oddsmith/elements`.
import type { Given } from "../../../js/given.ts";
import type {
  OddsmithAttackElement,
  OddsmithBattleElement,
  OddsmithDuelElement,
  OddsmithEventMap,
  OddsmithWagerElement,
  View,
} from "./types.ts";

interface Elements {
  "oddsmith-duel": OddsmithDuelElement;
  "oddsmith-battle": OddsmithBattleElement;
  "oddsmith-wager": OddsmithWagerElement;
  "oddsmith-attack": OddsmithAttackElement;
}

type Kebab<Name> = Name extends `${infer First}${infer Rest}`
  ? `${First extends Lowercase<First> ? First : `-${Lowercase<First>}`}${Kebab<Rest>}`
  : Name;

type Settable<Element> = Exclude<keyof Element, keyof HTMLElement | "input" | "view" | "result" | "summary" | "games">;

/** What a template may set on one of the elements, by its property or by its attribute. */
export type OddsmithProps<Tag extends keyof Elements> = {
  [Key in Settable<Elements[Tag]> as Key | Kebab<Key>]?: Given<Elements[Tag][Key]> | undefined;
} & {
  input?: Given<Elements[Tag]["input"]> | string | undefined;
  view?: Given<Partial<View>> | string | undefined;
};

type Events<Tag extends keyof Elements> = OddsmithEventMap<
  Required<Elements[Tag]["input"]>,
  NonNullable<Elements[Tag]["result"]>
>;

type ReactProps<Tag extends keyof Elements, Html> = Omit<Html, "ref"> &
  OddsmithProps<Tag> & {
    [Name in keyof Events<Tag> as `on${Name}`]?: (event: Events<Tag>[Name]) => void;
  } & {
    ref?: { current: Elements[Tag] | null | undefined } | ((element: Elements[Tag] | null) => void) | null | undefined;
  };

type Pascal<Name> = Name extends `${infer First}-${infer Rest}`
  ? `${Capitalize<First>}${Pascal<Rest>}`
  : Capitalize<Name & string>;

type VueElement<Tag extends keyof Elements> = new () => Elements[Tag] & {
  $props: OddsmithProps<Tag> & {
    [Name in keyof Events<Tag> as `on${Pascal<Name>}`]?: (event: Events<Tag>[Name]) => void;
  };
};

// Neither framework has to be installed, so nothing here may name one of its types.
declare module "react" {
  namespace JSX {
    type OddsmithHtml = IntrinsicElements extends { div: infer Html } ? Html : object;
    interface IntrinsicElements {
      "oddsmith-duel": ReactProps<"oddsmith-duel", OddsmithHtml>;
      "oddsmith-battle": ReactProps<"oddsmith-battle", OddsmithHtml>;
      "oddsmith-wager": ReactProps<"oddsmith-wager", OddsmithHtml>;
      "oddsmith-attack": ReactProps<"oddsmith-attack", OddsmithHtml>;
    }
  }
}

declare module "vue" {
  interface GlobalComponents {
    "oddsmith-duel": VueElement<"oddsmith-duel">;
    "oddsmith-battle": VueElement<"oddsmith-battle">;
    "oddsmith-wager": VueElement<"oddsmith-wager">;
    "oddsmith-attack": VueElement<"oddsmith-attack">;
  }
}
