import net from "node:net";

/** A port on loopback that was free a moment ago. @returns {Promise<number>} */
export function freePort() {
  const probe = net.createServer();
  return new Promise((resolve) => {
    probe.listen(0, "127.0.0.1", () => {
      const { port } = /** @type {net.AddressInfo} */ (probe.address());
      probe.close(() => resolve(port));
    });
  });
}
