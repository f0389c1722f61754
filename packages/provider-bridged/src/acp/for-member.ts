import type { BridgeOptions } from "../bridge-options.ts";
import { withoutFlags } from "../members/member.ts";
import type { Program } from "../process/program.ts";
import { type AgentSetUp, readSetUp, type StatedSetUp } from "./set-up.ts";

// An ACP agent shares its sandbox with its commands, so a member can read whatever their agent is given.

const SECRET = /KEY|TOKEN(?!S)|SECRET|PASS|CREDENTIAL/i;
const URL_WITH_PASSWORD = /\/\/[^/\s]*:[^/\s]*@/;
const OWN_SET_UP = /mcp|extension|system-prompt|key$|token$|secret$/i;

export function optionsForMember<Options extends BridgeOptions>(options: Options): Options {
  return { ...options, unconfined: false, args: withoutFlags(options.args ?? [], OWN_SET_UP) };
}

/** It withholds every secret but the model's keys, for which the proxy stands in. */
export function setUpForMember(program: Program, stated: StatedSetUp): AgentSetUp {
  const setUp = readSetUp(program, stated);
  const withheld = Object.entries(program.env)
    .filter(([name, value]) => SECRET.test(name) || URL_WITH_PASSWORD.test(value))
    .map(([name]) => name)
    .filter((name) => !setUp.apis.some(({ key }) => key === name));
  return { ...setUp, withheld };
}
