// Opens a connection to PostgreSQL by the attempts that the core has planned.
import { readFileSync } from "node:fs";
import { getTypeParser } from "./postgres-batch.js";

/**
 * See `Target` in src/config/libpq.rs.
 * @typedef {object} Target
 * @property {string} url
 * @property {boolean[]} attempts
 * @property {"nothing" | "issuer" | "name"} check
 * @property {string | null} caFile
 * @property {string | null} certFile
 * @property {string | null} keyFile
 * @property {string | null} negotiation
 * @property {string} binding
 */

/** @param {Target} target */
async function tlsOptions({ check, caFile, certFile, keyFile }) {
  const read = (/** @type {string | null} */ file) => (file ? readFileSync(file) : undefined);
  const own = { cert: read(certFile), key: read(keyFile) };
  if (check === "nothing") return { ...own, rejectUnauthorized: false };
  const { getCACertificates } = await import("node:tls");
  const ca = read(caFile) ?? [...getCACertificates("default"), ...getCACertificates("system")];
  return { ...own, ca, ...(check === "issuer" && { checkServerIdentity: () => undefined }) };
}

/** The driver binds the channel if it can, but cannot be told to insist.
 * @param {import("pg").Client} client */
async function connectBound(client) {
  const { connection } = client;
  const unbound = new Error("channel binding is required, but the server did not offer it");
  const refuse = () => connection.stream.destroy(unbound);
  let isBound = false;
  connection.on("authenticationCleartextPassword", refuse).on("authenticationMD5Password", refuse);
  connection.on("authenticationSASL", ({ mechanisms }) => mechanisms.includes("SCRAM-SHA-256-PLUS") || refuse());
  connection.on("authenticationSASLFinal", () => {
    isBound = true;
  });
  await client.connect();
  if (!isBound) throw unbound;
}

/** @param {Target | null} target @param {number} timeoutMs for all attempts together */
export async function connect(target, timeoutMs) {
  // Without one, the driver would try a server of its own choice.
  if (!target) throw new Error("there is no address");
  const { Client } = await import("pg");
  const ssl = target.attempts.includes(true) && (await tlsOptions(target));
  const deadline = Date.now() + timeoutMs;
  /** @type {(Error & { severity?: string })[]} */
  const failures = [];
  for (const usesTls of target.attempts) {
    if (failures.length > 0 && Date.now() >= deadline) break;
    const options = {
      connectionString: target.url,
      connectionTimeoutMillis: Math.max(deadline - Date.now(), 1),
      ssl: usesTls && ssl,
      sslnegotiation: target.negotiation ?? undefined,
      enableChannelBinding: target.binding !== "disable",
      types: { getTypeParser },
      keepAlive: true,
      fallback_application_name: "keepsake",
    };
    const client = new Client(/** @type {import("pg").ClientConfig} */ (options));
    // The next query fails, and says why.
    client.on("error", () => {});
    try {
      await (target.binding === "require" ? connectBound(client) : client.connect());
      return client;
    } catch (error) {
      client.connection.stream.destroy();
      failures.push(Object(error));
    }
  }
  // What the server itself said tells the most.
  const said = failures.filter((failure) => failure.severity);
  if (said.length === 0) throw failures.at(-1);
  throw Object.assign(said[0], { message: [...new Set(said.map(({ message }) => message))].join("; ") });
}
