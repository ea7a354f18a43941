import { fileURLToPath } from "node:url";
import { defineConfig } from "vite";

/** @param {string} path */
const built = (path) => fileURLToPath(new URL(`../../build/web/${path}`, import.meta.url));

export default defineConfig({
  base: "./",
  resolve: { alias: { marrow: built("package") } },
  build: { outDir: built("page"), emptyOutDir: true, assetsInlineLimit: 0 },
  preview: { host: "127.0.0.1" },
});
