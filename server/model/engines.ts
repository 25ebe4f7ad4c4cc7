import { type Rules, RulesEngine, rulesKey } from "@tictactoe/shared/rules";

const engines = new Map<string, RulesEngine>();

/** The one engine that all rooms with these rules share. The protocol allows only a few thousand sets. */
export function engineFor(rules: Partial<Rules> = {}): RulesEngine {
  const key = rulesKey(rules);
  const engine = engines.get(key) ?? new RulesEngine(rules);
  engines.set(key, engine);
  return engine;
}
