/** By `process.arch`: the kernel's name for it, and its numbers for two system calls. */
const ARCHITECTURES: Readonly<Record<string, { id: number; socket: number; socketpair: number }>> = {
  x64: { id: 0xc000003e, socket: 41, socketpair: 53 },
  arm64: { id: 0xc00000b7, socket: 198, socketpair: 199 },
};

/** From here on, numbers belong to another calling convention on x64. */
const X32_CALLS = 0x40000000;
const IO_URING_SETUP = 425;
const [AF_UNIX, AF_VSOCK] = [1, 40];
const [SOCK_STREAM, SOCK_SEQPACKET, SOCK_TYPE_MASK] = [1, 5, 0xf];

/** Offsets in `struct seccomp_data`. */
const [NUMBER, ARCHITECTURE, FIRST_ARGUMENT, SECOND_ARGUMENT] = [0, 4, 16, 24];
const [LOAD, AND, IF_EQUAL, IF_AT_LEAST, RETURN] = [0x20, 0x54, 0x15, 0x35, 0x06];
const [ALLOW, FAIL_WITH_EPERM] = [0x7fff0000, 0x00050001];

type Label = "allow" | "refuse" | "pair";
type Instruction = { code: number; value: number; yes?: Label; no?: Label; label?: Label };

/**
 * A seccomp program under which nothing can open a Unix socket, since a checkout may hold one that leads to a
 * program outside. Connected pairs stay, as pipes to child processes are made of them. Undefined on a
 * processor that is not listed.
 */
export function socketFilter(): Buffer | undefined {
  const calls = ARCHITECTURES[process.arch];
  if (!calls) return undefined;
  const program: Instruction[] = [
    { code: LOAD, value: ARCHITECTURE },
    { code: IF_EQUAL, value: calls.id, no: "refuse" },
    { code: LOAD, value: NUMBER },
    { code: IF_AT_LEAST, value: X32_CALLS, yes: "refuse" },
    // A ring can open sockets with no system call.
    { code: IF_EQUAL, value: IO_URING_SETUP, yes: "refuse" },
    { code: IF_EQUAL, value: calls.socketpair, yes: "pair" },
    { code: IF_EQUAL, value: calls.socket, no: "allow" },
    { code: LOAD, value: FIRST_ARGUMENT },
    { code: IF_EQUAL, value: AF_UNIX, yes: "refuse" },
    { code: IF_EQUAL, value: AF_VSOCK, yes: "refuse", no: "allow" },
    // One of a datagram pair can still send to any address.
    { code: LOAD, value: SECOND_ARGUMENT, label: "pair" },
    { code: AND, value: SOCK_TYPE_MASK },
    { code: IF_EQUAL, value: SOCK_STREAM, yes: "allow" },
    { code: IF_EQUAL, value: SOCK_SEQPACKET, no: "refuse" },
    { code: RETURN, value: ALLOW, label: "allow" },
    { code: RETURN, value: FAIL_WITH_EPERM, label: "refuse" },
  ];
  return Buffer.concat(
    program.map(({ code, value, yes, no }, index) => {
      const jump = (to?: Label) => (to ? program.findIndex(({ label }) => label === to) - index - 1 : 0);
      const bytes = Buffer.from([code, 0, jump(yes), jump(no), 0, 0, 0, 0]);
      bytes.writeUInt32LE(value, 4);
      return bytes;
    }),
  );
}
