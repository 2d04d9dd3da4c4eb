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

/** A screen at "#/id", loaded when it is first opened. */
type MenuEntry = {
  id: string;
  title: string;
  about: string;
  gm: boolean;
  load: () => Promise<{ default: (props: { view: View; rest: string }) => Children }>;
};
