import { InvalidArgumentError, Option } from "commander";
import { didYouMean } from "./suggest.js";

/** An option with a few values, taken in any letter case. */
export function choice(flags: string, description: string, values: readonly string[]): Option {
  return new Option(flags, description).choices(values).argParser((text) => {
    if (values.includes(text.toLowerCase())) return text.toLowerCase();
    throw new InvalidArgumentError(`Choose from: ${values.join(", ")}.${didYouMean(text, values)}`);
  });
}
