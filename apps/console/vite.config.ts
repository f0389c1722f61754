import { defaultClientConditions, defineConfig } from "vite";

export default defineConfig({
  // Relative addresses let the console be served under any path.
  base: "./",
  resolve: { conditions: ["@coffer/source", ...defaultClientConditions] },
  // The content policy allows no data: URL.
  build: { assetsInlineLimit: 0, modulePreload: false, cssTarget: ["chrome123", "firefox120", "safari17.5"] },
});
