/**
 * An HTTP proxy that runs inside the sandbox for the length of one command. A server that the command itself
 * started is reached directly. Any other connection goes to Coffer as a pair of named pipes, since the sandbox
 * allows no socket to the outside. It has no rights of its own: `network.ts` decides and connects.
 */
export const RELAY_SCRIPT: string = String.raw`
const fs = require("node:fs");
const net = require("node:net");
const { O_RDONLY, O_RDWR, O_NONBLOCK } = fs.constants;
const [requests, pipes, shell] = process.argv.slice(2);
const LONGEST_HEAD = 256 * 1024;
process.title = "coffer-relay";

function throughCoffer(host, port, connected, failed) {
  const id = require("node:crypto").randomUUID();
  const [up, down] = ["up", "down"].map((way) => pipes + "/" + id + "." + way);
  require("node:child_process").execFileSync("mkfifo", [up, down], { stdio: "ignore" });
  const input = new net.Socket({ fd: fs.openSync(down, O_RDONLY | O_NONBLOCK), writable: false });
  const output = new net.Socket({ fd: fs.openSync(up, O_RDWR | O_NONBLOCK), readable: false });
  input.on("error", () => {}).on("close", () => output.destroy());
  output.on("error", () => {});
  input.once("readable", () => {
    const verdict = String(input.read(1));
    if (verdict === "y") return connected(input, output);
    input.destroy();
    failed(verdict === "n");
  });
  fs.appendFileSync(requests, [id, host, port].join(" ") + "\n");
}

function dial(host, port, connected, failed) {
  const outside = () => throughCoffer(host, port, connected, failed);
  if (!/^(localhost|.+\.localhost|127(\.\d+){3}|0\.0\.0\.0|::1?)$/.test(host)) return outside();
  const own = net.connect({ host: net.isIP(host) ? host : "localhost", port, allowHalfOpen: true });
  own.once("error", outside).once("connect", () => {
    own.off("error", outside).on("error", () => {});
    connected(own, own);
  });
}

function serve(client, head, rest) {
  const [line, ...headers] = head.split("\r\n");
  const [method, target, version] = line.split(" ");
  const tunnel = method === "CONNECT";
  const url = new URL(tunnel ? "http://" + target : target);
  const host = url.hostname.replace(/^\[|\]$/g, "");
  const connected = (input, output) => {
    if (tunnel) {
      client.write("HTTP/1.1 200 Connection established\r\n\r\n");
    } else {
      // One request for each connection, since the next could be for another host.
      const upgrades = headers.some((header) => /^upgrade:/i.test(header));
      const kept = headers.filter((header) => !(upgrades ? /^proxy-/i : /^(proxy-|connection:)/i).test(header));
      const path = target.replace(/^\w+:\/\/[^/?]*\/?/, "/");
      const lines = [[method, path, version].join(" "), ...kept, ...(upgrades ? [] : ["Connection: close"])];
      output.write(lines.join("\r\n") + "\r\n\r\n", "latin1");
    }
    output.write(rest, "latin1");
    client.pipe(output);
    input.pipe(client);
    input.on("error", () => client.destroy());
    client.on("close", () => input.destroy());
  };
  const failed = (denied) => {
    // An error page would pass for the server's answer, in a loop that waits for it to start.
    if (!denied) return client.destroy();
    client.resume().end("HTTP/1.1 403 Forbidden\r\nConnection: close\r\n\r\nThe user did not allow " + host + ".\n");
  };
  dial(host, Number(url.port || (url.protocol === "https:" ? 443 : 80)), connected, failed);
}

const server = net.createServer({ allowHalfOpen: true }, (client) => {
  let text = "";
  client.on("error", () => {}).on("data", function read(chunk) {
    text += chunk.toString("latin1");
    const end = text.indexOf("\r\n\r\n");
    if (end < 0) return void (text.length > LONGEST_HEAD && client.destroy());
    client.pause().off("data", read);
    try {
      serve(client, text.slice(0, end), text.slice(end + 4));
    } catch {
      client.destroy();
    }
  });
});
server.listen(0, "127.0.0.1", () => {
  fs.writeSync(1, "http://127.0.0.1:" + server.address().port);
  fs.closeSync(1);
  // Or a socket would get that number, and Node aborts when it closes one of those.
  fs.openSync("/dev/null", "w");
});
// Signal 0 throws once the shell is gone, which ends this where no PID namespace does.
setInterval(() => process.kill(Number(shell), 0), 1000);
`;
