/** Installs the service worker, and calls `onNewRelease` once a newer release than this one is stored. */
export function keepOffline(onNewRelease: () => void): void {
  if (!("serviceWorker" in navigator) || !location.protocol.startsWith("http")) return;
  const { serviceWorker } = navigator;
  let isStored = serviceWorker.controller !== null;
  serviceWorker.addEventListener("controllerchange", () => {
    if (isStored) onNewRelease();
    isStored = true;
  });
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
