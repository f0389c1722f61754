export type * from "./chat-platform.ts";
export * from "./suites/adapter-suite.ts";
export * from "./suites/provider-suite.ts";
export * from "./suites/store-suite.ts";
