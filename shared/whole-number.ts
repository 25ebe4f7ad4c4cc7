import { InvalidArgumentError } from "commander";

/** A parser for a command's option that takes a whole number. */
export function wholeNumber(min: number, max: number, subject = "It"): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text.trim()) && Number(text) >= min && Number(text) <= max) return Number(text);
    throw new InvalidArgumentError(`${subject} must be a whole number from ${min} to ${max}.`);
  };
}
