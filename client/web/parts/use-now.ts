import { useEffect, useState } from "preact/hooks";
import { CLOCK_TICK_MS } from "../../game/pace.js";

/** The time, in a component that is drawn again often enough to show seconds. */
export function useNow(): number {
  const [, setTick] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => setTick(Date.now()), CLOCK_TICK_MS);
    return () => clearInterval(timer);
  }, []);
  return Date.now();
}
