/** Installs the service worker, and calls `onNewRelease` once that has stored a newer release. */
export function keepOffline(onNewRelease: () => void): void {
  if (!("serviceWorker" in navigator) || !location.protocol.startsWith("http")) return;
  const { serviceWorker } = navigator;
  serviceWorker.addEventListener("message", ({ data }) => data === "new-release" && onNewRelease());
  // The page works without it, and a check for a release fails whenever the device is offline.
  const check = () =>
    serviceWorker
      .register("service-worker.js")
      .then((registration) => registration.update())
      .catch(() => {});
  addEventListener("load", check);
  // An installed page can stay open for weeks.
  document.addEventListener("visibilitychange", () => document.hidden || check());
}
