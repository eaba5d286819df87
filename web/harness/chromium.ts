import type { LaunchOptions } from "@playwright/test";

/** `cargo xtask` sets `CHROMIUM`. The flags keep the browser from calling home. */
export const launchOptions: LaunchOptions = {
  executablePath: process.env.CHROMIUM,
  args: ["--disable-quic", "--no-first-run", "--disable-background-networking", "--disable-component-update"],
};
