// A static server, for `npm start`, the tests and the benchmark.
import { once } from "node:events";
import { createServer } from "node:http";
import sirv from "sirv";

/**
 * Serves `folder` to this machine alone. Port 0 is any free one.
 * @param {string} folder
 * @param {{ port?: number, headers?: Record<string, string> }} [options]
 */
export async function serve(folder, { port = 0, headers = {} } = {}) {
  const files = sirv(folder, {
    dev: true,
    setHeaders: (response) => response.setHeaders(new Map(Object.entries(headers))),
  });
  return listen(createServer(files), port);
}

/** @param {import("node:http").Server} server */
export async function listen(server, port = 0) {
  server.listen(port, "127.0.0.1");
  await once(server, "listening");
  return {
    url: `http://127.0.0.1:${/** @type {import("node:net").AddressInfo} */ (server.address()).port}/`,
    close: () => server.close().closeAllConnections(),
  };
}
