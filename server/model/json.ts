// Every move is encoded twice: for the store, and for clients. Both join JSON fragments that are kept with the values
// they encode, which saves a tenth of a move's CPU. The values are immutable, so a fragment cannot be out of date.

/** Wraps an encoder of immutable values, so that it encodes each only once. */
export function encodedOnce<Value extends object>(encode: (value: Value) => string): (value: Value) => string {
  const fragments = new WeakMap<Value, string>();
  return (value) => {
    let json = fragments.get(value);
    if (json === undefined) {
      json = encode(value);
      fragments.set(value, json);
    }
    return json;
  };
}

/** The JSON of an immutable value that many versions of a room, or of a tournament, share. */
export const sharedJson: (value: object) => string = encodedOnce(JSON.stringify);

/** An object's member with a comma before it, or nothing if the value is `undefined`. */
export function optional(name: string, value: unknown): string {
  return value === undefined ? "" : `,"${name}":${JSON.stringify(value)}`;
}
