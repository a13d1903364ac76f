const serviceWorker = location.protocol.startsWith("http") ? navigator.serviceWorker : undefined;

/** Installs the service worker, which stores this release and each later one. */
export function keepOffline(): void {
  // The page works without it, and a check for a release fails whenever the device is offline.
  const check = () =>
    serviceWorker
      ?.register("service-worker.js")
      .then((registration) => registration.update())
      .catch(() => {});
  void check();
  // An installed page can stay open for weeks.
  document.addEventListener("visibilitychange", () => document.hidden || check());
}

/** Calls `listener` once a newer release is stored, which the next load will use. */
export function onNewRelease(listener: () => void): void {
  serviceWorker?.addEventListener("message", ({ data }) => data === "new-release" && listener());
}
