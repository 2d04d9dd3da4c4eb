// The server's own types, from its OpenAPI document. `npm run types` writes build/api.d.ts.
type Schemas = import("../build/api").components["schemas"];
type Schema<Name extends keyof Schemas> = Schemas[Name];

type View = Schema<"View">;
type Roll = Schema<"RollView">;
type DieView = Schema<"DieView">;
type Sheet = Schema<"SheetView">;
type Fields = Schema<"Sheet">;
type Action = Schema<"Action">;
type Picker = Schema<"Picker">;
type Option = Schema<"Pick">;
type Rulebook = Schema<"Rulebook">;
type Children = import("preact").ComponentChildren;

/** What each part of a sheet's form is given. `set` sends the fields that changed. */
type Form = { fields: Fields; lists: Rulebook["lists"]; set: (fields: object) => Promise<unknown> };

/** The tabs of a sheet's editor, by their titles. */
type Forms = (sheet: Sheet) => Record<string, (props: Form & { view: View }) => Children>;

/** What a game's own control for a picker is given. */
type Control = { picker: Picker; value: unknown; onPick: (value: unknown) => unknown };

/** What the page needs to know of a game. */
type Game = {
  words: { dn: string; plainDie: string; wildDie: string; wildCaption: string };
  /** The sizes of pool that the keypad offers to roll. */
  pools: number[];
  sheetKinds: string[];
  /** The scene's own counters. One with an `ending` is shown only while it is set. */
  counters: { field: string; name: string; label: string; unit?: string; ending?: string }[];
  /** By a picker's field, a control that takes the place of its chips before the throw. */
  controls: Record<string, (props: Control) => Children>;
  /** The counter that stands beside a name. */
  points: (sheet: { kind: string }) => { field: keyof Fields; name: string; icon: string } | null;
  traits: (fields: Fields) => [string, unknown][];
  gear: (fields: Fields) => string[];
  forms: () => Promise<Forms>;
};

/** A screen at "#/id", loaded when it is first opened. */
type MenuEntry = {
  id: string;
  title: string;
  about: string;
  gm: boolean;
  load: () => Promise<{ default: (props: { view: View; rest: string }) => Children }>;
};
