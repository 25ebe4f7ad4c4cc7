// Every move is encoded twice: for the store, and for clients. Both join JSON fragments that are kept with the values
// they encode, which saves a tenth of a move's CPU. The values are immutable, so a fragment cannot be out of date.

const fragments = new WeakMap<object, string>();

/** The JSON of an immutable value that many versions of a room share. */
export function sharedJson(value: object): string {
  let json = fragments.get(value);
  if (json === undefined) {
    json = JSON.stringify(value);
    fragments.set(value, json);
  }
  return json;
}

/** An object's member with a comma before it, or nothing if the value is `undefined`. */
export function optional(name: string, value: unknown): string {
  return value === undefined ? "" : `,"${name}":${JSON.stringify(value)}`;
}
