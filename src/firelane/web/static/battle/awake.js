import { useEffect } from "../ui.js";

/** Keeps the screen on where the browser allows. It lets go whenever the page is hidden, so ask again on return. */
export function useWakeLock(wanted) {
  useEffect(() => {
    if (!wanted || !navigator.wakeLock) return;
    let held;
    const hold = () => document.hidden || (held = navigator.wakeLock.request("screen").catch(() => null));
    hold();
    document.addEventListener("visibilitychange", hold);
    return async () => {
      document.removeEventListener("visibilitychange", hold);
      (await held)?.release();
    };
  }, [wanted]);
}
