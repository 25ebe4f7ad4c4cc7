/** Whether no output goes to a terminal. That is all that is left of `nohup`: Node undoes its ignoring of SIGHUP. */
export function isDetached(): boolean {
  return !process.stdout.isTTY && !process.stderr.isTTY;
}
